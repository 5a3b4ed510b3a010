"""A module's files, found as the engine finds them: whatever the case and the slashes."""

from functools import partial
from pathlib import Path

from engine.model.art import Asset
from engine.model.base import Id, Table
from formats.files import read_file

MODEL_LIST = "data/models.txt"
LEVEL_LIST = "data/levels.txt"

_IMAGE_ENDINGS = (".png", ".gif", ".pcx", ".bmp")
_ART_ENDINGS = (*_IMAGE_ENDINGS, ".act", ".wav", ".ogg")


def key_of(written: str) -> Id:
    """One spelling for all the ways in which a module may write a path."""
    return written.replace("\\", "/").lower()


def find_root(path: Path) -> Path | None:
    """The module that a folder or a file is part of: the folder that holds `data`."""
    path = path.resolve()
    for folder in (path, *path.parents) if path.is_file() else (path,):
        data = folder if folder.name.lower() == "data" else _child(folder, "data")
        if data and _child(data, "models.txt"):
            return data.parent
    return None


class ModuleFolder:
    def __init__(self, root: Path) -> None:
        data = _child(root, "data")
        files = sorted(file for file in data.rglob("*") if file.is_file()) if data else []
        self.root = root
        self.names = {
            key_of(name): name for name in (f.relative_to(root).as_posix() for f in files)
        }
        """Each file's path as the disk spells it."""

    def read(self, key: Id) -> bytes:
        return read_file(self.root / self.names[key])

    def image(self, written: str) -> Id:
        """The key of an image, whose ending may have been left out."""
        key = key_of(written)
        if key == "none":
            return ""
        return next((key + end for end in ("", *_IMAGE_ENDINGS) if key + end in self.names), key)

    def assets(self) -> Table[Asset]:
        art = (key for key in self.names if key.endswith(_ART_ENDINGS))
        return Table(Asset(key, partial(self.read, key)) for key in art)


def _child(folder: Path, name: str) -> Path | None:
    try:
        return next((entry for entry in folder.iterdir() if entry.name.lower() == name), None)
    except OSError:
        return None

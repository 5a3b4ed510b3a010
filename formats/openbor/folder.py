"""A module's files, found as the engine finds them: whatever the case and the slashes."""

import os
import unicodedata
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from posixpath import dirname, split

from engine.model.art import Asset
from engine.model.base import Id, Table
from formats.errors import FormatError
from formats.files import inside, read_file, recover
from formats.ledger import Ledger
from formats.limits import LARGEST_TEXT
from formats.openbor.flaws import CHECKED_ENDINGS, HEAD_SIZE, flaw_of
from formats.openbor.text import Line, split_lines
from formats.sprites.sounds import SOUND_ENDINGS

MODEL_LIST = "data/models.txt"
LEVEL_LIST = "data/levels.txt"
VIDEO = "data/video.txt"

_IMAGE_ENDINGS = (".png", ".gif", ".pcx", ".bmp")
_ART_ENDINGS = (*_IMAGE_ENDINGS, ".act", *SOUND_ENDINGS)
_READ_BYTES = os.O_RDONLY | getattr(os, "O_BINARY", 0)


def key_of(written: str) -> Id:
    """One spelling for all the ways in which a module may write a path."""
    key = written.replace("\\", "/").lower()
    return key if key.isascii() else unicodedata.normalize("NFC", key)


def find_root(path: Path) -> Path | None:
    """The module that a folder or a file is part of: the folder that holds `data`."""
    path = path.resolve()
    for folder in (path, *path.parents) if path.is_file() else (path,):
        data = folder if folder.name.lower() == "data" else _child(folder, "data")
        if data and _child(data, "models.txt"):
            return data.parent
    return None


class ModuleFiles:
    """As it stands, a module that has no files yet."""

    def __init__(self) -> None:
        self.names: dict[Id, str] = {}
        """Each file's path as the module spells it."""
        self.ledger = Ledger()
        self._flaws: dict[Id, str] = {}

    def read(self, key: Id) -> bytes:
        raise KeyError(key)

    def moved_to(self, path: Path) -> None:
        """The module has been saved there, and the old place may be deleted."""

    def head(self, key: Id) -> bytes:
        return self.read(key)[:HEAD_SIZE]

    def flaw(self, key: Id) -> str:
        """Why OpenBOR could not load a picture or a palette, if it could not."""
        if key not in self._flaws:
            try:
                is_checked = key.endswith(CHECKED_ENDINGS)
                self._flaws[key] = flaw_of(key, self.head(key)) if is_checked else ""
            except (OSError, FormatError):
                self._flaws[key] = "cannot be read"
        return self._flaws[key]

    def lines_of(self, content: bytes, within: tuple[Id, ...] = ()) -> list[Line]:
        """With the lines of each included file after the line that names it."""
        lines = split_lines(content)
        if b"@include" not in content.lower():
            return lines
        expanded = []
        for line in lines:
            expanded.append(line)
            key = key_of(line.word(1))
            if line.command == "@include" and key in self.names and key not in within:
                included = self.lines_of(self.read(key), (*within, key))
                expanded += [it._replace(number=line.number, is_included=True) for it in included]
        return expanded

    def spelt(self, keys: Iterable[Id]) -> dict[Id, str]:
        """New files go into the folders that there are: OpenBOR sees one of `Chars` and `chars`."""
        folders = {key_of(it): it for it in {dirname(name) for name in self.names.values()}}
        for folder in [*folders.values()]:
            while folder != (folder := dirname(folder)):
                folders.setdefault(key_of(folder), folder)

        def spell(key: Id, known: dict[Id, str]) -> str:
            folder, name = split(key)
            return known.get(key) or (f"{spell(folder, folders)}/{name}" if folder else name)

        return {key: spell(key, self.names) for key in keys}

    def image(self, key: Id) -> Id:
        """The key of an image, whose ending may have been left out."""
        if not key or key in self.names:
            return key
        return next((key + end for end in _IMAGE_ENDINGS if key + end in self.names), key)

    def assets(self) -> Table[Asset]:
        art = (key for key in self.names if key.endswith(_ART_ENDINGS))
        return Table(Asset(key, partial(self.read, key)) for key in art)


class ModuleFolder(ModuleFiles):
    def __init__(self, root: Path) -> None:
        super().__init__()
        recover(root)
        self.root = root
        found = _files_under(root, data.name) if (data := _child(root, "data")) else ()
        self.names = {key_of(name): name for name in sorted(found)}

    def read(self, key: Id) -> bytes:
        file = inside(self.root, self.names[key])
        return self.ledger.read(file, LARGEST_TEXT) if key.endswith(".txt") else read_file(file)

    def moved_to(self, path: Path) -> None:
        if path.is_dir():
            self.root = path

    def head(self, key: Id) -> bytes:
        # Paths and file objects would cost more than the reading, for every sprite.
        descriptor = os.open(f"{self.root}/{self.names[key]}", _READ_BYTES)
        try:
            return os.read(descriptor, HEAD_SIZE)
        finally:
            os.close(descriptor)


def _files_under(root: Path, folder: str) -> Iterator[str]:
    """Links that lead out of the module are not part of it, and nor are pipes and devices."""
    try:
        entries = list(os.scandir(inside(root, folder)))
    except OSError:
        return
    for entry in entries:
        name = f"{folder}/{entry.name}"
        if entry.is_dir(follow_symlinks=False):
            yield from _files_under(root, name)
        elif entry.is_file(follow_symlinks=False) or _is_linked_within(root, entry):
            yield name


def _is_linked_within(root: Path, entry: os.DirEntry[str]) -> bool:
    target = Path(os.path.realpath(entry))
    return target.is_file() and target.is_relative_to(root.resolve())


def _child(folder: Path, name: str) -> Path | None:
    try:
        return next((entry for entry in folder.iterdir() if entry.name.lower() == name), None)
    except OSError:
        return None

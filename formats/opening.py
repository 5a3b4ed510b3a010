"""Telling what a path holds, and opening it."""

from pathlib import Path

from formats.errors import FormatError
from formats.io.files import explained, recover
from formats.openbor.folder import ModuleFolder, find_root
from formats.openbor.pak import PAK_ENDING, Pak
from formats.openbor.source import OpenBorSource
from formats.progress import Progress, unwatched
from formats.project.parts import INDEX
from formats.project.source import ProjectSource
from formats.recordings.text import ENDING as RECORDING_ENDING
from formats.source import Source
from formats.tr1.source import Tr1Source

TR1_ENDINGS = (".phd", ".tub")

# Other games' levels go to the reader too, which can say what they are.
_LEVEL_ENDINGS = (*TR1_ENDINGS, ".tr2", ".tr4", ".trc", ".tom", ".psx", ".sat")


def open_path(path: Path, progress: Progress = unwatched) -> Source:
    with explained(path, "read"):
        source = _open(path.absolute(), progress)
    progress("Opening", 1, 1)  # The last chance to cancel.
    return source


def _open(path: Path, progress: Progress) -> Source:
    if not path.exists():
        raise FormatError(path, "there is no such file or folder")
    if path.is_dir():
        recover(path)  # A first save that was cut short leaves what only looks like a document.
    if path.is_file() and path.name == INDEX:
        path = path.parent
    if (path / INDEX).is_file():
        return ProjectSource.open(path, progress)
    if path.is_file() and path.suffix.lower() in _LEVEL_ENDINGS:
        return Tr1Source(path, progress)
    if (path.is_dir() or path.suffix.lower() == ".txt") and (root := find_root(path)):
        named = path.resolve().relative_to(root).as_posix() if path.is_file() else ""
        return OpenBorSource(root, ModuleFolder(root), named, progress)
    if path.is_file() and path.suffix.lower() == PAK_ENDING:
        return OpenBorSource(path, Pak(path), progress=progress)
    if path.suffix.lower() == RECORDING_ENDING:
        raise FormatError(path, "is a recording. Open its level first, and then this from there")
    if path.suffix.lower() == ".txt":
        raise FormatError(path, "a model opens with its module, but no data/models.txt is above it")
    raise FormatError(
        path,
        f"this is not a Sectorsmith project (a folder with {INDEX}), a Tomb Raider 1 level "
        "(.phd or .tub) or an OpenBOR module (a .pak, or a folder with data/models.txt)",
    )

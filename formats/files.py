"""Reading and writing files, with errors that a user can act on."""

import os
import stat
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from math import ceil
from pathlib import Path, PurePosixPath, PureWindowsPath

from formats.errors import FormatError
from formats.journal import Journal
from formats.limits import LARGEST_FILE, MEGABYTE
from formats.progress import Progress, unwatched

_SIDECAR_ENDING = ".sectorsmith"


def read_file(path: Path, largest: int = LARGEST_FILE) -> bytes:
    with explained(path, "read"):
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise FormatError(path, "is not a file")
        if status.st_size > largest:
            size, limit = ceil(status.st_size / MEGABYTE), largest // MEGABYTE
            raise FormatError(path, f"is {size:,} MB, and the limit for such a file is {limit} MB")
        return path.read_bytes()


def inside(folder: Path, relative: str) -> Path:
    """A path that a document names, which must not lead out of its folder, by a link or by `..`."""
    as_windows = PureWindowsPath(relative)
    if not (as_windows.anchor or ".." in as_windows.parts or "\0" in relative):
        path = folder / PurePosixPath(*as_windows.parts)
        if Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
            return path
    raise FormatError(folder, f"the path {relative} leads out of this folder")


@dataclass(frozen=True, slots=True)
class FileIn:
    """Reads a file of a document's folder when it is called."""

    folder: Path
    name: str

    def __call__(self) -> bytes:
        return read_file(inside(self.folder, self.name))


def sidecar_of(document: Path) -> Path:
    """The folder beside a level, a pak or a module for what its own format has no place for."""
    name = document.name if document.is_dir() else document.stem
    return document.parent / f"{name}{_SIDECAR_ENDING}"


def in_sidecar(document: Path, name: str) -> Path:
    return inside(document.parent, f"{sidecar_of(document).name}/{name}")


def write_files(
    contents: Mapping[Path, bytes | None],
    document: Path | None = None,
    progress: Progress = unwatched,
) -> None:
    """All or nothing. None removes a file.

    If the process is killed, `recover(document)` clears up. The document is by default the first.
    """
    if not contents:
        return
    document = document or next(iter(contents))
    with explained(document, "written"):
        for file in contents:
            if file.is_dir():
                raise FormatError(file, "cannot be written (it is a folder)")
            if file.exists() and not os.access(file, os.W_OK):
                raise FormatError(file, "cannot be written (it is read-only)")
        document.parent.mkdir(parents=True, exist_ok=True)
        resolved = {file.resolve(): content for file, content in contents.items()}
        _journal_of(document).swap(resolved, progress)


def write_folder(
    folder: Path, contents: Mapping[str, bytes], progress: Progress = unwatched
) -> None:
    """A new folder, which appears whole or not at all. It may exist already if it is empty."""
    with explained(folder, "written"):
        recover(folder)
        _require_vacant(folder)
        files = {inside(folder, name): content for name, content in contents.items()}
        if folder.is_dir():
            write_files(files, folder, progress)
        else:
            folder.parent.mkdir(parents=True, exist_ok=True)
            within = {file.relative_to(folder): content for file, content in files.items()}
            _journal_of(folder).create(within, progress)


def recover(document: Path) -> None:
    """Take back a save that was cut short, if there was one."""
    with explained(document, "put back as it was before a save that was cut short"):
        _journal_of(document).recover()


def _require_vacant(folder: Path) -> None:
    """A document of many files is never mixed into a folder that holds something else."""
    if folder.is_file():
        raise FormatError(folder, "is a file, and a folder is needed")
    if folder.is_dir() and any(not entry.name.startswith(".") for entry in folder.iterdir()):
        raise FormatError(folder, "already holds other files; choose a new or empty folder")


def _journal_of(document: Path) -> Journal:
    document = Path(os.path.realpath(document))
    return Journal(document, [document, sidecar_of(document)])


@contextmanager
def explained(path: Path, verb: str) -> Iterator[None]:
    """What the system refuses becomes a `FormatError`: the path cannot be `verb`."""
    try:
        yield
    except OSError as error:
        raise FormatError(path, f"cannot be {verb} ({error.strerror or error})") from error

"""Reading and writing files, with errors that a user can act on."""

import os
import shutil
import stat
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PurePosixPath, PureWindowsPath

from formats.errors import FormatError
from formats.journal import Journal, write_through
from formats.limits import LARGEST_FILE, MEGABYTE
from formats.progress import Progress, counted, unwatched

SIDECAR_ENDING = ".sectorsmith"


def read_file(path: Path, largest: int = LARGEST_FILE) -> bytes:
    with _explained(path, "read"):
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise FormatError(path, "is not a file")
        if status.st_size > largest:
            size, limit = -(-status.st_size // MEGABYTE), largest // MEGABYTE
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


def sidecar_of(document: Path) -> Path:
    """The folder beside a level, a pak or a module for what its own format has no place for."""
    return document.with_name(
        (document.name if document.is_dir() else document.stem) + SIDECAR_ENDING
    )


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
    with _explained(document, "written"):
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
    require_vacant(folder)
    if folder.is_dir():
        write_files({inside(folder, name): it for name, it in contents.items()}, folder, progress)
        return
    draft = folder.with_name(f".{folder.name[:40]}.{os.getpid()}.new")
    with _explained(folder, "written"):
        try:
            draft.mkdir(parents=True)
            for name in counted(contents, "Writing files", progress):
                write_through(draft / inside(folder, name).relative_to(folder), contents[name])
            draft.replace(folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def recover(document: Path) -> None:
    """Take back a save that was cut short, if there was one."""
    with _explained(document, "put back as it was before a save that was cut short"):
        _journal_of(document).recover()


def require_vacant(folder: Path) -> None:
    """A document of many files is never mixed into a folder that holds something else."""
    if folder.is_file():
        raise FormatError(folder, "is a file, and a folder is needed")
    if folder.is_dir() and any(not entry.name.startswith(".") for entry in folder.iterdir()):
        raise FormatError(folder, "already holds other files; choose a new or empty folder")


def _journal_of(document: Path) -> Journal:
    return Journal(document.resolve(), [document.resolve(), sidecar_of(document.resolve())])


@contextmanager
def _explained(path: Path, verb: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FormatError(path, f"cannot be {verb} ({error.strerror or error})") from error

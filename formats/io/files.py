"""Reading and writing files, with errors that a user can act on."""

import ntpath
import os
import stat
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from io import FileIO
from math import ceil
from pathlib import Path

from engine.model.art import Asset
from formats.errors import FormatError
from formats.io.disk import Content, make_folder, with_retries
from formats.io.journal import Journal
from formats.io.sidecar import possible_sidecars, sidecar_of
from formats.limits import LARGEST_FILE, MEGABYTE
from formats.progress import Progress, no_progress

_FINDER_FILE = ".DS_Store"
"""macOS puts it into a folder that has only been looked at."""


def read_file(path: Path | str, largest: int = LARGEST_FILE) -> bytes:
    """Return a file's bytes. Raise `FormatError` if it is unreadable or over `largest`."""
    with reporting_os_errors(path, "read"):
        status = os.stat(path)  # noqa: PTH116 - it may be a string
        if not stat.S_ISREG(status.st_mode):
            raise FormatError(path, "is not a file")
        if status.st_size > largest:
            size, limit = ceil(status.st_size / MEGABYTE), largest // MEGABYTE
            raise FormatError(path, f"is {size:,} MB, and the limit for such a file is {limit} MB")
        # Elsewhere a refusal lasts, and a folder of unreadable files would take minutes.
        with with_retries(FileIO, path) if sys.platform == "win32" else FileIO(path) as stream:
            return stream.readall()


def read_inside(folder: Path, relative: str, largest: int = LARGEST_FILE) -> bytes:
    """Read the file that `path_inside` gives. Making its `Path` would take as long again."""
    return read_file(f"{folder}/{_checked_relative(folder, relative)}", largest)


def path_inside(folder: Path, relative: str) -> Path:
    """Return `folder/relative`. Raise `FormatError` if a link or `..` leads out of `folder`."""
    return folder / _checked_relative(folder, relative)


def _checked_relative(folder: Path, relative: str) -> str:
    steps = relative.replace("\\", "/").split("/")
    is_anchored = relative.startswith(("/", "\\")) or ntpath.splitdrive(relative)[0]
    if not (is_anchored or ".." in steps or "\0" in relative):
        path = "/".join(steps)
        if not _passes_a_link(folder, steps) or _real(folder / path).is_relative_to(_real(folder)):
            return path
    raise FormatError(folder, f"the path {relative} leads out of this folder")


def _passes_a_link(folder: Path, steps: list[str]) -> bool:
    """Return whether a symbolic link or a Windows junction is on a path below the folder."""
    place = str(folder)
    for step in steps:
        try:
            status = os.lstat(place := f"{place}/{step}")
        except OSError:
            return False
        if stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", False):
            return True
    return False


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


@dataclass(frozen=True, slots=True)
class FileReader:
    """Reads a file of a document's folder when it is called."""

    folder: Path
    name: str

    def __call__(self) -> bytes:
        return read_inside(self.folder, self.name)


def in_sidecar(document: Path, name: str) -> Path:
    """Return the path of a file in the document's sidecar folder."""
    return path_inside(document.parent, f"{sidecar_of(document).name}/{name}")


def write_files(
    contents: Mapping[Path, Content | None],
    document: Path | None = None,
    progress: Progress = no_progress,
) -> None:
    """Write all the files or none. A content of None removes its file.

    If the process is killed, `recover(document)` rolls back. `document` defaults to the first file.
    """
    if contents:
        with save_lock(document or next(iter(contents))) as journal:
            write_locked(journal, contents, progress)


@contextmanager
def save_lock(document: Path) -> Iterator[Journal]:
    """Keep other saves of the document waiting, and give the journal for `write_locked`."""
    with reporting_os_errors(document, "written"):
        make_folder(document.parent)
        journal = _journal_of(document)
        with journal.locked():
            yield journal


def write_locked(
    journal: Journal, contents: Mapping[Path, Content | None], progress: Progress
) -> None:
    """Do the work of `write_files`, for a caller that holds the `save_lock`."""
    for file in contents:
        if file.is_dir():
            raise FormatError(file, "cannot be written (it is a folder)")
        if file.exists() and not os.access(file, os.W_OK):
            raise FormatError(file, "cannot be written (it is read-only)")
    journal.swap({file.resolve(): content for file, content in contents.items()}, progress)


def write_folder(
    folder: Path, contents: Mapping[str, bytes], progress: Progress = no_progress
) -> None:
    """Write a new folder, which appears whole or not at all. It may exist if it is empty."""
    with reporting_os_errors(folder, "written"):
        recover_interrupted_save(folder)
        _require_empty(folder)  # Before a lock file is put among somebody's files.
        files = {_checked_relative(folder, name): content for name, content in contents.items()}
    with save_lock(folder) as journal:
        _require_empty(folder)
        if folder.is_dir():
            by_path = {folder / name: content for name, content in files.items()}
            write_locked(journal, {it: by_path[it] for it in by_path if not it.exists()}, progress)
        else:
            journal.create(files, progress)


def recover_interrupted_save(document: Path) -> None:
    """Roll back an interrupted save, if there was one."""
    with reporting_os_errors(document, "restored after an interrupted save"):
        _journal_of(document).recover()


def _require_empty(folder: Path) -> None:
    """Refuse a folder that holds anything, hidden files too."""
    if folder.is_file():
        raise FormatError(folder, "is a file, and a folder is needed")
    ignored = {_FINDER_FILE, _journal_of(folder).lock_file.name}
    if folder.is_dir() and (names := sorted({it.name for it in folder.iterdir()} - ignored)):
        cause = f"already holds other files, such as {names[0]}; choose a new or empty folder"
        raise FormatError(folder, cause)


def _journal_of(document: Path) -> Journal:
    document = _real(document)
    return Journal(document, [document, *possible_sidecars(document)])


@contextmanager
def reporting_os_errors(path: Path | str, verb: str) -> Iterator[None]:
    """Turn an `OSError` into a `FormatError` that says the path cannot be `verb`."""
    try:
        yield
    except OSError as error:
        raise FormatError(path, f"cannot be {verb} ({error.strerror or error})") from error


class AssetFile:
    """The `Asset.read` of an opened document. Its bytes may move, but they stay the same."""

    __slots__ = ("location",)

    def __init__(self, location: Callable[[], bytes]) -> None:
        self.location = location

    def __call__(self) -> bytes:
        return self.location()


def preserve(asset: object) -> None:
    """Copy an asset's bytes into memory, so that undo still has them once its file is replaced.

    A value that is not an asset read from a file is left alone.
    """
    if isinstance(asset, Asset) and isinstance(asset.read, AssetFile):
        asset.read.location = partial(bytes, asset.read())

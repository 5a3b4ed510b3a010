"""Reading and writing files, with errors that a user can act on."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path, PurePosixPath, PureWindowsPath

from formats.source import FormatError


def read_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise FormatError(path, f"cannot be read ({error.strerror or error})") from error


def inside(folder: Path, relative: str) -> Path:
    """A path that a document names, which must not lead out of the document's folder."""
    as_windows = PureWindowsPath(relative)
    if as_windows.anchor or ".." in as_windows.parts or "\0" in relative:
        raise FormatError(folder, f"the path {relative} leads out of this folder")
    return folder / PurePosixPath(relative)


def write_files(contents: Mapping[Path, bytes]) -> None:
    """Write every file beside its place first, so that a full disk leaves the old ones whole."""
    staged: dict[Path, Path] = {}
    path = Path()
    try:
        for path, content in contents.items():
            target = path.resolve()
            target.parent.mkdir(parents=True, exist_ok=True)
            draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
            with draft.open("wb") as stream:
                staged[target] = draft
                stream.write(content)
                stream.flush()
                os.fsync(stream.fileno())
            if target.is_file():
                shutil.copymode(target, draft)
        for path, draft in staged.items():
            draft.replace(path)
    except OSError as error:
        raise FormatError(path, f"cannot be written ({error.strerror or error})") from error
    finally:
        for draft in staged.values():
            draft.unlink(missing_ok=True)


def require_vacant(folder: Path) -> None:
    """A document of many files is never mixed into a folder that holds something else."""
    if folder.is_file():
        raise FormatError(folder, "is a file, and a folder is needed")
    if folder.is_dir() and any(not entry.name.startswith(".") for entry in folder.iterdir()):
        raise FormatError(folder, "already holds other files; choose a new or empty folder")

"""Finding a file by a path that was written on Windows, where letter case does not matter."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from formats.paths import caseless_path


def as_written(folder: Path, path: PureWindowsPath) -> Iterator[Path]:
    """Yield what an absolute path, or one from `folder`, leads to, if that exists."""
    # A file on another computer is never opened: Windows would send it the user's login.
    if not path.drive.startswith("\\") and (os.name == "nt" or not path.drive):
        steps = path.parts[bool(path.anchor) :]
        yield from matches(Path(path.anchor.replace("\\", "/") or folder), steps)


def matches(folder: Path, steps: tuple[str, ...]) -> Iterator[Path]:
    """Yield the path that these steps lead to, if it exists in any letter case."""
    for step in steps:
        if step == "..":
            folder = folder.parent
        elif exists(folder / step, Path.exists):
            folder /= step
        elif found := _in_any_case(folder, step):
            folder = found
        else:
            return
    yield folder


def exists(path: Path, test: Callable[[Path], bool]) -> bool:
    with suppress(OSError):  # Such as a name that is too long, or a folder that is private.
        return test(path)
    return False


def _in_any_case(folder: Path, name: str) -> Path | None:
    wanted = caseless_path(name)
    with suppress(OSError):
        return min(
            (it for it in folder.iterdir() if caseless_path(it.name) == wanted), default=None
        )
    return None

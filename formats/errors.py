"""The errors of reading and writing files."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

LFS_POINTER = b"version https://git-lfs"
"""How the small file begins that a clone without Git LFS has in place of a large one."""
ONLY_LFS_POINTER = "is only a Git LFS pointer; run `git lfs pull`"


class FormatError(Exception):
    """A file cannot be read or written. The message names it and says why."""

    def __init__(self, path: Path | str, cause: str, line: int | None = None) -> None:
        super().__init__(f"{path}{f', line {line}' if line else ''}: {cause}")
        self.path, self.cause, self.line = path, cause, line

    def __reduce__(self) -> tuple[object, ...]:
        """Make the error picklable, so that a worker process can return it."""
        return FormatError, (self.path, self.cause, self.line)


class Unstorable(Exception):
    """The project holds something that the format has no place for. The message says what."""


@contextmanager
def saving_as(what: str, path: Path, *others: type[Exception]) -> Iterator[None]:
    """Turn `Unstorable`, or one of these other errors, into a `FormatError` that names the file."""
    caught: tuple[type[Exception], ...] = (Unstorable, *others)
    try:
        yield
    except caught as error:
        raise FormatError(path, f"cannot be saved as {what}: {error}") from error


def wrong_version(what: str, found: int, known: int) -> str:
    """Return the message for a file whose format version is not supported."""
    cause = f"{what} has format version {found}, and this Sectorsmith reads version {known}."
    return f"{cause} A newer Sectorsmith may open it." if found > known else cause

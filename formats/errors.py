"""How reading and writing fail."""

from pathlib import Path


class FormatError(Exception):
    """A file cannot be read or written. The message names it and says why."""

    def __init__(self, path: Path | str, cause: str, line: int | None = None) -> None:
        super().__init__(f"{path}{f', line {line}' if line else ''}: {cause}")
        self.path, self.cause, self.line = path, cause, line

    def __reduce__(self) -> tuple[object, ...]:
        """For its way back from a worker process."""
        return FormatError, (self.path, self.cause, self.line)


class Unstorable(Exception):
    """The project holds something that the format has no place for. The message says what."""


def wrong_version(what: str, found: int, known: int) -> str:
    cause = f"{what} has format version {found}, and this Sectorsmith reads version {known}."
    return f"{cause} A newer Sectorsmith may open it." if found > known else cause

"""The error of a script, and the place in a file that it names."""

from itertools import groupby
from typing import NamedTuple


class Place(NamedTuple):
    """A line of a file, counted from 1. Line 0 stands for the whole file."""

    file: str
    line: int = 0

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}" if self.line else self.file


class StackFrame(NamedTuple):
    """A function that was running, and the line that it had reached."""

    function: str
    place: Place


class ScriptError(Exception):
    """A script cannot be compiled, or cannot go on.

    A built-in raises it with a message alone. The interpreter adds the place and the call stack.
    """

    def __init__(self, message: str, place: Place | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.stack: list[StackFrame] = []
        """The running functions, innermost first. It goes on through hooks that set off others."""
        self._reached = place

    @property
    def place(self) -> Place:
        return self.stack[0].place if self.stack else self._reached or Place("")

    @property
    def file(self) -> str:
        return self.place.file

    @property
    def line(self) -> int:
        return self.place.line

    def locate(self, place: Place) -> None:
        """Say where the current function was, unless a more exact place is known."""
        self._reached = self._reached or place

    def leave(self, function: str, start: Place) -> None:
        """Add the current function, which begins at `start`, to the call stack."""
        self.stack.append(StackFrame(function, self._reached or start))
        self._reached = None

    def call_stack(self) -> list[str]:
        """Return a line for each running function, innermost first, with repeats as one."""
        lines = []
        for frame, same in groupby(self.stack):
            count = len(list(same))
            repeats = f" ({count} times)" if count > 1 else ""
            lines.append(f"in {frame.function} at {frame.place}{repeats}")
        return lines

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.file else self.message


class Abandoned(Exception):
    """Ends a script's run without an error: it called `exit`, or was run again meanwhile."""

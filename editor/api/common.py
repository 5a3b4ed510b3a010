"""What the parts of the API share: the project being edited, and checks of what scripts pass."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from editor import lookup
from editor.edits.paths import Edit, Refused
from editor.terminal import printable
from engine.model.project import Project
from engine.model.recording import CannotPlay
from engine.script.errors import ScriptError
from formats.errors import FormatError, Unstorable


class Error(Exception):
    """Raised for anything that cannot be done. The document is left unchanged."""

    __module__ = "editor.api"  # A traceback gives the name that scripts can rely on.

    def __str__(self) -> str:
        return printable(super().__str__())


class Draft:
    """The project as a script has edited it so far."""

    def __init__(self, project: Project) -> None:
        self.project = project

    def apply(self, edit: Edit) -> None:
        with as_api_errors():
            self.project = edit(self.project)


def named(rows: Iterable[Any], name: str | None, noun: str) -> Any:
    with as_api_errors():
        return lookup.find_by_name(rows, name, noun)


def unknown_name_error(noun: str, name: str, known: Iterable[str]) -> Error:
    return Error(lookup.unknown_name_message(noun, name, known))


def checked_ints(*numbers: Any) -> Any:
    """Validate a script's arguments as whole numbers, and return them as a tuple of ints.

    Raises `Error` for a float or a huge number, which would be saved into an unreadable file.
    """
    for number in numbers:
        if not hasattr(number, "__index__") or abs(number) > 1 << 20:
            raise Error(f"{number!r} is not a whole number of a size that makes sense here.")
    return tuple(map(int, numbers))


@contextmanager
def as_api_errors() -> Iterator[None]:
    """Convert the editor's internal errors to `Error`."""
    try:
        yield
    except (CannotPlay, FormatError, Refused, Unstorable) as error:
        raise Error(str(error)) from error
    except ScriptError as error:
        raise Error("; ".join([str(error), *error.call_stack()])) from error

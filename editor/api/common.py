"""What the parts of the API share: the project being edited, and checks of what scripts pass."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from editor.edits.paths import Edit, Refused
from engine.model.project import Project
from engine.play import CannotPlay
from formats.errors import FormatError, Unstorable


class Error(Exception):
    """Whatever cannot be done. The message says why, and the document is as it was."""


class Draft:
    """The project as a script has edited it so far."""

    def __init__(self, project: Project) -> None:
        self.project = project

    def apply(self, edit: Edit) -> None:
        with plain_errors():
            self.project = edit(self.project)


def named(rows: Iterable[Any], name: str | None, noun: str) -> Any:
    """By its name in any letter case, or by its id. None is the first."""
    every = list(rows)
    if name is None and every:
        return every[0]
    found = [row for row in every if row.name.casefold() == str(name).casefold()]
    if len(found) != 1 and (exact := [row for row in every if row.id == name]):
        return exact[0]
    if len(found) > 1:
        raise Error(f"Several are called {name}. Use an id: {', '.join(it.id for it in found)}.")
    if not found:
        raise unknown(noun, name, (row.name for row in every))
    return found[0]


def unknown(noun: str, name: str | None, known: Iterable[str]) -> Error:
    called = "" if name is None else f" called {name}"
    return Error(f"There is no {noun}{called}. There is: {', '.join(known) or 'none'}.")


def whole(*numbers: Any) -> Any:
    """Anything else would get into the model, and then into a file that cannot be read."""
    for number in numbers:
        if not hasattr(number, "__index__") or abs(number) > 1 << 20:
            raise Error(f"{number!r} is not a whole number of a size that makes sense here.")
    return tuple(map(int, numbers))


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except (CannotPlay, FormatError, Refused, Unstorable) as error:
        raise Error(str(error)) from error

"""Ids made from the file's own numbers, so that they are the same each time it is read."""

import re
from typing import Any

from engine.model.base import Id, Table
from engine.model.level import Level
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.trigger import Action
from formats.errors import Unstorable


def id_of(kind: str, number: int) -> Id:
    return f"{kind}-{number}"


def number_of(kind: str, identifier: Id) -> int | None:
    """Return the number that an id was made from, or None if it is not from the file."""
    digits = identifier.removeprefix(f"{kind}-")
    return int(digits) if digits != identifier and digits.removeprefix("-").isdecimal() else None


def origin_of(kind: str, identifier: Id) -> int | None:
    """Return an id's number in the level that it came from, even if renamed in a clash."""
    found = re.fullmatch(f"{kind}-([0-9]+)(-[0-9]+)*", identifier)
    return int(found[1]) if found else None


class _RowNumbers:
    """The number that each row of one table gets in a saved file."""

    def __init__(self, table: Table[Any]) -> None:
        self._numbers = {row.id: number for number, row in enumerate(table.by_id())}

    def __getitem__(self, identifier: Id) -> int:
        """Return a row's number. A dangling id keeps the number that it was read with."""
        number = self._numbers.get(identifier)
        if number is None:
            number = number_of(identifier.partition("-")[0], identifier)
        if number is None:
            raise Unstorable(f"{identifier} is named, but does not exist")
        return number


class SavedNumbers:
    """The number that each of a level's rooms, items and viewpoints gets in a saved file."""

    def __init__(self, level: Level) -> None:
        self.rooms, self.items = _RowNumbers(level.rooms), _RowNumbers(level.items)
        self.viewpoints = _RowNumbers(level.viewpoints)

    def argument(self, action: Action) -> int:
        """Return a trigger action's parameter: its target's number, or its own."""
        if not action.target:
            return action.number
        return (self.viewpoints if action.kind.aims_at_viewpoint else self.items)[action.target]


def stand_ins(project: Project) -> list[Object]:
    """Return the placed objects that the project made itself, and did not import from a level.

    In an export each stands in for one of the game's objects, whose animations it lacks.
    """
    placed = {item.object for level in project.levels for item in level.items}
    return [it for it in project.objects if it.id in placed and origin_of("object", it.id) is None]

"""Ids made from the file's own numbers, so that they are the same each time it is read."""

import re
from typing import Any

from engine.model.base import Id, Table
from engine.model.level import Level
from engine.model.trigger import Action
from formats.errors import Unstorable


def id_of(kind: str, number: int) -> Id:
    return f"{kind}-{number}"


def number_of(kind: str, identifier: Id) -> int | None:
    """The number that an id was made from, or None for something that the file did not have."""
    digits = identifier.removeprefix(f"{kind}-")
    return int(digits) if digits != identifier and digits.removeprefix("-").isdecimal() else None


def origin_of(kind: str, identifier: Id) -> int | None:
    """The number that it had in the level it came from, even if a clash has renamed it since."""
    found = re.fullmatch(f"{kind}-([0-9]+)(-[0-9]+)*", identifier)
    return int(found[1]) if found else None


class _Column:
    def __init__(self, table: Table[Any]) -> None:
        self._numbers = {row.id: number for number, row in enumerate(table.by_id())}

    def __getitem__(self, identifier: Id) -> int:
        """What named something missing when it was read goes on naming that number."""
        number = self._numbers.get(identifier)
        if number is None:
            number = number_of(identifier.partition("-")[0], identifier)
        if number is None:
            raise Unstorable(f"{identifier} is named, but does not exist")
        return number


class Numbers:
    """The number that each of a level's rooms, items and viewpoints gets in a saved file."""

    def __init__(self, level: Level) -> None:
        self.rooms, self.items = _Column(level.rooms), _Column(level.items)
        self.viewpoints = _Column(level.viewpoints)

    def argument(self, action: Action) -> int:
        if not action.target:
            return action.number
        return (self.viewpoints if action.kind.aims_at_viewpoint else self.items)[action.target]

"""Ids made from the file's own numbers, so that they are the same each time it is read."""

from typing import Any

from engine.model.base import NEUTRAL_LIGHT, Id, Table
from formats.source import Unstorable


def id_of(kind: str, number: int) -> Id:
    return f"{kind}-{number}"


def number_of(kind: str, identifier: Id) -> int | None:
    """The number that an id was made from, or None for something that the file did not have."""
    digits = identifier.removeprefix(f"{kind}-")
    return int(digits) if digits != identifier and digits.lstrip("-").isdecimal() else None


DARKEST_SHADE = 2 * NEUTRAL_LIGHT
"""The file counts darkness and the model light: each is this less the other."""


class Numbers:
    """The number that each row of these tables gets in a saved file."""

    def __init__(self, *tables: Table[Any]) -> None:
        self._numbers = {row.id: n for table in tables for n, row in enumerate(table.by_id())}

    def __getitem__(self, identifier: Id) -> int:
        """What named something missing when it was read goes on naming that number."""
        number = self._numbers.get(identifier)
        if number is None:
            number = number_of(identifier.partition("-")[0], identifier)
        if number is None:
            raise Unstorable(f"{identifier} is named, but does not exist")
        return number

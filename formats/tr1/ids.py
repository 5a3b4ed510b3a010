"""Ids made from the file's own numbers, so that they are the same each time it is read."""

from engine.model.base import NEUTRAL_LIGHT, Id


def id_of(kind: str, number: int) -> Id:
    return f"{kind}-{number}"


def number_of(kind: str, identifier: Id) -> int | None:
    """The number that an id was made from, or None for something that the file did not have."""
    digits = identifier.removeprefix(f"{kind}-")
    return int(digits) if digits != identifier and digits.lstrip("-").isdecimal() else None


DARKEST_SHADE = 2 * NEUTRAL_LIGHT
"""The file counts darkness and the model light: each is this less the other."""

"""How long work tells its caller how far it is, and how the caller stops it."""

from collections.abc import Callable, Collection, Iterator
from typing import TypeAlias, TypeVar

Thing = TypeVar("Thing")

Progress: TypeAlias = Callable[[str, int, int], None]
"""Told what is being done, how many are done, and of how many. It may raise `Cancelled`."""


class Cancelled(Exception):
    """The user has stopped the work."""


def unwatched(doing: str, done: int, total: int) -> None:
    """The `Progress` of a caller that does not care."""


def tracked(things: Collection[Thing], doing: str, progress: Progress) -> Iterator[Thing]:
    for done, thing in enumerate(things):
        progress(doing, done, len(things))
        yield thing

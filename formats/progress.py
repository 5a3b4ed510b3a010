"""Progress reporting and cancelling for long work."""

from collections.abc import Callable, Collection, Iterator
from typing import TypeAlias, TypeVar

Thing = TypeVar("Thing")

Progress: TypeAlias = Callable[[str, int, int], None]
"""A callback for the task's name, the count done and the total. It may raise `Cancelled`."""


class Cancelled(Exception):
    """The user has stopped the work."""


def no_progress(doing: str, done: int, total: int) -> None:
    """Ignore progress. This is the default `Progress`."""


def with_progress(things: Collection[Thing], doing: str, progress: Progress) -> Iterator[Thing]:
    """Yield each item, and report progress before it."""
    for done, thing in enumerate(things):
        progress(doing, done, len(things))
        yield thing

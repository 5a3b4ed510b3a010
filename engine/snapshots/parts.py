"""A table of tracked parts that are made when they are first needed."""

from collections.abc import Callable
from typing import Generic, TypeVar, final

from engine.snapshots.journal import Journal, Stateful

Name = TypeVar("Name")
Part = TypeVar("Part", bound=Stateful)


@final
class Parts(Generic[Name, Part]):
    """One tracked part for each name, such as a log for each trigger.

    A part is never removed. Restoring a snapshot from before it was made resets it.
    """

    def __init__(self, journal: Journal, kind: str, make: Callable[[], Part]) -> None:
        self._journal, self._kind, self._make = journal, kind, make
        self.made: dict[Name, Part] = {}

    def read(self, name: Name) -> Part:
        part = self.made.get(name)
        if part is None:
            part = self.made[name] = self._make()
            self._journal.track(part, f"{self._kind} {name}")
        return part

    def edit(self, name: Name) -> Part:
        """Return a part that is about to be changed."""
        part = self.read(name)
        part.touch()
        return part

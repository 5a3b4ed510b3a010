"""What differs between two states of a document."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from engine.model.base import HasCache, Id, Table
from engine.model.project import Project


@dataclass(frozen=True)
class Change:
    """The argument of `Document.changed`, from which each listener decides what to do again.

    Parts are compared by identity, and only inside the tables that the edit has replaced.
    """

    before: Project
    after: Project
    selection: frozenset[str] = frozenset()
    """The names of the `Selection` fields that differ."""
    saved: bool = False
    """Whether the saved project or its file has changed."""
    everything: bool = False
    """Whether views must read all of the document again, as after opening it or after a drag."""

    @property
    def edited(self) -> bool:
        """Return whether the project has changed."""
        return self.before is not self.after

    @cached_property
    def parts(self) -> frozenset[str]:
        """The names of the `Project` fields that differ, such as "levels"."""
        names = Project.__struct_fields__ if self.edited else ()
        return frozenset(n for n in names if getattr(self.before, n) is not getattr(self.after, n))

    def touches(self, *names: str) -> bool:
        """Return whether any of these fields of the project or of the selection may differ."""
        return self.everything or any(it in self.parts or it in self.selection for it in names)

    def touches_other_than(self, *names: str) -> bool:
        """Return whether any field of the project or of the selection but these may differ."""
        return self.everything or not (self.parts | self.selection).issubset(names)

    def rows(self, table: str) -> frozenset[Id]:
        """Return the ids that were added, removed or edited in a table, such as "objects"."""
        old: Table[Any] = getattr(self.before, table)
        return old.differing(getattr(self.after, table))

    def rooms(self, level: Id) -> frozenset[Id]:
        """Return the ids of a level's rooms that were added, removed or edited."""
        old, new = self.before.levels.get(level), self.after.levels.get(level)
        return (old.rooms if old else Table()).differing(new.rooms if new else Table())

    def replaced_rooms(self) -> Iterator[HasCache]:
        """Yield the rooms, and tables of rooms, that are in `before` and not in `after`."""
        for level in filter(None, map(self.before.levels.get, self.rows("levels"))):
            if rooms := self.rooms(level.id):
                yield level.rooms
                yield from filter(None, map(level.rooms.get, rooms))

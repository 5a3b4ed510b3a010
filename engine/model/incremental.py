"""Derived data that is brought up to date after an edit, instead of made again.

Its owner is a level or a table. Each keeps only its latest results, in the `lineage` that tables
hand on from edit to edit. So any number of levels fit, and the undo history holds nothing more.
Results depend on the arguments alone: what came before decides only how much work is needed.
Any thread may call these functions.
"""

import functools
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from itertools import compress
from operator import is_not
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from engine.model.base import Id, Table
from engine.model.cache import cache_key
from engine.model.level import Level
from engine.model.room import Room

Value = TypeVar("Value")

Owner: TypeAlias = Level | Table[Any]
Steps: TypeAlias = Generator[None, None, Value]
"""Work that yields wherever it may be paused, and returns its result."""


def finish(steps: Steps[Value]) -> Value:
    """Run the steps without pausing, and return their result."""
    while True:
        try:
            next(steps)
        except StopIteration as stop:
            result: Value = stop.value
            return result


def latest(
    owner: Owner, name: object, inputs: tuple[object, ...], make: Callable[[], Value]
) -> Value:
    """Return the owner's last result under `name` if it had these inputs, or else `make()`.

    Inputs are compared as a cached function's arguments are, and must name all that `make` reads.
    """
    (results, place), key = _place(owner, name), cache_key(inputs)
    known: tuple[object, Value] | None = results.get(place)
    if known is None or known[0] != key:
        known = results[place] = key, make()
    return known[1]


def _place(owner: Owner, name: object) -> tuple[dict[object, Any], object]:
    """Return where a result is kept. Copies of a level may have the same table of rooms."""
    if isinstance(owner, Table):
        return owner.lineage, name
    return owner.rooms.lineage, (name, owner.id)


_Readers: TypeAlias = defaultdict[Id, set[Id]]


class _Reader(Mapping[Id, Any]):
    """A mapping that notes, under each id that is looked up in it, the row that asked."""

    def __init__(self, source: Mapping[Id, Any], readers: _Readers, row: Id) -> None:
        self._source, self._readers, self._row = source, readers, row

    def __getitem__(self, name: Id) -> Any:
        self._readers[name].add(self._row)
        return self._source[name]

    def get(self, name: Id, default: Any = None) -> Any:
        self._readers[name].add(self._row)
        return self._source.get(name, default)

    def __iter__(self) -> Iterator[Id]:
        raise TypeError("a value that depends on all the rows cannot be kept up to date by id")

    def __len__(self) -> int:
        raise TypeError("a value that depends on all the rows cannot be kept up to date by id")


class _Results(NamedTuple):
    shared: object
    rows: Mapping[Id, Any]
    sources: Sequence[Mapping[Id, Any]]
    values: Mapping[Id, Any]
    readers: _Readers
    """The rows that have ever looked each id up. It only grows, so later results can share it."""


def per_row(
    owner: Owner,
    name: object,
    make: Callable[..., Value],
    rows: Mapping[Id, Any],
    *sources: Mapping[Id, Any],
    shared: tuple[object, ...] = (),
) -> Steps[Mapping[Id, Value]]:
    """Return `make(row, *sources)` for each row, in the order of `rows`.

    A value is made again only if its row was replaced, or something that it looked up in `sources`.
    `shared` must name all else that `make` reads.
    """
    (results, place), key = _place(owner, name), cache_key(shared)
    old: _Results | None = results.get(place)
    if old is None or old.shared != key:
        old = _Results(key, {}, sources, {}, defaultdict(set))
    stale, values, readers = _differing(old.rows, rows), old.values, old.readers
    for changed in set[Id]().union(*map(_differing, old.sources, sources)):
        stale.update(readers.get(changed, ()))
    if rows is not old.rows and list(rows) != list(old.rows):
        values = {row: values.get(row) for row in rows}
    made = {}
    for row in filter(rows.__contains__, stale):
        made[row] = make(rows[row], *[_Reader(source, readers, row) for source in sources])
        yield
    values = {**values, **made} if made else values
    results[place] = _Results(key, rows, sources, values, readers)
    return values


def _differing(old: Mapping[Id, object], new: Mapping[Id, object]) -> set[Id]:
    """Return the ids under which two mappings do not hold the very same value."""
    if old is new:
        return set()
    if list(old) == list(new):
        return set(compress(new, map(is_not, old.values(), new.values())))
    return {name for name in old.keys() | new.keys() if old.get(name) is not new.get(name)}


class PerRoom(Generic[Value]):
    """Turns `function(room, level, *shared)` into a function that gives every room's value.

    Of the level's rooms it may read its own and those behind its portals, in both flip states.
    """

    def __init__(self, function: Callable[..., Value]) -> None:
        functools.update_wrapper(self, function)
        self._function = function

    def __call__(self, level: Level, *shared: object) -> Mapping[Id, Value]:
        return finish(self.steps(level, *shared))

    def steps(self, level: Level, *shared: object) -> Steps[Mapping[Id, Value]]:
        """Return the same values, yielding after each room that had to be done again."""

        partners = level.flip_partners

        def make(room: Room, rooms: Mapping[Id, Room]) -> Value:
            # The function reads the level itself, so what it may read is noted here.
            for name in (room.id, *(it.room for it in room.portals)):
                rooms.get(name)
                rooms.get(partners.get(name, name))
            return self._function(room, level, *shared)

        rooms, inputs = level.rooms.mapping, (partners, level.alternates, *shared)
        return per_row(level, self, make, rooms, rooms, shared=inputs)

"""The base types of the model: frozen structs, read-only arrays and tables."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Final, Generic, Protocol, TypeAlias, TypeVar

import msgspec
import numpy as np
import numpy.typing as npt

Id: TypeAlias = str
Point: TypeAlias = tuple[int, int, int]
Colour: TypeAlias = tuple[int, int, int]
"""Red, green and blue, from 0 to 255."""

if TYPE_CHECKING:
    Ints: TypeAlias = npt.NDArray[np.int32]
else:
    Ints = np.ndarray  # msgspec needs a plain class to hand to its decoding hook

FULL_TURN: Final = 65536
WHITE: Final = (255, 255, 255)
NEUTRAL_LIGHT = 4096
"""The light level that shows a texture as it was painted. 0 is black."""


class OutOfBounds(ValueError):
    """A value outside the model's limits. The message is meant for the user."""


class Cache(dict[object, Any]):
    """The derived data of one model value, which the decorators in `engine.model.cache` fill."""

    __slots__ = ("__weakref__", "token")

    def __init__(self) -> None:
        self.token = object()
        """Stands for the value in other values' cache keys, without keeping it alive."""


class HasCache:
    """A model value that derived data can be cached on. The cache is never copied or saved."""

    __slots__ = ()

    @functools.cached_property
    def cache(self) -> Cache:
        return Cache()


class Frozen(HasCache, msgspec.Struct, frozen=True, dict=True, forbid_unknown_fields=True):
    """An immutable value. It is shared, never copied."""


class FrozenArrays(Frozen, frozen=True, eq=False):
    """An immutable value that holds arrays, on which the generated `==` would raise."""

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return False
        assert isinstance(other, FrozenArrays)
        pairs = zip(msgspec.structs.astuple(self), msgspec.structs.astuple(other), strict=True)
        return all(
            a is b or (np.array_equal(a, b) if isinstance(a, np.ndarray) else a == b)
            for a, b in pairs
        )

    def __ne__(self, other: object) -> bool:
        return not self == other

    def _require_shape(self, field: str, *shape: int) -> None:
        """Check an array field. One size may be -1, for any."""
        array = getattr(self, field)
        if array.size == 0 and (-1 in shape or 0 in shape):
            # An empty array loses its shape in a text file.
            empty = np.zeros([max(size, 0) for size in shape])
            msgspec.structs.force_setattr(self, field, frozen(empty))
        elif array.ndim != len(shape) or any(
            wanted not in (size, -1) for size, wanted in zip(array.shape, shape, strict=True)
        ):
            found, needed = (
                " x ".join("any" if size < 0 else str(size) for size in sizes)
                for sizes in (array.shape, shape)
            )
            raise ValueError(f"`{field}` holds {found} numbers, but must hold {needed}")


def tag_of(value: Frozen) -> str:
    """Return the word that files use for a kind of command or stage entry, such as "spawn"."""
    return str(value.__struct_config__.tag)


def frozen(values: npt.ArrayLike) -> Ints:
    """Return a read-only int32 copy, which is the only kind of array that the model holds."""
    array = np.array(values, dtype=np.int32)
    array.flags.writeable = False
    return array


@functools.lru_cache(maxsize=1 << 15)
def natural_order(row_id: Id) -> tuple[Any, ...]:
    """Return a sort key that puts item-2 before item-10."""
    parts = re.split(r"([0-9]+)", row_id)
    return tuple(int(part) if index % 2 else part for index, part in enumerate(parts))


class Identified(Protocol):
    """Any value with an `id`, which a `Table` can hold."""

    @property
    def id(self) -> Id: ...


Row = TypeVar("Row", bound=Identified)


class Table(HasCache, Generic[Row]):
    """An immutable collection that is looked up by id and iterates over its rows."""

    def __init__(self, rows: Iterable[Row] = ()) -> None:
        self._rows = {row.id: row for row in rows}

    def __getitem__(self, row_id: Id) -> Row:
        return self._rows[row_id]

    def __contains__(self, row_id: object) -> bool:
        return row_id in self._rows

    def __iter__(self) -> Iterator[Row]:
        return iter(self._rows.values())

    def __len__(self) -> int:
        return len(self._rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Table) and self._rows == other._rows

    def __repr__(self) -> str:
        return f"Table({list(self)})"

    def __getstate__(self) -> dict[str, object]:
        return {"_rows": self._rows}

    @functools.cached_property
    def lineage(self) -> dict[object, Any]:
        """Derived data that this table shares with those that `put` and `without` make from it."""
        return {}

    @property
    def mapping(self) -> Mapping[Id, Row]:
        """Return the rows by id."""
        return self._rows

    def get(self, row_id: Id) -> Row | None:
        return self._rows.get(row_id)

    def first(self) -> Row | None:
        return next(iter(self), None)

    def by_id(self) -> list[Row]:
        """Return the rows sorted by id, whatever order they were added in."""
        return sorted(self, key=lambda row: natural_order(row.id))

    def differing(self, other: Table[Row]) -> frozenset[Id]:
        """Return the ids under which the two tables do not hold the very same row."""
        if other is self:
            return frozenset()
        edited = (name for name, row in self._rows.items() if other._rows.get(name) is not row)
        return frozenset(edited).union(other._rows.keys() - self._rows.keys())

    def put(self, *rows: Row) -> Table[Row]:
        """Return a table with these rows added or replaced, or this one if nothing changes."""
        changed = [row for row in rows if (old := self._rows.get(row.id)) is not row and old != row]
        if not changed:
            return self
        return self._edited(self._rows | {row.id: row for row in changed})

    def without(self, *row_ids: Id) -> Table[Row]:
        """Return a table without the rows that have these ids."""
        kept = {name: row for name, row in self._rows.items() if name not in row_ids}
        return self if len(kept) == len(self) else self._edited(kept)

    def _edited(self, rows: dict[Id, Row]) -> Table[Row]:
        table = Table[Row]()
        table._rows, table.lineage = rows, self.lineage
        return table

"""Pathfinding data: boxes, overlaps and zones. Box numbers hold only within one Navigation."""

from collections.abc import Iterator, Sequence
from enum import IntEnum, StrEnum
from functools import cached_property
from itertools import accumulate, chain, product
from typing import TYPE_CHECKING, Any, Final, TypeAlias

import numpy as np

from engine.model.base import Frozen, FrozenArrays, Id, Ints, Point, Table, frozen
from engine.model.heights import SECTOR
from engine.model.room import Cell

NO_BOX: Final = -1
NO_ZONE: Final = -1


class ZoneKind(StrEnum):
    """The kinds of zone: for creatures that step one to four clicks, or fly.

    Tomb Raider 1 has only the first two on the ground.
    """

    GROUND_1 = "ground 1"
    GROUND_2 = "ground 2"
    GROUND_3 = "ground 3"
    GROUND_4 = "ground 4"
    FLY = "fly"


TR1_ZONE_KINDS: Final = (ZoneKind.GROUND_1, ZoneKind.GROUND_2, ZoneKind.FLY)


class NavBox(Frozen, frozen=True):
    """A pathfinding box: a rectangle of floor at one height, in the level's units.

    The maxima are the last unit inside, or in some imported levels the first outside.
    """

    min_x: int
    max_x: int
    min_z: int
    max_z: int
    height: int
    overlaps: tuple[int, ...] = ()
    """The numbers of the neighbouring boxes, counted from 0."""
    blockable: bool = False
    """Whether a door or a push block can close it."""
    blocked: bool = False
    """Whether it is closed at the start."""


class BoxColumn(IntEnum):
    """The columns of `BoxArrays.rows`."""

    MIN_X = 0
    MAX_X = 1
    MIN_Z = 2
    MAX_Z = 3
    HEIGHT = 4
    BLOCKABLE = 5
    BLOCKED = 6


class BoxArrays(Sequence[NavBox]):
    """A level's boxes as arrays. It equals their tuple, and makes a `NavBox` when one is read.

    An edit renumbers most boxes, and making them all again would cost more than all the rest.
    """

    def __init__(self, rows: Ints, starts: Ints, overlaps: Ints) -> None:
        self.rows = rows
        """Indexed [box, `BoxColumn`]."""
        self.starts = starts
        """Where each box's part of `overlaps` starts, and then where the last ends."""
        self.overlaps = overlaps
        self._made: dict[int, NavBox] = {}

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, number: Any) -> Any:
        if isinstance(number, slice):
            return tuple(self)[number]
        if (box := self._made.get(number)) is None:
            number = range(len(self.rows))[number]
            others = self.overlaps[self.starts[number] : self.starts[number + 1]].tolist()
            box = self._made[number] = _box(self.rows[number].tolist(), others)
        return box

    def __iter__(self) -> Iterator[NavBox]:
        starts, overlaps = self.starts.tolist(), self.overlaps.tolist()
        others = map(overlaps.__getitem__, map(slice, starts, starts[1:]))
        return map(_box, self.rows.tolist(), others)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, BoxArrays):
            return tuple(self) == other
        mine, theirs = ((it.rows, it.starts, it.overlaps) for it in (self, other))
        return all(map(np.array_equal, mine, theirs))


def _box(row: list[int], overlaps: list[int]) -> NavBox:
    west, east, south, north, height, blockable, blocked = row
    return NavBox(west, east, south, north, height, tuple(overlaps), blockable != 0, blocked != 0)


if TYPE_CHECKING:
    Boxes: TypeAlias = Sequence[NavBox]
else:
    Boxes = tuple[NavBox, ...]  # What is read from a file. What is built has `BoxArrays`.


class LinkOverride(Frozen, frozen=True):
    """A link between the boxes under two sectors that a designer has forced or cut."""

    id: Id
    ends: tuple[tuple[Id, Cell], tuple[Id, Cell]]
    """The two sectors, each as a room's id and a cell in it."""
    joins: bool
    """True links the boxes and their zones, whatever their heights. False cuts their link."""


class Zones(Frozen, frozen=True):
    """The zones of one kind in one flip state. A creature never leaves its zone."""

    kind: ZoneKind
    flipped: bool
    of_box: tuple[int, ...]
    """The zone number of each box, or -1 for none."""


class RoomBoxes(FrozenArrays, frozen=True):
    """The boxes under one room's sectors."""

    id: Id
    """The room's id."""
    of_sector: Ints
    """The box number of each sector, indexed [x][z], or -1 for none."""


class Navigation(Frozen, frozen=True):
    """A level's pathfinding data: its boxes, their zones, and each sector's box."""

    boxes: Boxes
    zones: tuple[Zones, ...]
    rooms: Table[RoomBoxes]

    def __post_init__(self) -> None:
        if isinstance(self.boxes, BoxArrays):
            return
        count = len(self.boxes)
        covered = {(each.kind, each.flipped) for each in self.zones if len(each.of_box) == count}
        needed = set(product(TR1_ZONE_KINDS, (False, True)))
        needed.update((kind, not flipped) for kind, flipped in covered)
        if len(covered) != len(self.zones) or not needed <= covered:
            raise ValueError("every box needs a zone of each kind in both flip states")
        named = [other for box in self.boxes for other in box.overlaps]
        if not all(0 <= other < count for other in named) or any(
            room.of_sector.max(initial=NO_BOX) >= count for room in self.rooms
        ):
            raise ValueError("a box is named that does not exist")

    @cached_property
    def arrays(self) -> BoxArrays:
        """Return the boxes as arrays, for work on all of them at once."""
        if isinstance(boxes := self.boxes, BoxArrays):
            return boxes
        rows = [
            (b.min_x, b.max_x, b.min_z, b.max_z, b.height, b.blockable, b.blocked) for b in boxes
        ]
        return BoxArrays(
            frozen(rows).reshape(-1, len(BoxColumn)),
            frozen([0, *accumulate(len(box.overlaps) for box in boxes)]),
            frozen([*chain.from_iterable(box.overlaps for box in boxes)]),
        )

    def box_at(self, room: Id, cell: Cell) -> int:
        grid = found.of_sector if (found := self.rooms.get(room)) else None
        if grid is None or not all(0 <= n < size for n, size in zip(cell, grid.shape, strict=True)):
            return NO_BOX
        return int(grid[cell])

    def box_under(self, point: Point) -> int:
        """Return the box nearest in height under a point with no known room, such as a sink."""
        x, y, z = point
        west, east, south, north, height, _, _ = self.arrays.rows.T.astype(np.int64)
        is_over = (west <= x) & (x <= east) & (south <= z) & (z <= north) & (height - SECTOR <= y)
        under = np.flatnonzero(is_over)
        return int(under[np.abs(y - height[under]).argmin()]) if under.size else NO_BOX

    def zones_of(self, kind: ZoneKind, flipped: bool = False) -> tuple[int, ...]:
        """Return each box's zone number. A kind that the level lacks gives the second ground's."""
        of_kind = {each.kind: each.of_box for each in self.zones if each.flipped == flipped}
        return of_kind.get(kind, of_kind[ZoneKind.GROUND_2])

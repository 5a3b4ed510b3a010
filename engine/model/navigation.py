"""Pathfinding data: boxes, overlaps and zones. Box numbers hold only within one Navigation."""

from enum import StrEnum

from engine.model.base import Frozen, FrozenArrays, Id, Ints, Point, Table
from engine.model.room import SECTOR, Cell

NO_BOX = -1
NO_ZONE = -1


class ZoneKind(StrEnum):
    """The kinds of zone: for creatures that step one click, two clicks, or fly."""

    GROUND_1 = "ground 1"
    GROUND_2 = "ground 2"
    FLY = "fly"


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

    boxes: tuple[NavBox, ...]
    zones: tuple[Zones, ...]
    rooms: Table[RoomBoxes]

    def __post_init__(self) -> None:
        count = len(self.boxes)
        covered = {(each.kind, each.flipped) for each in self.zones if len(each.of_box) == count}
        if len(covered) != len(self.zones) or len(covered) != 2 * len(ZoneKind):
            raise ValueError("every box needs a zone of each kind in both flip states")
        named = [other for box in self.boxes for other in box.overlaps]
        if not all(0 <= other < count for other in named) or any(
            room.of_sector.max(initial=NO_BOX) >= count for room in self.rooms
        ):
            raise ValueError("a box is named that does not exist")

    def box_at(self, room: Id, cell: Cell) -> int:
        grid = found.of_sector if (found := self.rooms.get(room)) else None
        if grid is None or not all(0 <= n < size for n, size in zip(cell, grid.shape, strict=True)):
            return NO_BOX
        return int(grid[cell])

    def box_under(self, point: Point) -> int:
        """Return the box nearest in height under a point with no known room, such as a sink."""
        x, y, z = point
        under = [
            (abs(y - box.height), number)
            for number, box in enumerate(self.boxes)
            if box.min_x <= x <= box.max_x and box.min_z <= z <= box.max_z
            if box.height - SECTOR <= y
        ]
        return min(under)[1] if under else NO_BOX

    def zones_of(self, kind: ZoneKind, flipped: bool = False) -> tuple[int, ...]:
        """Return each box's zone number."""
        return next(z.of_box for z in self.zones if z.kind is kind and z.flipped == flipped)

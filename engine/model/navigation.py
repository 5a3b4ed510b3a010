"""Boxes, overlaps and zones. Box numbers mean something only inside one Navigation."""

from enum import StrEnum

from engine.model.base import Frozen, FrozenArrays, Id, Ints, Point, Table
from engine.model.room import SECTOR, Cell

NO_BOX = -1
NO_ZONE = -1


class ZoneKind(StrEnum):
    GROUND_1 = "ground 1"
    GROUND_2 = "ground 2"
    FLY = "fly"


class NavBox(Frozen, frozen=True):
    """A rectangle of floor at one height, in world units.

    The maxima are the last unit inside, or in some imported levels the first outside.
    """

    min_x: int
    max_x: int
    min_z: int
    max_z: int
    height: int
    overlaps: tuple[int, ...] = ()
    blockable: bool = False
    blocked: bool = False


class LinkOverride(Frozen, frozen=True):
    """A designer's word on whether the boxes under two sectors are neighbours."""

    id: Id
    ends: tuple[tuple[Id, Cell], tuple[Id, Cell]]
    joins: bool
    """True links them, and their zones, whatever their heights. False cuts their link."""


class Zones(Frozen, frozen=True):
    kind: ZoneKind
    flipped: bool
    of_box: tuple[int, ...]


class RoomBoxes(FrozenArrays, frozen=True):
    id: Id
    """The room's."""
    of_sector: Ints


class Navigation(Frozen, frozen=True):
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
        """For a point whose room is not known, such as a current's: the nearest in height."""
        x, y, z = point
        under = [
            (abs(y - box.height), number)
            for number, box in enumerate(self.boxes)
            if box.min_x <= x <= box.max_x and box.min_z <= z <= box.max_z
            if box.height - SECTOR <= y
        ]
        return min(under)[1] if under else NO_BOX

    def zones_of(self, kind: ZoneKind, flipped: bool = False) -> tuple[int, ...]:
        """Each box's zone."""
        return next(z.of_box for z in self.zones if z.kind is kind and z.flipped == flipped)

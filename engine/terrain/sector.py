"""One sector in plain Python numbers, which the simulation reads far faster than numpy's."""

from typing import Final, final

from engine.model.angles import times
from engine.model.base import Id
from engine.model.heights import CLICK, SECTOR, Heights
from engine.model.room import Cell, Flag

WALL: Final = 127 * CLICK
"""The floor and the ceiling of a wall: higher than anything can stand."""
STEEPEST_WALKABLE: Final = 2
"""In clicks to a sector."""

_LAST_UNIT: Final = SECTOR - 1
_LAVA: Final = int(Flag.LAVA)


@final
class Plane:
    """The plane that a floor or a ceiling lies in, or a half of one."""

    def __init__(self, corners: Heights, edge: int) -> None:
        self.corners: Final = corners
        self.edge: Final = edge
        """The floor's highest point or the ceiling's lowest, which for a half may be no corner."""
        self.rise_x: Final = corners[2] - corners[3]
        self.rise_z: Final = corners[0] - corners[3]
        self.top: Final = max(corners)
        self.bottom: Final = min(corners)

    def raised(self, by: int) -> "Plane":
        a, b, c, d = self.corners
        return Plane((a + by, b + by, c + by, d + by), self.edge + by)


SOLID: Final = Plane((WALL, WALL, WALL, WALL), WALL)


@final
class Sector:
    """One sector's floor and ceiling, and the rooms that its portals lead to. It never changes.

    One with a diagonal has `parts`, and a probe gives the part that a point is in. So the
    simulation meets only planes.
    """

    def __init__(
        self,
        cell: Cell,
        floor: Plane = SOLID,
        ceiling: Plane = SOLID,
        beside: Id = "",
        below: Id = "",
        above: Id = "",
        flags: int = 0,
        parts: "tuple[Sector, ...] | None" = None,
        is_part: bool = False,
    ) -> None:
        self.cell: Final = cell
        self.floor_plane: Final = floor
        self.ceiling_plane: Final = ceiling
        self.floor: Final = floor.edge
        """The floor's highest point."""
        self.ceiling: Final = ceiling.edge
        """The ceiling's lowest point."""
        self.floor_slope: Final = (floor.rise_x, floor.rise_z)
        """The units by which the floor rises along X and along Z."""
        self.ceiling_slope: Final = (ceiling.rise_x, ceiling.rise_z)
        self.beside: Final = beside
        self.below: Final = below
        self.above: Final = above
        self.flags: Final = flags
        self.parts: Final = parts
        """The triangles between both diagonals, to the south, east, west and north."""
        self.is_part: Final = is_part
        self.lava: Final = flags & _LAVA != 0
        self.has_portal: Final = bool(beside or below or above)
        self.is_steep: Final = max(abs(floor.rise_x), abs(floor.rise_z)) > STEEPEST_WALKABLE * CLICK
        """Whether the floor is steep enough for the hero to slide."""

    def part_at(self, x: int, z: int) -> "Sector":
        """Return the part that a point is in, or the whole if it has no diagonal."""
        parts = self.parts
        if parts is None:
            return self
        east, north = x & _LAST_UNIT, z & _LAST_UNIT
        return parts[(1 if east + north > SECTOR else 0) + (2 if east <= north else 0)]

    def with_floor(self, floor: int) -> "Sector":
        """Return the same sector with its floor at another height."""
        parts = self.parts
        if parts is not None:
            parts = tuple([it.with_floor(floor + it.floor - self.floor) for it in parts])
        plane = self.floor_plane.raised(floor - self.floor)
        portals = self.beside, self.below, self.above
        return Sector(
            self.cell, plane, self.ceiling_plane, *portals, self.flags, parts, self.is_part
        )

    # Each term is rounded by itself, and as Tomb Raider rounds it with its Y pointing down.

    def floor_at(self, x: int, z: int) -> int:
        if self.parts is not None:
            return self.part_at(x, z).floor_at(x, z)
        along_x, along_z = self.floor_slope
        if not (along_x or along_z) or self.floor == WALL:
            return self.floor
        height = self.floor_plane.top
        if along_x < 0:
            height += times(along_x, x & _LAST_UNIT) >> 10
        elif along_x:
            height -= times(along_x, ~x & _LAST_UNIT) >> 10
        if along_z < 0:
            height += times(along_z, z & _LAST_UNIT) >> 10
        elif along_z:
            height -= times(along_z, ~z & _LAST_UNIT) >> 10
        return height

    def ceiling_at(self, x: int, z: int) -> int:
        if self.parts is not None:
            return self.part_at(x, z).ceiling_at(x, z)
        along_x, along_z = self.ceiling_slope
        if not (along_x or along_z):
            return self.ceiling
        height = self.ceiling_plane.bottom
        if along_x < 0:
            height -= times(along_x, ~x & _LAST_UNIT) >> 10
        elif along_x:
            height += times(along_x, x & _LAST_UNIT) >> 10
        if along_z < 0:
            height += times(-along_z, ~z & _LAST_UNIT) >> 10
        elif along_z:
            height -= times(-along_z, z & _LAST_UNIT) >> 10
        return height

"""One sector in plain Python numbers, which the simulation reads far faster than numpy's."""

import functools
from typing import Final, TypeAlias, final

from engine.model.angles import times
from engine.model.base import Id
from engine.model.cache import room_cache
from engine.model.heights import CLICK, SECTOR
from engine.model.room import Cell, Flag, Room, Side

WALL: Final = 127 * CLICK
"""The floor and the ceiling of a wall: higher than anything can stand."""
STEEPEST_WALKABLE: Final = 2

_LAST_UNIT: Final = SECTOR - 1


@final
class Sector:
    """One sector's heights and slopes, and the rooms that its portals lead to. It never changes."""

    def __init__(
        self,
        cell: Cell,
        floor: int = WALL,
        ceiling: int = WALL,
        floor_slope: tuple[int, int] = (0, 0),
        ceiling_slope: tuple[int, int] = (0, 0),
        beside: Id = "",
        below: Id = "",
        above: Id = "",
        lava: bool = False,
    ) -> None:
        self.cell: Final = cell
        self.floor: Final = floor
        self.ceiling: Final = ceiling
        self.floor_slope: Final = floor_slope
        self.ceiling_slope: Final = ceiling_slope
        self.beside: Final = beside
        self.below: Final = below
        self.above: Final = above
        self.lava: Final = lava
        self.has_portal: Final = bool(beside or below or above)
        self.is_steep: Final = max(abs(floor_slope[0]), abs(floor_slope[1])) > STEEPEST_WALKABLE
        """Whether the floor is steep enough for the hero to slide."""

    def with_floor(self, floor: int) -> "Sector":
        """Return the same sector with its floor at another height."""
        return Sector(
            self.cell,
            floor,
            self.ceiling,
            self.floor_slope,
            self.ceiling_slope,
            self.beside,
            self.below,
            self.above,
            self.lava,
        )

    # Each term is rounded by itself, and as Tomb Raider rounds it with its Y pointing down.

    def floor_at(self, x: int, z: int) -> int:
        height = self.floor
        along_x, along_z = self.floor_slope
        if not (along_x or along_z) or height == WALL:
            return height
        if along_x < 0:
            height += times(along_x, x & _LAST_UNIT) >> 2
        elif along_x:
            height -= times(along_x, ~x & _LAST_UNIT) >> 2
        if along_z < 0:
            height += times(along_z, z & _LAST_UNIT) >> 2
        elif along_z:
            height -= times(along_z, ~z & _LAST_UNIT) >> 2
        return height

    def ceiling_at(self, x: int, z: int) -> int:
        height = self.ceiling
        along_x, along_z = self.ceiling_slope
        if along_x < 0:
            height -= times(along_x, ~x & _LAST_UNIT) >> 2
        elif along_x:
            height += times(along_x, x & _LAST_UNIT) >> 2
        if along_z < 0:
            height += times(-along_z, ~z & _LAST_UNIT) >> 2
        elif along_z:
            height -= times(-along_z, z & _LAST_UNIT) >> 2
        return height


Sectors: TypeAlias = tuple[tuple[Sector, ...], ...]


# Most of an edited room's sectors are what they were, and undo keeps every version alive.
_shared: Final = functools.lru_cache(maxsize=1 << 14)(Sector)


@room_cache
def sectors_of(room: Room) -> Sectors:
    """Return a room's sectors, indexed [x][z]."""
    beside, below, above = (room.portal_rooms[side] for side in Side)
    floor, ceiling = (room.floor * CLICK).tolist(), (room.ceiling * CLICK).tolist()
    floor_slope, ceiling_slope = room.floor_slope.tolist(), room.ceiling_slope.tolist()
    is_wall = (room.flags & Flag.WALL).tolist()
    is_lava = (room.flags & Flag.LAVA != 0).tolist()

    def sector(x: int, z: int) -> Sector:
        cell = (x, z)
        if is_wall[x][z]:
            return _shared(cell, beside=beside.get(cell, ""))
        return _shared(
            cell,
            floor[x][z],
            ceiling[x][z],
            tuple(floor_slope[x][z]),
            tuple(ceiling_slope[x][z]),
            beside.get(cell, ""),
            below.get(cell, ""),
            above.get(cell, ""),
            is_lava[x][z],
        )

    width, depth = room.size
    return tuple(tuple(sector(x, z) for z in range(depth)) for x in range(width))

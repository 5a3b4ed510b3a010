"""Dividing one room's floor into pathfinding boxes."""

from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from engine.model.base import Ints, frozen
from engine.model.cache import room_cache
from engine.model.heights import CLICK, SECTOR, Diagonal
from engine.model.navigation import NO_BOX, BoxColumn
from engine.model.room import Cell, Flag, Room, Side, cells_in

# numpy is many times slower with an enum's member than with its number.
_WALL, _UNWALKABLE, _BLOCKABLE = int(Flag.WALL), int(Flag.UNWALKABLE), int(Flag.BLOCKABLE)


class Cut(NamedTuple):
    """One room's boxes, and the box of each of its sectors."""

    rows: Ints
    """The boxes, as `BoxArrays.rows` has them."""
    of_sector: list[list[int]]
    """Each sector's index into `rows`."""


def _mean_floor(room: Room) -> Ints:
    """Return each sector's mean floor height, rounded down to whole clicks."""
    corners = room.floor_corners
    sums = corners.sum(axis=2)
    if room.floor_diagonal.max() >= Diagonal.STEP_NW:
        # A diagonal step counts as its flat half if that is all that is open, or else its top.
        flat = (room.floor_diagonal - Diagonal.STEP_NW).clip(0)[..., None]
        is_wall = room.flags & int(Flag.HALF_WALL) != 0
        top = np.where(is_wall, np.take_along_axis(corners, flat, 2)[..., 0], corners.max(axis=2))
        sums = np.where(room.floor_diagonal >= Diagonal.STEP_NW, 4 * top, sums)
    return np.asarray(sums // (4 * CLICK))


def solid_floor(room: Room) -> npt.NDArray[np.bool_]:
    """Return a mask of the sectors that can be stood on."""
    is_open = room.flags & _WALL == 0
    solid = is_open & (_mean_floor(room) < room.ceiling)
    for cell in room.portal_rooms[Side.CEILING]:
        solid[cell] = is_open[cell]
    for cell in (*room.portal_rooms[Side.WALL], *room.portal_rooms[Side.FLOOR]):
        solid[cell] &= (Side.FLOOR, cell) in room.open_halves
    return np.asarray(solid)


@room_cache
def cut_into_boxes(room: Room, doorways: frozenset[Cell]) -> Cut:
    """Cover the walkable floor with rectangles of one height, round those that were drawn.

    A sector that a door or a block can fill gets a blockable box of its own.
    """
    heights, is_marked = _mean_floor(room), room.flags & _BLOCKABLE != 0
    free = solid_floor(room) & (room.flags & _UNWALKABLE == 0)

    # Cells may share a box when their groups are equal: at first their height and their mark.
    # None has no box, or has one already.
    groups = (2 * heights + is_marked).astype(object)
    for rectangle in room.drawn_boxes:
        for cell in filter(room.has_cell, cells_in(rectangle)):
            groups[cell] = rectangle
    for cell in filter(room.has_cell, doorways):
        groups[cell], is_marked[cell] = cell, True
    groups[~free] = None

    rows: list[tuple[int, ...]] = []
    of_sector = [[NO_BOX] * room.size[1] for _ in range(room.size[0])]
    unclaimed: list[list[object]] = groups.tolist()
    for x, column in enumerate(unclaimed):
        for z, group in enumerate(column):
            if group is None:
                continue
            end_x, end_z = _claim_rectangle(unclaimed, x, z)
            for strip in of_sector[x:end_x]:
                strip[z:end_z] = [len(rows)] * (end_z - z)
            if isinstance(group, int):
                height, blockable = divmod(group, 2)
            else:
                area = np.s_[x:end_x, z:end_z]
                height, blockable = heights[area].sum() // heights[area].size, is_marked[area].any()
            west, east = (room.x + x) * SECTOR, (room.x + end_x) * SECTOR - 1
            south, north = (room.z + z) * SECTOR, (room.z + end_z) * SECTOR - 1
            rows.append((west, east, south, north, height * CLICK, blockable, False))
    return Cut(frozen(rows).reshape(-1, len(BoxColumn)), of_sector)


def _claim_rectangle(groups: list[list[object]], x: int, z: int) -> Cell:
    """Take the largest run of equal cells from (x, z), and return the cell just past its end."""
    group = groups[x][z]
    end_z = z + 1
    while end_z < len(groups[x]) and groups[x][end_z] == group:
        end_z += 1
    strip = [group] * (end_z - z)
    end_x = x
    while end_x < len(groups) and groups[end_x][z:end_z] == strip:
        groups[end_x][z:end_z] = [None] * len(strip)
        end_x += 1
    return end_x, end_z

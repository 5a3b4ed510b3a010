"""Dividing one room's floor into pathfinding boxes."""

from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from engine.model.base import Ints, frozen
from engine.model.cache import room_cache
from engine.model.navigation import NO_BOX, NavBox
from engine.model.room import CLICK, SECTOR, Cell, Flag, Room, Side, cells_in


class Cut(NamedTuple):
    """One room's boxes, and the box of each of its sectors."""

    boxes: tuple[NavBox, ...]
    of_sector: Ints
    """Each sector's index into `boxes`."""


def _mean_floor(room: Room) -> Ints:
    """Return each sector's mean floor height, rounded down to whole clicks."""
    return frozen(room.floor - (np.abs(room.floor_slope).sum(axis=2) + 1) // 2)


def solid_floor(room: Room) -> npt.NDArray[np.bool_]:
    """Return a mask of the sectors that can be stood on."""
    solid = (room.flags & Flag.WALL == 0) & (_mean_floor(room) < room.ceiling)
    for cell in room.portal_rooms[Side.CEILING]:
        solid[cell] = not room.is_wall(cell)
    for cell in (*room.portal_rooms[Side.WALL], *room.portal_rooms[Side.FLOOR]):
        solid[cell] = False
    return np.asarray(solid)


@room_cache
def cut_into_boxes(room: Room, doorways: frozenset[Cell]) -> Cut:
    """Cover the walkable floor with rectangles of one height, round those that were drawn.

    A sector that a door or a block can fill gets a blockable box of its own.
    """
    heights, is_marked = _mean_floor(room), room.flags & Flag.BLOCKABLE != 0
    free = solid_floor(room) & (room.flags & Flag.UNWALKABLE == 0)

    # Cells may share a box when their groups are equal: at first their height and their mark.
    # None has no box, or has one already.
    groups: list[list[object]] = (2 * heights + is_marked).tolist()
    for rectangle in room.drawn_boxes:
        for x, z in filter(room.has_cell, cells_in(rectangle)):
            groups[x][z] = rectangle
    for x, z in filter(room.has_cell, doorways):
        groups[x][z], is_marked[x, z] = (x, z), True
    for x, z in np.argwhere(~free).tolist():
        groups[x][z] = None

    boxes: list[NavBox] = []
    of_sector = np.full(room.size, NO_BOX)
    for x, z in np.argwhere(free).tolist():
        if groups[x][z] is not None:
            end_x, end_z = _claim_rectangle(groups, x, z)
            area = np.s_[x:end_x, z:end_z]
            of_sector[area] = len(boxes)
            boxes.append(
                NavBox(
                    min_x=(room.x + x) * SECTOR,
                    max_x=(room.x + end_x) * SECTOR - 1,
                    min_z=(room.z + z) * SECTOR,
                    max_z=(room.z + end_z) * SECTOR - 1,
                    height=int(heights[area].sum() // heights[area].size) * CLICK,
                    blockable=bool(is_marked[area].any()),
                )
            )
    return Cut(tuple(boxes), frozen(of_sector))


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

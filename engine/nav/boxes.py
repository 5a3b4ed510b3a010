"""Cutting one room's floor into boxes."""

from typing import NamedTuple

import numpy as np

from engine.model.base import Ints, frozen
from engine.model.memo import by_identity
from engine.model.navigation import NO_BOX, NavBox
from engine.model.room import CLICK, SECTOR, Cell, Flag, Room, Side


class Cut(NamedTuple):
    boxes: tuple[NavBox, ...]
    of_sector: Ints
    """Numbers into `boxes`."""


def mean_floor(room: Room) -> Ints:
    """Each sector's mean floor height, rounded down to whole clicks."""
    return frozen(room.floor - (np.abs(room.floor_slope).sum(axis=2) + 1) // 2)


@by_identity(keep=2048)
def cut_into_boxes(room: Room, blockable: frozenset[Cell]) -> Cut:
    """Cover the solid floor with rectangles of one height. A blockable sector gets its own."""
    heights = mean_floor(room)
    free = (room.flags & Flag.WALL == 0) & (heights < room.ceiling)
    for cell in room.leads_to[Side.CEILING]:
        free[cell] = not room.flags[cell] & Flag.WALL
    for cell in (*room.leads_to[Side.WALL], *room.leads_to[Side.FLOOR]):
        free[cell] = False

    # Cells may share a box when their kinds are equal. None has no box, or has one already.
    kinds: list[list[object]] = np.where(free, heights, None).tolist()  # type: ignore[call-overload]
    for x, z in blockable:
        if room.holds((x, z)) and free[x, z]:
            kinds[x][z] = (x, z)

    boxes: list[NavBox] = []
    of_sector = np.full(room.size, NO_BOX)
    for x, z in np.argwhere(free).tolist():
        if kinds[x][z] is not None:
            end_x, end_z = _claim_rectangle(kinds, x, z)
            of_sector[x:end_x, z:end_z] = len(boxes)
            boxes.append(
                NavBox(
                    min_x=(room.x + x) * SECTOR,
                    max_x=(room.x + end_x) * SECTOR - 1,
                    min_z=(room.z + z) * SECTOR,
                    max_z=(room.z + end_z) * SECTOR - 1,
                    height=int(heights[x, z]) * CLICK,
                    blockable=(x, z) in blockable,
                )
            )
    return Cut(tuple(boxes), frozen(of_sector))


def _claim_rectangle(kinds: list[list[object]], x: int, z: int) -> Cell:
    kind = kinds[x][z]
    end_z = z + 1
    while end_z < len(kinds[x]) and kinds[x][end_z] == kind:
        end_z += 1
    strip = [kind] * (end_z - z)
    end_x = x
    while end_x < len(kinds) and kinds[end_x][z:end_z] == strip:
        kinds[end_x][z:end_z] = [None] * len(strip)
        end_x += 1
    return end_x, end_z

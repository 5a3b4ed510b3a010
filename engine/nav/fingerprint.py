"""A checksum that shows whether a level's stored navigation still matches its geometry."""

import zlib

import numpy as np

from engine.model.cache import room_cache
from engine.model.heights import CLICK
from engine.model.level import Level
from engine.model.room import Flag, Opacity, Room, Side

_WALL = int(Flag.WALL)


def ground_fingerprint(level: Level) -> str:
    """Return a checksum of all that boxes and zones are built from, the same on any machine."""
    rooms = [_fingerprint(room) for room in level.rooms.by_id()]
    links = [(link.ends, link.joins) for link in level.links.by_id()]
    return f"{zlib.crc32(ascii((rooms, links)).encode()):08x}"


@room_cache
def _fingerprint(room: Room) -> int:
    flags = room.flags & int(Flag.WALL | Flag.HALF_WALL | Flag.UNWALKABLE | Flag.BLOCKABLE)
    grids = np.dstack([room.floor, room.ceiling, room.floor_slope, flags])
    portals = sorted((str(it.side), it.room, cell) for it in room.portals for cell in it.cells)
    rest = room.id, room.x, room.z, room.size, room.water, room.alternate, room.drawn_boxes
    return zlib.crc32(
        grids.astype("<i4").tobytes() + ascii((*rest, portals, *irregular_shapes(room))).encode()
    )


def irregular_shapes(room: Room) -> list[object]:
    """Return what a plane in whole clicks for each sector does not say of a room.

    Checksums add this at their end, so those that format version 1 stored still hold.
    """
    found: list[object] = []
    for side in (Side.FLOOR, Side.CEILING):
        corners, diagonals = room.corners(side), room.diagonals(side)
        is_irregular = ((corners % CLICK).any(axis=2) | (diagonals != 0)) & (
            room.flags & _WALL == 0
        )
        rows = np.argwhere(is_irregular), corners[is_irregular], diagonals[is_irregular]
        found += np.column_stack(rows).tolist()
    found += sorted((str(side), cell, int(it)) for (side, cell), it in room.open_halves.items())
    solid = (it for it in room.portals if it.opacity is Opacity.SOLID)
    return found + sorted((str(it.side), cell) for it in solid for cell in it.cells)

"""A checksum that shows whether a level's stored navigation still matches its geometry."""

import zlib

import numpy as np

from engine.model.cache import room_cache
from engine.model.level import Level
from engine.model.room import Flag, Room


def ground_fingerprint(level: Level) -> str:
    """Return a checksum of all that boxes and zones are built from, the same on any machine."""
    rooms = [_fingerprint(room) for room in level.rooms.by_id()]
    links = [(link.ends, link.joins) for link in level.links.by_id()]
    return f"{zlib.crc32(ascii((rooms, links)).encode()):08x}"


@room_cache
def _fingerprint(room: Room) -> int:
    flags = room.flags & int(Flag.WALL | Flag.UNWALKABLE | Flag.BLOCKABLE)
    grids = np.dstack([room.floor, room.ceiling, room.floor_slope, flags])
    portals = sorted((str(it.side), it.room, cell) for it in room.portals for cell in it.cells)
    rest = room.id, room.x, room.z, room.size, room.water, room.alternate, room.drawn_boxes
    return zlib.crc32(grids.astype("<i4").tobytes() + ascii((*rest, portals)).encode())

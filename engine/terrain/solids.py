"""The collision boxes of static meshes."""

from typing import NamedTuple

from engine.model.angles import QUARTER_TURN, rotate_xz
from engine.model.base import Table
from engine.model.cache import room_cache
from engine.model.objects import Scenery
from engine.model.room import Room


class Solid(NamedTuple):
    """A static mesh's collision box, in the level."""

    min_x: int
    max_x: int
    min_y: int
    max_y: int
    min_z: int
    max_z: int


@room_cache
def solids_in(room: Room, scenery: Table[Scenery]) -> list[Solid]:
    """Return the collision boxes of a room's static meshes. They turn only by quarter turns."""
    solids = []
    for prop in room.props:
        if (static := scenery.get(prop.scenery)) and (box := static.solid):
            x, y, z = prop.position
            yaw = 0 if prop.yaw % QUARTER_TURN else prop.yaw
            corners = rotate_xz(yaw, box.left, box.back), rotate_xz(yaw, box.right, box.front)
            (west, east), (south, north) = map(sorted, zip(*corners, strict=True))
            solids.append(
                Solid(x + west, x + east, y + box.bottom, y + box.top, z + south, z + north)
            )
    return solids

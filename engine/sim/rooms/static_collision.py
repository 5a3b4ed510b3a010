"""Collision with static meshes."""

from engine.model.angles import QUARTER_TURN, rotate_xz
from engine.model.base import Point, Table
from engine.model.cache import room_cache
from engine.model.objects import Scenery
from engine.model.room import Room
from engine.sim.hit_detection import Extent


@room_cache
def solids_in(room: Room, scenery: Table[Scenery]) -> list[Extent]:
    """Return the collision boxes of a room's static meshes. They turn only by quarter turns."""
    solids = []
    for prop in room.props:
        if (static := scenery.get(prop.scenery)) and (box := static.solid):
            x, y, z = prop.position
            yaw = 0 if prop.yaw % QUARTER_TURN else prop.yaw
            corners = rotate_xz(yaw, box.left, box.back), rotate_xz(yaw, box.right, box.front)
            (west, east), (south, north) = map(sorted, zip(*corners, strict=True))
            solids.append(
                Extent(x + west, x + east, y + box.bottom, y + box.top, z + south, z + north)
            )
    return solids


def first_hit(solids: list[Extent], at: Point, radius: int, height: int) -> Extent | None:
    """Return the first box that an upright square column at this point overlaps, or None."""
    x, y, z = at
    for solid in solids:
        if (
            solid.min_x - radius < x < solid.max_x + radius
            and solid.min_z - radius < z < solid.max_z + radius
            and solid.min_y - height < y < solid.max_y
        ):
            return solid
    return None

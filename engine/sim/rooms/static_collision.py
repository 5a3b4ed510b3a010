"""Collision with static meshes."""

from typing import Final

from engine.model.base import Id, Point
from engine.sim.rooms.world import RoomWorld
from engine.sim.shapes import Extent

_MARGIN: Final = 50


def static_mesh_at(
    world: RoomWorld, at: Point, room: Id, radius: int, height: int
) -> Extent | None:
    """Return the first static mesh's collision box that an upright square column overlaps.

    A mesh counts only if the column stands in its room, or very nearly reaches into that.
    """
    if _first_hit(world.index.room(room).solids, at, radius, height) is None:
        return None
    (x, y, z), rooms = at, [room]
    for up in (0, height + _MARGIN):
        for along in (radius + _MARGIN, -radius - _MARGIN):
            for across in (radius + _MARGIN, -radius - _MARGIN):
                if (corner := world.terrain.locate(x + across, y + up, z + along, room)[0]) != room:
                    rooms.append(corner)
    for name in rooms:
        if solid := _first_hit(world.index.solids(name), at, radius, height):
            return solid
    return None


def _first_hit(solids: list[Extent], at: Point, radius: int, height: int) -> Extent | None:
    x, y, z = float(at[0]), float(at[1]), float(at[2])
    for solid in solids:
        if (
            solid.min_x - radius < x < solid.max_x + radius
            and solid.min_z - radius < z < solid.max_z + radius
            and solid.min_y - height < y < solid.max_y
        ):
            return solid
    return None

"""Where the editor's camera stands to frame a room or a level."""

from collections.abc import Iterable, Mapping
from itertools import product

from editor.render.camera import Orbit, Position, lerp_position
from engine.model.base import FULL_TURN, Id, Point
from engine.model.heights import CLICK, SECTOR
from engine.model.level import Item, Level
from engine.model.project import Project
from engine.model.room import Flag, Room

_YAW_OFFSET, _PITCH = 14, 31
"""The default camera angles, in degrees."""
_FRAMED_FRACTION = 0.62


def room_bounds(room: Room) -> tuple[Point, Point]:
    """Return the lowest and highest corner of a room's bounding box, without its border walls."""
    (width, depth), (floor, ceiling) = room.size, room.heights
    low = ((room.x + 1) * SECTOR, floor * CLICK, (room.z + 1) * SECTOR)
    return low, ((room.x + width - 1) * SECTOR, ceiling * CLICK, (room.z + depth - 1) * SECTOR)


def room_corners(rooms: Iterable[Room]) -> list[Position]:
    """Return all eight corners of each room's `room_bounds`."""
    return [
        (x, y, z) for room in rooms for x, y, z in product(*zip(*room_bounds(room), strict=True))
    ]


def floor_corners(room: Room) -> list[Position]:
    """Return a room's corners, cut off one sector above its highest floor."""
    inside = room.floor[1:-1, 1:-1][room.flags[1:-1, 1:-1] & Flag.WALL == 0]
    top = int(inside.max(initial=room.heights[0])) * CLICK + SECTOR
    return [(x, min(y, top), z) for x, y, z in room_corners([room])]


def hero_of(project: Project, level: Level) -> Item | None:
    explorers = {obj.id for obj in project.objects if obj.behaviour == "explorer"}
    return next((item for item in level.items if item.object in explorers), None)


def orbit_behind(hero: Item | None) -> Orbit:
    """Return a camera that looks roughly the way that the hero faces."""
    return Orbit(yaw=(hero.yaw if hero else 0) * 360 / FULL_TURN + _YAW_OFFSET, pitch=_PITCH)


def room_focus_points(room: Room, hero: Item | None) -> list[Position]:
    """Return the points to frame for a room: its middle part, and the hero if it is there."""
    corners = floor_corners(room)
    middle = lerp_position(min(corners), max(corners), 0.5)
    points = [lerp_position(middle, corner, _FRAMED_FRACTION) for corner in corners]
    return [*points, hero.position] if hero and hero.room == room.id else points


def without_rooms_above(rooms: Mapping[Id, Room], current: Room | None) -> Mapping[Id, Room]:
    """Return `rooms` without those above the current room, whose floors would hide it."""
    if current is None:
        return rooms
    return {name: room for name, room in rooms.items() if not _covers(room, current)}


def _covers(upper: Room, lower: Room) -> bool:
    return (
        upper.heights[0] > lower.heights[0]
        and max(upper.x, lower.x) + 2 < min(upper.x + upper.size[0], lower.x + lower.size[0])
        and max(upper.z, lower.z) + 2 < min(upper.z + upper.size[1], lower.z + lower.size[1])
    )

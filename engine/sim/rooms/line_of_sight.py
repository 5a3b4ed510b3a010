"""Line of sight between two points in rooms."""

from typing import Final

from engine.model.angles import divide, times
from engine.model.base import Id, Point
from engine.model.heights import SECTOR
from engine.terrain.rooms import RoomTerrain

_FARTHEST: Final = 1024 * SECTOR


def can_see(terrain: RoomTerrain, room: Id, eye: Point, target: Point) -> bool:
    """Return whether there is a line of sight from `eye` to `target`.

    The line is tested on both sides of every sector edge that it crosses. Its end is hidden only
    by a floor or a ceiling that lies between its two heights.
    """
    span_x, span_z = abs(target[0] - eye[0]), abs(target[2] - eye[2])
    if max(span_x, span_z, abs(target[1] - eye[1])) > _FARTHEST:
        return False
    is_mostly_x = span_x >= span_z
    if _room_past_edges(terrain, room, eye, target, not is_mostly_x) is None:
        return False
    last_room = _room_past_edges(terrain, room, eye, target, is_mostly_x)
    if last_room is None:
        return False
    _, _, floor, ceiling = terrain.probe(target[0], target[1], target[2], last_room)
    return not (target[1] < floor < eye[1] or eye[1] < ceiling < target[1])


def _room_past_edges(
    terrain: RoomTerrain, room: Id, eye: Point, target: Point, along_x: bool
) -> Id | None:
    """Return the room after the last sector edge on one axis, or None if an edge is in the way."""
    start, end = (eye[0], target[0]) if along_x else (eye[2], target[2])
    beside, beside_end = (eye[2], target[2]) if along_x else (eye[0], target[0])
    if start == end:
        return room
    # Slopes are in 1024ths. The height is counted downwards, so that it rounds as the game's does.
    drift = divide(times(beside_end - beside, SECTOR), end - start)
    fall = divide(times(eye[1] - target[1], SECTOR), end - start)
    step = 1 if end > start else -1
    edge = start - start % SECTOR + (SECTOR - 1 if step > 0 else 0)
    while times(end - edge, step) > 0:
        y = eye[1] - (times(fall, edge - start) >> 10)
        across = beside + (times(drift, edge - start) >> 10)
        for along in (edge, edge + step):
            x, z = (along, across) if along_x else (across, along)
            room, _, floor, ceiling = terrain.probe(x, y, z, room)
            if not floor <= y <= ceiling:
                return None
        edge += times(step, SECTOR)
    return room

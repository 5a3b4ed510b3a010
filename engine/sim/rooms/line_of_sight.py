"""Line of sight between two points in rooms."""

from typing import Final

from engine.model.base import Id, Point
from engine.model.room import SECTOR
from engine.terrain.rooms import RoomTerrain

_FARTHEST: Final = 1024 * SECTOR


def can_see(terrain: RoomTerrain, room: Id, eye: Point, target: Point) -> bool:
    """Return whether there is a line of sight from `eye` to `target`.

    The line is tested on both sides of every sector edge that it crosses, and at its end.
    """
    span_x, span_y, span_z = target[0] - eye[0], target[1] - eye[1], target[2] - eye[2]
    if max(abs(span_x), abs(span_y), abs(span_z)) > _FARTHEST:
        return False
    fractions = [1.0, *_crossings(eye[0], target[0]), *_crossings(eye[2], target[2])]
    fractions.sort()
    for fraction in fractions:
        x, z = round(eye[0] + span_x * fraction), round(eye[2] + span_z * fraction)
        y = round(eye[1] + span_y * fraction)
        room, _, floor, ceiling = terrain.probe(x, y, z, room)
        if not floor <= y <= ceiling:
            return False
    return True


def _crossings(start: int, end: int) -> list[float]:
    """Return the fractions of the way, on one axis, just before and after each sector edge."""
    low, high, fractions = min(start, end), max(start, end), []
    for edge in range(low - low % SECTOR + SECTOR, high + 1, SECTOR):
        fractions.append((edge - 1 - start) / (end - start))
        fractions.append((edge - start) / (end - start))
    return fractions

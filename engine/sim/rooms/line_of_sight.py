"""Line of sight between two points in rooms."""

from engine.model.base import Id, Point
from engine.model.room import SECTOR
from engine.terrain.rooms import RoomTerrain

_FARTHEST = 1024 * SECTOR


def can_see(terrain: RoomTerrain, room: Id, eye: Point, target: Point) -> bool:
    """Return whether there is a line of sight from `eye` to `target`.

    The line is tested on both sides of every sector edge that it crosses, and at its end.
    """
    spans = [end - start for start, end in zip(eye, target, strict=True)]
    if max(map(abs, spans)) > _FARTHEST:
        return False
    fractions = [1.0]
    for axis in (0, 2):
        low, high = sorted((eye[axis], target[axis]))
        for edge in range(low - low % SECTOR + SECTOR, high + 1, SECTOR):
            fractions += [(side - eye[axis]) / spans[axis] for side in (edge - 1, edge)]
    for fraction in sorted(fractions):
        x, y, z = (round(start + span * fraction) for start, span in zip(eye, spans, strict=True))
        room, _, floor, ceiling = terrain.probe(x, y, z, room)
        if not floor <= y <= ceiling:
            return False
    return True

"""Whether one point of the rooms can be seen from another."""

from engine.model.base import Id, Point
from engine.model.room import SECTOR
from engine.terrain.rooms import RoomTerrain

_FARTHEST = 1024 * SECTOR


def can_see(terrain: RoomTerrain, room: Id, eye: Point, target: Point) -> bool:
    """The line is tested on both sides of every sector edge that it crosses, and at its end."""
    spans = [end - start for start, end in zip(eye, target, strict=True)]
    if max(map(abs, spans)) > _FARTHEST:
        return False
    shares = [1.0]
    for axis in (0, 2):
        low, high = sorted((eye[axis], target[axis]))
        for edge in range(low - low % SECTOR + SECTOR, high + 1, SECTOR):
            shares += [(side - eye[axis]) / spans[axis] for side in (edge - 1, edge)]
    for share in sorted(shares):
        x, y, z = (round(start + span * share) for start, span in zip(eye, spans, strict=True))
        room, _, floor, ceiling = terrain.probe(x, y, z, room)
        if not floor <= y <= ceiling:
            return False
    return True

"""Markers: the things in a room that are kept and shown, but not simulated."""

from engine.model.base import Frozen, Id, Point


class RoomMarker(Frozen, frozen=True):
    """The place of something that only its file describes, such as a flyby camera or a volume."""

    id: Id
    kind: str
    """What it is, such as "flyby camera"."""
    name: str
    position: Point
    """X, Y and Z in the level."""
    yaw: int = 0
    """The way that it faces: 0 is +Z, 16384 is +X, and 65536 is a full turn."""
    is_mirrored: bool = False
    """Whether its room has been mirrored since it was read."""

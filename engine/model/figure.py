"""What is drawn with an entity in rooms, and takes no part in the game itself."""

from typing import NamedTuple

from engine.model.base import Id, Point


class Figure(NamedTuple):
    """An object that is drawn with an entity, such as its flame."""

    object: Id
    position: Point
    frame: int
    """The frame or the billboard that it shows, counted round and round."""
    yaw: int = 0
    animation: Id = ""
    """Empty for its first."""

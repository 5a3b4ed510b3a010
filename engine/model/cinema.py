"""Cutscenes and demos. Both are kept for Tomb Raider, and neither is played here."""

from engine.model.base import Frozen, Point
from engine.model.recording import Start


class CameraFrame(Frozen, frozen=True):
    """The camera on one tick of a cutscene, relative to the actor. It is not played here."""

    target: Point
    position: Point
    field_of_view: int
    """The angle of view, where 65536 is a full turn."""
    roll: int


class Demo(Frozen, frozen=True):
    """The run that Tomb Raider's title screen plays when left alone. It is not played here."""

    start: Start
    inputs: tuple[tuple[int, int], ...]
    """Pairs of Tomb Raider's bits for the buttons, and the ticks for which they are held."""

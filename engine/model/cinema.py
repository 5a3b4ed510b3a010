"""What a level shows by itself. Both are kept for the real game, and neither is played here."""

from engine.model.base import Frozen, Point
from engine.model.recording import Start


class CameraFrame(Frozen, frozen=True):
    """One tick of a cut-scene, measured from the actor."""

    target: Point
    position: Point
    field_of_view: int
    roll: int


class Demo(Frozen, frozen=True):
    """The run that the title screen plays when it is left alone."""

    start: Start
    inputs: tuple[tuple[int, int], ...]
    """The game's own bits for the buttons, and for how many ticks they are held."""

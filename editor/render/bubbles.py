"""The bubbles that the Bubbles effect lets out. They are only seen, and a rewind clears them."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from editor.render.camera import Position, View
from editor.render.scene import Marks, item_instances, placement_matrix
from engine.game.views import RoomEntityView
from engine.model.posing import Floats

_COLOUR = (0.85, 0.97, 1.0, 0.6)
_MOUTH = (0, 0, 50, 1)
_MOST = 100
_SMALLEST, _SLOWEST = 16, 10
_SWAY = math.radians(10)


def _ring(sides: int = 10, hole: float = 0.68) -> Floats:
    """Return the triangles of a flat ring of radius 1."""
    steps = np.arange(sides)[:, None] + (0, 1, 1, 0, 1, 0)
    radii = np.array((1, 1, hole, 1, hole, hole))
    angles = steps * math.tau / sides
    return np.dstack([np.cos(angles) * radii, np.sin(angles) * radii]).reshape(-1, 2)


_RING = _ring()


class Bubble(NamedTuple):
    position: Position
    radius: int
    speed: int
    age: int = 0


class Bubbles:
    """The bubbles that are rising."""

    def __init__(self, random_below: Callable[[int], int]) -> None:
        self._below = random_below
        self.rising: list[Bubble] = []

    def breathe_out(self, entity: RoomEntityView) -> bool:
        """Let none, one or two bubbles out of an entity's mouth. Return whether there are any."""
        count = self._below(3)
        for _ in range(min(count, _MOST - len(self.rising))):
            radius, speed = _SMALLEST + 6 * self._below(3), _SLOWEST + self._below(6)
            self.rising.append(Bubble(_mouth_of(entity), radius, speed))
        return count > 0

    def rise(self, is_water: Callable[[Position], bool]) -> None:
        """Move each bubble by one tick, and burst those that leave the water."""
        self.rising = [it for it in map(_risen, self.rising) if is_water(it.position)]

    def marks(self, view: View) -> Marks:
        """Return a ring for each bubble, facing the camera."""
        centres = np.array([it.position for it in self.rising], float).reshape(-1, 1, 3)
        radii = np.array([it.radius for it in self.rising]).reshape(-1, 1, 1)
        return Marks((centres + radii * (_RING @ view.axes()[:2])).reshape(-1, 3), _COLOUR)


def _risen(bubble: Bubble) -> Bubble:
    (x, y, z), turn = bubble.position, bubble.age * _SWAY + bubble.speed
    position = (x + 9 * math.sin(turn), y + bubble.speed, z + 9 * math.cos(1.4 * turn))
    return bubble._replace(position=position, age=bubble.age + 1)


def _mouth_of(entity: RoomEntityView) -> Position:
    """Return a point in front of the bone named "head", or else the entity's position."""
    obj, at = entity.object, (entity.x, entity.y, entity.z)
    head = next((n for n, bone in enumerate(obj.bones) if bone.name == "head"), None)
    if head is None:
        return at
    placement = placement_matrix(at, entity.yaw, obj.scale, entity.pitch, entity.roll)
    posed = item_instances(obj, entity.animation, entity.current_frame, placement, 0, (1, 1, 1))
    pose = next(posed).pose
    x, y, z, _ = (placement if pose is None else placement @ pose[head]) @ _MOUTH
    return float(x), float(y), float(z)

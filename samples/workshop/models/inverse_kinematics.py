"""Inverse kinematics: the bone angles that bring a hand or a foot to its pin."""

from math import acos, asin, atan2, cos, degrees, radians, sin
from typing import NamedTuple

import numpy as np

from engine.model.base import FULL_TURN
from engine.model.posing import Floats, angles_of
from samples.workshop.models.postures import Pin
from samples.workshop.models.shapes import Vector, rotation

KNEE, ELBOW = 1, -1

_TIPTOE = 66


class Sole(NamedTuple):
    """A foot's distances from the ankle to the ground, the heel and the toe."""

    ground: float
    heel: float
    toe: float

    def ankle(self, pin: Pin, tilt: float) -> Floats:
        """Return the ankle's position. A tilted foot stands on its toe or its heel."""
        edge, s, c = self.toe if tilt > 0 else -self.heel, sin(radians(tilt)), cos(radians(tilt))
        ahead = edge + self.ground * s - edge * c
        return np.array((pin.x, pin.y + self.ground * c + edge * s, pin.z + ahead))


class Limb(NamedTuple):
    """An arm or a leg: two bones that hang straight down, and a third if it has a sole."""

    bones: tuple[str, ...]
    upper: float
    lower: float
    bends: int
    sole: Sole | None = None

    def solve(self, pin: Pin, joint: Floats, frame: Floats) -> dict[str, Vector]:
        """Return the angles that reach `pin` from `joint`, whose parent is rotated by `frame`."""
        tilt = self._tilt(pin, joint)
        end = self.sole.ankle(pin, tilt) if self.sole else np.array(pin[:3])
        reach = (end - joint) @ frame @ rotation((0, pin.splay, 0))
        a, b, distance = self.upper, self.lower, float(np.linalg.norm(reach))
        bend = self.bends * acos(_clamp_to_unit((distance**2 - a * a - b * b) / (2 * a * b)))
        down, back = a + b * cos(bend), b * sin(bend)
        spread = asin(_clamp_to_unit(reach[0] * min((a + b) / distance, 1) / down))
        swing = atan2(-reach[2], -reach[1]) - atan2(back, down * cos(spread))
        # An arm goes up by the front.
        upper = ((degrees(swing) + 240) % 360 - 240, pin.splay, degrees(spread))
        angles = [upper, (degrees(bend), 0, 0)]
        if self.sole:
            shin = frame @ rotation(upper) @ rotation(angles[1])
            x, y, z = angles_of(shin.T @ rotation((tilt, pin.splay, 0))) / FULL_TURN * 360
            angles.append((x, y, z))
        return dict(zip(self.bones, angles, strict=True))

    def _tilt(self, pin: Pin, hip: Floats) -> float:
        """Return the foot's tilt, lifting the heel if the leg would fall short."""
        tilt, length = pin.tilt, self.upper + self.lower - 2
        if self.sole and pin.z < hip[2] + self.sole.heel:
            while tilt < _TIPTOE and np.linalg.norm(self.sole.ankle(pin, tilt) - hip) > length:
                tilt += 2
        return tilt


def _clamp_to_unit(value: float) -> float:
    return min(max(value, -1), 1)

"""Whole-number trigonometry, so that a run comes out the same on every machine.

Sines are scaled by 16384 and looked up in steps of 16 angle units, as in Tomb Raider.
"""

import math
from typing import Final

from engine.model.base import FULL_TURN
from engine.model.room import NEIGHBOURS

HALF_TURN: Final = FULL_TURN // 2
QUARTER_TURN: Final = FULL_TURN // 4
DEGREE: Final = FULL_TURN // 360
AXES: Final[tuple[tuple[int, int], ...]] = NEIGHBOURS
"""A step along X and Z for each quadrant."""

_SINES: Final = [round(16384 * math.sin(step * math.pi / 2048)) for step in range(1025)]
_ARCTANGENTS: Final = [round(math.atan(step / 2048) * HALF_TURN / math.pi) for step in range(2049)]


def wrap(angle: int) -> int:
    """Return the same direction as an angle from -32768 to 32767."""
    return (angle + HALF_TURN) % FULL_TURN - HALF_TURN


def sine(angle: int) -> int:
    rest = angle % HALF_TURN
    size = _SINES[(HALF_TURN - rest if rest > QUARTER_TURN else rest) >> 4]
    return -size if angle & HALF_TURN else size


def cosine(angle: int) -> int:
    return sine(angle + QUARTER_TURN)


def times(a: int, b: int) -> int:
    """Return `a * b`. mypyc's own product is slow if a factor is negative."""
    size = abs(a) * abs(b)
    return size if (a < 0) == (b < 0) else -size


def divide(a: int, b: int) -> int:
    """Return `a / b` cut towards zero, as the game divides."""
    size = abs(a) // abs(b)
    return size if (a < 0) == (b < 0) else -size


def square(number: int) -> int:
    return times(number, number)


def polar_offset(angle: int, distance: int) -> tuple[int, int]:
    """Return the X and Z offsets of a distance in the direction `angle`."""
    return times(sine(angle), distance) >> 14, times(cosine(angle), distance) >> 14


def rotate_xz(angle: int, right: int, forward: int) -> tuple[int, int]:
    """Rotate a (right, forward) offset by the yaw `angle`, and return it as X and Z."""
    s, c = sine(angle), cosine(angle)
    return times(c, right) + times(s, forward) >> 14, times(c, forward) - times(s, right) >> 14


def bearing(x: int, z: int) -> int:
    """Return the yaw that faces along (x, z)."""
    if not x and not z:
        return 0
    across, along = abs(x), abs(z)
    if across > along:
        angle = QUARTER_TURN - _ARCTANGENTS[2048 * along // across]
    else:
        angle = _ARCTANGENTS[2048 * across // along]
    if z < 0:
        angle = HALF_TURN - angle
    elif x < 0 and across <= along:
        angle += 1  # the game counts this octant back from 65535
    return wrap(-angle if x < 0 else angle)


def quadrant(angle: int) -> int:
    """Return the axis nearest to an angle: 0 for +Z, then +X, -Z and -X."""
    return (angle + QUARTER_TURN // 2) % FULL_TURN // QUARTER_TURN


def snap_to_axis(angle: int, tolerance: int) -> int | None:
    """Return the yaw of the nearest axis, or None if that is over `tolerance` away."""
    axis = wrap(quadrant(angle) * QUARTER_TURN)
    return axis if abs(wrap(angle - axis)) <= tolerance else None


def clamp(value: int, limit: int) -> int:
    """Return `value` limited to the range from `-limit` to `limit`."""
    return limit if value > limit else -limit if value < -limit else value


def sign(value: float) -> int:
    return 1 if value > 0 else -1 if value < 0 else 0

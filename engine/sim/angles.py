"""Whole-number trigonometry, so that a run comes out the same on every machine.

Sines are scaled by 16384 and looked up in steps of 16 angle units, as in Tomb Raider.
"""

import math

from engine.model.base import FULL_TURN

HALF_TURN = FULL_TURN // 2
QUARTER_TURN = FULL_TURN // 4
DEGREE = FULL_TURN // 360

_SINES = [round(16384 * math.sin(step * math.pi / 2048)) for step in range(1025)]
_ARCTANGENTS = [round(math.atan(step / 2048) * HALF_TURN / math.pi) for step in range(2049)]


def wrap(angle: int) -> int:
    """The same direction, from -32768 to 32767."""
    return (angle + HALF_TURN) % FULL_TURN - HALF_TURN


def sine(angle: int) -> int:
    half, rest = divmod(angle % FULL_TURN, HALF_TURN)
    size = _SINES[min(rest, HALF_TURN - rest) >> 4]
    return -size if half else size


def cosine(angle: int) -> int:
    return sine(angle + QUARTER_TURN)


def stride(angle: int, distance: int) -> tuple[int, int]:
    """How far along X and Z a distance in some direction goes."""
    return sine(angle) * distance >> 14, cosine(angle) * distance >> 14


def turned(angle: int, right: int, forward: int) -> tuple[int, int]:
    """An offset in the directions of something that faces `angle`, as X and Z."""
    s, c = sine(angle), cosine(angle)
    return c * right + s * forward >> 14, c * forward - s * right >> 14


def bearing(x: int, z: int) -> int:
    """The yaw that faces along (x, z)."""
    if not x and not z:
        return 0
    across, along = abs(x), abs(z)
    angle = _ARCTANGENTS[2048 * min(across, along) // max(across, along)]
    if across > along:
        angle = QUARTER_TURN - angle
    if z < 0:
        angle = HALF_TURN - angle
    return wrap(-angle if x < 0 else angle)


def quadrant(angle: int) -> int:
    """The nearest axis: 0 for +Z, then +X, -Z and -X."""
    return (angle + QUARTER_TURN // 2) % FULL_TURN // QUARTER_TURN

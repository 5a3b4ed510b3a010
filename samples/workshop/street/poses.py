"""The fighters' poses, by sprite name. Any fighter can use any pose."""

from collections import ChainMap
from collections.abc import Callable
from functools import partial
from math import cos, tau
from typing import NamedTuple

from samples.workshop.street.canvas import rounded
from samples.workshop.street.fighter_painter import BoneStyle, Point, Pose, Smear
from samples.workshop.street.palette import GOLD, GREEN

_READY, _LUNGE, _WIDE = ((11, 0), (-12, 0)), ((15, 0), (-14, 0)), ((15, 0), (-16, 0))
_BOTTLE = BoneStyle((1.4, 1.4, 3, 3), (*[GREEN + 3] * 3, GOLD + 4, GREEN + 3))


class Stance(NamedTuple):
    """How a fighter stands and walks."""

    hip: float
    lean: float
    hands: tuple[Point, Point]
    sway: float
    """How far the hands swing in a walk."""


_STANCES = {
    "guard": Stance(32, 8, ((19, 50), (8, 43)), sway=3),
    "swagger": Stance(33, 3, ((15, 32), (-7, 27)), sway=6),
    "skulk": Stance(29, 24, ((25, 37), (-4, 27)), sway=4),
}


def _wave(phase: float) -> float:
    return float(rounded(cos(phase * tau)))


def _standing(stance: Stance, phase: float) -> Pose:
    """Return an idle pose. The hands and the hair lag behind the breathing."""
    sunk, late = round(1 - _wave(phase)), round(1 - _wave(phase - 0.25))
    far, near = ((x, y - late) for x, y in stance.hands)
    return Pose((0, stance.hip - sunk), stance.lean, (far, near), _READY, 18 + 7 * late)


def _walking(stance: Stance, phase: float) -> Pose:
    """Return a walk pose. The body is highest as the feet pass, and the arms swing against them."""
    swing, lift = _wave(phase), _wave(phase - 0.25)
    bob, sway = round(2 * abs(lift)), stance.sway * swing
    (far_x, far_y), (near_x, near_y) = stance.hands
    return Pose(
        (0, stance.hip + bob),
        stance.lean,
        ((far_x - 2 - sway, far_y - 1 + bob), (near_x + sway, near_y - 1 + bob)),
        ((14 * swing, max(round(-6 * lift), 0)), (-14 * swing, max(round(6 * lift), 0))),
        hair=42 - 10 * bob,
    )


def _running(phase: float) -> Pose:
    swing, lift = _wave(phase), _wave(phase - 0.25)
    bob = round(3 * abs(swing))

    def foot(way: int) -> tuple[float, float]:
        return -3 + 21 * swing * way, max(round(3 * bob - 9 * lift * way - 3 * swing * way), 0)

    hands = ((13 - 13 * swing, 41 - 4 * swing + bob), (6 + 16 * swing, 39 + 5 * swing + bob))
    return Pose((0, 29 + bob), 24, hands, (foot(1), foot(-1)), hair=100 - 8 * bob)


def _cycle(name: str, frames: int, pose_at: Callable[[float], Pose]) -> dict[str, Pose]:
    return {f"{name}-{number + 1}": pose_at(number / frames) for number in range(frames)}


CYCLES = {
    "run": _cycle("run", 6, _running),
    **{name: _cycle(name, 4, partial(_standing, it)) for name, it in _STANCES.items()},
    **{
        f"{name}-walk": _cycle(f"{name}-walk", 8, partial(_walking, it))
        for name, it in _STANCES.items()
    },
}

_MOVING = {
    "crouch": Pose((-3, 21), 28, ((20, 32), (6, 24)), _READY, hair=70),
    "leap": Pose((0, 35), 2, ((13, 62), (-10, 38)), ((9, 15), (-5, 1)), hair=0),
    "tuck": Pose((-1, 33), 18, ((19, 48), (10, 40)), ((9, 18), (-3, 15)), hair=70),
    "drop": Pose((0, 34), 4, ((22, 54), (-23, 42)), ((8, 2), (-8, 8)), hair=150),
    "stoop": Pose((-5, 18), 52, ((15, 20), (15, 5)), _READY, hair=40, tilt=-15),
}

_ATTACKING = {
    "jab-ready": Pose((-1, 31), 4, ((13, 49), (6, 44)), _READY),
    "jab": Pose((3, 31), 14, ((37, 50), (10, 44)), _LUNGE, hair=55),
    "jab-back": Pose((2, 31), 11, ((26, 48), (9, 44)), _LUNGE, hair=10),
    "cross-ready": Pose((-3, 30), -4, ((18, 49), (-7, 40)), _READY, hair=5),
    "cross": Pose((6, 30), 24, ((12, 42), (42, 48)), _LUNGE, hair=80),
    "cross-back": Pose((6, 29), 26, ((12, 40), (32, 39)), _LUNGE, hair=15),
    "kick-ready": Pose((2, 34), -8, ((13, 52), (-6, 44)), ((2, 0), (9, 19)), hair=10),
    "kick": Pose(
        (6, 35),
        -36,
        ((8, 53), (-17, 28)),
        ((3, 0), (40, 47)),
        hair=75,
        tilt=10,
        smear=Smear((6, 35), (42, 40), -55, 20),
    ),
    "kick-back": Pose((5, 35), -24, ((10, 52), (-13, 31)), ((3, 0), (25, 29)), hair=-5),
    "flying-kick": Pose((0, 28), -32, ((8, 46), (-22, 22)), ((5, 13), (34, 17)), hair=110),
    "uppercut": Pose(
        (4, 36),
        4,
        ((20, 77), (-8, 40)),
        ((-2, 1), (12, 17)),
        hair=0,
        smear=Smear((2, 52), (30, 34), -70, 55),
    ),
    "whirl": (
        _whirl := Pose(
            (0, 36),
            -18,
            ((14, 55), (-30, 46)),
            ((-1, 2), (35, 33)),
            hair=95,
            smear=Smear((0, 36), (44, 15), -170, -5),
        )
    ),
    "whirl-behind": _whirl._replace(is_turned=True),
    "slide": Pose((2, 10), -52, ((6, 26), (-19, 3)), ((16, 1), (35, 3)), tilt=15),
    "pitch-ready": Pose((-4, 32), -16, ((14, 50), (-27, 45)), ((13, 8), (-9, 0)), holds=_BOTTLE),
    "charge-ready": Pose((-6, 27), 30, ((16, 34), (-14, 36)), ((8, 0), (-20, 0))),
    "smash-ready": Pose((0, 35), -10, ((0, 74), (-9, 72)), ((8, 12), (-8, 8))),
    "smash": Pose((-3, 20), 52, ((28, 6), (22, 5)), _WIDE, smear=Smear((6, 28), (32, 40), 85, -30)),
    "roar": Pose((0, 31), -8, ((22, 62), (-24, 52)), _WIDE, tilt=15, winces=True),
}

_GRABBING = {
    "grip": Pose((0, 31), 14, ((24, 50), (21, 44)), _LUNGE),
    "knee-ready": Pose((-3, 31), 20, ((24, 51), (21, 46)), ((10, 0), (-19, 3)), hair=10),
    "knee": Pose((6, 35), -2, ((25, 47), (21, 44)), ((3, 0), (14, 22)), hair=65),
    "heave": Pose((0, 27), -18, ((6, 66), (-3, 64)), _WIDE, hair=-10, tilt=20),
    "hurl": Pose(
        (4, 27),
        42,
        ((36, 32), (32, 24)),
        _WIDE,
        hair=130,
        is_turned=True,
        smear=Smear((6, 36), (36, 38), 130, 0),
    ),
}

_HURT = {
    "reel": Pose((-3, 31), -24, ((12, 46), (-13, 25)), _READY, -40, tilt=25, winces=True),
    "wince": Pose((-5, 30), 30, ((14, 32), (5, 32)), _READY, hair=70, winces=True),
    "blown": Pose((0, 26), -48, ((6, 46), (-6, 24)), ((22, 12), (15, 3)), -70, 45, winces=True),
    "flying": Pose((2, 15), -84, ((-2, 38), (6, 4)), ((30, 22), (27, 8)), -110, 90, winces=True),
    "jolt": Pose((2, 8), -96, ((-14, 30), (8, 6)), ((24, 27), (29, 16)), 120, 90, winces=True),
    "flat": Pose((2, 6), -88, ((2, 13), (9, 2)), ((26, 0), (34, 1)), 85, 90, winces=True),
    "sit": Pose((-2, 7), -24, ((10, 18), (-17, 3)), ((20, 0), (28, 1)), hair=10),
    "kneel": Pose((-4, 17), 30, ((16, 22), (6, 12)), ((12, 0), (-17, 1)), hair=50),
}

POSES = ChainMap(*CYCLES.values(), _MOVING, _ATTACKING, _GRABBING, _HURT)

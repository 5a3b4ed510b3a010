"""The body of the tomb's explorer, and the postures that its moves are made of."""

from math import ceil
from typing import Any

from engine.behaviours.explorer.states import Stance
from engine.model.animation import Link, Transition
from engine.model.objects import Bone
from samples.workshop.figures.puppets import Block, Posture, Puppet, bone, mirrored

_HIPS, _CHEST = 0, 1


def _limbs(side: str, sign: int, first: int) -> tuple[Bone, ...]:
    return (
        bone(
            f"{side} arm", _CHEST, (sign * 112, 190, 0), Block("coat", (58, 140, 62), (0, -55, 0))
        ),
        bone(
            f"{side} forearm",
            first,
            (0, -120, 0),
            Block("skin", (48, 140, 50), (0, -65, 0), taper=0.8),
        ),
        bone(
            f"{side} thigh",
            _HIPS,
            (sign * 46, -20, 0),
            Block("canvas", (80, 190, 90), (0, -85, 0), taper=0.8),
        ),
        bone(
            f"{side} shin",
            first + 2,
            (0, -175, 0),
            Block("leather", (64, 160, 70), (0, -75, 0), taper=0.85),
            Block("leather", (64, 40, 120), (0, -160, 26)),
        ),
    )


HERO = Puppet(
    (
        bone("hips", -1, (0, 0, 0), Block("leather", (160, 60, 104))),
        bone(
            "chest",
            _HIPS,
            (0, 25, 0),
            Block("coat", (176, 210, 108), (0, 105, 0), taper=0.82),
            Block("leather", (124, 140, 64), (0, 120, -80)),
            Block("scarf", (120, 34, 116), (0, 218, 0)),
        ),
        bone(
            "head",
            _CHEST,
            (0, 232, 0),
            Block("skin", (96, 104, 100), (0, 52, 4)),
            Block("dark", (64, 12, 6), (0, 62, 55)),
            Block("canvas", (176, 12, 180), (0, 92, 4)),
            Block("canvas", (100, 40, 104), (0, 114, 4), taper=1.1),
        ),
        *_limbs("left", -1, first=3),
        *_limbs("right", 1, first=7),
    )
)


def both(**turns: float) -> dict[str, float]:
    return {f"{side} {limb}": turn for limb, turn in turns.items() for side in ("left", "right")}


def stride_of(reach: float, lean: float) -> Posture:
    """The left foot forward."""
    legs = {"left thigh": -reach, "left shin": 12, "right thigh": reach * 0.8, "right shin": reach}
    arms = {"left arm": reach, "right arm": -reach, **both(forearm=-15 - 4 * lean)}
    return {"chest": lean, "head": -lean / 2, "lift": 3 * lean, **legs, **arms}


def passing_of(reach: float, lean: float) -> Posture:
    """The right foot on its way past the left."""
    legs = {"left thigh": -6, "left shin": 14, "right thigh": -reach / 2, "right shin": 2 * reach}
    return {"chest": lean, "head": -lean / 2, **legs, **both(forearm=-15 - 4 * lean)}


def cycle(ticks: int, reach: float, lean: float) -> dict[int, Posture]:
    stride, passing = stride_of(reach, lean), passing_of(reach, lean)
    postures = (stride, passing, mirrored(stride), mirrored(passing), stride)
    return {round(ticks * quarter / 4): posture for quarter, posture in enumerate(postures)}


def ramp(first: float, last: float, ticks: int) -> dict[str, Any]:
    """An animation's fields for an even change of speed, in steps that a .PHD stores exactly."""
    return {"speed": first, "acceleration": ceil((last - first) / (ticks - 1) * 256) / 256}


def window(goal: Stance, first: int, last: int, to: str, frame: int = 0) -> Transition:
    return Transition(goal, first, last, Link(to.replace(" ", "-"), frame))


REST: Posture = {"left arm": (0, 0, -6), "right arm": (0, 0, 6), **both(forearm=-12)}
CROUCH: Posture = {"chest": 32, "head": -20, **both(thigh=-62, shin=92, arm=38, forearm=-30)}
STRETCH: Posture = {"chest": 6, "left thigh": -40, "left shin": 60, **both(arm=-140, forearm=-15)}
TUCK: Posture = {"chest": 22, "lift": 150, **both(thigh=-85, shin=110, arm=-75, forearm=-35)}
DROP: Posture = {"chest": 10, "lift": 20, **both(thigh=-32, shin=34, arm=-110, forearm=-30)}
FLAIL: Posture = {"chest": -10, **both(thigh=-14, shin=30, arm=-165)}
BALL: Posture = {"chest": 60, "head": 30, **both(thigh=-115, shin=135, arm=-50, forearm=-80)}
ARMS_UP: Posture = {"head": -15, **both(thigh=-4, shin=8, arm=-168)}

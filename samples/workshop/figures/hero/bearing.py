"""The postures and gaits that the explorer's moves are made of."""

from collections.abc import Callable
from math import cos, radians, sin

from engine.behaviours.explorer.states import Stance
from engine.model.animation import Link, Transition
from samples.workshop.figures.footwork import Steps, Stride, wave
from samples.workshop.figures.postures import Pin, Posture, both, mirrored, pose, right
from samples.workshop.figures.puppets import id_of

RUN_SPEED, WALK_SPEED, BACK_SPEED = 47, 15, 10
RUN_TICKS, WALK_TICKS = 22, 36
MORTAL = {Stance.DEATH: "death"}

FOOT = Pin(52, 0, -10, splay=8)
REST = pose(scarf=20) | both(sole=FOOT, arm=(4, 0, 8), forearm=-16)
SAG = (
    REST
    | pose(lift=-50, ahead=-20, hips=10, chest=12, head=-12)
    | both(arm=(10, 0, 16), forearm=-45)
)
CROUCH = (
    REST
    | pose(lift=-135, ahead=-55, hips=24, chest=22, head=-32)
    | both(arm=(42, 0, 16), forearm=-28)
)
SQUAT = (
    CROUCH
    | pose(lift=-215, ahead=-65, hips=28, chest=28, head=-24)
    | both(arm=(-52, 0, 18), forearm=-35)
)
BALL = pose(chest=52, head=36, scarf=40, bottom=0) | both(
    thigh=-120, shin=135, foot=25, arm=(-55, 0, 10), forearm=-85
)


def window(goal: Stance, first: int, last: int, to: str, frame: int = 0) -> Transition:
    return Transition(goal, first, last, Link(id_of(to), frame))


def feet(left: tuple[int, ...] = (), right: tuple[int, ...] = ()) -> Steps:
    """For each foot: the tick on which it goes up, the one on which it comes down, and so on."""
    sides = {"left sole": left, "right sole": right}
    return {limb: list(zip(ticks[::2], ticks[1::2], strict=True)) for limb, ticks in sides.items()}


def running(tick: int) -> Posture:
    phase, stride = (tick - 1) / RUN_TICKS, Stride(RUN_SPEED * RUN_TICKS, 0.27, 145, flourish=75)

    def side(phase: float) -> Posture:
        swing, sole = wave(phase + 0.08), stride.foot(Pin(36, 0, -35), phase)
        return right(sole=sole, arm=(46 * swing, -10, 12), forearm=-82 + 20 * swing)

    twist, dip = wave(phase + 0.08), wave(2 * phase - 0.22)
    return _left_first(side, phase) | pose(
        lift=-26 - 20 * dip,
        hips=(9, 9 * twist, 0),
        chest=(9 + 2 * dip, -22 * twist, 0),
        head=(-12, 11 * twist, 0),
        scarf=(72 + 14 * wave(2 * phase), 14 * twist, 0),
    )


def walking(tick: int, speed: int = WALK_SPEED, ticks: int = WALK_TICKS) -> Posture:
    phase, stride = (tick - 1) / ticks, Stride(speed * ticks, planted=0.56, height=34)
    vigour = stride.length / (WALK_SPEED * WALK_TICKS)

    def side(phase: float) -> Posture:
        swing, sole = vigour * wave(phase), stride.foot(Pin(42, 0, -28, splay=4), phase)
        return right(sole=sole, arm=(2 + 22 * swing, 0, 8), forearm=-24 + 12 * swing)

    twist = vigour * wave(phase)
    return _left_first(side, phase) | pose(
        lift=-(12 + 10 * wave(2 * phase - 0.05)) * abs(vigour),
        aside=-8 * wave(phase - 0.28),
        hips=(2, 7 * twist, 0),
        chest=(1, -13 * twist, 0),
        head=(0, 6 * twist, 0),
        scarf=(26 + 5 * wave(2 * phase), 10 * twist, 0),
    )


def backing(tick: int) -> Posture:
    """With a look over its shoulder."""
    return walking(tick, -BACK_SPEED, 30) | pose(head=(6, 50, 0))


def turning(tick: int, ticks: int, degrees: float, look: float) -> Posture:
    """On the spot, by so many degrees a tick. The strides go round it."""
    stride = Stride(degrees * ticks, planted=0.55, height=34)

    def sole(home: Pin, phase: float) -> Pin:
        step = stride.foot(Pin(0, 0, 0), phase)
        x, z = home.x * cos(radians(step.z)), -home.x * sin(radians(step.z))
        return Pin(x, step.y, home.z + z, step.tilt, home.splay + step.z)

    phase = tick / ticks
    soles = {
        "left sole": sole(Pin(-58, 0, -10), phase),
        "right sole": sole(Pin(58, 0, -10), phase + 0.5),
    }
    body = pose(lift=-10, aside=-10 * wave(phase - 0.27), chest=(2, look / 2, 0), head=(0, look, 0))
    return REST | soles | body | both(arm=(4, 0, 13), forearm=-28)


def _left_first(side: Callable[[float], Posture], phase: float) -> Posture:
    return mirrored(side(phase)) | side(phase + 0.5)

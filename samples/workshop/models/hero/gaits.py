"""The hero's posture on each tick of a run, walk or turn. The left foot lands on tick 1."""

from collections.abc import Callable
from math import cos, radians, sin

from samples.workshop.models.foot_placement import Pace, Stride, wave
from samples.workshop.models.hero.common import REST
from samples.workshop.models.postures import Pin, Posture, both, mirrored, pose, right

BACKWARDS = 180
RUN, WALK, BACK = Pace(47), Pace(15), Pace(10, heading=BACKWARDS)
RUN_TICKS, WALK_TICKS, BACK_TICKS = 22, 36, 30


def run_pose(tick: int) -> Posture:
    stride = Stride(RUN.speed * RUN_TICKS, planted=0.27, height=145, overreach=75)

    def side(phase: float) -> Posture:
        swing, sole = wave(phase + 0.08), stride.foot(Pin(36, 0, -35), phase)
        return right(sole=sole, arm=(46 * swing, -10, 14), forearm=-82 + 20 * swing)

    phase = (tick - 1) / RUN_TICKS
    twist, dip = wave(phase + 0.08), wave(2 * phase - 0.22)
    return alternate_sides(side, phase) | pose(
        lift=-26 - 20 * dip,
        hips=(10, 9 * twist, 0),
        chest=(10 + 2 * dip, -22 * twist, 0),
        head=(-14, 11 * twist, 0),
        scarf=(64 + 14 * wave(2 * phase), 24 * twist, 0),
    )


def walk_pose(tick: int, speed: float = WALK.speed, ticks: int = WALK_TICKS) -> Posture:
    stride = Stride(speed * ticks, planted=0.56, height=34)
    vigour = stride.length / (WALK.speed * WALK_TICKS)

    def side(phase: float) -> Posture:
        swing, sole = vigour * wave(phase), stride.foot(Pin(42, 0, -28, splay=4), phase)
        return right(sole=sole, arm=(2 + 22 * swing, 0, 8), forearm=-24 + 12 * swing)

    phase = (tick - 1) / ticks
    twist = vigour * wave(phase)
    return alternate_sides(side, phase) | pose(
        lift=-(12 + 10 * wave(2 * phase - 0.05)) * abs(vigour),
        aside=-8 * wave(phase - 0.28),
        hips=(2, 7 * twist, 0),
        chest=(1, -13 * twist, 0),
        head=(0, 6 * twist, 0),
        scarf=(26 + 5 * wave(2 * phase), 10 * twist, 0),
    )


def back_pose(tick: int) -> Posture:
    """Return the posture of walking backwards, with a look over the shoulder."""
    return walk_pose(tick, -BACK.speed, BACK_TICKS) | pose(head=(6, 50, 0))


def turn_pose(tick: int, ticks: int, degrees: float) -> Posture:
    """Return the posture of turning on the spot by `degrees` a tick. Strides are in degrees."""
    phase, stride = (tick - 1) / ticks, Stride(degrees * ticks, planted=0.55, height=34)
    posture = REST | both(arm=(4, 0, 13), forearm=-28)
    for sole, out, lag in (("left sole", -58, 0), ("right sole", 58, 0.5)):
        _, up, angle, tilt, _ = stride.foot(Pin(0, 0, 0), phase - lag)
        posture[sole] = Pin(out * cos(radians(angle)), up, -out * sin(radians(angle)), tilt, angle)
    look = pose(chest=(2, 3 * degrees, 0), head=(0, 6 * degrees, 0))
    return posture | look | pose(lift=-10, aside=-10 * wave(phase - 0.27))


def alternate_sides(right_side: Callable[[float], Posture], phase: float) -> Posture:
    return mirrored(right_side(phase)) | right_side(phase + 0.5)

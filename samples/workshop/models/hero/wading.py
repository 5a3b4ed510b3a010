"""The hero's wading animations, which serve in quicksand too."""

from collections.abc import Iterator

from engine.model.animation import Animation, Link
from engine.model.commands import FreeHands
from engine.model.explorer import HeroState
from samples.workshop.models.foot_placement import Pace, Stride, ramp, wave
from samples.workshop.models.hero.body import HERO
from samples.workshop.models.hero.common import (
    CROUCH,
    REST,
    SQUAT,
    TO_DEATH,
    feet,
    on_each_step,
    on_either_side,
)
from samples.workshop.models.hero.gaits import RUN, RUN_TICKS, alternate_sides, run_pose
from samples.workshop.models.hero.swim import GATHER, floating
from samples.workshop.models.postures import Pin, Posture, Track, both, left, pose, right, shifted

_WADE, _WADE_TICKS = Pace(20), 28

make = HERO.animate


def wading_animations() -> Iterator[Animation]:
    stance = HeroState.WADE
    yield make(
        "wade",
        stance,
        Track(_WADE_TICKS, _wade_pose),
        pace=_WADE,
        sounds={3: "stroke", 17: "stroke"},
        ways=TO_DEATH,
        transitions=(
            *on_each_step(HeroState.STAND, _WADE_TICKS, "wade halt"),
            *on_each_step(HeroState.RUN, _WADE_TICKS, "wade to run"),
        ),
    )
    start, steps = {0: REST, 10: _wade_pose(0)}, feet(left=(0, 10), right=(10, 10))
    yield make("wade off", stance, start, "wade", pace=ramp(4, _WADE.speed, 10), steps=steps)
    for name, halt in on_either_side("wade halt", {0: _wade_pose(0), 10: REST}).items():
        yield make(name, stance, halt, "stand", pace=ramp(_WADE.speed, 0, 10))
    yield from _to_and_from_running()
    yield from _from_swimming()


def _wade_pose(tick: int) -> Posture:
    """Return the posture of striding with high knees, and with the elbows out of the water."""
    stride = Stride(_WADE.speed * _WADE_TICKS, planted=0.54, height=85)

    def side(phase: float) -> Posture:
        swing, sole = wave(phase), stride.foot(Pin(48, 0, -30, splay=6), phase)
        return right(sole=sole, arm=(-34 + 26 * swing, 0, 56), forearm=-72 + 16 * swing)

    phase = (tick - 1) / _WADE_TICKS
    twist = wave(phase)
    return alternate_sides(side, phase) | pose(
        lift=-22 - 10 * wave(2 * phase - 0.05),
        aside=-12 * wave(phase - 0.28),
        hips=(8, 10 * twist, 0),
        chest=(5, -26 * twist, 0),
        head=(-8, 14 * twist, 0),
        scarf=(24, 14 * twist, 0),
    )


def _to_and_from_running() -> Iterator[Animation]:
    slower = on_either_side("run to wade", {0: run_pose(0), 6: _wade_pose(7)})
    for half, (name, keys) in enumerate(slower.items()):
        then, pace = Link("wade", 7 + half * _WADE_TICKS // 2), ramp(RUN.speed, _WADE.speed, 6)
        yield make(name, HeroState.WADE, keys, pace=pace, next=then)
    faster = on_either_side("wade to run", {0: _wade_pose(0), 6: run_pose(5)})
    for half, (name, keys) in enumerate(faster.items()):
        then, pace = Link("run", 5 + half * RUN_TICKS // 2), ramp(_WADE.speed, RUN.speed, 6)
        yield make(name, HeroState.RUN, keys, pace=pace, next=then)


def _from_swimming() -> Iterator[Animation]:
    """Yield the ways of finding one's feet. The hero's position starts on the new floor."""
    stance, at_end = HeroState.CLIMB_OUT_OF_WATER, (FreeHands(),)
    afloat = shifted(GATHER | pose(hips=60, head=-45), up=420, ahead=-120)
    yield make("wade out", stance, {0: afloat, 14: _wade_pose(0)}, "wade", end_commands=at_end)
    rise = {
        0: floating(0) | pose(bottom=60),
        12: SQUAT | pose(bottom=0),
        20: CROUCH | both(arm=(-20, 0, 40)),
    }
    yield make("stand up in water", stance, rise | {30: REST}, "stand", end_commands=at_end)
    kneeing = SQUAT | pose(lift=-250, ahead=-130, hips=44) | both(hand=Pin(125, 20, 60))
    kneeing |= left(sole=Pin(60, 0, -30)) | right(sole=Pin(60, -110, -230, tilt=50))
    below = shifted(GATHER | pose(hips=30, head=-25), up=60, ahead=-220)
    climb = {0: below, 12: kneeing, 24: CROUCH, 36: REST}
    yield make(
        "climb out shallow", stance, climb, "stand", sounds={1: "splash"}, end_commands=at_end
    )

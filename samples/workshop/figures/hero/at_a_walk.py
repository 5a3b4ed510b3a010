"""The hero's walking animations: forwards, sideways, backwards and on stairs."""

from collections.abc import Iterator

from engine.model.animation import Animation, Link
from engine.model.explorer import Stance
from engine.model.room import CLICK
from samples.workshop.figures.footwork import Pace, ramp
from samples.workshop.figures.hero import gaits
from samples.workshop.figures.hero.bearing import REST, feet, window
from samples.workshop.figures.hero.body import HERO
from samples.workshop.figures.hero.gaits import BACK, BACKWARDS, WALK, backing, walking
from samples.workshop.figures.postures import Move, both, mirrored, pose, shifted

make = HERO.animate


def at_a_walk() -> Iterator[Animation]:
    for moves in (_forwards, _sideways, _backwards, _on_stairs):
        yield from moves()


def _forwards() -> Iterator[Animation]:
    stance, start = Stance.WALK, {0: REST, 13: walking(18, speed=8), 27: walking(0)}
    steps = feet(left=(14, 27), right=(2, 13))
    yield make("step off", stance, start, "walk", pace=ramp(1, WALK.speed, 27), steps=steps)
    yield make(
        "walk",
        stance,
        Move(gaits.WALK_TICKS, walking),
        pace=WALK,
        sounds={1: "step", 19: "step"},
        transitions=(
            *(window(Stance.STAND, tick, tick, "halt") for tick in (1, 36)),
            *(window(Stance.RUN, tick, tick, "speed up") for tick in (1, 36)),
            window(Stance.STAND, 18, 19, "halt from right"),
            window(Stance.RUN, 18, 19, "speed up right"),
        ),
    )
    for name, last_step, steps in (
        ("halt", walking(1), feet(left=(8, 15), right=(0, 8))),
        ("halt from right", walking(19), feet(left=(0, 8), right=(8, 15))),
    ):
        yield make(name, stance, {0: last_step, 16: REST}, "stand", steps=steps)


def _sideways() -> Iterator[Animation]:
    together = (window(Stance.STAND, 24, 25, "stand"),)
    wide = REST | pose(lift=-34, chest=(4, 0, -4), head=(8, 35, 0)) | both(arm=(0, 0, 20))
    for name, stance, posture, heading, steps in (
        ("step right", Stance.STEP_RIGHT, wide, 90, feet(left=(12, 23), right=(0, 11))),
        ("step left", Stance.STEP_LEFT, mirrored(wide), -90, feet(left=(0, 11), right=(12, 23))),
    ):
        apart, pace = {0: REST, 12: posture, 25: REST}, Pace(9, heading=heading)
        yield make(name, stance, apart, pace=pace, steps=steps, transitions=together)


def _backwards() -> Iterator[Animation]:
    stance, pace = Stance.WALK_BACK, Pace(2, heading=BACKWARDS)
    steps = feet(left=(6, 16), right=(0, 6))
    yield make("step back", stance, {0: REST, 16: backing(0)}, "walk back", pace=pace, steps=steps)
    yield make(
        "walk back",
        stance,
        Move(2 * gaits.BACK_TICKS, backing),
        pace=BACK,
        sounds=dict.fromkeys((1, 16, 31, 46), "step"),
        transitions=tuple(window(Stance.STAND, tick, tick + 1, "halt back") for tick in (25, 55)),
    )
    pace, steps = ramp(4, 0, 9, BACKWARDS), feet(left=(0, 5), right=(5, 9))
    yield make("halt back", stance, {0: backing(25), 9: REST}, "stand", pace=pace, steps=steps)


def _on_stairs() -> Iterator[Animation]:
    """Yield the stair animations. The hero starts on the new floor, and the body catches up."""
    cycles = {
        "run": (Stance.RUN, gaits.running, gaits.RUN, gaits.RUN_TICKS),
        "walk": (Stance.WALK, walking, WALK, gaits.WALK_TICKS),
        "walk-back": (Stance.WALK_BACK, backing, BACK, gaits.BACK_TICKS),
    }
    for name, cycle, rise, ticks, right_phase in (
        ("run up", "run", CLICK, 8, 11),
        ("step up", "walk", CLICK, 14, 18),
        ("step down", "walk", -CLICK, 14, 18),
        ("back down", "walk-back", -CLICK, 14, 30),
    ):
        stance, gait, pace, cycle_ticks = cycles[cycle]
        early, late = (0, ticks // 2), (ticks // 2, ticks)
        for side, phase in (("left", 0), ("right", right_phase)):
            start, end = shifted(gait(phase + cycle_ticks // 4), up=-rise), gait(phase)
            stoop = end | pose(lift=-60 - rise / 3, hips=14, chest=12)
            yield make(
                f"{name} {side}",
                stance,
                {0: start, ticks // 2: stoop, ticks: end},
                pace=pace,
                steps=feet(early, late) if phase % cycle_ticks else feet(late, early),
                next=Link(cycle, phase),
            )

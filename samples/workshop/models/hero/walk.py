"""The hero's walking animations: forwards, sideways, backwards and on stairs."""

from collections.abc import Iterator

from engine.model.animation import Animation, Link
from engine.model.explorer import HeroState
from engine.model.heights import CLICK
from samples.workshop.models.foot_placement import Pace, ramp
from samples.workshop.models.hero import gaits
from samples.workshop.models.hero.body import HERO
from samples.workshop.models.hero.common import REST, feet, state_change
from samples.workshop.models.hero.gaits import BACK, BACKWARDS, WALK, back_pose, walk_pose
from samples.workshop.models.postures import Track, both, mirrored, pose, shifted

make = HERO.animate


def walk_animations() -> Iterator[Animation]:
    for moves in (_forwards, _sideways, _backwards, _on_stairs):
        yield from moves()


def _forwards() -> Iterator[Animation]:
    stance, start = HeroState.WALK, {0: REST, 13: walk_pose(18, speed=8), 27: walk_pose(0)}
    steps = feet(left=(14, 27), right=(2, 13))
    yield make("step off", stance, start, "walk", pace=ramp(1, WALK.speed, 27), steps=steps)
    yield make(
        "walk",
        stance,
        Track(gaits.WALK_TICKS, walk_pose),
        pace=WALK,
        sounds={1: "step", 19: "step"},
        transitions=(
            *(state_change(HeroState.STAND, tick, tick, "halt") for tick in (1, 36)),
            *(state_change(HeroState.RUN, tick, tick, "speed up") for tick in (1, 36)),
            state_change(HeroState.STAND, 18, 19, "halt from right"),
            state_change(HeroState.RUN, 18, 19, "speed up right"),
            state_change(HeroState.WADE, 0, 4, "wade", 1),
            state_change(HeroState.WADE, 18, 22, "wade", 15),
        ),
    )
    for name, last_step, steps in (
        ("halt", walk_pose(1), feet(left=(8, 15), right=(0, 8))),
        ("halt from right", walk_pose(19), feet(left=(0, 8), right=(8, 15))),
    ):
        yield make(name, stance, {0: last_step, 16: REST}, "stand", steps=steps)


def _sideways() -> Iterator[Animation]:
    together = (state_change(HeroState.STAND, 24, 25, "stand"),)
    wide = REST | pose(lift=-34, chest=(4, 0, -4), head=(8, 35, 0)) | both(arm=(0, 0, 20))
    for name, stance, posture, heading, steps in (
        ("step right", HeroState.STEP_RIGHT, wide, 90, feet(left=(12, 23), right=(0, 11))),
        ("step left", HeroState.STEP_LEFT, mirrored(wide), -90, feet(left=(0, 11), right=(12, 23))),
    ):
        apart, pace = {0: REST, 12: posture, 25: REST}, Pace(9, heading=heading)
        yield make(name, stance, apart, pace=pace, steps=steps, transitions=together)


def _backwards() -> Iterator[Animation]:
    stance, pace = HeroState.WALK_BACK, Pace(2, heading=BACKWARDS)
    steps = feet(left=(6, 16), right=(0, 6))
    yield make(
        "step back", stance, {0: REST, 16: back_pose(0)}, "walk back", pace=pace, steps=steps
    )
    yield make(
        "walk back",
        stance,
        Track(2 * gaits.BACK_TICKS, back_pose),
        pace=BACK,
        sounds=dict.fromkeys((1, 16, 31, 46), "step"),
        transitions=tuple(
            state_change(HeroState.STAND, tick, tick + 1, "halt back") for tick in (25, 55)
        ),
    )
    pace, steps = ramp(4, 0, 9, BACKWARDS), feet(left=(0, 5), right=(5, 9))
    yield make("halt back", stance, {0: back_pose(25), 9: REST}, "stand", pace=pace, steps=steps)


def _on_stairs() -> Iterator[Animation]:
    """Yield the stair animations. The hero starts on the new floor, and the body catches up."""
    cycles = {
        "run": (HeroState.RUN, gaits.run_pose, gaits.RUN, gaits.RUN_TICKS),
        "walk": (HeroState.WALK, walk_pose, WALK, gaits.WALK_TICKS),
        "walk-back": (HeroState.WALK_BACK, back_pose, BACK, gaits.BACK_TICKS),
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

"""The hero's running animations: the cycle, starts, stops and hitting a wall."""

from collections.abc import Iterator

from engine.model.animation import Animation, Link
from engine.model.explorer import HeroState
from samples.workshop.models.foot_placement import Pace, ramp
from samples.workshop.models.hero.body import HERO
from samples.workshop.models.hero.common import (
    FOOT,
    REST,
    SAG,
    TO_DEATH,
    feet,
    on_each_step,
    state_change,
)
from samples.workshop.models.hero.gaits import RUN, RUN_TICKS, WALK, run_pose, walk_pose
from samples.workshop.models.postures import Pin, Track, both, mirrored, pose, right

make = HERO.animate


def run_animations() -> Iterator[Animation]:
    yield _run()
    yield from _starts()
    yield from _stops()


def _run() -> Animation:
    """Return the run cycle, which can jump, stop or slow down once a step (every 11 ticks)."""
    return make(
        "run",
        HeroState.RUN,
        Track(RUN_TICKS, run_pose),
        pace=RUN,
        sounds={1: "step", 12: "step"},
        ways={**TO_DEATH, HeroState.CROUCH: "run to crouch"},
        transitions=(
            state_change(HeroState.JUMP_FORWARD, 6, 7, "bound"),
            state_change(HeroState.JUMP_FORWARD, 17, 18, "bound right"),
            state_change(HeroState.STAND, 4, 8, "pull up short"),
            state_change(HeroState.STAND, 13, 17, "pull up", 1),
            state_change(HeroState.WALK, 8, 9, "slow down"),
            state_change(HeroState.WALK, 18, 19, "slow down right"),
            *on_each_step(HeroState.WADE, RUN_TICKS, "run to wade"),
            *on_each_step(HeroState.SPRINT, RUN_TICKS, "run to sprint"),
        ),
    )


def _starts() -> Iterator[Animation]:
    yield make(
        "set off",
        HeroState.RUN,
        {0: REST, 5: run_pose(11) | pose(hips=22, lift=-40), 9: run_pose(16), 14: run_pose(0)},
        "run",
        pace=ramp(23.625, RUN.speed, 14),
        steps=feet(left=(3, 14), right=(0, 5, 10, 14)),
        ways=TO_DEATH,
        transitions=(state_change(HeroState.STAND, 6, 8, "pull up"),),
    )
    yield make(
        "run on",
        HeroState.RUN,
        {0: run_pose(13) | pose(lift=-100, chest=26), 5: run_pose(21), 9: run_pose(4)},
        # It makes up for the tick of the landing, in which the hero does not yet run.
        pace=Pace(52),
        steps=feet(left=(0, 6), right=(3, 9)),
        ways=TO_DEATH,
        next=Link("run", 4),
    )
    pace = ramp(WALK.speed, RUN.speed, 3)
    for name, start in (("speed up", walk_pose(0)), ("speed up right", walk_pose(23))):
        yield make(name, HeroState.WALK, {0: start, 3: run_pose(0)}, "run", pace=pace)


def _stops() -> Iterator[Animation]:
    braking = SAG | pose(hips=-8, chest=10, head=0, scarf=60) | both(arm=(-25, 0, 24))
    for name, ticks, start, steps in (
        ("pull up", 17, run_pose(14), feet(left=(0, 6), right=(3, 12))),
        ("pull up short", 16, run_pose(5), feet(left=(2, 12), right=(0, 6))),
    ):
        stop = {0: start, 7: braking, ticks - 5: SAG, ticks: REST}
        yield make(name, HeroState.RUN, stop, "stand", pace=ramp(RUN.speed, 0, ticks), steps=steps)

    pace = ramp(RUN.speed, WALK.speed, 21)
    for name, start, halfway, steps in (
        ("slow down", run_pose(8), walk_pose(18), feet(left=(0, 21), right=(0, 8))),
        ("slow down right", run_pose(18), walk_pose(9), feet(left=(0, 4, 10, 21), right=(0, 11))),
    ):
        slower = {0: start, 10: halfway, 21: walk_pose(0)}
        yield make(name, HeroState.WALK, slower, "walk", pace=pace, steps=steps)

    braced = SAG | pose(ahead=-75, hips=-4, chest=(-6, 14, 0), head=(-8, 40, 0), scarf=70)
    braced |= both(hand=Pin(110, 590, 78)) | right(sole=FOOT.moved(z=-110))
    for name, bump, steps in (
        ("hit wall left", braced, feet(right=(7, 14))),
        ("hit wall right", mirrored(braced), feet(left=(7, 14))),
    ):
        recoil = {0: bump | pose(ahead=-30), 4: bump, 15: REST}
        yield make(name, HeroState.HIT_WALL, recoil, "stand", steps=steps, sounds={1: "land"})

"""The hero's sprint, with its start, its stops and its dive."""

from collections.abc import Iterator

from engine.model.animation import Animation, Link
from engine.model.explorer import HeroState
from samples.workshop.models.foot_placement import Pace, Stride, ramp, wave
from samples.workshop.models.hero.body import HERO
from samples.workshop.models.hero.common import (
    CROUCH,
    REST,
    SAG,
    TO_DEATH,
    on_each_step,
    on_either_side,
)
from samples.workshop.models.hero.crawling import CROUCHED
from samples.workshop.models.hero.gaits import RUN, RUN_TICKS, alternate_sides, run_pose
from samples.workshop.models.postures import Pin, Posture, Track, both, joined, left, pose, right

_SPRINT, _SPRINT_TICKS = Pace(82), 16

make = HERO.animate


def sprint_animations() -> Iterator[Animation]:
    yield make(
        "sprint",
        HeroState.SPRINT,
        Track(_SPRINT_TICKS, _sprint_pose),
        pace=_SPRINT,
        sounds={1: "step", 9: "step"},
        ways={
            HeroState.CROUCH: "sprint to crouch",
            HeroState.SPRINT_DIVE: "sprint dive",
            **TO_DEATH,
        },
        transitions=(
            *on_each_step(HeroState.RUN, _SPRINT_TICKS, "sprint to run"),
            *on_each_step(HeroState.STAND, _SPRINT_TICKS, "sprint halt"),
        ),
    )
    yield from _to_and_from_running()
    yield from _stops()
    yield _dive()


def _sprint_pose(tick: int) -> Posture:
    stride = Stride(_SPRINT.speed * _SPRINT_TICKS, planted=0.2, height=215, overreach=70)

    def side(phase: float) -> Posture:
        swing, sole = wave(phase + 0.1), stride.foot(Pin(32, 0, -50), phase)
        return right(sole=sole, arm=(-14 + 66 * swing, -8, 12), forearm=-84 + 18 * swing)

    phase = (tick - 1) / _SPRINT_TICKS
    twist, dip = wave(phase + 0.1), wave(2 * phase - 0.2)
    return alternate_sides(side, phase) | pose(
        lift=-32 - 18 * dip,
        hips=(27, 11 * twist, 0),
        chest=(12 + 2 * dip, -26 * twist, 0),
        head=(-32, 13 * twist, 0),
        scarf=(66 + 12 * wave(2 * phase), 20 * twist, 0),
    )


def _to_and_from_running() -> Iterator[Animation]:
    """Yield the changes of pace. Each takes one step, so it ends on the other foot."""
    faster = {0: run_pose(0), 3: run_pose(3), 6: _sprint_pose(5), 9: _sprint_pose(8)}
    for half, (name, keys) in enumerate(on_either_side("run to sprint", faster).items()):
        then, pace = (
            Link("sprint", (1 - half) * _SPRINT_TICKS // 2),
            ramp(RUN.speed, _SPRINT.speed, 9),
        )
        yield make(name, HeroState.SPRINT, keys, pace=pace, sounds={1: "step"}, next=then)
    slower = {0: _sprint_pose(0), 3: _sprint_pose(3), 6: run_pose(7), 10: run_pose(11)}
    for half, (name, keys) in enumerate(on_either_side("sprint to run", slower).items()):
        then, pace = Link("run", (1 - half) * RUN_TICKS // 2), ramp(_SPRINT.speed, RUN.speed, 10)
        yield make(name, HeroState.RUN, keys, pace=pace, sounds={1: "step"}, next=then)


def _stops() -> Iterator[Animation]:
    skidding = pose(lift=-105, ahead=-50, hips=(-16, 28, 0), chest=(18, 8, 0), head=(0, -32, 0))
    skidding |= left(sole=Pin(40, 0, 165, tilt=-18), arm=(-45, 0, 45), forearm=-30)
    skidding |= right(sole=Pin(60, 0, -70, splay=30), arm=(25, 0, 50), forearm=-35) | pose(scarf=95)
    halt = {0: _sprint_pose(0), 5: skidding, 12: skidding | pose(lift=-125), 18: SAG, 24: REST}
    for name, keys in on_either_side("sprint halt", halt).items():
        pace = ramp(_SPRINT.speed, 0, 24)
        yield make(name, HeroState.RUN, keys, "stand", pace=pace, sounds={4: "scrape"})
    slide = {0: _sprint_pose(0), 5: skidding | pose(lift=-190), 16: CROUCHED}
    pace, sounds = ramp(_SPRINT.speed, 0, 16), {4: "scrape"}
    yield make("sprint to crouch", HeroState.CROUCH, slide, "crouch idle", pace=pace, sounds=sounds)


def _dive() -> Animation:
    """Return a flat leap into a forward roll, from which the hero runs on."""
    pushing = pose(bottom=0, hips=52, chest=4, head=-40, scarf=50) | both(arm=(-135, 0, 12))
    pushing |= left(thigh=-5, shin=12, foot=50) | right(thigh=-75, shin=85, foot=30)
    flying = pose(bottom=250, hips=92, chest=-6, head=-35, scarf=15)
    flying |= both(arm=(-165, 0, 8), forearm=-8, thigh=6, shin=14, foot=60)
    touching = flying | pose(bottom=0, hips=132, chest=20, head=20) | both(arm=-150, thigh=-25)
    ball = pose(bottom=0, hips=190, chest=50, head=36)
    ball |= both(thigh=-115, shin=130, foot=25, arm=-60, forearm=-85)
    leap = HERO.interpolate({0: _sprint_pose(1), 5: pushing, 12: flying, 19: touching})
    roll = HERO.interpolate({0: touching, 4: ball, 13: ball | pose(hips=375)}, evenly=True)
    rising = CROUCH | pose(lift=-140, ahead=0, bottom=0) | right(sole=Pin(40, 40, -150, tilt=45))
    rise = HERO.interpolate({0: ball | pose(hips=15), 4: rising, 8: run_pose(4)})
    return make(
        "sprint dive",
        HeroState.SPRINT_DIVE,
        joined(leap, roll, rise),
        pace=ramp(100, RUN.speed, 40),
        sounds={3: "leap", 20: "land"},
        next=Link("run", 4),
    )

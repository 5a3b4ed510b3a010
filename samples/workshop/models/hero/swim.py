"""The hero's swimming animations, under water and at the surface."""

from collections.abc import Iterator
from functools import partial

from engine.model.animation import Animation, Link
from engine.model.commands import Effect, FreeHands
from engine.model.effects import BUBBLES
from engine.model.explorer import HeroState
from samples.workshop.models.foot_placement import wave
from samples.workshop.models.hero.body import HERO, HIP_HEIGHT
from samples.workshop.models.postures import Pin, Posture, Track, both, mirrored, pose, right
from samples.workshop.models.rig import held
from samples.workshop.models.switches_and_pickups import PULL, lever_hand_pin

_DROWN = {HeroState.DROWN: "drown"}
_FROM_THE_WALL = 404
"""Where the game places a swimmer who pulls a lever."""

_PRONE = pose(lift=-HIP_HEIGHT, hips=88, head=-45, scarf=18) | both(foot=62)
LONG = _PRONE | pose(head=-20) | both(arm=(-172, 0, -6))
_SWEEP = _PRONE | pose(chest=-8) | both(arm=(-150, 0, 62), forearm=-30, thigh=(-10, 0, 6), shin=25)
_TRAIL = _PRONE | pose(scarf=8) | both(arm=(0, 0, 12), forearm=-8, shin=8)
GATHER = _PRONE | pose(chest=10, scarf=30) | both(arm=(-35, 0, 12), forearm=-125)
GATHER |= both(thigh=(-55, 30, 22), shin=115, foot=-5)

make = HERO.animate


def swim_animations() -> Iterator[Animation]:
    for moves in (_submerged, _interactions, _at_surface):
        yield from moves()


def _sculling(phase: float, arms_up: float) -> Posture:
    """Return a posture in which the legs pedal and the hands sweep in and out."""

    def leg(phase: float) -> Posture:
        thigh = (-30 - 22 * wave(phase), 0, 9)
        return right(thigh=thigh, shin=55 + 32 * wave(phase + 0.2), foot=45)

    arms = both(arm=(-arms_up, 0, 50 + 14 * wave(phase)), forearm=-45 + 25 * wave(phase - 0.2))
    return arms | leg(phase) | mirrored(leg(phase + 0.5)) | pose(scarf=60 + 14 * wave(phase))


def floating(tick: int) -> Posture:
    phase = tick / 48
    return _sculling(phase, 105) | pose(lift=8 * wave(phase) - HIP_HEIGHT, hips=72, head=-42)


def _treading(tick: int, lean: Posture) -> Posture:
    return _sculling(tick / 24, 30) | lean | pose(top=170 + 10 * wave(tick / 12))


def _submerged() -> Iterator[Animation]:
    swim = {HeroState.SWIM: "swim", **_DROWN}
    chores = {HeroState.SWITCH_ON: "lever swimming", HeroState.PICK_UP: "pick up swimming"}
    breath = {16: Effect(BUBBLES)}
    yield make("float", HeroState.FLOAT, Track(48, floating), commands=breath, ways=chores | swim)
    stroke = {0: LONG, 6: _SWEEP, 12: _TRAIL, 20: GATHER, 26: LONG, 28: LONG}
    ways = {HeroState.GLIDE: "glide", **_DROWN}
    yield make("swim", HeroState.SWIM, stroke, sounds={5: "stroke"}, commands=breath, ways=ways)
    yield make("glide", HeroState.GLIDE, held(LONG, 2), ways={HeroState.FLOAT: "float", **swim})
    for name, start in (("splash down", GATHER), ("dive in", LONG), ("duck under", _SWEEP)):
        yield make(name, HeroState.DIVE, {0: start, 14: LONG}, "swim", sounds={1: "splash"})

    limp = _PRONE | pose(chest=16, head=30, scarf=80)
    limp |= both(arm=(-85, 0, 22), forearm=-20, thigh=-42, shin=40)
    drown = {0: floating(0), 9: GATHER | pose(chest=30, head=10), 28: limp, 30: limp}
    yield make("drown", HeroState.DROWN, drown, next=Link("drown", 29))


def _interactions() -> Iterator[Animation]:
    idle = floating(0)
    snatch = idle | pose(ahead=60, hips=92, chest=14) | right(hand=Pin(10, -185, 350))
    pull = {
        tick: idle | pose(ahead=-60) | both(hand=lever_hand_pin(tick, 0, _FROM_THE_WALL))
        for tick in PULL
    }
    for name, stance, move, sounds in (
        ("pick up swimming", HeroState.PICK_UP, {0: idle, 18: snatch, 36: idle}, {18: "chime"}),
        ("lever swimming", HeroState.SWITCH_ON, {0: idle, **pull, 40: idle}, {PULL[-1]: "click"}),
    ):
        yield make(name, stance, move, "float", sounds=sounds, end_commands=(FreeHands(),))


def _at_surface() -> Iterator[Animation]:
    def treading(lean: Posture) -> Track:
        return Track(24, partial(_treading, lean=lean))

    head_up = pose(top=150, ahead=-170, hips=72, chest=-10, head=-54, scarf=25)
    reach, sweep = LONG | both(arm=(-145, 0, -4)), _SWEEP | both(arm=(-125, 0, 60))
    breaststroke = {8 * n: each | head_up for n, each in enumerate((reach, sweep, GATHER, reach))}
    rightward = pose(hips=(10, 0, -24), head=(-5, 40, 18))
    strokes = (
        ("surface swim", HeroState.SURFACE_SWIM, HERO.interpolate(breaststroke)),
        ("surface back", HeroState.SURFACE_BACK, treading(pose(hips=-35, head=28))),
        ("surface left", HeroState.SURFACE_LEFT, treading(mirrored(rightward))),
        ("surface right", HeroState.SURFACE_RIGHT, treading(rightward)),
    )
    upright = treading(pose(hips=10, head=-10))
    rise = {0: _treading(12, pose(hips=45, head=-40)) | pose(top=0), 8: upright.at(0)}
    yield make("surface", HeroState.TREAD_WATER, rise, "tread water", sounds={2: "stroke"})
    ways = {stance: name for name, stance, _ in strokes}
    yield make("tread water", HeroState.TREAD_WATER, upright, ways=ways | _DROWN)
    ways = {HeroState.TREAD_WATER: "tread water", **_DROWN}
    for name, stance, move in strokes:
        yield make(name, stance, move, sounds={6: "stroke"}, ways=ways)

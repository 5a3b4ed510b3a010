"""The hero's monkey swing animations: hanging from a ceiling, and moving along under it."""

from collections.abc import Iterator
from functools import partial
from math import cos, radians, sin, tau

from engine.model.animation import Animation
from engine.model.explorer import HeroState
from samples.workshop.models.foot_placement import Pace, Stride, ramp, side_steps, wave
from samples.workshop.models.hero.body import HERO
from samples.workshop.models.hero.common import on_each_step, on_either_side, state_change
from samples.workshop.models.hero.gaits import alternate_sides
from samples.workshop.models.postures import Pin, Posture, Track, both, left, mirrored, pose, right

_CEILING = 704
"""How far above the hero's position the ceiling is."""
_SWING, _SWING_TICKS, _HELD = Pace(12), 40, 0.56
_SIDEWAYS, _SIDEWAYS_TICKS = Pace(8), 20

_GRIP = Pin(100, _CEILING - 20, 15)
_DANGLING = pose(lift=-176, head=-14, scarf=16) | both(hand=_GRIP)
_DANGLING |= left(thigh=-14, shin=30, foot=45) | right(thigh=-4, shin=18, foot=45)

make = HERO.animate


def monkey_swing_animations() -> Iterator[Animation]:
    stance = HeroState.MONKEY_HANG
    ways = {
        HeroState.MONKEY_FORWARD: "monkey start",
        HeroState.MONKEY_LEFT: "monkey left",
        HeroState.MONKEY_RIGHT: "monkey right",
        HeroState.MONKEY_TURN_LEFT: "monkey turn left",
        HeroState.MONKEY_TURN_RIGHT: "monkey turn right",
    }
    swaying = _DANGLING | pose(ahead=14, hips=-4, scarf=24) | both(shin=34)
    yield make("monkey idle", stance, {0: _DANGLING, 20: swaying, 40: _DANGLING}, ways=ways)
    caught = _DANGLING | pose(lift=-150, scarf=80) | left(thigh=-55, shin=90)
    grab = {0: caught, 6: swaying | pose(ahead=35, hips=-10), 12: _DANGLING}
    yield make("monkey grab", stance, grab, "monkey idle", sounds={1: "step"})
    yield from _forwards()
    yield from _sideways_and_turning()


def _forwards() -> Iterator[Animation]:
    stance, start = HeroState.MONKEY_FORWARD, {0: _DANGLING, 8: _swing_pose(0)}
    yield make("monkey start", stance, start, "monkey forward", pace=ramp(2, _SWING.speed, 8))
    yield make(
        "monkey forward",
        stance,
        Track(_SWING_TICKS, _swing_pose),
        pace=_SWING,
        sounds={7: "step", 27: "step"},
        transitions=on_each_step(HeroState.MONKEY_HANG, _SWING_TICKS, "monkey halt"),
    )
    for name, halt in on_either_side("monkey halt", {0: _swing_pose(0), 8: _DANGLING}).items():
        yield make(name, HeroState.MONKEY_HANG, halt, "monkey idle")


def _swing_pose(tick: int) -> Posture:
    """Return the posture of going hand over hand. On tick 0 the left hand passes the right."""
    stride = Stride(_SWING.speed * _SWING_TICKS, _HELD, height=-100)

    def side(phase: float) -> Posture:
        kick = wave(phase - 0.42)
        hand = stride.foot(_GRIP._replace(splay=-20), phase)
        return right(hand=hand, thigh=-20 - 26 * kick, shin=42 + 16 * wave(phase - 0.25), foot=45)

    phase = tick / _SWING_TICKS + _HELD / 2 + 0.5
    twist, weight = wave(phase), wave(phase - 0.28)
    return alternate_sides(side, phase) | pose(
        lift=-168 + 10 * wave(2 * phase),
        aside=-22 * weight,
        ahead=22 * wave(2 * phase - 0.7),
        hips=(-7 * wave(2 * phase - 0.7), 12 * twist, -4 * weight),
        chest=(0, 16 * twist, -4 * weight),
        head=(-16, -22 * twist, 0),
        scarf=(30, 20 * twist, 0),
    )


def _sideways_and_turning() -> Iterator[Animation]:
    ticks = _SIDEWAYS_TICKS
    together = (state_change(HeroState.MONKEY_HANG, ticks - 1, ticks, "monkey idle"),)
    for name, stance, postures in (
        ("monkey left", HeroState.MONKEY_LEFT, lambda tick: mirrored(_sideways_pose(tick))),
        ("monkey right", HeroState.MONKEY_RIGHT, _sideways_pose),
    ):
        yield make(name, stance, Track(ticks, postures), pace=_SIDEWAYS, transitions=together)
    for name, stance, turn in (
        ("monkey turn left", HeroState.MONKEY_TURN_LEFT, -1),
        ("monkey turn right", HeroState.MONKEY_TURN_RIGHT, 1),
    ):
        move = Track(ticks, partial(_turn_pose, turn=turn))
        yield make(name, stance, move, ways={HeroState.MONKEY_HANG: "monkey idle"})


def _sideways_pose(tick: int) -> Posture:
    phase = tick / _SIDEWAYS_TICKS
    leading, trailing = side_steps(phase, _SIDEWAYS.speed * _SIDEWAYS_TICKS)
    sway = sin(tau * phase)
    body = pose(lift=-170, hips=(0, 0, -8 * sway), chest=(0, 0, 6 * sway), head=(-14, 30, 0))
    limbs = right(hand=_GRIP.moved(leading, -35 * max(sway, 0)), thigh=(-8, 0, 8 - 8 * wave(phase)))
    return _DANGLING | body | limbs | left(hand=_GRIP.moved(-trailing, 35 * min(sway, 0)))


def _turn_pose(tick: int, turn: int) -> Posture:
    """Return the posture of turning, in which the hands step round a circle. `turn` is 1 or -1."""
    phase, stride = tick / _SIDEWAYS_TICKS + _HELD / 2, Stride(45 * turn, _HELD, height=-40)
    posture = _DANGLING | pose(lift=-170, chest=(0, 8 * turn, 0), head=(-14, 22 * turn, 0))
    for hand, out, lag in (("left hand", -_GRIP.x, 0), ("right hand", _GRIP.x, 0.5)):
        _, up, angle, *_ = stride.foot(_GRIP._replace(z=0), phase + lag)
        posture[hand] = Pin(out * cos(radians(angle)), up, _GRIP.z - out * sin(radians(angle)))
    return posture

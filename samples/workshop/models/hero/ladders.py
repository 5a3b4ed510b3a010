"""The hero's ladder animations. The wall is one radius ahead, with a rung at every click."""

from collections.abc import Iterator
from functools import partial
from math import pi, sin, tau

from engine.model.animation import Animation, Link
from engine.model.commands import FreeHands, Launch, Shift
from engine.model.explorer import HeroState
from engine.model.heights import CLICK
from samples.workshop.models.foot_placement import Pace, side_steps, wave
from samples.workshop.models.hero.body import HERO
from samples.workshop.models.hero.common import REST, state_change
from samples.workshop.models.hero.jumps import BACKWARD, STRETCH
from samples.workshop.models.hero.ledges import (
    CLIMB_FORWARD,
    FOOT_UP,
    GRIP,
    HAND_HEIGHT,
    HANG_STILL,
    HANGING,
    PALMS,
    PRESSING,
    climb_onto,
    hang_from_hands,
)
from samples.workshop.models.postures import (
    Pin,
    Posture,
    Track,
    both,
    joined,
    left,
    mirrored,
    pose,
    right,
    shifted,
    smoothstep,
)

_RUNG_TICKS = 30
_SIDEWAYS, _SIDEWAYS_TICKS = Pace(5), 28
_TO_HANG, _FROM_HANG = CLICK - HAND_HEIGHT, HAND_HEIGHT - 2 * CLICK
"""How far the hero's position moves up as its feet leave the rungs, and as they find them."""

_HAND, _FOOT = Pin(112, 2 * CLICK - 8, 92), Pin(62, -6, 32, tilt=12, splay=18)
_HOLDING = pose(lift=-100, ahead=-135, hips=10, chest=4, head=-24, scarf=16)
_HOLDING |= both(hand=_HAND, sole=_FOOT)

make = HERO.animate


def ladder_animations() -> Iterator[Animation]:
    breath = _HOLDING | pose(lift=-108, ahead=-142, head=(-34, 10, 0), scarf=22)
    ways = {
        HeroState.LADDER_UP: "ladder up",
        HeroState.LADDER_DOWN: "ladder down",
        HeroState.LADDER_LEFT: "ladder left",
        HeroState.LADDER_RIGHT: "ladder right",
        HeroState.JUMP_BACK: "ladder jump",
        HeroState.CLIMB_UP: "ladder top",
        HeroState.HANG: "ladder to hang",
    }
    yield make("ladder idle", HeroState.LADDER, {0: _HOLDING, 20: breath, 40: _HOLDING}, ways=ways)
    for moves in (_up_and_down, _sideways, _on_and_off, _by_the_hands):
        yield from moves()


def _up_and_down() -> Iterator[Animation]:
    for name, stance, move, rise in (
        ("ladder up", HeroState.LADDER_UP, _climb(0, _RUNG_TICKS), CLICK),
        ("ladder down", HeroState.LADDER_DOWN, _reversed(_climb(-CLICK, _RUNG_TICKS)), -CLICK),
    ):
        yield make(
            name,
            stance,
            move,
            sounds={13: "step", 28: "step"},
            transitions=(state_change(HeroState.LADDER, 0, 1, "ladder idle"),),
            end_commands=(Shift(up=rise),),
        )


def _climb(start: int, ticks: int) -> Track:
    """Return a climb of one rung from the height `start`. A hand moves with the other foot."""

    def at(tick: int) -> Posture:
        phase = tick / ticks
        sway = sin(tau * phase)
        body = pose(
            lift=-100 + CLICK * (phase - 0.1 * sway),
            ahead=-135 + 40 * sin(pi * phase),
            hips=(10, 0, 6 * sway),
            chest=(4, 8 * sway, -9 * sway),
            head=-24 - 14 * sin(pi * phase),
        )
        limbs = right(sole=_raised(_FOOT, phase, 0, 0.42), hand=_raised(_HAND, phase, 0.58, 1))
        limbs |= left(
            sole=_raised(_FOOT, phase, 0.42, 0.92), hand=_raised(_HAND, phase, 0.12, 0.55)
        )
        return shifted(_HOLDING | body | limbs, up=start)

    return Track(ticks, at)


def _raised(pin: Pin, phase: float, start: float, end: float) -> Pin:
    """Return a pin that goes up one rung between two phases, in an arc away from the wall."""
    share = smoothstep((phase - start) / (end - start))
    return pin.moved(y=CLICK * share, z=-35 * sin(pi * share))


def _reversed(move: Track) -> Track:
    return Track(move.ticks, lambda tick: move.at(move.ticks - tick))


def _sideways() -> Iterator[Animation]:
    def rightwards(tick: int) -> Posture:
        phase = tick / _SIDEWAYS_TICKS
        leading, trailing = side_steps(phase, _SIDEWAYS.speed * _SIDEWAYS_TICKS)
        first, second = (-30 * max(sign * sin(tau * phase), 0) for sign in (1, -1))
        posture = _HOLDING | pose(hips=(10, 0, -5 * wave(phase - 0.25)), head=(-14, 35, 0))
        posture |= right(hand=_HAND.moved(leading, 0, first), sole=_FOOT.moved(leading, 0, first))
        return posture | left(
            hand=_HAND.moved(-trailing, 0, second), sole=_FOOT.moved(-trailing, 0, second)
        )

    together = (
        state_change(HeroState.LADDER, _SIDEWAYS_TICKS - 1, _SIDEWAYS_TICKS, "ladder idle"),
    )
    for name, stance, postures in (
        ("ladder left", HeroState.LADDER_LEFT, lambda tick: mirrored(rightwards(tick))),
        ("ladder right", HeroState.LADDER_RIGHT, rightwards),
    ):
        move = Track(_SIDEWAYS_TICKS, postures)
        yield make(name, stance, move, pace=_SIDEWAYS, sounds={14: "step"}, transitions=together)


def _on_and_off() -> Iterator[Animation]:
    mount = joined(HERO.interpolate({0: REST, 10: _HOLDING}), _climb(0, 24), _climb(CLICK, 24))
    rise, sounds = (Shift(up=2 * CLICK),), dict.fromkeys((20, 32, 44, 56), "step")
    yield make(
        "ladder mount", HeroState.LADDER_UP, mount, "ladder idle", sounds=sounds, end_commands=rise
    )

    under = shifted(_HOLDING, up=-2 * CLICK)
    stepping = under | PALMS | pose(lift=-545, ahead=-85) | right(sole=_FOOT.moved(y=-CLICK))
    over = {0: under, 10: stepping, 22: PRESSING, 34: FOOT_UP}
    yield climb_onto("ladder top", HeroState.CLIMB_UP, 2 * CLICK, CLIMB_FORWARD, 62, over)

    coiled = _HOLDING | pose(lift=-170, ahead=-110, head=(0, 50, 0))
    yield make(
        "ladder jump",
        HeroState.JUMP_BACK,
        {0: _HOLDING, 5: coiled, 9: STRETCH | BACKWARD},
        sounds={7: "leap"},
        end_commands=(Launch(100, 50), FreeHands()),
        next=Link("jump-back", 1),
    )


def _by_the_hands() -> Iterator[Animation]:
    """Yield the moves on a ladder that has no rungs for the feet."""
    hanging = hang_from_hands(HANGING)
    lower = _HAND.moved(y=-CLICK)
    squatting = _HOLDING | pose(lift=-225, ahead=-150, head=10) | left(hand=lower)
    slipping = squatting | pose(lift=-390, ahead=-90) | both(hand=lower)
    slipping |= right(sole=_FOOT.moved(y=-CLICK, z=-40)) | left(sole=_FOOT.moved(y=-150, z=-50))
    drop = {
        0: _HOLDING,
        10: squatting,
        20: slipping,
        32: shifted(HANGING, up=HAND_HEIGHT + _TO_HANG),
    }
    yield make(
        "ladder to hang", HeroState.HANG, drop, end_commands=(Shift(up=_TO_HANG),), next=HANG_STILL
    )

    holding = shifted(_HOLDING, up=_FROM_HANG)
    kneeing = holding | pose(lift=-70, ahead=-100) | left(sole=_FOOT.moved(y=-40, z=-60))
    rise = (Shift(up=_FROM_HANG),)
    pull = {0: hanging, 10: kneeing, 20: holding}
    yield make("hang to ladder", HeroState.LADDER, pull, "ladder idle", end_commands=rise)

    for name, move, height in (
        ("hang up", Track(36, partial(_hand_over_hand, start=0)), CLICK),
        ("hang down", _reversed(Track(36, partial(_hand_over_hand, start=-CLICK))), -CLICK),
    ):
        yield make(name, HeroState.HANG, move, end_commands=(Shift(up=height),), next=HANG_STILL)


def _hand_over_hand(tick: int, start: int) -> Posture:
    """Return the posture of a pull-up, at the top of which each hand goes up a rung."""
    phase = tick / 36
    effort = sin(pi * phase)
    body = pose(lift=-885 + CLICK * smoothstep(phase / 0.6), ahead=10 - 85 * effort)
    limbs = left(
        hand=_raised(GRIP, phase, 0.35, 0.65), thigh=-10 - 40 * effort, shin=22 + 60 * effort
    )
    limbs |= right(
        hand=_raised(GRIP, phase, 0.65, 1), thigh=-2 - 20 * effort, shin=12 + 40 * effort
    )
    return shifted(HANGING | body | limbs, up=HAND_HEIGHT + start)

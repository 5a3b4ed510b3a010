"""The hero's ledge animations: hanging, shimmying, climbing and vaulting.

The postures assume a ledge level with the hero's position and one radius ahead of it.
"""

from collections.abc import Iterator

from engine.model.animation import Animation, Link
from engine.model.commands import FreeHands, Shift
from engine.model.explorer import HeroState
from engine.model.heights import CLICK
from samples.workshop.models.foot_placement import Pace, side_steps, wave
from samples.workshop.models.hero.body import HERO
from samples.workshop.models.hero.common import CROUCH, REST, SQUAT, state_change
from samples.workshop.models.postures import (
    Pin,
    Posture,
    Track,
    both,
    left,
    mirrored,
    pose,
    right,
    shifted,
)

HAND_HEIGHT = 735
"""How far above its position a hanging hero's hands are."""
CLIMB_FORWARD, _VAULT_FORWARD = 200, 128
"""How far past the hero's position a climb and a vault end."""
_SHIMMY, _SHIMMY_TICKS = Pace(8), 20

GRIP, PALMS = Pin(100, -24, 92), both(hand=Pin(120, 14, 128))
HANGING = pose(lift=-885, ahead=10, head=-20, scarf=15) | both(hand=GRIP)
HANGING |= left(thigh=-10, shin=22, foot=45) | right(thigh=-2, shin=12, foot=45)
CHINNING = PALMS | pose(lift=-640, ahead=-35, hips=6, chest=8, head=-14, scarf=10)
CHINNING |= left(thigh=-42, shin=80, foot=35) | right(thigh=-14, shin=35, foot=35)
PRESSING = PALMS | pose(lift=-405, ahead=5, hips=14, chest=28, head=-22)
PRESSING |= left(thigh=-22, shin=55, foot=40) | right(thigh=-14, shin=18, foot=40)
FOOT_UP = PALMS | pose(lift=-310, ahead=15, hips=34, chest=30, head=-38)
FOOT_UP |= left(sole=Pin(75, 0, 135, splay=20)) | right(thigh=-45, shin=60, foot=40)
HANG_STILL = Link("hang", 21)

make = HERO.animate


def ledge_animations() -> Iterator[Animation]:
    for moves in (_hanging, _climbs, _vaults):
        yield from moves()
    yield _climb_out()


def _hanging() -> Iterator[Animation]:
    still = hang_from_hands(HANGING)
    braced = still | pose(ahead=-45, hips=4, scarf=90) | both(thigh=-48, shin=85)
    yield make(
        "hang",
        HeroState.HANG,
        {0: braced, 8: still | pose(ahead=18) | both(shin=40), 20: still, 22: still},
        sounds={13: "step"},
        transitions=(
            state_change(HeroState.CLIMB_UP, 12, 22, "climb up"),
            state_change(HeroState.HANG_TO_CROUCH, 12, 22, "hang to crouch"),
            state_change(HeroState.HANDSTAND, 21, 22, "handstand"),
            state_change(HeroState.SHIMMY_LEFT, 21, 22, "shimmy left"),
            state_change(HeroState.SHIMMY_RIGHT, 21, 22, "shimmy right"),
        ),
        next=HANG_STILL,
    )
    together, sounds = (state_change(HeroState.HANG, 19, 20, "hang", 21),), {10: "step"}
    for name, stance, postures in (
        ("shimmy left", HeroState.SHIMMY_LEFT, lambda tick: mirrored(_shimmy_posture(tick))),
        ("shimmy right", HeroState.SHIMMY_RIGHT, _shimmy_posture),
    ):
        move = Track(_SHIMMY_TICKS, postures)
        yield make(name, stance, move, pace=_SHIMMY, sounds=sounds, transitions=together)


def hang_from_hands(posture: Posture) -> Posture:
    """Return the posture with its top at hand height: the game takes the top for the hands."""
    return shifted(posture, up=HAND_HEIGHT) | pose(top=HAND_HEIGHT)


def _shimmy_posture(tick: int) -> Posture:
    """Return the posture of a shimmy to the right. One hand holds on while the other moves."""
    phase = tick / _SHIMMY_TICKS
    leading, trailing = side_steps(phase, _SHIMMY.speed * _SHIMMY_TICKS)
    sway = wave(phase - 0.25)
    body = pose(lift=-878, hips=(0, 0, -7 * sway), chest=(0, 0, 5 * sway), head=(-18, 30, 0))
    limbs = right(hand=GRIP.moved(leading), thigh=(-8, 0, 7 - 7 * wave(phase)))
    return hang_from_hands(HANGING | body | limbs | left(hand=GRIP.moved(-trailing)))


def _climbs() -> Iterator[Animation]:
    pull = {0: HANGING, 16: CHINNING, 31: PRESSING, 44: FOOT_UP}
    yield climb_onto("climb up", HeroState.CLIMB_UP, HAND_HEIGHT, CLIMB_FORWARD, 75, pull)

    piked = PALMS | pose(lift=-70, ahead=20, hips=118, chest=22, head=-45)
    piked |= both(thigh=(-105, 0, 30), foot=60)
    upturned = PALMS | pose(lift=52, ahead=135, hips=182, head=-50, scarf=160) | both(foot=65)
    split = upturned | left(thigh=-55) | right(thigh=45, shin=35)
    over = {0: HANGING, 18: CHINNING, 36: PRESSING, 66: piked, 96: upturned, 116: split}
    over |= {134: upturned, 152: piked | both(thigh=-140, shin=120), 164: FOOT_UP}
    yield climb_onto("handstand", HeroState.HANDSTAND, HAND_HEIGHT, CLIMB_FORWARD, 194, over)


def _vaults() -> Iterator[Animation]:
    for name, height, ticks, dip, timed in (
        ("low vault", 2 * CLICK, 31, 4, {9: PRESSING, 15: FOOT_UP}),
        ("high vault", 3 * CLICK, 66, 9, {18: CHINNING, 29: PRESSING, 40: FOOT_UP}),
    ):
        below = shifted(REST, up=-height)
        ready = below | PALMS | pose(lift=-height - 55, ahead=-45, hips=6, head=-25)
        spring = {0: below, dip: ready, **timed}
        yield climb_onto(name, HeroState.CLIMB_UP, height, _VAULT_FORWARD, ticks, spring)


def _climb_out() -> Animation:
    """Return the climb out of water, in which the hero's position starts on the bank."""
    haul = _with_standing_up({0: CHINNING, 12: PRESSING, 23: FOOT_UP}, CLIMB_FORWARD, 46)
    return make(
        "climb out",
        HeroState.CLIMB_OUT_OF_WATER,
        {tick: shifted(posture, ahead=-CLIMB_FORWARD) for tick, posture in haul.items()},
        "stand",
        sounds={1: "splash", 23: "step"},
        end_commands=(FreeHands(),),
    )


def climb_onto(
    name: str,
    stance: HeroState,
    height: int,
    forward: int,
    ticks: int,
    postures: dict[int, Posture],
) -> Animation:
    """Return a climb onto a ledge. The hero's position moves there only at the end."""
    climb = _with_standing_up(postures, forward, ticks)
    return make(
        name,
        stance,
        {tick: shifted(posture, up=height) for tick, posture in climb.items()},
        "stand",
        sounds={max(postures): "step"},
        end_commands=(Shift(up=height, forward=forward), FreeHands()),
    )


def _with_standing_up(postures: dict[int, Posture], forward: int, ticks: int) -> dict[int, Posture]:
    """Add postures that stand up from the last one, which has one foot on the ledge."""
    squat = shifted(SQUAT, ahead=forward) | left(sole=FOOT_UP["left sole"]) | pose(ahead=90)
    lifted = squat | pose(lift=-235, ahead=70) | right(sole=Pin(60, 45, 60, tilt=35))
    rising = shifted(CROUCH | pose(lift=-90) | both(arm=(-15, 0, 16)), ahead=forward)
    stepping = rising | left(sole=Pin(62, 30, forward - 25))
    start = max(postures)
    tenths = {3: lifted, 5: squat, 7: stepping, 10: shifted(REST, ahead=forward)}
    return postures | {start + (ticks - start) * n // 10: each for n, each in tenths.items()}

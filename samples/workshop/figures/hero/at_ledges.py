"""The explorer's ways of hanging from a ledge and getting onto it.

The postures are for a ledge that is level with the hero's position, and a radius ahead of it.
"""

from collections.abc import Iterator
from functools import partial

from engine.behaviours.explorer.states import Stance
from engine.model.animation import Animation, Link
from engine.model.commands import FreeHands, PlaySound, Shift
from samples.workshop.figures.footwork import Pace, wave
from samples.workshop.figures.hero.bearing import CROUCH, REST, SQUAT, window
from samples.workshop.figures.hero.body import HERO
from samples.workshop.figures.postures import (
    Move,
    Pin,
    Posture,
    both,
    eased,
    left,
    mirrored,
    pose,
    right,
    shifted,
)

_HANDS = 735
"""How far above its position a hanging hero's hands are."""
_ONTO, _VAULTED_ONTO = 200, 128
"""How far past the hero's position a climb and a vault end."""
_SHIMMY_SPEED, _SHIMMY_TICKS = 8, 20

_GRIP, _PALMS = Pin(100, -24, 92), both(hand=Pin(120, 14, 128))
_HANGING = pose(lift=-885, ahead=10, head=-20, scarf=15) | both(hand=_GRIP, foot=45)
_HANGING |= left(thigh=-10, shin=22) | right(thigh=-2, shin=12)
_CHINNING = pose(lift=-640, ahead=-35, hips=6, chest=8, head=-14, scarf=10) | _PALMS | both(foot=35)
_CHINNING |= left(thigh=-42, shin=80) | right(thigh=-14, shin=35)
_PRESSING = pose(lift=-405, ahead=5, hips=14, chest=28, head=-22) | _PALMS | both(foot=40)
_PRESSING |= left(thigh=-22, shin=55) | right(thigh=-14, shin=18)
_FOOT_UP = pose(lift=-310, ahead=15, hips=34, chest=30, head=-38) | _PALMS
_FOOT_UP |= left(sole=Pin(75, 0, 135, splay=20)) | right(thigh=-28, shin=35, foot=40)


def at_ledges() -> Iterator[Animation]:
    still = _hung(_HANGING)
    ways = (
        window(Stance.CLIMB_UP, 12, 22, "climb up"),
        window(Stance.HANDSTAND, 21, 22, "handstand"),
        window(Stance.SHIMMY_LEFT, 21, 22, "shimmy left"),
        window(Stance.SHIMMY_RIGHT, 21, 22, "shimmy right"),
    )
    braced = still | pose(ahead=-45, hips=4, scarf=90) | both(thigh=-48, shin=85)
    swing = {0: braced, 8: still | pose(ahead=18) | both(shin=40), 20: still, 22: still}
    yield HERO.animate("hang", Stance.HANG, swing, transitions=ways, next=Link("hang", 21))
    together, pace = (window(Stance.HANG, 19, 20, "hang", 21),), Pace(_SHIMMY_SPEED)
    for side, stance in (("left", Stance.SHIMMY_LEFT), ("right", Stance.SHIMMY_RIGHT)):
        move = Move(_SHIMMY_TICKS, partial(_shimmying, is_left=side == "left"))
        yield HERO.animate(f"shimmy {side}", stance, move, pace=pace, transitions=together)

    pull = {0: _HANGING, 16: _CHINNING, 31: _PRESSING, 44: _FOOT_UP}
    yield _mount("climb up", Stance.CLIMB_UP, _HANDS, _ONTO, 75, pull)
    piked = (
        pose(lift=-70, ahead=20, hips=118, chest=22, head=-45)
        | _PALMS
        | both(thigh=(-105, 0, 30), foot=60)
    )
    upturned = pose(lift=52, ahead=135, hips=182, head=-50, scarf=160) | _PALMS | both(foot=65)
    split = upturned | left(thigh=-55) | right(thigh=45, shin=35)
    over = {
        0: _HANGING,
        18: _CHINNING,
        36: _PRESSING,
        66: piked,
        96: upturned,
        116: split,
        134: upturned,
    }
    over |= {152: piked | both(thigh=-140, shin=120), 164: _FOOT_UP}
    yield _mount("handstand", Stance.HANDSTAND, _HANDS, _ONTO, 194, over)

    def below(height: int, posture: Posture) -> Posture:
        return shifted(posture | pose(ahead=-45, hips=6), up=-height) | _PALMS

    spring = {
        0: shifted(REST, up=-512),
        4: below(512, CROUCH | pose(lift=-70)),
        10: _PRESSING,
        16: _FOOT_UP,
    }
    yield _mount("low vault", Stance.CLIMB_UP, 512, _VAULTED_ONTO, 31, spring)
    ready = below(768, REST | pose(lift=-45, head=-30))
    spring = {0: shifted(REST, up=-768), 9: ready, 18: _CHINNING, 29: _PRESSING, 40: _FOOT_UP}
    yield _mount("high vault", Stance.CLIMB_UP, 768, _VAULTED_ONTO, 66, spring)

    # Out of water, the position is on the bank from the start.
    haul = _standing_up({0: _CHINNING, 12: _PRESSING, 23: _FOOT_UP}, _ONTO, 46)
    haul = {tick: shifted(posture, ahead=-_ONTO) for tick, posture in haul.items()}
    stance, splash = Stance.CLIMB_OUT_OF_WATER, {0: PlaySound("splash")}
    yield HERO.animate(
        "climb out", stance, haul, "stand", None, splash, end_commands=(FreeHands(),)
    )


def _hung(posture: Posture) -> Posture:
    """The game takes the top of a hanging figure for its hands."""
    return shifted(posture, up=_HANDS) | pose(top=_HANDS)


def _shimmying(tick: int, is_left: bool) -> Posture:
    phase, length = tick / _SHIMMY_TICKS, _SHIMMY_SPEED * _SHIMMY_TICKS
    leading, trailing = (length * (eased(2 * phase - turn) - phase) for turn in (0, 1))
    sway = wave(phase - 0.25)
    posture = _HANGING | pose(
        lift=-878, hips=(0, 0, -7 * sway), chest=(0, 0, 5 * sway), head=(-18, 30, 0)
    )
    posture |= right(hand=_GRIP.moved(leading), thigh=(-8, 0, 7 - 7 * wave(phase)))
    posture |= left(hand=_GRIP.moved(-trailing))
    return _hung(mirrored(posture) if is_left else posture)


def _standing_up(postures: dict[int, Posture], onto: int, ticks: int) -> dict[int, Posture]:
    """From one foot on the ledge, the other comes up beside it and the first makes room."""
    start = max(postures)
    squat = shifted(SQUAT, ahead=min(onto, 170)) | left(sole=_FOOT_UP["left sole"])
    lifted = squat | pose(lift=-235, ahead=70) | right(sole=Pin(60, 45, 60, 35))
    rising = shifted(CROUCH | pose(lift=-90) | both(arm=(-15, 0, 16)), ahead=onto)
    later = (start + (ticks - start) * share // 10 for share in (2, 4, 7, 10))
    return postures | dict(
        zip(later, (lifted, squat, rising, shifted(REST, ahead=onto)), strict=True)
    )


def _mount(
    name: str, stance: Stance, height: int, onto: int, ticks: int, postures: dict[int, Posture]
) -> Animation:
    """It ends standing on the ledge, and only then does the hero's position follow."""
    raised = {
        tick: shifted(each, up=height) for tick, each in _standing_up(postures, onto, ticks).items()
    }
    foot_up, at_end = (
        {max(postures): PlaySound("step")},
        (Shift(up=height, forward=onto), FreeHands()),
    )
    return HERO.animate(name, stance, raised, "stand", None, foot_up, end_commands=at_end)

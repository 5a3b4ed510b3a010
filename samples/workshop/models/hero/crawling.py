"""The hero's crouching and crawling animations, which fit under a ceiling of two clicks."""

from collections.abc import Iterator
from functools import partial

from engine.model.animation import Animation, Link
from engine.model.commands import FreeHands, Shift
from engine.model.explorer import RADIUS, HeroState
from samples.workshop.models.foot_placement import Pace, Stride, ramp, wave
from samples.workshop.models.hero.body import HERO
from samples.workshop.models.hero.common import CROUCH, REST, state_change
from samples.workshop.models.hero.gaits import RUN, alternate_sides, run_pose
from samples.workshop.models.hero.ledges import (
    CHINNING,
    CLIMB_FORWARD,
    FOOT_UP,
    HAND_HEIGHT,
    HANG_STILL,
    HANGING,
    PALMS,
    PRESSING,
    hang_from_hands,
)
from samples.workshop.models.postures import Pin, Posture, Track, both, left, pose, right, shifted
from samples.workshop.models.rig import held

_CYCLE_TICKS, _PLANTED = 20, 0.58
_EDGE_BEHIND = 225
"""How far behind the hero the edge is when it starts to climb down."""

CROUCHED = pose(lift=-262, ahead=-95, hips=42, chest=26, head=-48, scarf=-20)
CROUCHED |= left(sole=Pin(70, 0, 15, splay=16), arm=(-62, 0, 22), forearm=-75)
CROUCHED |= right(sole=Pin(58, 0, -215, tilt=68, splay=10), hand=Pin(125, 18, 95))

_HAND, _SHIN = Pin(105, 18, 62), Pin(56, 0, -490, tilt=122, splay=4)
_ON_ALL_FOURS = pose(lift=-216, ahead=-150, hips=80, chest=-4, head=-52, scarf=-4)
_ON_ALL_FOURS |= both(hand=_HAND, sole=_SHIN)

make = HERO.animate


def crawling_animations() -> Iterator[Animation]:
    for moves in (_crouching, _on_all_fours, _crawls, _at_ledges):
        yield from moves()


def _crouching() -> Iterator[Animation]:
    stance, breath = HeroState.CROUCH, CROUCHED | pose(lift=-268, chest=29, head=(-52, -12, 0))
    ways = {
        HeroState.STAND: "crouch up",
        HeroState.CRAWL_IDLE: "crouch to crawl",
        HeroState.PICK_UP: "pick up crouched",
        HeroState.DEATH: "crawl death",
    }
    yield make("crouch idle", stance, {0: CROUCHED, 20: breath, 40: CROUCHED}, ways=ways)
    halfway = CROUCH | both(arm=(-25, 0, 18)) | right(sole=Pin(55, 25, -120, tilt=35))
    yield make("crouch down", stance, {0: REST, 5: halfway, 10: CROUCHED}, "crouch idle")
    yield make("crouch up", HeroState.STAND, {0: CROUCHED, 6: halfway, 12: REST}, "stand")
    skid, pace = {0: run_pose(2), 5: halfway, 12: CROUCHED}, ramp(RUN.speed, 0, 12)
    yield make("run to crouch", stance, skid, "crouch idle", pace=pace, sounds={4: "scrape"})

    reaching = CROUCHED | pose(ahead=-60, chest=38, head=-25) | left(hand=Pin(20, 25, 190))
    stowing = CROUCHED | pose(head=(-20, -30, 0)) | left(hand=Pin(120, 150, -50))
    yield make(
        "pick up crouched",
        HeroState.PICK_UP,
        {0: CROUCHED, 14: reaching, 20: reaching, 31: stowing, 40: CROUCHED},
        "crouch idle",
        sounds={20: "chime"},
        end_commands=(FreeHands(),),
    )


def _on_all_fours() -> Iterator[Animation]:
    stance, breath = HeroState.CRAWL_IDLE, _ON_ALL_FOURS | pose(chest=0, head=(-58, 12, 0))
    ways = {
        HeroState.CROUCH: "crawl to crouch",
        HeroState.CRAWL: "crawl",
        HeroState.CRAWL_BACK: "crawl back",
        HeroState.CRAWL_TO_HANG: "crawl to hang",
        HeroState.DEATH: "crawl death",
    }
    yield make("crawl idle", stance, {0: _ON_ALL_FOURS, 20: breath, 40: _ON_ALL_FOURS}, ways=ways)
    yield make("crouch to crawl", stance, {0: CROUCHED, 12: _ON_ALL_FOURS}, "crawl idle")
    up, at_end = {0: _ON_ALL_FOURS, 12: CROUCHED}, (FreeHands(),)
    yield make("crawl to crouch", HeroState.CROUCH, up, "crouch idle", end_commands=at_end)

    prone = pose(ahead=-110, hips=88, head=(-8, 70, 0), scarf=10, bottom=-16) | both(foot=70)
    prone |= left(arm=(-8, 0, 28), thigh=(-4, 0, 14), shin=8) | right(arm=(-150, 0, 45), shin=4)
    sagging = _ON_ALL_FOURS | pose(hips=96, head=10, bottom=-16)
    fall, then = {0: _ON_ALL_FOURS, 8: sagging, 18: prone, 20: prone}, Link("crawl-death", 19)
    yield make("crawl death", HeroState.DEATH, fall, sounds={17: "land"}, next=then)


def _crawls() -> Iterator[Animation]:
    """Yield the cycles, which can stop whenever the limbs pass their places of rest."""
    stops = tuple(
        state_change(HeroState.CRAWL_IDLE, tick, min(tick + 1, _CYCLE_TICKS), "crawl idle")
        for tick in (0, _CYCLE_TICKS // 2, _CYCLE_TICKS)
    )
    for name, stance, speed, turn in (
        ("crawl", HeroState.CRAWL, 16, 0),
        ("crawl back", HeroState.CRAWL_BACK, -11, 0),
        ("crawl turn left", HeroState.CRAWL_TURN_LEFT, 0, -1),
        ("crawl turn right", HeroState.CRAWL_TURN_RIGHT, 0, 1),
    ):
        move = Track(_CYCLE_TICKS, partial(_crawl_pose, speed=speed, turn=turn))
        yield make(name, stance, move, pace=Pace(speed), transitions=stops)


def _crawl_pose(tick: int, speed: int, turn: int) -> Posture:
    """Return the posture of a crawl, in which a hand moves with the other side's knee."""
    phase = tick / _CYCLE_TICKS + _PLANTED / 2

    def side(phase: float) -> Posture:
        hand = Stride(speed * _CYCLE_TICKS, _PLANTED, height=45).foot(_HAND, phase)
        shin = Stride(speed * _CYCLE_TICKS, _PLANTED, height=14).foot(_SHIN, phase + 0.5)
        return right(hand=hand, sole=shin)

    posture, sway = _ON_ALL_FOURS | alternate_sides(side, phase), wave(phase)
    # In a turn the hands step into it, and the knees out of it.
    for limb, reach, lag in (
        *(("left hand", 60, 0), ("right hand", 60, 0.5)),
        *(("left sole", -130, 0.5), ("right sole", -130, 0)),
    ):
        pin = posture[limb]
        assert isinstance(pin, Pin)
        step = Stride(turn * reach, _PLANTED, 0).foot(Pin(0, 0, 0), phase + lag)
        posture[limb] = pin.moved(x=step.z)
    return posture | pose(
        hips=(80, 4 * sway, 0),
        chest=(-4, 7 * sway, -6 * sway - 8 * turn),
        head=(-52, 25 * turn - 6 * sway, 0),
    )


def _at_ledges() -> Iterator[Animation]:
    climb = {0: HANGING, 14: CHINNING, 28: PRESSING, 40: FOOT_UP}
    climb[56] = shifted(CROUCHED, ahead=CLIMB_FORWARD)
    yield make(
        "hang to crouch",
        HeroState.HANG_TO_CROUCH,
        {tick: shifted(posture, up=HAND_HEIGHT) for tick, posture in climb.items()},
        "crouch idle",
        sounds={40: "step"},
        end_commands=(Shift(up=HAND_HEIGHT, forward=CLIMB_FORWARD), FreeHands()),
    )

    stance, back = HeroState.CRAWL_TO_HANG, -_EDGE_BEHIND - RADIUS
    over_the_edge = PALMS | pose(lift=-320, ahead=40, hips=62, chest=10, head=-45)
    over_the_edge |= both(hand=Pin(115, 16, 235), thigh=-45, shin=35, foot=50)
    down = {14: over_the_edge, 28: PRESSING, 40: CHINNING, 54: HANGING}
    yield make(
        "crawl to hang",
        stance,
        {0: _ON_ALL_FOURS} | {tick: shifted(posture, ahead=back) for tick, posture in down.items()},
        "crawl to hang end",
        sounds={12: "scrape"},
        end_commands=(Shift(up=-HAND_HEIGHT, forward=back),),
    )
    yield make("crawl to hang end", stance, held(hang_from_hands(HANGING)), next=HANG_STILL)

"""The hero's other ground animations: standing, turning, dodging, sliding and dying."""

from collections.abc import Iterator
from functools import partial

from engine.model.animation import Animation
from engine.model.commands import Effect
from engine.model.explorer import HeroState
from samples.workshop.models.foot_placement import Pace, ramp
from samples.workshop.models.hero.body import HERO
from samples.workshop.models.hero.common import CROUCH, FOOT, REST, SAG, SQUAT, feet, state_change
from samples.workshop.models.hero.gaits import BACKWARDS, turn_pose
from samples.workshop.models.postures import Pin, Track, both, left, pose, right
from samples.workshop.models.rig import held

_FROM_REST = {
    # A wall leaves the hero in this animation but another state.
    HeroState.STAND: "stand",
    HeroState.WALK: "step off",
    HeroState.RUN: "set off",
    HeroState.HOP_BACK: "lean back",
    HeroState.TURN_RIGHT: "turn right",
    HeroState.TURN_LEFT: "turn left",
    HeroState.DEATH: "death",
    HeroState.CROUCH_TO_JUMP: "crouch",
    HeroState.WALK_BACK: "step back",
    HeroState.STEP_RIGHT: "step right",
    HeroState.STEP_LEFT: "step left",
    HeroState.JUMP_UP: "size up",
    HeroState.GRIP_BLOCK: "grip block",
    HeroState.PICK_UP: "pick up",
    HeroState.SWITCH_ON: "pull lever",
    HeroState.SWITCH_OFF: "push lever",
    HeroState.USE_KEY: "use key",
    HeroState.USE_PUZZLE: "use piece",
    HeroState.WADE: "wade off",
    HeroState.CROUCH: "crouch down",
}
_ON_THE_MOVE = {
    goal: _FROM_REST[goal]
    for goal in (HeroState.WALK, HeroState.RUN, HeroState.STAND, HeroState.WADE)
}
_ABOUT_TURN = Effect(0)

make = HERO.animate


def ground_animations() -> Iterator[Animation]:
    breath = REST | pose(lift=-4, chest=-3, head=3, scarf=27) | both(arm=(6, 0, 11), forearm=-22)
    yield make("stand", HeroState.STAND, {0: REST, 30: breath, 60: REST}, ways=_FROM_REST)
    for moves in (_turns, _hop_back, _roll, _slide, _slide_back, _death):
        yield from moves()


def _turns() -> Iterator[Animation]:
    ways, sounds = {HeroState.FAST_TURN: "spin", **_ON_THE_MOVE}, {9: "step"}
    for name, stance, degrees in (
        ("turn right", HeroState.TURN_RIGHT, 4),
        ("turn left", HeroState.TURN_LEFT, -4),
    ):
        turn = Track(16, partial(turn_pose, ticks=16, degrees=degrees))
        yield make(name, stance, turn, ways=ways, sounds=sounds)
    # One animation serves both directions, so the feet step in place.
    spin = Track(12, partial(turn_pose, ticks=12, degrees=0))
    yield make("spin", HeroState.FAST_TURN, spin, ways=_ON_THE_MOVE, sounds={1: "step", 7: "step"})


def _hop_back() -> Iterator[Animation]:
    pushing_off = SAG | pose(hips=18) | left(sole=Pin(50, 0, 130)) | right(sole=Pin(50, 50, -60))
    aloft = pose(lift=60, hips=14, head=-8, scarf=-5) | both(arm=(-45, 0, 28), forearm=-40)
    aloft |= left(sole=Pin(50, 110, 120, 20)) | right(sole=Pin(50, 110, -110, 35))
    alighting = SAG | pose(hips=22) | left(sole=Pin(50, 60, 40)) | right(sole=FOOT.moved(z=-100))

    stance, lean = HeroState.HOP_BACK, {0: REST, 5: CROUCH | pose(lift=-80), 10: pushing_off}
    steps = feet(left=(1, 6), right=(6, 10))
    yield make("lean back", stance, lean, "hop back", pace=ramp(0, 42, 10, BACKWARDS), steps=steps)
    hop = {0: pushing_off, 6: aloft, 12: alighting}
    yield make("hop back", stance, hop, "end of hop", pace=Pace(42), sounds={11: "step"})
    settle, pace = {0: alighting, 3: SAG | pose(lift=-70), 6: REST}, ramp(40, 0, 6, BACKWARDS)
    yield make("end of hop", stance, settle, "stand", pace=pace, steps=feet(left=(0, 3)))


def _roll() -> Iterator[Animation]:
    tucked = pose(chest=30, bottom=0) | both(thigh=-115, shin=125, foot=-30, arm=-60, forearm=-40)
    dive = tucked | pose(hips=55) | both(thigh=-75, shin=70, arm=-115)
    ball = tucked | pose(hips=160, chest=52, head=36) | both(shin=135, foot=25, forearm=-85)
    over = {0: CROUCH | pose(bottom=0), 3: dive, 8: ball, 16: tucked | pose(hips=375)}
    move = HERO.interpolate(over, evenly=True)
    yield make("roll", HeroState.ROLL, move, "end of roll", pace=Pace(50), sounds={7: "land"})
    yield make(
        "end of roll",
        HeroState.END_OF_ROLL,
        {0: tucked | pose(hips=(15, 180, 0)), 10: SAG | pose(bottom=0), 16: REST},
        "stand",
        pace=ramp(24, 0, 16),
        commands={0: _ABOUT_TURN},
        sounds={1: "scrape"},
    )


def _slide() -> Iterator[Animation]:
    """Yield the forward slide, with the feet placed for a slope of three clicks."""
    surfing = pose(lift=-105, ahead=-40, hips=(0, 35, 0), chest=(10, 10, 0), head=(5, -40, 0))
    surfing |= left(sole=Pin(40, -100, 125, 36), arm=(-25, 0, 62), forearm=-25) | pose(scarf=80)
    surfing |= right(sole=Pin(60, 20, -80, 36, 25), arm=(15, 0, 55), forearm=-30)
    level = surfing | left(sole=Pin(45, 0, 125)) | right(sole=Pin(60, 0, -80, splay=25))

    stance, sounds = HeroState.SLIDE, {1: "scrape"}
    sway = {0: surfing, 8: surfing | pose(lift=-118, chest=(14, 10, -7), scarf=105), 16: surfing}
    exits = (
        state_change(HeroState.STAND, 0, 16, "skid"),
        state_change(HeroState.JUMP_FORWARD, 0, 16, "spring", 1),
    )
    yield make("slide", stance, sway, pace=Pace(50), sounds=sounds, transitions=exits)
    skid = {0: level, 10: level | pose(lift=-125), 18: SAG, 24: REST}
    yield make("skid", stance, skid, "stand", pace=ramp(38, 0, 24), sounds=sounds)


def _slide_back() -> Iterator[Animation]:
    clawing = CROUCH | pose(lift=-125, ahead=-70, hips=38, head=-40)
    clawing |= left(sole=Pin(60, 15, -10, -36), hand=Pin(130, 200, 240))
    clawing |= right(sole=Pin(60, -100, -165, -30), arm=(-30, 0, 60))
    slip = clawing | pose(lift=-138) | right(arm=(-50, 0, 70))

    stance, sounds = HeroState.SLIDE_BACK, {1: "scrape"}
    ways = {HeroState.JUMP_BACK: "spring back", HeroState.STAND: "skid back"}
    start, sway = {0: SAG, 9: clawing}, {0: clawing, 8: slip, 16: clawing}
    yield make("slide back", stance, start, "slither", pace=ramp(0, 50, 9), ways=ways)
    yield make("slither", stance, sway, pace=Pace(50), sounds=sounds, ways=ways)
    skid = {0: SQUAT, 7: CROUCH, 16: REST}
    yield make("skid back", stance, skid, "stand", pace=ramp(50, 0, 16), sounds=sounds)


def _death() -> Iterator[Animation]:
    struck = REST | pose(lift=-20, chest=-18, head=-25, bottom=0)
    struck |= both(arm=(-30, 0, 30), forearm=-70)
    kneeling = pose(ahead=80, hips=10, chest=14, head=28, bottom=0)
    kneeling |= both(thigh=-25, shin=112, foot=40, arm=(-10, 0, 12))
    fallen = pose(ahead=170, hips=88, head=(-8, 70, 0), scarf=10, bottom=-16) | both(foot=70)
    fallen |= left(arm=(-8, 0, 28), thigh=(-4, 0, 14), shin=8) | right(arm=(-172, 0, 35), shin=4)
    fall = {0: REST, 4: struck, 12: kneeling, 15: kneeling | pose(hips=20), 22: fallen, 24: fallen}
    yield make("death", HeroState.DEATH, fall, "dead", sounds={12: "step", 21: "land"})
    yield make("dead", HeroState.DEATH, held(fallen))

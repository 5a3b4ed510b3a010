"""The explorer's moves on the ground."""

from collections.abc import Iterator
from functools import partial

from engine.behaviours.explorer.states import Stance
from engine.model.animation import Animation, Link
from engine.model.commands import Effect, PlaySound
from engine.model.room import CLICK
from samples.workshop.figures.footwork import Pace, ramp
from samples.workshop.figures.hero.bearing import (
    BACK_SPEED,
    BALL,
    CROUCH,
    FOOT,
    MORTAL,
    REST,
    RUN_SPEED,
    RUN_TICKS,
    SAG,
    SQUAT,
    WALK_SPEED,
    WALK_TICKS,
    backing,
    feet,
    running,
    turning,
    walking,
    window,
)
from samples.workshop.figures.hero.body import HERO
from samples.workshop.figures.postures import Move, Pin, both, left, mirrored, pose, right, shifted
from samples.workshop.figures.puppets import held

_STEP, _THUD = PlaySound("step"), PlaySound("land")
_BACKWARDS = 180
_FROM_REST = {
    # A wall leaves the hero in this animation but another state.
    Stance.STAND: "stand",
    Stance.WALK: "step off",
    Stance.RUN: "set off",
    Stance.HOP_BACK: "lean back",
    Stance.TURN_RIGHT: "turn right",
    Stance.TURN_LEFT: "turn left",
    Stance.DEATH: "death",
    Stance.CROUCH_TO_JUMP: "crouch",
    Stance.WALK_BACK: "step back",
    Stance.STEP_RIGHT: "step right",
    Stance.STEP_LEFT: "step left",
    Stance.JUMP_UP: "size up",
    Stance.GRIP_BLOCK: "grip block",
    Stance.PICK_UP: "pick up",
    Stance.SWITCH_ON: "pull lever",
    Stance.SWITCH_OFF: "push lever",
    Stance.USE_KEY: "use key",
    Stance.USE_PUZZLE: "use piece",
}
_ON_THE_MOVE = {Stance.WALK: "step off", Stance.RUN: "set off", Stance.STAND: "stand"}

make = HERO.animate


def on_foot() -> Iterator[Animation]:
    breath = REST | pose(lift=-4, chest=-3, head=3, scarf=27) | both(arm=(6, 0, 11), forearm=-22)
    yield make("stand", Stance.STAND, {0: REST, 30: breath, 60: REST}, ways=_FROM_REST)
    for moves in (_running, _walking, _backing, _turning, _sliding, _dying, _on_stairs):
        yield from moves()


def _running() -> Iterator[Animation]:
    """A runner can jump, stop or slow down only as a foot comes down, which is every 11 ticks."""
    stance, pace = Stance.RUN, ramp(23.625, RUN_SPEED, 14)
    start = {0: REST, 5: running(11) | pose(hips=22, lift=-40), 9: running(16), 14: running(0)}
    second_thoughts = (window(Stance.STAND, 6, 8, "pull up"),)
    steps = feet(left=(3, 14), right=(0, 5, 10, 14))
    yield make(
        "set off", stance, start, "run", MORTAL, pace=pace, steps=steps, transitions=second_thoughts
    )
    footfalls = (
        window(Stance.JUMP_FORWARD, 6, 7, "bound"),
        window(Stance.JUMP_FORWARD, 17, 18, "bound right"),
        window(Stance.STAND, 4, 8, "pull up short"),
        window(Stance.STAND, 13, 17, "pull up", 1),
        window(Stance.WALK, 8, 9, "slow down"),
        window(Stance.WALK, 18, 19, "slow down right"),
    )
    cycle, sounds = Move(RUN_TICKS, running), {1: _STEP, 12: _STEP}
    yield make(
        "run", stance, cycle, "", MORTAL, sounds, pace=Pace(RUN_SPEED), transitions=footfalls
    )
    braking = SAG | pose(hips=-8, chest=10, head=0, scarf=60) | both(arm=(-25, 0, 24))
    for name, ticks, phase, steps in (
        ("pull up", 17, 14, feet(left=(0, 6), right=(3, 12))),
        ("pull up short", 16, 5, feet(left=(2, 12), right=(0, 6))),
    ):
        stop = {0: running(phase), 7: braking, ticks - 5: SAG, ticks: REST}
        yield make(name, stance, stop, "stand", pace=ramp(RUN_SPEED, 0, ticks), steps=steps)
    # It makes up for the tick of the landing, in which the hero does not yet run.
    onward = {0: running(13) | pose(lift=-100, chest=26), 5: running(21), 9: running(4)}
    steps = feet(left=(0, 6), right=(3, 9))
    yield make(
        "run on", stance, onward, "", MORTAL, pace=Pace(52), steps=steps, next=Link("run", 4)
    )
    for name, phase, halfway, steps in (
        ("slow down", 8, 18, feet(left=(0, 21), right=(0, 8))),
        ("slow down right", 18, 9, feet(left=(0, 4, 10, 21), right=(0, 11))),
    ):
        slower, pace = (
            {0: running(phase), 10: walking(halfway), 21: walking(0)},
            ramp(RUN_SPEED, WALK_SPEED, 21),
        )
        yield make(name, Stance.WALK, slower, "walk", pace=pace, steps=steps)
    faster = {0: walking(27), 3: running(0)}
    yield make("speed up", Stance.WALK, faster, "run", pace=ramp(WALK_SPEED, RUN_SPEED, 3))
    braced = SAG | pose(ahead=-75, hips=-4, chest=(-6, 14, 0), head=(-8, 40, 0), scarf=70)
    braced |= both(hand=Pin(110, 590, 78)) | right(sole=FOOT.moved(z=-110))
    for side, bump in (("left", braced), ("right", mirrored(braced))):
        recoil = {0: bump | pose(ahead=-30), 4: bump, 15: REST}
        yield make(
            f"hit wall {side}",
            Stance.HIT_WALL,
            recoil,
            "stand",
            None,
            {1: _THUD},
            steps=feet(**{"right" if side == "left" else "left": (7, 14)}),
        )


def _walking() -> Iterator[Animation]:
    stance, start = Stance.WALK, {0: REST, 13: walking(18, 8), 27: walking(0)}
    steps = feet(left=(14, 27), right=(2, 13))
    yield make("step off", stance, start, "walk", pace=ramp(1, WALK_SPEED, 27), steps=steps)
    footfalls = tuple(
        window(goal, first, last, name)
        for first, last, halt in ((1, 1, "halt"), (18, 19, "halt from right"), (36, 36, "halt"))
        for goal, name in ((Stance.STAND, halt), (Stance.RUN, "speed up"))
    )
    cycle, sounds = Move(WALK_TICKS, walking), {1: _STEP, 19: _STEP}
    yield make(
        "walk", stance, cycle, "", None, sounds, pace=Pace(WALK_SPEED), transitions=footfalls
    )
    for name, phase, steps in (
        ("halt", 1, feet(left=(8, 15), right=(0, 8))),
        ("halt from right", 19, feet(left=(0, 8), right=(8, 15))),
    ):
        yield make(name, stance, {0: walking(phase), 16: REST}, "stand", steps=steps)

    together = (window(Stance.STAND, 24, 25, "stand"),)
    wide = REST | pose(lift=-34, chest=(4, 0, -4), head=(8, 35, 0)) | both(arm=(0, 0, 20))
    for side, stance, posture, heading, steps in (
        ("right", Stance.STEP_RIGHT, wide, 90, feet(left=(12, 23), right=(0, 11))),
        ("left", Stance.STEP_LEFT, mirrored(wide), -90, feet(left=(0, 11), right=(12, 23))),
    ):
        apart, pace = {0: REST, 12: posture, 25: REST}, Pace(9, heading=heading)
        yield make(f"step {side}", stance, apart, pace=pace, steps=steps, transitions=together)


def _backing() -> Iterator[Animation]:
    stance, pace = Stance.WALK_BACK, Pace(2, heading=_BACKWARDS)
    steps = feet(left=(6, 16), right=(0, 6))
    yield make("step back", stance, {0: REST, 16: backing(0)}, "walk back", pace=pace, steps=steps)
    footfalls = tuple(window(Stance.STAND, tick, tick + 1, "halt back") for tick in (25, 55))
    sounds, pace = dict.fromkeys(range(1, 60, 15), _STEP), Pace(BACK_SPEED, heading=_BACKWARDS)
    yield make(
        "walk back", stance, Move(60, backing), "", None, sounds, pace=pace, transitions=footfalls
    )
    pace, steps = ramp(4, 0, 9, _BACKWARDS), feet(left=(0, 5), right=(5, 9))
    yield make("halt back", stance, {0: backing(25), 9: REST}, "stand", pace=pace, steps=steps)

    stance = Stance.HOP_BACK
    pushing_off = SAG | pose(hips=18) | left(sole=Pin(50, 0, 130)) | right(sole=Pin(50, 50, -60))
    aloft = pose(lift=60, hips=14, head=-8, scarf=-5) | both(arm=(-45, 0, 28), forearm=-40)
    aloft |= left(sole=Pin(50, 110, 120, 20)) | right(sole=Pin(50, 110, -110, 35))
    alighting = SAG | pose(hips=22) | left(sole=Pin(50, 60, 40)) | right(sole=FOOT.moved(z=-100))
    lean, steps = (
        {0: REST, 5: CROUCH | pose(lift=-80), 10: pushing_off},
        feet(left=(1, 6), right=(6, 10)),
    )
    yield make("lean back", stance, lean, "hop back", pace=ramp(0, 42, 10, _BACKWARDS), steps=steps)
    hop = {0: pushing_off, 6: aloft, 12: alighting}
    yield make("hop back", stance, hop, "end of hop", None, {11: _STEP}, pace=Pace(42))
    settle, pace = {0: alighting, 3: SAG | pose(lift=-70), 6: REST}, ramp(40, 0, 6, _BACKWARDS)
    yield make("end of hop", stance, settle, "stand", pace=pace, steps=feet(left=(0, 3), right=()))


def _turning() -> Iterator[Animation]:
    ways = {Stance.FAST_TURN: "spin", **_ON_THE_MOVE}
    for side, stance, sign in (("right", Stance.TURN_RIGHT, 1), ("left", Stance.TURN_LEFT, -1)):
        turn = Move(16, partial(turning, ticks=16, degrees=4 * sign, look=24 * sign))
        yield make(f"turn {side}", stance, turn, ways=ways)
    # It serves both ways round, so its feet only mark time.
    spin = Move(12, partial(turning, ticks=12, degrees=0, look=0))
    yield make("spin", Stance.FAST_TURN, spin, ways=_ON_THE_MOVE)

    tucked = pose(chest=30, bottom=0) | both(thigh=-115, shin=125, foot=-30, arm=-60, forearm=-40)
    dive = tucked | pose(hips=55) | both(thigh=-75, shin=70, arm=-115)
    roll = {
        0: CROUCH | pose(bottom=0),
        3: dive,
        8: BALL | pose(hips=160),
        16: tucked | pose(hips=375),
    }
    yield make("roll", Stance.ROLL, HERO.through(roll, evenly=True), "end of roll", pace=Pace(50))
    unwind = {0: tucked | pose(hips=(15, 180, 0)), 10: SAG | pose(bottom=0), 16: REST}
    about = {0: Effect(0), 1: _STEP}
    yield make(
        "end of roll", Stance.END_OF_ROLL, unwind, "stand", None, about, pace=ramp(24, 0, 16)
    )


def _sliding() -> Iterator[Animation]:
    """The feet are set for a slope of three clicks."""
    surfing = pose(
        lift=-105, ahead=-40, hips=(0, 35, 0), chest=(10, 10, 0), head=(5, -40, 0), scarf=80
    )
    surfing |= left(sole=Pin(40, -100, 125, 36), arm=(-25, 0, 62), forearm=-25)
    surfing |= right(sole=Pin(60, 20, -80, 36, 25), arm=(15, 0, 55), forearm=-30)
    sway = {0: surfing, 8: surfing | pose(lift=-118, chest=(14, 10, -7), scarf=105), 16: surfing}
    exits = (window(Stance.STAND, 0, 16, "skid"), window(Stance.JUMP_FORWARD, 0, 16, "spring", 1))
    yield make("slide", Stance.SLIDE, sway, pace=Pace(50), transitions=exits)
    level = surfing | left(sole=Pin(45, 0, 125)) | right(sole=Pin(60, 0, -80, splay=25))
    skid = {0: level, 10: level | pose(lift=-125), 18: SAG, 24: REST}
    yield make(
        "skid", Stance.SLIDE, skid, "stand", None, {0: PlaySound("scrape")}, pace=ramp(38, 0, 24)
    )

    stance, ways = Stance.SLIDE_BACK, {Stance.JUMP_BACK: "spring back", Stance.STAND: "skid back"}
    clawing = CROUCH | pose(lift=-125, ahead=-70, hips=38, head=-40)
    clawing |= left(sole=Pin(60, 15, -10, -36), hand=Pin(130, 200, 240))
    clawing |= right(sole=Pin(60, -100, -165, -30), arm=(-30, 0, 60))
    slip = clawing | pose(lift=-138) | right(arm=(-50, 0, 70))
    yield make("slide back", stance, {0: SAG, 9: clawing}, "slither", ways, pace=ramp(0, 50, 9))
    yield make("slither", stance, {0: clawing, 8: slip, 16: clawing}, "", ways, pace=Pace(50))
    skid = {0: SQUAT, 7: CROUCH, 16: REST}
    yield make(
        "skid back", stance, skid, "stand", None, {0: PlaySound("scrape")}, pace=ramp(50, 0, 16)
    )


def _dying() -> Iterator[Animation]:
    struck = (
        REST | pose(lift=-20, chest=-18, head=-25, bottom=0) | both(arm=(-30, 0, 30), forearm=-70)
    )
    kneeling = pose(ahead=40, hips=10, chest=14, head=28, bottom=0)
    kneeling |= both(thigh=-25, shin=112, foot=60, arm=(-10, 0, 12))
    fallen = pose(ahead=130, hips=88, head=(-8, 70, 0), scarf=10, bottom=-16) | both(foot=70)
    fallen |= left(arm=(-8, 0, 28), thigh=(-4, 0, 14), shin=8) | right(arm=(-172, 0, 35), shin=4)
    fall = {0: REST, 4: struck, 12: kneeling, 15: kneeling | pose(hips=20), 22: fallen, 24: fallen}
    yield make("death", Stance.DEATH, fall, "dead", None, {12: _STEP, 21: _THUD})
    yield make("dead", Stance.DEATH, held(fallen))


def _on_stairs() -> Iterator[Animation]:
    """The hero's position is on the new floor from the start, and its body catches up."""
    for name, stance, cycle, gait, pace, rise, ticks, half in (
        ("run up", Stance.RUN, "run", running, Pace(RUN_SPEED), CLICK, 8, 11),
        ("step up", Stance.WALK, "walk", walking, Pace(WALK_SPEED), CLICK, 14, 18),
        ("step down", Stance.WALK, "walk", walking, Pace(WALK_SPEED), -CLICK, 14, 18),
        (
            "back down",
            Stance.WALK_BACK,
            "walk-back",
            backing,
            Pace(BACK_SPEED, 0, _BACKWARDS),
            -CLICK,
            14,
            30,
        ),
    ):
        for side, phase in (("left", 0), ("right", half)):
            end, early, late = gait(phase), (0, ticks // 2), (ticks // 2, ticks)
            stoop = end | pose(lift=-60 - rise / 3, hips=14, chest=12)
            climb = {0: shifted(gait(phase + half // 2), up=-rise), ticks // 2: stoop, ticks: end}
            steps = feet(early, late) if phase else feet(late, early)
            yield make(
                f"{name} {side}", stance, climb, pace=pace, steps=steps, next=Link(cycle, phase)
            )

"""The tomb's explorer.

Its lengths, speeds and windows give the distances and times measured from the game's heroine, so
that a jump or a timed door is as hard here as there.
"""

from collections.abc import Iterator

from engine.behaviours.explorer.states import STANCE_NAMES, Stance
from engine.model.animation import Animation, Attack, Box, Jump, Link, Marker
from engine.model.base import Table
from engine.model.commands import Effect, Launch, PlaySound
from engine.model.mechanism import Mechanism
from engine.model.objects import Object
from samples.workshop.figures.feats import at_ledges, at_work, in_water
from samples.workshop.figures.figure import (
    ARMS_UP,
    BALL,
    CROUCH,
    DROP,
    FLAIL,
    HERO,
    REST,
    STRETCH,
    TUCK,
    both,
    cycle,
    passing_of,
    ramp,
    window,
)
from samples.workshop.figures.puppets import Block, Posture, bone

STEP = PlaySound("step")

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
_MORTAL = {Stance.DEATH: "death"}
_RUN, _WALK, _BACKWARDS = cycle(22, 48, 14), cycle(36, 22, 2), cycle(60, -22, 2)
_RUN_SPEED, _WALK_SPEED = 47, 15
_SPREAD: Posture = {**REST, "left thigh": (0, 0, -16), "right thigh": (0, 0, 16)}
_SAG: Posture = {"chest": 16, **both(thigh=-30, shin=45, arm=15, forearm=-20)}
_FINGERTIPS: Posture = {**ARMS_UP, "lift": 24}
"""Its hands are 873 above the hero's position."""


def _running() -> Iterator[Animation]:
    """A runner can jump, stop or slow down only as a foot comes down, which is every 11 ticks."""
    make, stance = HERO.animate, Stance.RUN
    start = {0: REST, 7: _RUN[11], 14: _RUN[0]}
    second_thoughts = (window(Stance.STAND, 6, 8, "pull up"),)
    pace = ramp(23.625, _RUN_SPEED, 14)
    yield make("set off", stance, start, "run", _MORTAL, transitions=second_thoughts, **pace)
    footfalls = (
        window(Stance.JUMP_FORWARD, 6, 7, "bound"),
        window(Stance.JUMP_FORWARD, 17, 18, "bound"),
        window(Stance.STAND, 4, 8, "pull up short"),
        window(Stance.STAND, 13, 17, "pull up", 1),
        window(Stance.WALK, 8, 9, "slow down"),
        window(Stance.WALK, 18, 19, "slow down"),
    )
    steps = {1: STEP, 12: STEP}
    yield make("run", stance, _RUN, "", _MORTAL, steps, speed=_RUN_SPEED, transitions=footfalls)
    for name, ticks, foot in (("pull up", 17, 16), ("pull up short", 16, 6)):
        stop = {0: _RUN[foot], ticks - 6: _SAG, ticks: REST}
        yield make(name, stance, stop, "stand", None, {6: STEP}, **ramp(_RUN_SPEED, 0, ticks))
    # It makes up for the tick of the landing, in which the hero does not yet run.
    onward = {0: _SAG, 9: _RUN[6]}
    yield make("run on", stance, onward, "", _MORTAL, speed=52, next=Link("run", 4))
    slower = {0: _RUN[6], 10: _WALK[18], 21: _WALK[0]}
    yield make("slow down", Stance.WALK, slower, "walk", **ramp(_RUN_SPEED, _WALK_SPEED, 21))
    faster = {0: _WALK[0], 3: _RUN[0]}
    yield make("speed up", Stance.WALK, faster, "run", **ramp(_WALK_SPEED, _RUN_SPEED, 3))
    for side, turn in (("left", 25), ("right", -25)):
        braced: Posture = {"chest": (-12, turn, 0), "ahead": -60, **both(arm=-50, forearm=-90)}
        bump = {0: REST, 3: braced, 15: REST}
        yield make(f"hit wall {side}", Stance.HIT_WALL, bump, "stand", None, {1: STEP})


def _walking() -> Iterator[Animation]:
    make, stance = HERO.animate, Stance.WALK
    yield make("step off", stance, {0: REST, 27: _WALK[0]}, "walk", **ramp(1, _WALK_SPEED, 27))
    footfalls = tuple(
        window(goal, first, last, name)
        for goal, name in ((Stance.STAND, "halt"), (Stance.RUN, "speed up"))
        for first, last in ((1, 1), (18, 19), (36, 36))
    )
    steps = {1: STEP, 19: STEP}
    yield make("walk", stance, _WALK, "", None, steps, speed=_WALK_SPEED, transitions=footfalls)
    yield make("halt", stance, {0: _WALK[9], 16: REST}, "stand")

    stance = Stance.WALK_BACK
    yield make("step back", stance, {0: REST, 16: _BACKWARDS[0]}, "walk back", speed=2)
    footfalls = tuple(window(Stance.STAND, tick, tick + 1, "halt back") for tick in (25, 55))
    yield make("walk back", stance, _BACKWARDS, speed=10, transitions=footfalls)
    yield make("halt back", stance, {0: _BACKWARDS[15], 9: REST}, "stand", **ramp(4, 0, 9))
    for side, stance in (("right", Stance.STEP_RIGHT), ("left", Stance.STEP_LEFT)):
        together = (window(Stance.STAND, 24, 25, "stand"),)
        apart = {0: REST, 12: _SPREAD, 25: REST}
        yield make(f"step {side}", stance, apart, speed=9, transitions=together)


def _on_foot() -> Iterator[Animation]:
    make = HERO.animate
    breath = {**REST, "chest": -3, "head": 3, **both(forearm=-20)}
    yield make("stand", Stance.STAND, {0: REST, 30: breath, 60: REST}, ways=_FROM_REST)
    yield from _running()
    yield from _walking()
    stance, hop = Stance.HOP_BACK, {0: _SAG, 6: {**DROP, "lift": 70}, 12: _SAG}
    yield make("lean back", stance, {0: REST, 10: _SAG}, "hop back", **ramp(0, 42, 10))
    yield make("hop back", stance, hop, "end of hop", None, {11: STEP}, speed=42)
    yield make("end of hop", stance, {0: _SAG, 6: REST}, "stand", **ramp(40, 0, 6))
    shuffle, ways = cycle(16, 10, 0), {Stance.FAST_TURN: "spin", **_ON_THE_MOVE}
    yield make("turn right", Stance.TURN_RIGHT, shuffle, ways=ways)
    yield make("turn left", Stance.TURN_LEFT, shuffle, ways=ways)
    yield make("spin", Stance.FAST_TURN, cycle(12, 14, 0), ways=_ON_THE_MOVE)
    roll = {0: CROUCH, 4: {**BALL, "hips": 60}, 16: {**BALL, "hips": 360}}
    yield make("roll", Stance.ROLL, roll, "end of roll", speed=50)
    unwind, about = {0: {**CROUCH, "hips": (0, 180, 0)}, 16: REST}, {0: Effect(0)}
    yield make("end of roll", Stance.END_OF_ROLL, unwind, "stand", None, about, **ramp(24, 0, 16))

    skid = {**REST, "chest": -8, **both(arm=-30), "left thigh": -40, "right shin": 40}
    sway = {0: skid, 8: {**skid, "chest": 0}, 16: skid}
    exits = (window(Stance.STAND, 0, 16, "skid"), window(Stance.JUMP_FORWARD, 0, 16, "spring", 1))
    yield make("slide", Stance.SLIDE, sway, speed=50, transitions=exits)
    yield make("skid", Stance.SLIDE, {0: skid, 16: _SAG, 24: REST}, "stand", **ramp(38, 0, 24))
    stance, ways = Stance.SLIDE_BACK, {Stance.JUMP_BACK: "spring back", Stance.STAND: "skid back"}
    yield make("slide back", stance, {0: _SAG, 9: CROUCH}, "slither", ways, **ramp(0, 50, 9))
    yield make("slither", stance, {0: CROUCH, 16: CROUCH}, "", ways, speed=50)
    yield make("skid back", stance, {0: CROUCH, 16: REST}, "stand", **ramp(50, 0, 16))
    fallen = {"hips": -88, "left thigh": -20, "left shin": 35, **both(arm=-150)}
    yield make("death", Stance.DEATH, {0: REST, 8: CROUCH, 24: fallen}, "dead")
    yield make("dead", Stance.DEATH, {0: fallen, 1: fallen})


def _leap(
    name: str, stance: Stance, launch: Launch | None, tilt: Posture, reaches_from: int = 8
) -> Animation:
    """One animation from launch to landing, which its markers keep in step with the flight."""
    rise = {0: {**STRETCH, **tilt}, 14: {**TUCK, **tilt}} if launch else {0: passing_of(30, 8)}
    drop, land = (20, 30) if launch else (2, 10)
    postures = {**rise, land - 2: DROP, land + 2: CROUCH, land + 10: _SAG}
    if stance is Stance.JUMP_UP:
        postures |= dict.fromkeys((0, 14, land - 2, land), _FINGERTIPS)
    sounds = {0: PlaySound("leap")} if launch else {}
    return HERO.animate(
        name,
        stance,
        dict(sorted(postures.items())),
        "recover",
        {Stance.RUN: "run on", Stance.FAST_FALL: "plunge", **_MORTAL},
        {**sounds, land: PlaySound("land")},
        transitions=(
            window(Stance.REACH, reaches_from, land, "reach"),
            window(Stance.SWAN_DIVE, 0, 2, "swan dive"),
        ),
        jumpframe=Jump(0, launch=launch) if launch else None,
        dropframe=Marker(drop),
        landframe=Marker(land),
    )


def _in_the_air() -> Iterator[Animation]:
    make = HERO.animate
    ways_to_go: tuple[tuple[str, Stance, Posture], ...] = (
        ("", Stance.JUMP_FORWARD, {}),
        (" back", Stance.JUMP_BACK, {"hips": -22}),
        (" left", Stance.JUMP_LEFT, {"hips": (0, 0, 22)}),
        (" right", Stance.JUMP_RIGHT, {"hips": (0, 0, -22)}),
    )
    # The direction may be chosen at any time in the crouch, but the spring waits for its depth.
    springs = tuple(window(stance, 8, 11, f"spring{way}") for way, stance, _ in ways_to_go)
    bend = {0: REST, 8: CROUCH, 11: CROUCH}
    yield make("crouch", Stance.CROUCH_TO_JUMP, bend, "spring up", transitions=springs)
    # A take-off is in the jump's state but does not fall yet, so it carries on over an edge.
    for way, stance, tilt in ways_to_go:
        yield make(f"spring{way}", stance, {0: CROUCH, 3: STRETCH}, f"jump{way}", speed=99)
        yield _leap(f"jump{way}", stance, Launch(100, 50), tilt)
    stance, bound = Stance.JUMP_FORWARD, {0: _RUN[6], 4: _SAG, 7: {**STRETCH, "hips": 16}}
    yield make("bound", stance, bound, "running jump", speed=_RUN_SPEED)
    yield _leap("running jump", stance, Launch(100, 75), {"hips": 16}, reaches_from=12)
    yield make("spring up", Stance.JUMP_UP, {0: CROUCH, 3: _FINGERTIPS}, "jump up")
    glance = {0: REST, 5: {**REST, "head": -35}, 12: CROUCH, 16: _FINGERTIPS}
    yield make("size up", Stance.JUMP_UP, glance, "jump up")
    yield _leap("jump up", Stance.JUMP_UP, Launch(110, 2), {})
    yield _leap("fall", Stance.JUMP_FORWARD, None, {}, reaches_from=0)
    yield _leap("fall back", Stance.FALL_BACK, None, {})
    yield make("rebound", Stance.FAST_FALL, {0: TUCK, 8: FLAIL}, "plunge")
    flailing = {0: FLAIL, 6: DROP, 12: FLAIL}
    yield make("plunge", Stance.FAST_FALL, flailing, ways={Stance.DEATH: "death"})
    ways = {Stance.STAND: "land", Stance.DEATH: "death"}
    grasp = {"lift": 746, **both(arm=-140, thigh=-20, shin=35)}
    falling = {Stance.FAST_FALL: "plunge", **ways}
    higher = {**grasp, "lift": 757}
    stretch = {0: grasp, 6: grasp, 8: higher, 10: higher}
    yield make("reach", Stance.REACH, stretch, "", falling, anchor="highest", next=Link("reach", 9))
    ways[Stance.DIVE] = "dive in"
    spread: Posture = {"hips": 85, "lift": 300, "left arm": (0, 0, -85), "right arm": (0, 0, 85)}
    arrow = {"hips": 165, **both(arm=-175)}
    swan = {0: STRETCH, 10: spread, 36: {**spread, "hips": 120}}
    falling = {Stance.FAST_DIVE: "fast dive", **ways}
    yield make("swan dive", Stance.SWAN_DIVE, swan, "", falling, next=Link("swan-dive", 35))
    yield make("fast dive", Stance.FAST_DIVE, {0: arrow, 2: arrow}, "", ways)
    touch = {0: DROP, 2: CROUCH, 9: _SAG}
    yield make("land", Stance.STAND, touch, "recover", _MORTAL, {0: PlaySound("land")})
    again = (window(Stance.CROUCH_TO_JUMP, 1, 1, "crouch"),)
    yield make("recover", Stance.STAND, {0: _SAG, 6: REST}, "stand", transitions=again)
    thud = {0: CROUCH, 4: BALL, 20: BALL, 40: REST}
    yield make("hard landing", Stance.STAND, thud, "stand", None, {1: PlaySound("land")})


def _leaping_kick() -> Animation:
    boot = Attack(Box(60, 480, -160, 420, -170, 170), damage=3, sound="land")
    out = {"hips": -35, "right thigh": -35, "left thigh": -70, "left shin": 120}
    return HERO.animate(
        "leaping kick",
        Stance.LEAPING_KICK,
        {0: REST, 4: CROUCH, 7: STRETCH, 12: TUCK, 16: out, 26: out, 29: CROUCH, 35: _SAG},
        "recover",
        {Stance.FAST_FALL: "plunge", **_MORTAL},
        {5: PlaySound("leap"), 16: PlaySound("swish"), 27: PlaySound("land")},
        dict.fromkeys(range(16, 27), boot),
        jumpframe=Jump(5, launch=Launch(60, 55)),
        dropframe=Marker(16),
        landframe=Marker(27),
    )


def _on_stairs() -> Iterator[Animation]:
    for name, gait, cycle_, speed, rise, ticks, phases in (
        ("run up", "run", _RUN, _RUN_SPEED, 256, 8, (0, 11)),
        ("step up", "walk", _WALK, _WALK_SPEED, 256, 14, (0, 18)),
        ("step down", "walk", _WALK, _WALK_SPEED, -256, 14, (0, 18)),
        ("back down", "walk-back", _BACKWARDS, 10, -256, 14, (0, 30)),
    ):
        stance = {"run": Stance.RUN, "walk": Stance.WALK}.get(gait, Stance.WALK_BACK)
        for side, phase in zip(("left", "right"), phases, strict=True):
            postures = {0: {**_SAG, "lift": -rise}, ticks: cycle_[phase]}
            yield HERO.animate(
                f"{name} {side}", stance, postures, speed=speed, next=Link(gait, phase)
            )


def hero() -> Object:
    animations = Table(
        [
            *_on_foot(),
            *_on_stairs(),
            *_in_the_air(),
            _leaping_kick(),
            *at_ledges(),
            *in_water(),
            *at_work(),
        ]
    )
    states = {each.state: STANCE_NAMES[each.state] for each in animations}
    return Object(
        "hero",
        "Hero",
        "explorer",
        health=1000,
        mechanism=Mechanism(damage=1, partner="pistols", sound="shot", arms=(3, 7)),
        states=dict(sorted(states.items())),
        bones=HERO.bones,
        animations=animations,
    )


def pistols() -> Object:
    """Each is drawn on the hero's bone of the same name."""
    barrel, grip = (
        Block("steel", (26, 130, 34), (0, -190, 30)),
        Block("dark", (24, 36, 60), (0, -140, 0)),
    )
    hands = (bone(f"{side} forearm", -1, (0, 0, 0), barrel, grip) for side in ("left", "right"))
    return Object("pistols", "Pistols", bones=tuple(hands))

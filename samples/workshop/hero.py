"""The tomb's explorer."""

from collections.abc import Iterator

from engine.behaviours.explorer.states import STANCE_NAMES, Stance
from engine.model.animation import Animation, Jump, Link, Marker, Transition
from engine.model.base import Table
from engine.model.commands import Effect, Launch, PlaySound
from engine.model.mechanism import Mechanism
from engine.model.objects import Object
from samples.workshop.feats import at_ledges, at_work, in_water
from samples.workshop.figure import (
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
)
from samples.workshop.puppets import Block, Posture, bone

STEP = PlaySound("step")

_FROM_REST = {
    Stance.WALK: "walk",
    Stance.RUN: "set off",
    Stance.HOP_BACK: "hop back",
    Stance.TURN_RIGHT: "turn right",
    Stance.TURN_LEFT: "turn left",
    Stance.DEATH: "death",
    Stance.CROUCH_TO_JUMP: "crouch",
    Stance.WALK_BACK: "walk back",
    Stance.STEP_RIGHT: "step right",
    Stance.STEP_LEFT: "step left",
    Stance.JUMP_UP: "jump up",
    Stance.GRIP_BLOCK: "grip block",
    Stance.PICK_UP: "pick up",
    Stance.SWITCH_ON: "pull lever",
    Stance.SWITCH_OFF: "push lever",
    Stance.USE_KEY: "use key",
    Stance.USE_PUZZLE: "use piece",
}
_TO_REST = {Stance.STAND: "stand"}
_ON_THE_MOVE = {Stance.WALK: "walk", Stance.RUN: "set off", **_TO_REST}
_RUNNING = {
    Stance.JUMP_FORWARD: "running jump",
    Stance.STAND: "pull up",
    Stance.WALK: "walk",
    Stance.DEATH: "death",
}


def _on_foot() -> Iterator[Animation]:
    make, run, walk = HERO.animate, cycle(20, 48, 14), cycle(32, 22, 2)
    breath = {**REST, "chest": -3, "head": 3, **both(forearm=-20)}
    yield make("stand", Stance.STAND, {0: REST, 30: breath, 60: REST}, ways=_FROM_REST)
    start = {0: REST, 6: run[0]}
    yield make("set off", Stance.RUN, start, "run", _RUNNING, speed=17, acceleration=5)
    yield make("run", Stance.RUN, run, "", _RUNNING, {1: STEP, 11: STEP}, speed=47)
    stop = {0: run[5], 6: REST}
    yield make("pull up", Stance.STAND, stop, "stand", speed=30, acceleration=-5)
    ways = {Stance.RUN: "set off", **_TO_REST}
    yield make("walk", Stance.WALK, walk, "", ways, {1: STEP, 17: STEP}, speed=15)
    back = dict(zip(walk, reversed(walk.values()), strict=True))
    yield make("walk back", Stance.WALK_BACK, back, ways=_TO_REST, speed=10)
    hop = {0: REST, 6: {**DROP, "lift": 70}, 12: CROUCH, 18: REST}
    yield make(
        "hop back", Stance.HOP_BACK, hop, "stand", None, {11: STEP}, speed=51, acceleration=-3
    )
    shuffle, ways = cycle(16, 10, 0), {Stance.FAST_TURN: "spin", **_ON_THE_MOVE}
    yield make("turn right", Stance.TURN_RIGHT, shuffle, ways=ways)
    yield make("turn left", Stance.TURN_LEFT, shuffle, ways=ways)
    yield make("spin", Stance.FAST_TURN, cycle(12, 14, 0), ways=_ON_THE_MOVE)
    apart = {0: REST, 10: {**REST, "left thigh": (0, 0, -16), "right thigh": (0, 0, 16)}, 20: REST}
    yield make("step right", Stance.STEP_RIGHT, apart, ways=_TO_REST, speed=9)
    yield make("step left", Stance.STEP_LEFT, apart, ways=_TO_REST, speed=9)
    roll = {0: CROUCH, 4: {**BALL, "hips": 60}, 16: {**BALL, "hips": 360}}
    yield make("roll", Stance.ROLL, roll, "end of roll", speed=50)
    unwind = {0: {**CROUCH, "hips": (0, 180, 0)}, 10: REST}
    yield make("end of roll", Stance.END_OF_ROLL, unwind, "stand", None, {0: Effect(0)}, speed=12)
    skid = {**REST, "chest": -8, **both(arm=-30), "left thigh": -40, "right shin": 40}
    ways = {Stance.STAND: "pull up", Stance.JUMP_FORWARD: "jump"}
    yield make(
        "slide", Stance.SLIDE, {0: skid, 8: {**skid, "chest": 0}, 16: skid}, "", ways, speed=50
    )
    ways = {Stance.JUMP_BACK: "jump back", **_TO_REST}
    yield make("slide back", Stance.SLIDE_BACK, {0: CROUCH, 16: CROUCH}, "", ways, speed=50)
    fallen = {"hips": -88, "left thigh": -20, "left shin": 35, **both(arm=-150)}
    yield make("death", Stance.DEATH, {0: REST, 8: CROUCH, 24: fallen}, "dead")
    yield make("dead", Stance.DEATH, {0: fallen, 1: fallen})


def _leap(name: str, stance: Stance, launch: Launch | None, tilt: Posture) -> Animation:
    """One animation from take-off to landing, which its markers keep in step with the flight."""
    rise = {0: {**STRETCH, **tilt}, 14: {**TUCK, **tilt}} if launch else {0: passing_of(30, 8)}
    drop, land = (20, 30) if launch else (2, 10)
    postures = {**rise, land - 2: DROP, land + 2: CROUCH, land + 10: REST}
    if stance is Stance.JUMP_UP:
        postures |= dict.fromkeys((0, 14, land - 2), ARMS_UP)
    sounds = {0: PlaySound("leap")} if launch else {}
    return HERO.animate(
        name,
        stance,
        postures,
        "stand",
        {
            Stance.RUN: "set off",
            Stance.FAST_FALL: "plunge",
            Stance.DEATH: "death",
            Stance.REACH: "reach",
            Stance.SWAN_DIVE: "swan dive",
        },
        {**sounds, land: PlaySound("land")},
        jumpframe=Jump(0, launch=launch) if launch else None,
        dropframe=Marker(drop),
        landframe=Marker(land),
    )


def _in_the_air() -> Iterator[Animation]:
    make, sideways = HERO.animate, Launch(100, 50)
    jumps = {
        Stance.JUMP_FORWARD: "jump",
        Stance.JUMP_BACK: "jump-back",
        Stance.JUMP_LEFT: "jump-left",
        Stance.JUMP_RIGHT: "jump-right",
    }
    # The direction may be chosen at any time in the crouch, but the spring waits for its depth.
    springs = tuple(Transition(stance, 5, 8, Link(name)) for stance, name in jumps.items())
    bend = {0: REST, 6: CROUCH, 8: CROUCH}
    yield make("crouch", Stance.CROUCH_TO_JUMP, bend, "jump up", transitions=springs)
    yield _leap("jump", Stance.JUMP_FORWARD, sideways, {})
    yield _leap("running jump", Stance.JUMP_FORWARD, Launch(100, 75), {"hips": 16})
    yield _leap("jump up", Stance.JUMP_UP, Launch(110, 2), {})
    yield _leap("jump back", Stance.JUMP_BACK, sideways, {"hips": -22})
    yield _leap("jump left", Stance.JUMP_LEFT, sideways, {"hips": (0, 0, 22)})
    yield _leap("jump right", Stance.JUMP_RIGHT, sideways, {"hips": (0, 0, -22)})
    yield _leap("fall", Stance.JUMP_FORWARD, None, {})
    yield _leap("fall back", Stance.FALL_BACK, None, {})
    yield make("rebound", Stance.FAST_FALL, {0: TUCK, 8: FLAIL}, "plunge")
    flailing = {0: FLAIL, 6: DROP, 12: FLAIL}
    yield make("plunge", Stance.FAST_FALL, flailing, ways={Stance.DEATH: "death"})
    ways = {Stance.STAND: "land", Stance.DEATH: "death"}
    grasp = {"lift": 780, **both(arm=-140, thigh=-20, shin=35)}
    falling = {Stance.FAST_FALL: "plunge", **ways}
    yield make("reach", Stance.REACH, {0: grasp, 2: grasp}, "", falling, anchor="highest")
    ways[Stance.DIVE] = "dive in"
    spread: Posture = {"hips": 85, "lift": 300, "left arm": (0, 0, -85), "right arm": (0, 0, 85)}
    arrow = {"hips": 165, **both(arm=-175)}
    swan = {0: STRETCH, 10: spread, 36: {**spread, "hips": 120}}
    falling = {Stance.FAST_DIVE: "fast dive", **ways}
    yield make("swan dive", Stance.SWAN_DIVE, swan, "", falling, next=Link("swan-dive", 35))
    yield make("fast dive", Stance.FAST_DIVE, {0: arrow, 2: arrow}, "", ways)
    yield make(
        "land", Stance.STAND, {0: DROP, 2: CROUCH, 10: REST}, "stand", None, {0: PlaySound("land")}
    )
    thud = {0: CROUCH, 4: BALL, 20: REST}
    yield make("hard landing", Stance.STAND, thud, "stand", None, {1: PlaySound("land")})


def hero() -> Object:
    animations = Table([*_on_foot(), *_in_the_air(), *at_ledges(), *in_water(), *at_work()])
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

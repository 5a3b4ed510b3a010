"""The tomb's wolf."""

from engine.model.animation import Attack, Box, Jump, Marker
from engine.model.base import Table
from engine.model.commands import Deactivate, Launch, PlaySound
from engine.model.objects import Object
from engine.model.species import Gait, Mood, Species, Strike, Temper
from engine.sim.angles import DEGREE
from samples.workshop.figures.puppets import Block, Posture, Puppet, bone, mirrored

STAND, WALK, RUN, BITE, DEATH, POUNCE = range(1, 7)

_LEG = Block("fur", (64, 250, 84), (0, -115, 0), taper=0.6)
WOLF = Puppet(
    (
        bone(
            "body",
            -1,
            (0, 0, 0),
            Block("fur", (170, 160, 380), (0, 10, -100), taper=0.85),
            Block("mane", (214, 220, 240), (0, 5, 160), taper=0.75),
        ),
        bone(
            "head",
            0,
            (0, 70, 270),
            Block("fur", (140, 124, 140), (0, 10, 50)),
            Block("mane", (70, 48, 120), (0, -4, 175)),
            Block("dark", (34, 26, 16), (0, 12, 238)),
            Block("ember", (104, 14, 6), (0, 40, 121)),
            *(Block("dark", (22, 60, 16), (side, 98, 10), taper=2) for side in (-44, 44)),
        ),
        bone("jaw", 1, (0, -34, 110), Block("mane", (60, 22, 116), (0, -6, 56))),
        bone("tail", 0, (0, 60, -280), Block("mane", (52, 52, 250), (0, 0, -115))),
        bone("left fore", 0, (-66, -50, 180), _LEG),
        bone("right fore", 0, (66, -50, 180), _LEG),
        bone("left hind", 0, (-62, -50, -220), _LEG),
        bone("right hind", 0, (62, -50, -220), _LEG),
    )
)


def _legs(fore: float, hind: float) -> Posture:
    return {
        "left fore": fore,
        "right fore": fore * 0.8,
        "left hind": hind,
        "right hind": hind * 0.8,
    }


def wolf() -> Object:
    rest: Posture = {"tail": -40}
    pace = {
        **rest,
        "head": 14,
        "left fore": -24,
        "right fore": 24,
        "left hind": 24,
        "right hind": -24,
    }
    reach = {**_legs(-62, 58), "lift": 70, "body": -5, "tail": 5}
    gather = {**_legs(38, -42), "body": 6, "tail": -15}
    rear = {**_legs(-50, 22), "body": -20, "head": 5, "jaw": 42}
    snap = {**_legs(-22, 28), "body": 6, "head": 14}
    down = {**_legs(-20, 20), "body": (0, 0, 88)}
    ways = {STAND: "stand", WALK: "walk", RUN: "run", BITE: "bite", POUNCE: "pounce"}

    def leaving(state: int) -> dict[int, str]:
        return {goal: name for goal, name in ways.items() if goal != state}

    jaws = Attack(Box(250, 640, 200, 520, -130, 130), damage=50)
    make = WOLF.animate
    animations = [
        make(
            "stand", STAND, {0: rest, 20: {"tail": -25, "head": 8}, 40: rest}, ways=leaving(STAND)
        ),
        make("walk", WALK, {0: pace, 12: mirrored(pace), 24: pace}, ways=leaving(WALK), speed=16),
        make("run", RUN, {0: reach, 6: gather, 12: reach}, ways=leaving(RUN), speed=52),
        make(
            "bite",
            BITE,
            {0: rest, 8: rear, 12: snap, 28: rest},
            "stand",
            commands={6: PlaySound("snarl")},
            attacks=dict.fromkeys(range(10, 14), jaws),
        ),
        make(
            "pounce",
            POUNCE,
            {
                0: gather,
                4: {**reach, "body": -18, "jaw": 42},
                12: {**reach, "body": 12},
                16: gather,
                22: rest,
            },
            "stand",
            commands={2: PlaySound("snarl"), 16: PlaySound("land")},
            attacks=dict.fromkeys(range(6, 16), jaws),
            jumpframe=Jump(2, launch=Launch(48, 56)),
            dropframe=Marker(12),
            landframe=Marker(16),
        ),
        make("death", DEATH, {0: rest, 12: down}, "dead"),
        make("dead", DEATH, {0: down, 1: down}, end_commands=(Deactivate(),)),
    ]
    species = Species(
        gaits=(
            Gait(Mood.BORED, WALK, 4 * DEGREE),
            Gait(Mood.STALK, WALK, 4 * DEGREE),
            Gait(Mood.ATTACK, RUN, 8 * DEGREE),
            Gait(Mood.ESCAPE, RUN, 8 * DEGREE),
        ),
        strikes=(
            Strike(BITE, reach=620, turn=8 * DEGREE),
            Strike(POUNCE, reach=1400, turn=8 * DEGREE, from_states=(RUN,)),
        ),
        temper=Temper.AGGRESSIVE,
        drop=1024,
    )
    return Object(
        "wolf",
        "Wolf",
        "creature",
        health=6,
        species=species,
        states=ways | {DEATH: "death"},
        bones=WOLF.bones,
        animations=Table(animations),
    )

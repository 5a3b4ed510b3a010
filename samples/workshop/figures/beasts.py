"""The tomb's bat, and the ape that climbs after the hero."""

from engine.model.animation import Attack, Box
from engine.model.base import Table
from engine.model.commands import Deactivate, PlaySound, Shift
from engine.model.objects import Object
from engine.model.room import CLICK, SECTOR
from engine.model.species import Blow, Gait, Mood, Species, Strike, Temper
from engine.sim.angles import DEGREE
from samples.workshop.figures.puppets import Block, Posture, Puppet, bone, mirrored

STAND, MOVE, STRIKE, FALL, DEATH, CLIMB = range(1, 7)


def bat() -> Object:
    puppet = Puppet(
        (
            bone(
                "body",
                -1,
                (0, 0, 0),
                Block("dark", (70, 70, 150)),
                Block("ember", (50, 10, 6), (0, 14, 77)),
            ),
            bone("left wing", 0, (-30, 20, 0), Block("leather", (220, 8, 130), (-110, 0, 0))),
            bone("right wing", 0, (30, 20, 0), Block("leather", (220, 8, 130), (110, 0, 0))),
        )
    )

    def wings(degrees: float, **others: float) -> Posture:
        return {"left wing": (0, 0, -degrees), "right wing": (0, 0, degrees), **others}

    flap, make = {0: wings(45), 4: wings(-40), 8: wings(45)}, puppet.animate
    fly, fall = {MOVE: "fly"}, {FALL: "fall"}
    squeak = {0: PlaySound("squeak")}
    animations = [
        make("roost", STAND, {0: wings(-70), 2: wings(-70)}, ways=fly),
        make("fly", MOVE, flap, ways={STRIKE: "bite", **fall}, anchor="root", speed=40),
        make("bite", STRIKE, flap, "", fly | fall, squeak, anchor="root", speed=6),
        make("fall", FALL, {0: wings(70), 2: wings(70)}, ways={DEATH: "dead"}),
        make("dead", DEATH, {0: wings(0), 2: wings(0)}, end_commands=(Deactivate(),)),
    ]
    species = Species(
        tuple(Gait(mood, MOVE, 20 * DEGREE) for mood in Mood),
        (Strike(STRIKE, reach=0, damage=2, blow=Blow.STEADY),),
        smartness=1024,
        step=20 * SECTOR,
        drop=20 * SECTOR,
        fly=16,
        radius=102,
        death=DEATH,
    )
    states = {STAND: "roost", MOVE: "fly", STRIKE: "bite", FALL: "fall", DEATH: "death"}
    return Object(
        "bat",
        "Bat",
        "creature",
        health=1,
        species=species,
        states=states,
        bones=puppet.bones,
        animations=Table(animations),
    )


def climber() -> Object:
    arm = Block("dark", (110, 480, 120), (0, -220, 0), taper=0.8)
    leg = Block("dark", (120, 260, 140), (0, -120, 0), taper=0.8)
    puppet = Puppet(
        (
            bone("body", -1, (0, 0, 0), Block("fur", (340, 400, 260), (0, 170, 0), taper=0.7)),
            bone(
                "head",
                0,
                (0, 370, 50),
                Block("dark", (160, 160, 160), (0, 60, 20)),
                Block("skin", (110, 90, 30), (0, 45, 105)),
            ),
            bone("left arm", 0, (-215, 320, 0), arm),
            bone("right arm", 0, (215, 320, 0), arm),
            bone("left leg", 0, (-85, 0, 0), leg),
            bone("right leg", 0, (85, 0, 0), leg),
        )
    )

    def limbs(arms: float, legs: float, body: float = 45, **others: float) -> Posture:
        turns = {"left arm": arms, "right arm": arms, "left leg": legs, "right leg": legs}
        return {"body": body, "head": -body, **turns, **others}

    rest, make = limbs(-50, -45), puppet.animate
    lope = {**rest, "left arm": -85, "right arm": -20, "left leg": -15, "right leg": -75}
    ways = {STAND: "stand", MOVE: "run", STRIKE: "maul"}
    fists = Attack(Box(100, 620, 100, 700, -260, 260), damage=100)
    top, onto = 2 * CLICK, 300
    over = {
        0: limbs(-160, -10, 10),
        12: limbs(-60, -90, 40, lift=top - 120, ahead=80),
        24: limbs(-50, -45, lift=top, ahead=onto),
    }
    down = limbs(-150, 0, 88)
    animations = [
        make("stand", STAND, {0: rest, 20: limbs(-46, -41, 41), 40: rest}, ways=ways),
        make("run", MOVE, {0: lope, 8: mirrored(lope), 16: lope}, ways=ways, speed=44),
        make(
            "maul",
            STRIKE,
            {0: rest, 10: limbs(-170, 0, 0), 14: limbs(-90, -45), 30: rest},
            "stand",
            commands={8: PlaySound("snarl")},
            attacks=dict.fromkeys(range(12, 16), fists),
        ),
        make("climb", CLIMB, over, "stand", end_commands=(Shift(up=top, forward=onto),)),
        make("death", DEATH, {0: rest, 14: down}, "dead"),
        make("dead", DEATH, {0: down, 1: down}, end_commands=(Deactivate(),)),
    ]
    species = Species(
        tuple(Gait(mood, MOVE, 6 * DEGREE) for mood in Mood),
        (Strike(STRIKE, reach=600, turn=6 * DEGREE),),
        temper=Temper.AGGRESSIVE,
        smartness=32767,
        step=top,
        drop=SECTOR,
    )
    return Object(
        "climber",
        "Climber",
        "creature",
        health=22,
        species=species,
        states=ways | {DEATH: "death", CLIMB: "climb"},
        bones=puppet.bones,
        animations=Table(animations),
    )

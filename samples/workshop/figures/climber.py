"""The ape in a gold collar that guards the tomb, and climbs after the hero."""

from engine.model.animation import Animation, Attack, Box
from engine.model.base import Table
from engine.model.commands import Deactivate, PlaySound, Shift
from engine.model.objects import Object
from engine.model.room import CLICK, SECTOR
from engine.model.species import Gait, Mood, Species, Strike, Temper
from engine.sim.angles import DEGREE
from samples.workshop.figures.footwork import Pace, Stride, wave
from samples.workshop.figures.limbs import ELBOW, KNEE, Limb
from samples.workshop.figures.postures import Move, Pin, Posture, both, left, pose, right, shifted
from samples.workshop.figures.puppets import Puppet, bone, held
from samples.workshop.figures.shapes import box, gem, joined, loft

STAND, RUN, MAUL, DEATH, CLIMB = 1, 2, 3, 5, 6

_WAYS = {STAND: "stand", RUN: "run", MAUL: "maul"}
_SPEED, _STEP, _ONTO = 44, 2 * CLICK, 300
_ARM, _LEG = 230, 150
_FIST, _FOOT = Pin(215, 50, 220), Pin(115, 40, -70)
_REST = pose(body=48, head=-44) | both(fist=_FIST, foot=_FOOT)


def _puppet() -> Puppet:
    trunk = loft(
        8,
        "pelt",
        (-60, 170, 150),
        (40, 270, 230),
        (150, 290, 250),
        "fur",
        (300, 410, 310),
        (390, 330, 240),
    )
    collar = loft(
        8,
        "gold",
        (372, 356, 266),
        (404, 310, 236),
        "turquoise",
        (432, 240, 196),
        "gold",
        (446, 190, 170),
    )
    mane = loft(8, "bronze", (-70, 190, 130), (20, 290, 210), (110, 250, 200), (160, 130, 120, -10))
    muzzle = loft(6, "turquoise", (60, 150, 140), (170, 104, 84, -26), "coral", (200, 70, 56, -30))
    fang, eye = (
        loft(3, "linen", (0, 20), (-56, 0)).at(32, -28, 164),
        gem("glow", 28, 22).at(38, 72, 112),
    )
    face = (
        muzzle.lying().at(y=30),
        box("dark", 130, 22, 40).at(0, 96, 96),
        joined(fang, eye).paired(),
    )
    arm = loft(6, "fur", (60, 90), (-10, 160), "pelt", (-_ARM - 16, 96))
    cuff = ("pelt", (16, 90), (-70, 134), (-150, 106), "gold", (-152, 120), (-196, 110))
    forearm = loft(6, *cuff, "dark", (-198, 90), (-_ARM, 124), (-_ARM - 38, 96))
    thigh = loft(6, "pelt", (40, 110), (-40, 156), (-_LEG - 14, 96))
    shin = loft(
        6, "pelt", (10, 92), (-120, 72), "dark", (-146, 96, 130, 20), (-_LEG - 18, 100, 150, 30)
    )
    bones = [
        bone("body", -1, (0, 315, -90), trunk, collar),
        bone("head", 0, (0, 450, 50), mane, *face),
    ]
    limbs = {}
    for side, sign in (("left", -1), ("right", 1)):
        for end, upper, lower, joint, length, bends in (
            ("fist", ("arm", arm), ("forearm", forearm), (sign * 205, 320, 20), _ARM, ELBOW),
            ("foot", ("thigh", thigh), ("shin", shin), (sign * 100, 0, 0), _LEG, KNEE),
        ):
            names = f"{side} {upper[0]}", f"{side} {lower[0]}"
            bones.append(bone(names[0], 0, joint, upper[1]))
            bones.append(bone(names[1], len(bones) - 1, (0, -length, 0), lower[1]))
            limbs[f"{side} {end}"] = Limb(names, length, length, bends)
    return Puppet(tuple(bones), limbs)


def _loping(tick: int) -> Posture:
    """It vaults over its fists, and its feet land between them."""
    phase, stride = tick / 16, Stride(_SPEED * 16, planted=0.36, height=80, flourish=40)
    rock = wave(phase - 0.15)
    body = pose(lift=-14 + 18 * rock, body=(55 + 8 * rock, 0, 4 * wave(phase)), head=-50 - 6 * rock)
    for side, lag in ((left, 0), (right, 0.1)):
        body |= side(
            fist=stride.foot(_FIST, phase - lag), foot=stride.foot(_FOOT, phase - lag - 0.5)
        )
    return body


def _animations(puppet: Puppet) -> list[Animation]:
    make, fists = puppet.animate, Attack(Box(100, 620, 100, 700, -260, 260), damage=100)
    breath = _REST | pose(lift=-12, body=52, head=(-50, 16, 0))
    reared = _REST | pose(lift=10, body=-4, head=-18) | both(fist=Pin(170, 1040, -90))
    swung = _REST | pose(ahead=40, body=30, head=-20) | both(fist=Pin(120, 720, 560))
    smashed = _REST | pose(lift=-30, ahead=60, body=58, head=-40) | both(fist=Pin(120, 50, 500))
    maul = {0: _REST, 8: reared, 10: reared, 12: swung, 15: smashed, 19: smashed, 30: _REST}
    grip = both(fist=Pin(215, _STEP + 40, 130))
    reaching = shifted(_REST | pose(body=12, head=-30), ahead=-80) | grip
    hauling = pose(lift=280, ahead=-40, body=35, head=-35) | grip | both(foot=Pin(115, 330, 10))
    tucked = (
        pose(lift=_STEP - 30, ahead=110, body=62, head=-50)
        | grip
        | both(foot=Pin(115, _STEP + 60, 90))
    )
    over = {0: reaching, 9: hauling, 16: tucked, 24: shifted(_REST, _STEP, _ONTO)}
    down = pose(body=88, head=(-60, 50, 0), bottom=-20) | both(thigh=(-10, 0, 20), shin=15)
    down |= left(arm=(-165, 0, 35), forearm=-10) | right(arm=(-10, 0, 30))
    fall = {0: _REST, 5: _REST | pose(body=20, head=-45, bottom=0), 14: down}
    blows = {8: PlaySound("snarl"), 15: PlaySound("thump")}
    return [
        make("stand", STAND, {0: _REST, 20: breath, 40: _REST}, ways=_WAYS),
        make("run", RUN, Move(16, _loping), ways=_WAYS, pace=Pace(_SPEED)),
        make("maul", MAUL, maul, "stand", None, blows, dict.fromkeys(range(12, 16), fists)),
        make("climb", CLIMB, over, "stand", end_commands=(Shift(up=_STEP, forward=_ONTO),)),
        make("death", DEATH, fall, "dead", None, {13: PlaySound("thump")}),
        make("dead", DEATH, held(down), end_commands=(Deactivate(),)),
    ]


def climber() -> Object:
    puppet = _puppet()
    species = Species(
        tuple(Gait(mood, RUN, 6 * DEGREE) for mood in Mood),
        (Strike(MAUL, reach=600, turn=6 * DEGREE),),
        temper=Temper.AGGRESSIVE,
        smartness=32767,
        step=_STEP,
        drop=SECTOR,
    )
    return Object(
        "climber",
        "Climber",
        "creature",
        health=22,
        species=species,
        states=_WAYS | {DEATH: "death", CLIMB: "climb"},
        bones=puppet.bones,
        animations=Table(_animations(puppet)),
    )

"""The ape in a gold collar that guards the tomb, and climbs after the hero."""

from collections.abc import Iterator

from engine.model.angles import DEGREE
from engine.model.animation import Animation, Attack, Box
from engine.model.base import Table
from engine.model.commands import Deactivate, Shift
from engine.model.heights import CLICK, SECTOR
from engine.model.objects import Bone, Object
from engine.model.species import Gait, Mood, Species, Strike, Temper
from samples.workshop.models.foot_placement import Pace, Stride, wave
from samples.workshop.models.inverse_kinematics import ELBOW, KNEE
from samples.workshop.models.postures import Pin, Posture, Track, both, left, pose, right, shifted
from samples.workshop.models.rig import LimbPart, Rig, bone, held
from samples.workshop.models.shapes import box, gem, loft, merged

STAND, RUN, MAUL, DEATH, CLIMB = 1, 2, 3, 5, 6

_STATES = {STAND: "stand", RUN: "run", MAUL: "maul"}
_RUN_PACE, _STEP, _CLIMB_Z = Pace(44), 2 * CLICK, 300

_FIST, _FOOT = Pin(215, 50, 220), Pin(115, 40, -70)
_REST = pose(body=48, head=-44) | both(fist=_FIST, foot=_FOOT)


def _trunk() -> Bone:
    trunk = loft(
        8,
        pelt=[(-60, 170, 150), (40, 270, 230), (150, 290, 250)],
        fur=[(300, 410, 310), (390, 330, 240)],
    )
    collar = loft(8, gold=[(372, 356, 266), (404, 310, 236)], turquoise=[(440, 210, 180)])
    return bone("body", -1, (0, 315, -90), trunk, collar)


def _head() -> Bone:
    mane = loft(8, bronze=[(-70, 190, 130), (20, 290, 210), (110, 250, 200), (160, 130, 120, -10)])
    muzzle = loft(6, turquoise=[(60, 150, 140), (170, 104, 84, -26)], coral=[(200, 70, 56, -30)])
    fang = loft(3, linen=[(0, 20), (-56, 0)]).at(32, -28, 164)
    brow = box("dark", 76, 22, 40).turned(z=14).at(36, 98, 96)
    features = merged(fang, brow, gem("glow", 28, 22).at(38, 72, 112)).paired()
    return bone("head", 0, (0, 450, 50), mane, muzzle.lying().at(y=30), features)


def _rig() -> Rig:
    arm = LimbPart("arm", 230, loft(6, fur=[(60, 90), (-10, 160)], pelt=[(-246, 96)]))
    forearm = loft(
        6,
        pelt=[(16, 90), (-70, 134), (-140, 106)],
        gold=[(-142, 120), (-184, 110)],
        dark=[(-186, 90), (-230, 124), (-268, 96)],
    )
    thigh = LimbPart("thigh", 150, loft(6, pelt=[(40, 110), (-40, 156), (-164, 96)]))
    shin = loft(6, pelt=[(10, 92), (-120, 72)], dark=[(-146, 96, 130, 20), (-168, 100, 150, 30)])
    return (
        Rig((_trunk(), _head()))
        .with_limbs("fist", 0, (205, 320, 20), arm, LimbPart("forearm", 230, forearm), ELBOW)
        .with_limbs("foot", 0, (100, 0, 0), thigh, LimbPart("shin", 150, shin), KNEE)
    )


_APE = _rig()
make = _APE.animate


def _run_posture(tick: int) -> Posture:
    """Return the running posture on a tick. The feet land between the fists."""
    phase, stride = tick / 16, Stride(_RUN_PACE.speed * 16, planted=0.36, height=80, overreach=40)
    rock = wave(phase - 0.15)
    body = pose(lift=-14 + 18 * rock, body=(55 + 8 * rock, 0, 4 * wave(phase)), head=-50 - 6 * rock)
    for side, own in ((left, phase), (right, phase - 0.1)):
        body |= side(fist=stride.foot(_FIST, own), foot=stride.foot(_FOOT, own - 0.5))
    return body


def _gaits() -> Iterator[Animation]:
    breath = _REST | pose(lift=-12, body=52, head=(-50, 16, 0))
    yield make("stand", STAND, {0: _REST, 20: breath, 40: _REST}, ways=_STATES)
    yield make("run", RUN, Track(16, _run_posture), pace=_RUN_PACE, ways=_STATES)


def _maul() -> Animation:
    fists = Attack(Box(100, 620, 100, 700, -260, 260), damage=100)
    rearing = _REST | pose(body=20, head=-25) | both(fist=Pin(260, 560, 400))
    reared = _REST | pose(body=-4, head=-18) | both(fist=Pin(230, 1040, -90))
    swung = _REST | pose(ahead=40, body=30, head=-20) | both(fist=Pin(120, 720, 560))
    smashed = _REST | pose(lift=-40, ahead=60, body=60, head=-40) | both(fist=Pin(120, 50, 480))
    return make(
        "maul",
        MAUL,
        {0: _REST, 4: rearing, 9: reared, 12: swung, 15: smashed, 19: smashed, 30: _REST},
        "stand",
        sounds={4: "snarl", 15: "thump"},
        attacks=dict.fromkeys(range(12, 16), fists),
    )


def _climb() -> Animation:
    grip = both(fist=Pin(215, _STEP + 50, 130))
    reaching = grip | pose(ahead=-80, body=12, head=-30) | both(foot=_FOOT.moved(z=-80))
    hauling = grip | pose(lift=280, ahead=-40, body=35, head=-35) | both(foot=Pin(115, 330, 10))
    tucked = grip | pose(lift=_STEP - 30, ahead=110, body=62, head=-50)
    tucked |= both(foot=Pin(115, _STEP + 60, 90))
    over = {0: reaching, 9: hauling, 16: tucked, 24: shifted(_REST, _STEP, _CLIMB_Z)}
    return make("climb", CLIMB, over, "stand", end_commands=(Shift(up=_STEP, forward=_CLIMB_Z),))


def _death() -> Iterator[Animation]:
    struck = _REST | pose(body=20, head=-45, bottom=0)
    down = pose(body=88, head=(-60, 50, 0), bottom=-20) | both(thigh=(-10, 0, 20), shin=15)
    down |= left(arm=(-165, 0, 35), forearm=-10) | right(arm=(-10, 0, 30))
    yield make("death", DEATH, {0: _REST, 5: struck, 14: down}, "dead", sounds={13: "thump"})
    yield make("dead", DEATH, held(down), end_commands=(Deactivate(),))


def climber() -> Object:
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
        states=_STATES | {DEATH: "death", CLIMB: "climb"},
        bones=_APE.bones,
        animations=Table([*_gaits(), _maul(), _climb(), *_death()]),
    )

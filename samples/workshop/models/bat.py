"""The tomb's bat."""

from collections.abc import Iterator

from engine.model.angles import DEGREE
from engine.model.animation import Animation
from engine.model.base import Table
from engine.model.commands import Deactivate
from engine.model.heights import SECTOR
from engine.model.objects import Object
from engine.model.species import Blow, Gait, Mood, Species, Strike
from samples.workshop.models.foot_placement import Pace, wave
from samples.workshop.models.postures import Posture, Track, both, pose
from samples.workshop.models.rig import SIDES, Rig, bone, held
from samples.workshop.models.shapes import gem, loft, merged, plate

ROOST, FLY, BITE, FALL, DEATH = range(1, 6)


def _rig() -> Rig:
    body = loft(6, pelt=[(-90, 0), (-30, 66), (30, 76), (50, 54)], fur=[(78, 66), (112, 24)])
    ear, eye = loft(3, plum=[(0, 34, 20), (62, 0)]).turned(z=-18), gem("ember", 16, 16)
    fang = loft(3, linen=[(0, 8), (-22, 0)])
    face = merged(ear.at(18, 22, 72), eye.at(17, 12, 96), fang.at(8, -10, 102))
    arm = plate("plum", 6, (0, 35), (105, 70), (105, -50), (55, -35), (0, -70))
    hand = plate("plum", 6, (0, 70), (140, 10), (92, -4), (88, -62), (42, -32), (0, -50))
    rib = plate("pelt", 12, (0, 78), (146, 10), (0, 58))
    bones = [bone("body", -1, (0, 0, 0), body.lying(), face.paired())]
    for side, sign in SIDES.items():
        inner, outer = (each.lying().scaled(sign, 1, 1) for each in (arm, merged(hand, rib)))
        bones.append(bone(f"{side} wing", 0, (sign * 26, 16, 0), inner))
        bones.append(bone(f"{side} tip", len(bones) - 1, (sign * 105, 0, 0), outer))
    return Rig(tuple(bones))


def _wings(up: float, tip: float) -> Posture:
    return both(wing=(0, 0, up), tip=(0, 0, tip))


def _fly_pose(tick: int) -> Posture:
    """Return the flying posture on a tick. The wing tips lag behind the wings."""
    beat = wave(tick / 8)
    return _wings(42 * beat, 34 * wave(tick / 8 - 0.25)) | pose(lift=-14 * beat, body=-10)


def _bite_pose(tick: int) -> Posture:
    dart = wave(tick / 8 - 0.5)
    return _fly_pose(tick) | pose(body=-38 + 22 * dart, ahead=20 + 20 * dart)


def _animations(rig: Rig) -> Iterator[Animation]:
    make, fly, fall = rig.animate, {FLY: "fly"}, {FALL: "fall"}
    folded = _wings(-65, -95) | pose(body=90, bottom=0)
    yield make("roost", ROOST, held(folded, 2), ways=fly)
    yield make("fly", FLY, Track(8, _fly_pose), pace=Pace(40), ways={BITE: "bite", **fall})
    yield make(
        "bite", BITE, Track(8, _bite_pose), pace=Pace(6), sounds={0: "squeak"}, ways=fly | fall
    )
    tumbling, sprawled = _wings(60, 30) | pose(body=35, bottom=0), _wings(-20, 14) | pose(bottom=0)
    yield make("fall", FALL, held(tumbling, 2), ways={DEATH: "dead"})
    yield make("dead", DEATH, held(sprawled, 2), end_commands=(Deactivate(),))


def bat() -> Object:
    rig = _rig()
    species = Species(
        tuple(Gait(mood, FLY, 20 * DEGREE) for mood in Mood),
        (Strike(BITE, reach=0, damage=2, blow=Blow.STEADY),),
        smartness=1024,
        step=20 * SECTOR,
        drop=20 * SECTOR,
        fly=16,
        radius=102,
        death=DEATH,
    )
    return Object(
        "bat",
        "Bat",
        "creature",
        health=1,
        species=species,
        states={ROOST: "roost", FLY: "fly", BITE: "bite", FALL: "fall", DEATH: "death"},
        bones=rig.bones,
        animations=Table(_animations(rig)),
    )

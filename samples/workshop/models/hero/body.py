"""The hero's bones and meshes: a surveyor in a head cloth and goggles, with a map case."""

from engine.model.objects import Bone
from samples.workshop.models.inverse_kinematics import ELBOW, KNEE, Limb, Sole
from samples.workshop.models.rig import SIDES, Rig, bone
from samples.workshop.models.shapes import box, gem, loft, merged

HIP_HEIGHT = 412

_HIPS, _CHEST = 0, 1
_ARM, _FOREARM, _THIGH, _SHIN = 135, 140, 180, 178
_SOLE = Sole(ground=44, heel=30, toe=84)


def _hips() -> Bone:
    skirt = loft(8, indigo=[(-74, 170, 124, -4), (6, 138, 98)])
    sash = loft(8, gold=[(6, 144, 104), (44, 130, 96)])
    pouch = loft(4, leather=[(-40, 26, 50), (14, 30, 56)]).at(x=-84)
    buckle = gem("turquoise", 24, 40).at(0, 24, 50)
    return bone("hips", -1, (0, HIP_HEIGHT, 0), skirt, sash, pouch, buckle)


def _chest() -> Bone:
    coat = loft(8, indigo=[(0, 120, 88), (110, 164, 112, 6), (164, 174, 96), (188, 96, 70)])
    scarf = loft(8, turquoise=[(160, 104, 100, 14), (190, 120, 116, 2), (210, 78, 80)])
    strap = loft(8, leather=[(-11, 196, 114), (11, 196, 114)]).turned(z=38).at(0, 98, 4)
    cap = loft(6, gold=[(96, 52), (122, 52)])
    case = merged(loft(6, coral=[(-96, 44), (96, 44)]), cap, cap.turned(z=180))
    return bone("chest", _HIPS, (0, 28, 0), coat, scarf, strap, case.turned(z=-52).at(0, 78, -70))


def _head() -> Bone:
    face = loft(8, skin=[(6, 44, 50, 16), (36, 80, 88, 6), (84, 88, 96, 2)])
    cloth = loft(8, linen=[(78, 100, 108), (106, 106, 112, -3), (134, 56, 64, -8)])
    band = loft(8, teal=[(76, 104, 112), (92, 108, 116, -1)])
    nape = loft(6, linen=[(18, 104, 44, -34), (80, 98, 64, -22)])
    goggle = loft(6, gold=[(0, 36), (16, 34)], turquoise=[(19, 22)]).lying().at(23, 100, 50)
    eyes = merged(goggle, box("dark", 11, 15, 6).at(19, 59, 48)).paired()
    nose = loft(3, skin=[(36, 18, 18, 54), (62, 0, 0, 49)])
    return bone("head", _CHEST, (0, 192, 0), face, cloth, band, nape, eyes, nose)


def _scarf() -> Bone:
    tail = loft(4, turquoise=[(0, 30, 14), (-130, 58, 8)], gold=[(-150, 58, 8)])
    return bone("scarf", _CHEST, (-22, 196, -52), tail)


def _arm(side: str, first: int) -> tuple[Bone, ...]:
    sleeve = loft(6, indigo=[(26, 34), (-4, 64, 66), (-108, 50)], linen=[(-110, 58), (-142, 56)])
    forearm = loft(6, skin=[(8, 38), (-40, 44)], leather=[(-62, 46), (-108, 36)])
    hand = loft(6, skin=[(-106, 28), (-138, 38, 48), (-162, 24, 34)])
    return (
        bone(f"{side} arm", _CHEST, (SIDES[side] * 96, 160, 0), sleeve),
        bone(f"{side} forearm", first, (0, -_ARM, 0), forearm, hand),
    )


def _leg(side: str, first: int) -> tuple[Bone, ...]:
    tail = loft(6, indigo=[(14, 70, 84), (-84, 96, 112)], gold=[(-96, 98, 114)])
    thigh = loft(6, linen=[(-90, 84, 96), (-168, 70, 76), (-198, 46, 48)])
    shin = loft(
        6,
        linen=[(14, 52, 56), (-44, 68, 74)],
        bronze=[(-46, 72, 78), (-68, 68, 74)],
        leather=[(-70, 60, 66), (-184, 42, 48)],
    )
    boot = loft(
        6, dark=[(-44, 60, 116, 27), (-34, 60, 116, 27)], leather=[(-14, 54, 100, 22), (12, 44, 50)]
    )
    return (
        bone(f"{side} thigh", _HIPS, (SIDES[side] * 42, -14, 0), tail, thigh),
        bone(f"{side} shin", first, (0, -_THIGH, 0), shin),
        bone(f"{side} foot", first + 1, (0, -_SHIN, 0), boot),
    )


def _limbs(side: str) -> dict[str, Limb]:
    arm, leg = (f"{side} arm", f"{side} forearm"), (f"{side} thigh", f"{side} shin", f"{side} foot")
    return {
        f"{side} hand": Limb(arm, _ARM, _FOREARM, ELBOW),
        f"{side} sole": Limb(leg, _THIGH, _SHIN, KNEE, _SOLE),
    }


SHOULDERS = (4, 6)
HERO = Rig(
    (
        *(_hips(), _chest(), _head(), _scarf()),
        *_arm("left", first=SHOULDERS[0]),
        *_arm("right", first=SHOULDERS[1]),
        *_leg("left", first=8),
        *_leg("right", first=11),
    ),
    _limbs("left") | _limbs("right"),
    step_sound="step",
)

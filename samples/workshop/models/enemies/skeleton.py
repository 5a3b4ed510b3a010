"""An enemy's rig. Each part is the bone that the game looks, bites or shoots with."""

from collections.abc import Iterator

from engine.model.creature_rules import Check
from engine.model.objects import Bone
from engine.model.species import Species
from formats.tr.skeletons import EMPTY_MESH
from samples.workshop.models.enemies.builds import Build, Stance
from samples.workshop.models.rig import SIDES, Rig, bone
from samples.workshop.models.shapes import Solid, box, gem, loft, merged, plate

_WINGS = ("left wing", "right wing")
_FIRST_WING_BONE = 15


def rig_of(build: Build, species: Species) -> Rig:
    """Return a rig whose parts all hang from the body, with empty bones between them."""
    parts = {it.name: it for it in _parts(build)}
    numbers = _bone_numbers(list(parts), species)
    spares = (_spare(f"spare {number}") for number in range(max(numbers.values()) + 1))
    bones = list(spares)
    for name, number in numbers.items():
        if not species.hidden_bones >> number & 1:
            bones[number] = parts[name]
    return Rig(tuple(bones), spacing=4)


def _spare(name: str) -> Bone:
    return Bone(name, 0, (0, 0, 0), EMPTY_MESH)


def _bone_numbers(parts: list[str], species: Species) -> dict[str, int]:
    """Put the head on the neck's last bone, and an arm on each bone that fires or must touch."""
    numbers = {"body": 0, "head": species.neck[-1]}
    if _WINGS[0] in parts:
        numbers |= {name: _FIRST_WING_BONE + n for n, name in enumerate(_WINGS)}

    def first_free(bones: int) -> int:
        return next(n for n in range(32) if bones >> n & 1 and n not in numbers.values())

    conditions = (it for rule in species.rules for it in rule.conditions)
    touches = sorted({int(it.value) for it in conditions if it.check is Check.TOUCHING} - {0})
    muzzles = dict.fromkeys(1 << it.bone for it in species.weapons if it.speed)
    wanted = [*muzzles, *(it for it in reversed(touches) if not it >> numbers["head"] & 1)]
    for arm, bones in zip(
        ("right arm", "left arm"), sorted(wanted, key=int.bit_count), strict=False
    ):
        numbers[arm] = first_free(bones)
    turned = sum(1 << it for it in species.neck)
    for name in parts:
        if name not in numbers:
            numbers[name] = first_free(~turned)
    return numbers


def _parts(build: Build) -> Iterator[Bone]:
    """Yield the body, the head, two arms or forelegs, two legs, and what else the figure has."""
    girth, length, stance = build.girth, build.length, build.stance
    is_level = stance is not Stance.UPRIGHT
    trunk = _trunk(build, length, girth)
    if stance is Stance.UPRIGHT:
        shoulders = (girth * 6 // 10, length * 9 // 10, 0)
        neck, arm, size = (0, length, 0), length * 11 // 10, girth * 65 // 100
    elif stance is Stance.CENTAUR:
        rider = _trunk(build, 480, 260).at(z=length / 2 - 100)
        forelegs = _limb(build, build.legs + girth // 4, girth // 3).at(
            girth / 4, -girth / 4, length / 3
        )
        shoulders, neck = (160, 440, length // 2 - 100), (0, 480, length // 2 - 100)
        arm, size = 420, 170
    else:
        shoulders = (girth // 3, -girth // 4, length * 4 // 10)
        neck, size = (0, girth // 6, length // 2), girth * 7 // 10
        arm = build.legs + girth // 4 if stance is Stance.FOUR_LEGS else build.legs // 3
    body = [trunk.at(y=-length / 2).lying()] if is_level else [trunk.scaled(1, 1, 0.7)]
    if stance is Stance.CENTAUR:
        body += [rider, forelegs.paired()]
    if "board" in build.extras:
        body.append(box("coral", 200, 24, 620).at(y=12 - build.legs))
    yield bone(
        "body", -1, (0, build.legs - build.draught + (girth // 2 if is_level else 0), 0), *body
    )
    yield bone("head", 0, neck, _head(build, size).at(y=0 if neck[2] >= length // 2 else size / 2))
    hips = (girth // 3, -girth // 4, -length // 3) if is_level else (girth // 4, 0, 0)
    if stance is Stance.DINOSAUR:
        hips = (girth * 4 // 10, -girth // 4, -length // 8)
    for side, sign in SIDES.items():
        gun = [box("steel", 36, 170, 60).at(y=-arm - 50)] if "guns" in build.extras else []
        thickness = girth // (6 if stance is Stance.DINOSAUR else 3)
        yield bone(f"{side} arm", 0, _on_side(shoulders, sign), _limb(build, arm, thickness), *gun)
        leg = _limb(build, build.legs - hips[1], girth * 4 // 10)
        yield bone(f"{side} leg", 0, _on_side(hips, sign), leg)
        if "wings" in build.extras:
            wing = plate("plum", 10, (0, 0), (260, 330), (620, 200), (470, -40), (250, -190))
            yield bone(
                f"{side} wing", 0, (sign * 40, length * 8 // 10, -80), wing.scaled(sign, 1, 1)
            )
    if build.tail:
        root = girth * (0.6 if build.tail > length else 0.18)
        tail = loft(4, **{build.coat: [(-build.tail, 16), (0, root)]}).lying()
        yield bone("tail", 0, (0, 0, -length // 2), tail)


def _on_side(right: tuple[int, int, int], sign: int) -> tuple[int, int, int]:
    return sign * right[0], right[1], right[2]


def _trunk(build: Build, length: int, girth: int) -> Solid:
    sections = [(0, girth * 0.7), (length * 0.3, girth * 0.9), (length * 0.8, girth)]
    return loft(6, **{build.coat: [*sections, (length, girth * 0.6)]})


def _limb(build: Build, length: int, thickness: int) -> Solid:
    foot = {build.skin: [(-length, thickness * 0.85), (-length * 0.8, thickness * 0.65)]}
    return loft(4, **foot, **{build.coat: [(0, thickness * 1.2)]})


def _head(build: Build, size: int) -> Solid:
    is_human = build.stance in (Stance.UPRIGHT, Stance.CENTAUR)
    back, face = (-size / 2, size * 0.3) if is_human else (0, size * 0.8)
    skull = {build.skin if is_human else build.coat: [(back, size * 0.7), (face - size / 3, size)]}
    muzzle = loft(
        4,
        **{build.skin: [(face - size / 3, size * 0.8), (face + size * build.muzzle, size * 0.45)]},
    )
    eyes = gem("dark" if build.coat != "dark" else "glow", size / 5, size / 5)
    solids = [loft(6, **skull).lying(), muzzle.lying().at(y=-size / 10)]
    solids.append(eyes.at(size * 0.27, size * 0.3, face - size / 5).paired())
    if "mane" in build.extras:
        solids.append(loft(8, leather=[(-size * 0.6, size), (size * 0.2, size * 1.8)]).lying())
    if "hat" in build.extras:
        crown = [(0, size * 2), (14, size), (size * 0.6, size * 0.8)]
        solids.append(loft(8, leather=crown).at(y=size * 0.45))
    return merged(*solids)

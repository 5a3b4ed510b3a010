"""Giving an object the bones that the game asks for by number."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from msgspec.structs import replace

from engine.model.art import Mesh
from engine.model.base import Ints, Table, frozen
from engine.model.objects import Bone, Object
from formats.tr.catalogue import HEROINE, catalogue_of
from formats.tr.catalogue.tr1 import DOUBLE
from formats.tr.games import Game
from formats.tr.heroine import BONE_NAMES, BONE_PARENTS

EMPTY_MESH = Mesh(frozen([]), frozen([]), (), frozen([]), frozen([]))


def with_game_skeleton(obj: Object, number: int, game: Game) -> Object:
    """Return the object with bones that a file can store and the game's object `number` can use."""
    obj = _depth_first(_with_one_root(obj))
    if not obj.bones:
        return obj
    is_heroine = number == HEROINE or (number == DOUBLE and game.original is Game.TR1)
    if is_heroine and not is_heroine_skeleton(obj.bones):
        arranged = _arranged_as_heroine(obj)
        obj = arranged if is_heroine_skeleton(arranged.bones) else obj
    missing = catalogue_of(game).fewest_bones.get(number, 0) - len(obj.bones)
    if missing <= 0:
        return obj
    bones = (*obj.bones, *[Bone("spare", 0, (0, 0, 0), EMPTY_MESH)] * missing)
    return _with_bones(obj, bones, lambda angles: np.pad(angles, ((0, 0), (0, missing), (0, 0))))


def is_heroine_skeleton(bones: Sequence[Bone]) -> bool:
    """Return whether the first bones are joined as the game draws its heroine's."""
    return tuple(bone.parent for bone in bones[: len(BONE_PARENTS)]) == BONE_PARENTS


def _arranged_as_heroine(obj: Object) -> Object:
    """Put each bone where the heroine's of that name is, with empty ones for those it lacks."""
    numbers = {bone.name: number for number, bone in enumerate(obj.bones)}
    if numbers.get(BONE_NAMES[0]) != 0:
        return obj
    order = [numbers.get(name, -1) for name in BONE_NAMES]
    order += [number for number in range(len(obj.bones)) if number not in order]
    place = {old: new for new, old in enumerate(order)} | {-1: -1}
    bones = tuple(
        replace(obj.bones[old], parent=place[obj.bones[old].parent])
        if old >= 0
        else Bone(BONE_NAMES[new], BONE_PARENTS[new], (0, 0, 0), EMPTY_MESH)
        for new, old in enumerate(order)
    )
    if any(bone.parent >= number for number, bone in enumerate(bones)):
        return obj
    at_rest = ((0, 0), (0, 1), (0, 0))
    return _depth_first(_with_bones(obj, bones, lambda angles: np.pad(angles, at_rest)[:, order]))


def _with_one_root(obj: Object) -> Object:
    """Hang the bones that have no parent from an empty one."""
    if sum(bone.parent < 0 for bone in obj.bones) < 2:
        return obj
    root = Bone("root", -1, (0, 0, 0), EMPTY_MESH)
    bones = (root, *(replace(bone, parent=bone.parent + 1) for bone in obj.bones))
    return _with_bones(obj, bones, lambda angles: np.pad(angles, ((0, 0), (1, 0), (0, 0))))


def _depth_first(obj: Object) -> Object:
    """Put each bone's descendants right after it, since the file tells parents by a stack."""

    def under(parent: int) -> Iterator[int]:
        for number, bone in enumerate(obj.bones):
            if bone.parent == parent:
                yield number
                yield from under(number)

    order = list(under(-1))
    if order == sorted(order):
        return obj
    place = {-1: -1} | {old: new for new, old in enumerate(order)}
    bones = tuple(replace(obj.bones[n], parent=place[obj.bones[n].parent]) for n in order)
    return _with_bones(obj, bones, lambda angles: angles[:, order])


def _with_bones(obj: Object, bones: tuple[Bone, ...], angles: Callable[[Ints], Ints]) -> Object:
    animations = Table(
        replace(it, keyframes=replace(keys, angles=frozen(angles(keys.angles))))
        if (keys := it.keyframes)
        else it
        for it in obj.animations
    )
    return replace(obj, bones=bones, animations=animations)

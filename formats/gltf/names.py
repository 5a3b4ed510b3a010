"""Bones and animations are known again by their names when they come back, so no two are alike."""

from collections.abc import Iterable
from itertools import count

from engine.model.base import Id
from engine.model.objects import Object


def distinct(names: Iterable[str]) -> list[str]:
    taken: dict[str, None] = {}
    numbers = count(2)
    for name in names:
        free = name
        while free in taken:
            free = f"{name} ({next(numbers)})"
        taken[free] = None
    return list(taken)


def bone_names(kind: Object) -> list[str]:
    return distinct(bone.name for bone in kind.bones)


def animation_names(kind: Object) -> dict[Id, str]:
    names = distinct(each.name for each in kind.animations)
    return {each.id: name for each, name in zip(kind.animations, names, strict=True)}

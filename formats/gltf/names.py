"""Unique names for bones and animations, by which a later import matches them."""

from collections.abc import Iterable
from itertools import count

from engine.model.base import Id
from engine.model.objects import Object


def unique_names(names: Iterable[str]) -> list[str]:
    """Return the names, with a number added to each that repeats an earlier one."""
    taken: dict[str, None] = {}
    numbers = count(2)
    for name in names:
        free = name
        while free in taken:
            free = f"{name} ({next(numbers)})"
        taken[free] = None
    return list(taken)


def bone_names(obj: Object) -> list[str]:
    return unique_names(bone.name for bone in obj.bones)


def animation_names(obj: Object) -> dict[Id, str]:
    names = unique_names(each.name for each in obj.animations)
    return {each.id: name for each, name in zip(obj.animations, names, strict=True)}

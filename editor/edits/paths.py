"""Applying a change to one part of a project. One that changes nothing gives the same project."""

import secrets
import string
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from msgspec.structs import replace

from editor.edits.spawn_tracking import follow_spawns
from engine.model.animation import Animation
from engine.model.base import Frozen, Id, Table
from engine.model.level import Item, Level
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.stage import Stage
from engine.model.trigger import Trigger

Part = TypeVar("Part", bound=Frozen)
Change: TypeAlias = Callable[[Part], Part]
Edit: TypeAlias = Callable[[Project], Project]


class Refused(Exception):
    """An edit that makes no sense here. Its message says why, in a user's words."""


def new_id(kind: str) -> Id:
    """Random, so that two people who each add something do not pick the same."""
    return f"{kind}-{''.join(secrets.choice(string.ascii_lowercase) for _ in range(6))}"


def setting(**fields: object) -> Change[Any]:
    return lambda part: replace(part, **fields)


def with_changed(parts: tuple[Part, ...], position: int, change: Change[Part]) -> tuple[Part, ...]:
    return (*parts[:position], change(parts[position]), *parts[position + 1 :])


def without(parts: tuple[Part, ...], position: int) -> tuple[Part, ...]:
    return parts[:position] + parts[position + 1 :]


def in_level(level: Id, change: Change[Level]) -> Edit:
    return _in("levels", level, change)


def in_stage(stage: Id, change: Change[Stage]) -> Edit:
    edit = _in("stages", stage, change)
    return lambda project: follow_spawns(project, edit(project))


def in_item(level: Id, item: Id, change: Change[Item]) -> Edit:
    return in_level(level, _in("items", item, change))


def in_trigger(level: Id, trigger: Id, change: Change[Trigger]) -> Edit:
    return in_level(level, _in("triggers", trigger, change))


def in_object(kind: Id, change: Change[Object]) -> Edit:
    return _in("objects", kind, change)


def in_animation(kind: Id, animation: Id, change: Change[Animation]) -> Edit:
    return in_object(kind, _in("animations", animation, change))


def _in(field: str, identifier: Id, change: Change[Any]) -> Change[Any]:
    def apply(owner: Part) -> Part:
        table: Table[Any] = getattr(owner, field)
        changed = table.put(change(table[identifier]))
        return owner if changed is table else replace(owner, **{field: changed})

    return apply

"""Applies a change to one nested part of a project. A change that does nothing keeps identity."""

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
"""A function that returns a changed copy of a model value."""
Edit: TypeAlias = Callable[[Project], Project]
"""A function that returns a changed copy of a project."""


class Refused(Exception):
    """Raised by an edit that cannot be done. Its message is shown to the user."""


def new_id(prefix: str) -> Id:
    """Return a new id with a prefix. It is random, so that two people's additions merge."""
    return f"{prefix}-{''.join(secrets.choice(string.ascii_lowercase) for _ in range(6))}"


def setting(**fields: object) -> Change[Any]:
    """Return a change that sets these fields."""
    return lambda part: replace(part, **fields)


def with_changed(parts: tuple[Part, ...], position: int, change: Change[Part]) -> tuple[Part, ...]:
    """Return a tuple with `change` applied to the element at `position`."""
    return (*parts[:position], change(parts[position]), *parts[position + 1 :])


def without(parts: tuple[Part, ...], position: int) -> tuple[Part, ...]:
    return parts[:position] + parts[position + 1 :]


def in_level(level: Id, change: Change[Level]) -> Edit:
    return _in_table("levels", level, change)


def in_stage(stage: Id, change: Change[Stage]) -> Edit:
    """Return an edit that changes a stage, and keeps recordings pointed at the same spawns."""
    edit = _in_table("stages", stage, change)
    return lambda project: follow_spawns(project, edit(project))


def in_item(level: Id, item: Id, change: Change[Item]) -> Edit:
    return in_level(level, _in_table("items", item, change))


def in_trigger(level: Id, trigger: Id, change: Change[Trigger]) -> Edit:
    return in_level(level, _in_table("triggers", trigger, change))


def in_object(object_id: Id, change: Change[Object]) -> Edit:
    return _in_table("objects", object_id, change)


def in_animation(object_id: Id, animation: Id, change: Change[Animation]) -> Edit:
    return in_object(object_id, _in_table("animations", animation, change))


def _in_table(field: str, identifier: Id, change: Change[Any]) -> Change[Any]:
    """Return a change that applies `change` to one row of its argument's table `field`."""

    def apply(owner: Part) -> Part:
        table: Table[Any] = getattr(owner, field)
        changed = table.put(change(table[identifier]))
        return owner if changed is table else replace(owner, **{field: changed})

    return apply

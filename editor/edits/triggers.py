"""Painting triggers and pointing them at things."""

from collections.abc import Iterable

from msgspec.structs import replace

from editor.edits.paths import setting, with_changed, without
from engine.model.base import Id
from engine.model.level import Level
from engine.model.room import Cell, Flag, Side
from engine.model.trigger import Action, ActionKind, Trigger, TriggerKind


def trigger_at(level: Level, room: Id, cell: Cell) -> Trigger | None:
    return next((t for t in level.triggers if t.room == room and cell in t.cells), None)


def paint_trigger(
    level: Level, identifier: Id, kind: TriggerKind, room: Id, cells: Iterable[Cell]
) -> Level:
    """A new trigger on those of the cells that have a solid floor and no trigger yet."""
    where = level.rooms[room]
    taken = {cell for trigger in level.triggers if trigger.room == room for cell in trigger.cells}
    taken |= where.leads_to[Side.FLOOR].keys()
    free = {c for c in cells if where.is_inner(c) and not where.flags[c] & Flag.WALL} - taken
    if not free:
        return level
    trigger = Trigger(identifier, kind, room, tuple(sorted(free)))
    return replace(level, triggers=level.triggers.put(trigger))


def remove_trigger(level: Level, trigger: Id) -> Level:
    return replace(level, triggers=level.triggers.without(trigger))


def aim_at(trigger: Trigger, item: Id) -> Trigger:
    """Add an item to the trigger's targets."""
    action = Action(ActionKind.ITEM, item)
    if action in trigger.actions:
        return trigger
    return replace(trigger, actions=(*trigger.actions, action))


def retarget(trigger: Trigger, position: int, target: Id) -> Trigger:
    return replace(trigger, actions=with_changed(trigger.actions, position, setting(target=target)))


def remove_action(trigger: Trigger, position: int) -> Trigger:
    return replace(trigger, actions=without(trigger.actions, position))


def set_kind(trigger: Trigger, kind: TriggerKind) -> Trigger:
    return replace(trigger, kind=kind, source=trigger.source if kind.has_source else "")

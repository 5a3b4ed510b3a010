"""Edits of triggers: their sectors, sources and actions."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from editor.edits.paths import Change, new_id, with_changed, without
from engine.model.base import Id
from engine.model.level import Item, Level, Viewpoint
from engine.model.room import Cell
from engine.model.trigger import Action, ActionKind, Shot, Trigger, TriggerKind
from engine.terrain.trigger_map import Place, floor_under

TRIGGER_KIND_BY_SOURCE = {
    "lever": TriggerKind.SWITCH,
    "underwater lever": TriggerKind.SWITCH,
    "keyhole": TriggerKind.KEY,
    "puzzle slot": TriggerKind.KEY,
    "pick-up": TriggerKind.PICKUP,
    "pedestal pick-up": TriggerKind.PICKUP,
}
"""The kind of trigger that an item can activate, by its behaviour."""


def trigger_at(level: Level, room: Id, cell: Cell) -> Trigger | None:
    """Return the trigger on a cell, or else the one on the solid floor below it, or None."""
    below = floor_under(level.rooms[room], cell, level.layout_containing(room))
    found = (
        trigger
        for at, spot in ((room, cell), below)
        for trigger in level.triggers
        if trigger.room == at and spot in trigger.cells
    )
    return next(found, None)


def paint_trigger(
    level: Level, identifier: Id, kind: TriggerKind, room: Id, cells: Iterable[Cell]
) -> Level:
    """Add a trigger on those of the cells that are not walls."""
    where = level.rooms[room]
    free = {cell for cell in cells if where.is_inner(cell) and not where.is_wall(cell)}
    if not free:
        return level
    trigger = Trigger(identifier, kind, room, tuple(sorted(free)))
    return replace(level, triggers=level.triggers.put(trigger))


def add_trigger_under(level: Level, item: Item, kind: TriggerKind, target: Id = "") -> Level:
    """Add a trigger on an item's sector, with the item as its source if the kind has one."""
    if (room := level.rooms.get(item.room)) is None:
        return level
    cell = room.cell_at(item.position[0], item.position[2])
    trigger = Trigger(new_id("trigger"), kind, room.id, (cell,), source=item.id * kind.has_source)
    return replace(
        level, triggers=level.triggers.put(add_item_action(trigger, target) if target else trigger)
    )


def remove_trigger(level: Level, trigger: Id) -> Level:
    return replace(level, triggers=level.triggers.without(trigger))


def add_action(trigger: Trigger, action: Action) -> Trigger:
    if action in trigger.actions:
        return trigger
    return replace(trigger, actions=(*trigger.actions, action))


def add_item_action(trigger: Trigger, item: Id) -> Trigger:
    return add_action(trigger, Action(ActionKind.ITEM, item))


def connect_to_trigger(
    trigger: Trigger, thing: Item | Viewpoint, role: TriggerKind | None
) -> Trigger:
    """Make a thing a trigger's target, or its source. `role` is the kind that it can activate."""
    if isinstance(thing, Viewpoint):
        camera = Action(ActionKind.CAMERA, thing.id, shot=Shot())
        return add_action(trigger, camera if thing.room else Action(ActionKind.CURRENT, thing.id))
    # Clicking a lever turns a pad into its switch trigger. A pick-up stays a target.
    takes_role = trigger.kind is role or (
        trigger.kind is TriggerKind.PAD and role is not TriggerKind.PICKUP
    )
    if role and takes_role and not trigger.source:
        return replace(trigger, kind=role, source=thing.id)
    return trigger if thing.id == trigger.source else add_item_action(trigger, thing.id)


def change_action(trigger: Trigger, position: int, change: Change[Action]) -> Trigger:
    return replace(trigger, actions=with_changed(trigger.actions, position, change))


def remove_from_floors(level: Level, trigger: Id, taken: Collection[Place]) -> Level:
    """Remove a trigger from the cells over these floors. Delete it if no cell is left."""
    old = level.triggers[trigger]
    room, layout = level.rooms[old.room], level.layout_containing(old.room)
    cells = tuple(cell for cell in old.cells if floor_under(room, cell, layout) not in taken)
    if not cells:
        return remove_trigger(level, trigger)
    return replace(level, triggers=level.triggers.put(replace(old, cells=cells)))


def remove_action(trigger: Trigger, position: int) -> Trigger:
    return replace(trigger, actions=without(trigger.actions, position))


def set_kind(trigger: Trigger, kind: TriggerKind) -> Trigger:
    return replace(trigger, kind=kind, source=trigger.source if kind.has_source else "")

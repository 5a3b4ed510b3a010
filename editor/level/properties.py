"""The inspector's fields for whatever is selected in a level."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from editor.edits import triggers
from editor.edits.paths import Change, in_item, in_trigger, setting
from editor.edits.sectors import move_ceiling, move_floor, set_wall
from editor.level.toolbox import Toolbox
from editor.shell.document import Document
from editor.shell.fields import Button, Choice, Fact, Field, Heading, Note, Number, Text, Toggle
from editor.wording import describe_action, describe_trigger
from engine.behaviours import BEHAVIOURS
from engine.model.level import Item, Level
from engine.model.navigation import NO_BOX, NO_ZONE, ZoneKind
from engine.model.room import MAX_CLICKS, Flag, Room, Side
from engine.model.trigger import Trigger, TriggerKind
from engine.sim.triggers import SIMULATED_KINDS
from formats.source import Feature


def level_fields(toolbox: Toolbox) -> Iterator[Field]:
    document = toolbox.document
    level, room, selection = document.level, document.room, document.selection
    if level is None or room is None:
        return
    if item := level.items.get(selection.item):
        yield from _item_fields(document, level, item)
    if trigger := level.triggers.get(selection.trigger):
        yield from _trigger_fields(toolbox, level, trigger)
    if selection.cells:
        yield from _sector_fields(toolbox, room)
    yield Heading(room.name)
    yield Fact("Size", f"{room.size[0] - 2} by {room.size[1] - 2} sectors")
    if room.water:
        yield Fact("Filled with", "water")
    if not (item or trigger or selection.cells):
        yield Note("Select sectors, an item or a trigger on the map to edit them here.")


def _sector_fields(toolbox: Toolbox, room: Room) -> Iterator[Field]:
    cells = toolbox.document.selection.cells
    cell = min(cells)
    is_wall = bool(room.flags[cell] & Flag.WALL)
    yield Heading(f"Sector {cell[0]}, {cell[1]}" if len(cells) == 1 else f"{len(cells)} sectors")
    for side, grid, move in (
        (Side.FLOOR, room.floor, move_floor),
        (Side.CEILING, room.ceiling, move_ceiling),
    ):
        beyond = room.leads_to[side].get(cell)
        change = partial(toolbox.reshape_selection, f"Move {side}", move)
        yield Number(
            side.capitalize(),
            value=int(grid[cell]),
            set=partial(lambda apply, old, new: apply(clicks=new - old), change, int(grid[cell])),
            obstacle="It is a wall." if is_wall else "It is a portal." if beyond else "",
            low=-MAX_CLICKS,
            high=MAX_CLICKS,
            unit="clicks",
        )
    yield Toggle(
        "Wall",
        value=is_wall,
        set=lambda on: toolbox.reshape_selection("Set wall", set_wall, is_wall=on),
    )
    if (plan := toolbox.plan()) and (box := plan.box_at(room, cell)) != NO_BOX:
        yield Fact("Box", str(box))
        for kind in ZoneKind:
            zone = plan.navigation.zones_of(kind, plan.layers.flipped)[box]
            yield Fact(f"{kind.capitalize()} zone", "none" if zone == NO_ZONE else str(zone))


def _item_fields(document: Document, level: Level, item: Item) -> Iterator[Field]:
    def change(label: str, **fields: Any) -> None:
        document.apply(label, in_item(level.id, item.id, setting(**fields)))

    kind = document.project.objects.get(item.object)
    yield Heading("Item")
    yield Text(
        "Name",
        value=item.name,
        set=lambda name: change("Rename item", name=name.strip() or item.name),
        obstacle=document.cannot_store(Feature.NAMES),
    )
    yield Fact("Object", kind.name if kind else f"{item.object} (missing)")
    yield Fact("Position", ", ".join(map(str, item.position)))
    yield Toggle("Starts hidden", value=item.hidden, set=lambda on: change("Hide item", hidden=on))
    if kind is None or kind.behaviour not in BEHAVIOURS:
        yield Note("In play it is drawn and can be triggered, but it is not simulated.")
    for trigger in level.triggers:
        if any(action.target == item.id for action in trigger.actions):
            yield Note(describe_trigger(document.project, level, trigger))


def _trigger_fields(toolbox: Toolbox, level: Level, trigger: Trigger) -> Iterator[Field]:
    document = toolbox.document

    def apply(label: str, change: Change[Trigger]) -> None:
        document.apply(label, in_trigger(level.id, trigger.id, change))

    def retarget(position: int, target: str) -> None:
        apply("Retarget trigger", partial(triggers.retarget, position=position, target=target))

    items = {item.id: item.name for item in sorted(level.items, key=lambda item: item.name)}
    yield Heading("Trigger")
    yield Note(describe_trigger(document.project, level, trigger))
    yield Choice(
        "Type",
        value=trigger.kind,
        options={kind: kind.capitalize() for kind in TriggerKind},
        set=lambda kind: apply("Change trigger type", partial(triggers.set_kind, kind=kind)),
    )
    if trigger.kind.has_source:
        yield Choice(
            "Set off by",
            value=trigger.source,
            options={"": "Choose an item", **items},
            set=lambda item: apply("Change trigger", setting(source=item)),
        )
    for position, action in enumerate(trigger.actions):
        deed = describe_action(document.project, level, trigger, action).capitalize()
        yield Choice(
            f"Target {position + 1}",
            value=action.target,
            options=items if action.kind.aims_at_item else {action.target: deed},
            set=partial(retarget, position),
            remove=partial(
                apply, "Remove target", partial(triggers.remove_action, position=position)
            ),
        )
    yield Choice(
        "Add target",
        value="",
        options={"": "Choose an item", **items},
        set=lambda item: apply("Add target", partial(triggers.aim_at, item=item)),
    )
    yield Number(
        "Timer",
        value=trigger.timer,
        set=lambda seconds: apply("Change timer", setting(timer=seconds)),
        low=0,
        high=255,
        unit="tick" if trigger.timer == 1 else "s",
        at_lowest="None",
    )
    yield Toggle(
        "Only once", value=trigger.once, set=lambda on: apply("Change trigger", setting(once=on))
    )
    if trigger.kind not in SIMULATED_KINDS:
        yield Note("This type is saved, but does not fire in play.")
    yield Button("Delete trigger", toolbox.delete_trigger)

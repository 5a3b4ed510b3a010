"""The inspector's pages for a room level: tool options, the selection, and shortcut buttons."""

from collections.abc import Iterator
from functools import partial

from editor.document.selection import Selection
from editor.level import properties
from editor.level.properties import rooms, sectors, things, triggers
from editor.level.properties.trigger_kinds import kind_field
from editor.level.toolbox import Toolbox
from editor.reach.wording import describe_timed_run
from editor.widgets.actions import ActionRegistry
from editor.widgets.fields import Button, Choice, Field, Heading, Note


def level_fields(toolbox: Toolbox) -> Iterator[Field]:
    document = toolbox.document
    level, room, selection = document.level, document.room, document.selection
    if level is None:
        return
    yield from properties.tool_fields(toolbox)
    if selection.things:
        yield from things.fields(toolbox, level)
        if report := toolbox.reach.report:
            timed = (it for it in report.timed if it.item in selection.things)
            yield from (Note(f"It {describe_timed_run(it, report.tick_rate)}") for it in timed)
    elif trigger := level.triggers.get(selection.trigger):
        yield from triggers.fields(toolbox, level, trigger)
    if room and selection.cells:
        yield from sectors.fields(toolbox, level, room)
    elif room and not (selection.things or selection.trigger):
        yield from rooms.fields(toolbox, level, room)
    elif room is None:
        yield Note("This level has no rooms. Draw one on the map with the Room tool.")


def tool_fields(toolbox: Toolbox) -> Iterator[Field]:
    if toolbox.tool.id == "trigger":
        yield Heading("Trigger tool")
        project, kind = toolbox.document.project, toolbox.options.trigger
        yield kind_field(project, "New triggers", kind, lambda it: toolbox.set_options(trigger=it))
    if toolbox.tool.id == "probe" or toolbox.options.probe:
        yield Heading("Route probe")
        if (creature := toolbox.route_creature()) is None:
            yield Note("This level has no hero or enemy to find a route for.")
            return
        yield Choice(
            "Creature",
            value=creature.id,
            options={obj.id: obj.name for obj in toolbox.route_candidates()},
            set=lambda name: toolbox.set_options(creature=name),
        )
        if result := toolbox.route_result():
            yield Note(result.sentence)
            yield Button("Clear the route", partial(toolbox.set_options, probe=None))
        else:
            yield Note("Drag from a start sector to a goal sector.")


_FOR_SECTORS = {"portal": "Open a portal here", "play-selection": "Play from here"}
_FOR_ROOMS = {
    "room-above": "New room above",
    "room-below": "New room below",
    "room-alternate": "Make flip room",
}


def shortcut_buttons(selection: Selection, registry: ActionRegistry) -> Iterator[Field]:
    """Yield buttons for the common commands that apply to the selected sectors or room."""
    if selection.things or selection.trigger:
        return
    for name, title in (_FOR_SECTORS if selection.cells else _FOR_ROOMS).items():
        if (action := registry[name]).isEnabled():
            yield Button(title, action.trigger, hint=action.toolTip())
    if selection.room and not selection.cells:
        yield Note("Select sectors, an item or a trigger to edit them here.")

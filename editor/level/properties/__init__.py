"""The inspector's pages for a room level: tool options, the selection, and shortcut buttons."""

from collections.abc import Iterator

from editor.level.properties import rooms, sectors, things, tools, triggers
from editor.level.toolbox import Toolbox
from editor.widgets.fields import Field, Note


def level_fields(toolbox: Toolbox) -> Iterator[Field]:
    document = toolbox.document
    level, room, selection = document.level, document.room, document.selection
    if level is None:
        return
    yield from tools.tool_fields(toolbox)
    if selection.things:
        yield from things.fields(toolbox, level)
    elif trigger := level.triggers.get(selection.trigger):
        yield from triggers.fields(toolbox, level, trigger)
    if room and selection.cells:
        yield from sectors.fields(toolbox, level, room)
    elif room and not (selection.things or selection.trigger):
        yield from rooms.fields(toolbox, level, room)
    elif room is None:
        yield Note("This level has no rooms. Draw one on the map with the Room tool.")

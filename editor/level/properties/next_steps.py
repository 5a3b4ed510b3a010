"""Inspector buttons for common commands that newcomers miss in the menus."""

from collections.abc import Iterator

from editor.document.selection import Selection
from editor.widgets.actions import ActionRegistry
from editor.widgets.fields import Button, Field, Note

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

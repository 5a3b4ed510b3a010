"""Buttons for the commands that a newcomer would not think to look for in the menus."""

from collections.abc import Iterator

from editor.shell.actions import Registry
from editor.shell.fields import Button, Field
from editor.shell.selection import Selection

_FOR_SECTORS = ("portal", "play-here")
_FOR_ROOMS = ("room-above", "room-below", "room-alternate")


def next_steps(selection: Selection, registry: Registry) -> Iterator[Field]:
    if selection.things or selection.trigger:
        return
    for name in _FOR_SECTORS if selection.cells else _FOR_ROOMS:
        if (action := registry[name]).isEnabled():
            yield Button(action.text(), action.trigger, hint=action.toolTip())

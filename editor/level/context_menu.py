"""What a right click offers on the map, in the 3D view and on a stage."""

from collections.abc import Iterable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from editor.edits.level.things import things_of
from editor.edits.level.triggers import trigger_at
from editor.level.tool import CursorHit
from editor.level.toolbox import Toolbox
from editor.widgets.actions import ActionRegistry

_FOR_THINGS = (("swing-Left", "swing-Right"), ("duplicate", "delete"), ("frame", "play-selection"))
_FOR_SECTORS = (
    ("height-Q", "height-A", "height-W", "height-S"),
    ("copy", "paste", "select-things", "delete"),
    ("portal", "portal-close", "room-above", "room-below"),
    ("frame", "play-selection"),
)
_FOR_PARTS = (("stage-duplicate", "stage-delete"), ("play-selection",))


def offer(
    parent: QWidget, toolbox: Toolbox, registry: ActionRegistry, spot: CursorHit, at: QPoint
) -> None:
    if _select(toolbox, spot):
        groups = _FOR_THINGS if toolbox.document.selection.things else _FOR_SECTORS
        _pop_up(parent, registry, groups, at)


def offer_for_part(parent: QWidget, registry: ActionRegistry, at: QPoint) -> None:
    _pop_up(parent, registry, _FOR_PARTS, at)


def _pop_up(
    parent: QWidget, registry: ActionRegistry, groups: Iterable[Iterable[str]], at: QPoint
) -> None:
    menu = QMenu(parent, toolTipsVisible=True)
    for group in groups:
        menu.addActions([registry[name] for name in group])
        menu.addSeparator()
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.popup(at)


def _select(toolbox: Toolbox, spot: CursorHit) -> bool:
    """What is at the spot, unless that is part of the selection. False if nothing is there."""
    document = toolbox.document
    level, selection = document.level, document.selection
    if level is None or spot.room is None:
        return False
    cell = spot.inner_cell(spot.room)
    if spot.thing in things_of(level):
        if spot.thing not in selection.things:
            document.select_only(room=spot.room.id, things=frozenset([spot.thing]))
    elif selection.room != spot.room.id or cell not in selection.cells:
        trigger = trigger_at(level, spot.room.id, cell)
        name = trigger.id if trigger else ""
        document.select_only(room=spot.room.id, cells=frozenset([cell]), trigger=name)
    return True

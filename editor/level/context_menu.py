"""The right-click menus of the map, the 3D view and the stage view."""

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


def show_room_menu(
    parent: QWidget, toolbox: Toolbox, registry: ActionRegistry, hit: CursorHit, at: QPoint
) -> None:
    """Select what is under the cursor, and open the menu for it."""
    if _select_under_cursor(toolbox, hit):
        groups = _FOR_THINGS if toolbox.document.selection.things else _FOR_SECTORS
        _pop_up(parent, registry, groups, at)


def show_stage_menu(parent: QWidget, registry: ActionRegistry, at: QPoint) -> None:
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


def _select_under_cursor(toolbox: Toolbox, hit: CursorHit) -> bool:
    """Select what was hit unless it is selected already. Return False if nothing was hit."""
    document = toolbox.document
    level, selection = document.level, document.selection
    if level is None or hit.room is None:
        return False
    cell = hit.inner_cell(hit.room)
    if hit.thing in things_of(level):
        if hit.thing not in selection.things:
            document.select_only(room=hit.room.id, things=frozenset([hit.thing]))
    elif selection.room != hit.room.id or cell not in selection.cells:
        trigger = trigger_at(level, hit.room.id, cell)
        name = trigger.id if trigger else ""
        document.select_only(room=hit.room.id, cells=frozenset([cell]), trigger=name)
    return True

"""Start positions for Play from Cursor and Play from Selection."""

from typing import TypeAlias

from PySide6.QtCore import QPointF
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication, QWidget

from editor.document.document import Document
from editor.edits.level.sectors import representative_cell
from editor.edits.level.stages import part_of
from editor.edits.level.things import things_of
from editor.edits.paths import Refused
from editor.level.map_view import MapView
from editor.level.room_view import RoomView
from editor.level.stage.view import StageView
from editor.play.stage_map import StageMap
from editor.render.framing import hero_of
from engine.model.level import Level
from engine.model.recording import Start
from engine.model.room import Cell, Room
from engine.model.stage import Patch, Stage
from engine.terrain.room_sectors import sectors_of

MouseTarget: TypeAlias = tuple[QWidget | None, QPointF]
"""A view, and a pixel of it."""
NO_TARGET: MouseTarget = (None, QPointF())

_ENTRY_MARGIN = 40
"""How far inside the screen a player comes in."""


def start_in_rooms(document: Document, level: Level, target: MouseTarget) -> Start:
    """Return a start on the target sector, facing as the 3D view or else the hero does."""
    view, pixel = target
    hero = hero_of(document.project, level)
    yaw = view.orbit.view().yaw if isinstance(view, RoomView) else hero.yaw if hero else 0
    hit = view.hit_at(pixel) if isinstance(view, MapView | RoomView) else None
    if hit and hit.room:
        room, cell = hit.room, hit.inner_cell(hit.room)
    else:
        room, cell = _selected_sector(document, level)
    if not room.is_inner(cell) or room.is_wall(cell):
        raise Refused("That sector is a wall. Point at a floor to play from there.")
    x, z = room.centre_of(cell)
    floor = sectors_of(room)[cell[0]][cell[1]].floor_at(x, z)
    return Start(level.base_room_id(room.id), (x, floor, z), yaw)


def start_on_stage(document: Document, stage: Stage, target: MouseTarget) -> int:
    """Return the scroll position at which to start, from the mouse or the selection."""
    view, pixel = target
    part = part_of(stage, min(document.selection.things, default=""))
    if isinstance(view, StageView):
        x = view.to_pixels().inverted()[0].map(pixel).x()
    elif isinstance(view, StageMap) and (point := view.point_at(pixel)) is not None:
        x = point.x()
    elif isinstance(part, Patch):
        x = part.x + (_ENTRY_MARGIN if stage.runs_left else -_ENTRY_MARGIN)
    elif part:
        return part.at
    else:
        raise Refused("Point at the stage, or select a part of it, to play from there.")
    along = (stage.width - x if stage.runs_left else x) - _ENTRY_MARGIN
    return max(min(round(along), stage.width - stage.screen[0]), 0)


def _selected_sector(document: Document, level: Level) -> tuple[Room, Cell]:
    selection, room = document.selection, document.room
    if room and selection.cells:
        return room, representative_cell(room, selection.cells)
    if (trigger := level.triggers.get(selection.trigger)) and trigger.room in level.rooms:
        return level.rooms[trigger.room], min(trigger.cells, default=(0, 0))
    if selection.things:
        thing, room_id = things_of(level)[min(selection.things)]
        if room := level.rooms.get(room_id):
            return room, room.cell_at(thing.position[0], thing.position[2])
    raise Refused("Point at a sector, or select one, to play from there.")


def under_mouse() -> MouseTarget:
    window = QApplication.activeWindow()
    widget = window.childAt(window.mapFromGlobal(QCursor.pos())) if window else None
    while widget and not isinstance(widget, MapView | RoomView | StageView | StageMap):
        widget = widget.parentWidget()
    return widget, QPointF(widget.mapFromGlobal(QCursor.pos())) if widget else QPointF()

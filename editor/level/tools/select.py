"""Selecting sectors and things, and dragging things about."""

from functools import partial

from editor.edits.level.sectors import flood
from editor.edits.level.things import move_things, things_of
from editor.edits.level.triggers import trigger_at
from editor.edits.paths import Change
from editor.level.tool import CursorHit, Tool, ToolDrag
from editor.widgets.drags import Drag
from engine.model.level import Level
from engine.model.room import SECTOR, Room, cells_in, rectangle_round

_FINE_STEP = SECTOR // 16


def _begin(stroke: ToolDrag) -> Drag | None:
    if stroke.start.thing in things_of(stroke.level):
        return _carrying(stroke)
    if stroke.start.room:
        return _framing(stroke, stroke.start.room)
    stroke.document.select_only()
    return None


def _framing(stroke: ToolDrag, room: Room) -> Drag:
    document, first = stroke.document, stroke.start.inner_cell(room)
    is_adding = stroke.is_shifted and document.selection.room == room.id
    kept = document.selection.cells if is_adding else frozenset()
    if stroke.is_double:
        document.select_only(room=room.id, cells=kept | flood(room, first))
        return
    trigger = None if kept else trigger_at(stroke.level, room.id, first)
    alone = {"face": stroke.start.face, "trigger": trigger.id if trigger else ""}
    document.select_only(room=room.id, cells=kept | {first}, **alone)
    while (at := (yield)) is not None:
        cells = kept | cells_in(rectangle_round([first, stroke.spot_of(at).inner_cell(room)]))
        document.select_only(cells=cells, **(alone if len(cells) == 1 else {}))


def _carrying(stroke: ToolDrag) -> Drag:
    document, start = stroke.document, stroke.start
    chosen, home = document.selection.things, things_of(stroke.level)[start.thing].room
    if stroke.is_shifted:
        document.select_only(things=chosen ^ {start.thing})
        return
    chosen = chosen if start.thing in chosen else frozenset([start.thing])
    shown = stroke.toolbox.shown_rooms().get(stroke.level.known_as(home))
    document.select_only(room=shown.id if shown else document.selection.room, things=chosen)
    step = _FINE_STEP if stroke.has_control else SECTOR

    def change_for(spot: CursorHit) -> Change[Level] | None:
        x, z = (
            round(along * SECTOR / step) * step for along in (spot.x - start.x, spot.z - start.z)
        )
        if not (x or z):
            return lambda level: level
        return (
            partial(move_things, names=chosen, along_x=x, along_z=z, into=spot.room)
            if spot.room
            else None
        )

    yield from stroke.following("Move", change_for)


SELECT = Tool(
    "select",
    "Select",
    "1",
    "cursor-default-outline",
    "Drag to select sectors or move items; Shift adds. Q, A move the floor, and W, S the ceiling.",
    _begin,
)

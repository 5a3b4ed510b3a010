"""The Select tool: selects sectors and objects, and moves objects."""

from functools import partial

from editor.edits.level.sectors import flood_select
from editor.edits.level.things import move_things, things_of
from editor.edits.level.triggers import trigger_at
from editor.edits.paths import Change
from editor.level.tool import CursorHit, Tool, ToolDrag
from editor.widgets.drags import Drag
from engine.model.heights import SECTOR
from engine.model.level import Level
from engine.model.room import Room, bounding_rectangle, cells_in

_FINE_STEP = SECTOR // 16


def _begin_drag(drag: ToolDrag) -> Drag | None:
    if drag.start.thing in things_of(drag.level):
        return _drag_things(drag)
    if drag.start.room:
        return _select_sectors(drag, drag.start.room)
    drag.document.select_only()
    return None


def _select_sectors(drag: ToolDrag, room: Room) -> Drag:
    document, first = drag.document, drag.start.inner_cell(room)
    is_adding = drag.has_shift and document.selection.room == room.id
    kept = document.selection.cells if is_adding else frozenset()
    if drag.is_double:
        document.select_only(room=room.id, cells=kept | flood_select(room, first))
        return
    trigger = None if kept else trigger_at(drag.level, room.id, first)
    alone = {"face": drag.start.face, "trigger": trigger.id if trigger else ""}
    document.select_only(room=room.id, cells=kept | {first}, **alone)
    while (at := (yield)) is not None:
        cells = kept | cells_in(bounding_rectangle([first, drag.hit_at(at).inner_cell(room)]))
        document.select_only(cells=cells, **(alone if len(cells) == 1 else {}))


def _drag_things(drag: ToolDrag) -> Drag:
    document, start = drag.document, drag.start
    chosen, home = document.selection.things, things_of(drag.level)[start.thing].room
    if drag.has_shift:
        document.select_only(things=chosen ^ {start.thing})
        return
    chosen = chosen if start.thing in chosen else frozenset([start.thing])
    shown = drag.toolbox.shown_rooms().get(drag.level.base_room_id(home))
    document.select_only(room=shown.id if shown else document.selection.room, things=chosen)
    step = _FINE_STEP if drag.has_control else SECTOR

    def change_for(hit: CursorHit) -> Change[Level] | None:
        x, z = (round(along * SECTOR / step) * step for along in (hit.x - start.x, hit.z - start.z))
        if not (x or z):
            return lambda level: level
        return (
            partial(move_things, names=chosen, along_x=x, along_z=z, into=hit.room)
            if hit.room
            else None
        )

    yield from drag.edit_while_dragging("Move", change_for)


SELECT = Tool(
    "select",
    "Select",
    "1",
    "cursor-default-outline",
    "Drag to select sectors or move items; Shift adds. Q, A move the floor, and W, S the ceiling.",
    _begin_drag,
)

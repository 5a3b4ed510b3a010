"""The Room tool: draws, moves and resizes rooms."""

from functools import partial

from editor.edits.level.rooms import (
    draw_room,
    inner_rectangle,
    move_room,
    resize_room,
    starting_ambient,
    starting_finish,
)
from editor.edits.paths import Change, new_id
from editor.level.tool import CursorHit, Tool, ToolDrag
from editor.widgets.drags import Drag
from engine.model.level import Level
from engine.model.room import Room, bounding_rectangle

_GRIP = 0.3
"""How near a room's edge, in sectors, a press starts a resize."""


def _begin_drag(drag: ToolDrag) -> Drag:
    current, start = drag.document.room, drag.start
    if current and not drag.has_control and any(edges := _edges_at(current, start)):
        return _drag_edges(drag, current, edges)
    if start.room and not drag.has_control:
        return _drag_room(drag, start.room)
    return _drag_new_room(drag, current)


def _edges_at(room: Room, hit: CursorHit) -> list[bool]:
    """Return whether a hit is on the west, south, east and north edge, just inside the room."""
    x, z = hit.x - room.x - 1, hit.z - room.z - 1
    gaps = (x, z, room.size[0] - 2 - x, room.size[1] - 2 - z)
    return [min(gaps) > -_GRIP / 3 and gap < _GRIP for gap in gaps]


def _drag_new_room(drag: ToolDrag, like: Room | None) -> Drag:
    name, first = new_id("room"), drag.start.sector
    floor = int(like.floor[drag.start.inner_cell(like)]) if like else 0
    finish = starting_finish(drag.document.project, drag.level, like)
    ambient = starting_ambient(like)

    def change_for(hit: CursorHit) -> Change[Level] | None:
        if hit is drag.start:
            return None  # A click without a drag draws nothing.
        area = bounding_rectangle([first, hit.sector])
        return partial(
            draw_room, identifier=name, area=area, floor=floor, finish=finish, ambient=ambient
        )

    yield from drag.edit_while_dragging("Draw room", change_for)
    if (level := drag.document.level) and name in level.rooms:
        drag.document.select_only(room=name)


def _drag_room(drag: ToolDrag, room: Room) -> Drag:
    def change_for(hit: CursorHit) -> Change[Level]:
        by = round(hit.x - drag.start.x), round(hit.z - drag.start.z)
        return partial(move_room, room_id=room.id, by=by)

    drag.document.select_only(room=room.id)
    return drag.edit_while_dragging("Move room", change_for)


def _drag_edges(drag: ToolDrag, room: Room, edges: list[bool]) -> Drag:
    def change_for(hit: CursorHit) -> Change[Level]:
        by = (round(hit.x - drag.start.x), round(hit.z - drag.start.z)) * 2
        west, south, east, north = old = inner_rectangle(room)
        new = [edge + shift * is_held for edge, shift, is_held in zip(old, by, edges, strict=True)]
        inner = min(new[0], east), min(new[1], north), max(new[2], west), max(new[3], south)
        return partial(resize_room, room_id=room.id, inner=inner)

    drag.document.select_only()
    return drag.edit_while_dragging("Resize room", change_for)


ROOM = Tool(
    "room",
    "Room",
    "D",
    "vector-square",
    "Drag on empty space (or with Ctrl) to draw a room, on one to move it, on its edge to resize.",
    _begin_drag,
    starts_group=True,
)

"""Drawing, moving and resizing rooms."""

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
from engine.model.room import Room, rectangle_round

_GRIP = 0.3
"""How far from a room's edge, in sectors, a press takes hold of it."""


def _begin(stroke: ToolDrag) -> Drag:
    current, start = stroke.document.room, stroke.start
    if current and not stroke.has_control and any(edges := _edges_at(current, start)):
        return _resizing(stroke, current, edges)
    if start.room and not stroke.has_control:
        return _moving(stroke, start.room)
    return _drawing(stroke, current)


def _edges_at(room: Room, spot: CursorHit) -> list[bool]:
    """West, south, east and north. The grip is inside, to leave room for drawing beside it."""
    x, z = spot.x - room.x - 1, spot.z - room.z - 1
    gaps = (x, z, room.size[0] - 2 - x, room.size[1] - 2 - z)
    return [min(gaps) > -_GRIP / 3 and gap < _GRIP for gap in gaps]


def _drawing(stroke: ToolDrag, like: Room | None) -> Drag:
    name, first = new_id("room"), stroke.start.sector
    floor = int(like.floor[stroke.start.inner_cell(like)]) if like else 0
    finish = starting_finish(stroke.document.project, stroke.level, like)
    ambient = starting_ambient(like)

    def change_for(spot: CursorHit) -> Change[Level] | None:
        if spot is stroke.start:
            return None  # A mere click draws nothing.
        area = rectangle_round([first, spot.sector])
        return partial(
            draw_room, identifier=name, area=area, floor=floor, finish=finish, ambient=ambient
        )

    yield from stroke.following("Draw room", change_for)
    if (level := stroke.document.level) and name in level.rooms:
        stroke.document.select_only(room=name)


def _moving(stroke: ToolDrag, room: Room) -> Drag:
    def change_for(spot: CursorHit) -> Change[Level]:
        by = round(spot.x - stroke.start.x), round(spot.z - stroke.start.z)
        return partial(move_room, name=room.id, by=by)

    stroke.document.select_only(room=room.id)
    return stroke.following("Move room", change_for)


def _resizing(stroke: ToolDrag, room: Room, edges: list[bool]) -> Drag:
    def change_for(spot: CursorHit) -> Change[Level]:
        by = (round(spot.x - stroke.start.x), round(spot.z - stroke.start.z)) * 2
        west, south, east, north = old = inner_rectangle(room)
        new = [edge + shift * is_held for edge, shift, is_held in zip(old, by, edges, strict=True)]
        inner = min(new[0], east), min(new[1], north), max(new[2], west), max(new[3], south)
        return partial(resize_room, name=room.id, inner=inner)

    stroke.document.select_only()
    return stroke.following("Resize room", change_for)


ROOM = Tool(
    "room",
    "Room",
    "D",
    "vector-square",
    "Drag in the open (or with Ctrl) to draw a room, on one to move it, on its edge to resize.",
    _begin,
    starts_group=True,
)

"""Geometry tools: raise, lower, pull, flatten, smooth, ramp, fill, wall and lava."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

from editor.edits.level import sculpt
from editor.edits.level.sectors import move_ceiling, move_floor, reshape, set_flag, set_wall
from editor.edits.paths import Change
from editor.level.tool import BIG_STEP, CursorHit, Tool, ToolDrag
from editor.widgets.drags import Drag
from engine.model.base import Id
from engine.model.level import Level
from engine.model.room import NEIGHBOURS, Cell, Flag, Room, Surface

_PIXELS_PER_CLICK = 10
_BEHIND = dict(zip(Surface, NEIGHBOURS, strict=False))

Brush = Callable[[Room, set[Cell]], Room]


def _apply_brush(drag: ToolDrag, label: str, brush: Brush) -> Drag | None:
    """Apply a brush once to each sector that the drag crosses, in any room."""
    touched: dict[Id, set[Cell]] = defaultdict(set)
    last = drag.start
    if last.room is None:
        return None

    def edit(level: Level) -> Level:
        for name, cells in touched.items():
            level = reshape(level, name, partial(lambda cells, room: brush(room, cells), cells))
        return level

    def change_for(hit: CursorHit) -> Change[Level] | None:
        nonlocal last
        crossed = {
            (each.room.id, each.cell_in(each.room))
            for each in drag.hits_between(last, hit)
            if each.room
        }
        fresh, last = [(name, cell) for name, cell in crossed if cell not in touched[name]], hit
        for name, cell in fresh:
            touched[name].add(cell)
        return edit if fresh else None

    drag.document.select_only(room=last.room.id, cells=frozenset([last.cell_in(last.room)]))
    return drag.edit_while_dragging(label, change_for)


def _raise_or_lower(label: str, sign: int, drag: ToolDrag) -> Drag | None:
    clicks = sign * (BIG_STEP if drag.has_shift else 1)
    if drag.has_control:
        return _apply_brush(drag, f"{label} ceiling", partial(move_ceiling, clicks=clicks))
    return _apply_brush(drag, f"{label} floor", partial(move_floor, clicks=clicks))


def _has_flag(hit: CursorHit, flag: Flag) -> bool:
    return bool(hit.room and hit.room.flags[hit.inner_cell(hit.room)] & flag)


def _paint_walls(drag: ToolDrag) -> Drag | None:
    start = drag.start
    # In the 3D view a wall is seen from the sector beside it.
    if start.room and start.face and start.face.surface in _BEHIND:
        (x, z), (i, k) = start.face.cell, _BEHIND[start.face.surface]
        if start.room.is_inner(cell := (x + i, z + k)) and start.room.is_wall(cell):
            removal = partial(set_wall, cells=[cell], is_wall=False)
            drag.apply("Remove wall", partial(reshape, room=start.room.id, change=removal))
            return None
    builds = not _has_flag(start, Flag.WALL)
    return _apply_brush(
        drag, "Build wall" if builds else "Remove wall", partial(set_wall, is_wall=builds)
    )


def _paint_lava(drag: ToolDrag) -> Drag | None:
    is_adding = not _has_flag(drag.start, Flag.LAVA)
    brush = partial(set_flag, flag=Flag.LAVA, is_on=is_adding)
    return _apply_brush(drag, "Add lava" if is_adding else "Remove lava", brush)


def _flatten(drag: ToolDrag) -> Drag | None:
    room = drag.start.room
    height = int(room.floor[drag.start.inner_cell(room)]) if room else 0
    return _apply_brush(drag, "Flatten", partial(sculpt.flatten, height=height))


def _draw_ramp(drag: ToolDrag) -> Drag | None:
    if (room := drag.start.room) is None:
        return None

    def change_for(hit: CursorHit) -> Change[Level]:
        ramp = partial(sculpt.ramp, start=drag.start.inner_cell(room), end=hit.inner_cell(room))
        return partial(reshape, room=room.id, change=ramp)

    drag.document.select_only(room=room.id)
    return drag.edit_while_dragging("Ramp", change_for)


def _fill(drag: ToolDrag) -> None:
    if room := drag.start.room:
        fill = partial(sculpt.fill, start=drag.start.inner_cell(room), downwards=drag.has_shift)
        drag.document.select_only(room=room.id)
        drag.apply("Fill", partial(reshape, room=room.id, change=fill))


def _pull_heights(drag: ToolDrag) -> Drag | None:
    document, start = drag.document, drag.start
    if (room := start.room) is None:
        return None
    if document.selection.room != room.id or start.inner_cell(room) not in document.selection.cells:
        document.select_only(room=room.id, cells=frozenset([start.inner_cell(room)]))
    is_ceiling = drag.has_control or bool(start.face and start.face.surface is Surface.CEILING)
    move = partial(move_ceiling if is_ceiling else move_floor, cells=document.selection.cells)

    def change_for(hit: CursorHit) -> Change[Level]:
        clicks = round((start.pixel.y() - hit.pixel.y()) / _PIXELS_PER_CLICK)
        return partial(reshape, room=room.id, change=partial(move, clicks=clicks))

    return drag.edit_while_dragging("Move ceiling" if is_ceiling else "Move floor", change_for)


_BRUSH = "Drag over sectors to {} their floors one click. Shift: four. Ctrl: their ceilings."

TOOLS = (
    Tool(
        "raise",
        "Raise",
        "2",
        "arrow-collapse-up",
        _BRUSH.format("raise"),
        partial(_raise_or_lower, "Raise", 1),
        starts_group=True,
    ),
    Tool(
        "lower",
        "Lower",
        "3",
        "arrow-collapse-down",
        _BRUSH.format("lower"),
        partial(_raise_or_lower, "Lower", -1),
    ),
    Tool(
        "pull",
        "Pull",
        "6",
        "arrow-up-down",
        "Drag a floor, or all selected ones, up or down. Ctrl: the ceiling.",
        _pull_heights,
    ),
    Tool(
        "flatten",
        "Flatten",
        "7",
        "arrow-collapse-vertical",
        "Drag over sectors to set their floors to the first one's height.",
        _flatten,
    ),
    Tool(
        "smooth",
        "Smooth",
        "8",
        "sine-wave",
        "Drag over steps to tilt their floors towards each other.",
        partial(_apply_brush, label="Smooth", brush=sculpt.smooth),
    ),
    Tool(
        "ramp",
        "Ramp",
        "9",
        "slope-uphill",
        "Drag from the foot of a ramp to its top. It joins the floors at its ends.",
        _draw_ramp,
    ),
    Tool(
        "fill",
        "Fill",
        "0",
        "format-color-fill",
        "Click a hollow to fill it to its rim. Shift: level a plateau.",
        _fill,
    ),
    Tool(
        "wall",
        "Wall",
        "4",
        "wall",
        "Drag over floors to build a wall. Start on a wall to remove walls.",
        _paint_walls,
    ),
    Tool(
        "lava",
        "Lava",
        "L",
        "fire",
        "Drag over floors to make them deadly. Start on lava to remove it.",
        _paint_lava,
    ),
)

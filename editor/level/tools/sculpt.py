"""Tools that change the shape of floors."""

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

_PIXELS_A_CLICK = 10
_BEHIND = dict(zip(Surface, NEIGHBOURS, strict=False))

Brush = Callable[[Room, set[Cell]], Room]


def _brushing(stroke: ToolDrag, label: str, brush: Brush) -> Drag | None:
    """Each sector that the stroke crosses is changed once, in whichever room it is."""
    touched: dict[Id, set[Cell]] = defaultdict(set)
    last = stroke.start
    if last.room is None:
        return None

    def edit(level: Level) -> Level:
        for name, cells in touched.items():
            level = reshape(level, name, partial(lambda cells, room: brush(room, cells), cells))
        return level

    def change_for(spot: CursorHit) -> Change[Level] | None:
        nonlocal last
        crossed = {
            (each.room.id, each.cell_in(each.room))
            for each in stroke.between(last, spot)
            if each.room
        }
        fresh, last = [(name, cell) for name, cell in crossed if cell not in touched[name]], spot
        for name, cell in fresh:
            touched[name].add(cell)
        return edit if fresh else None

    stroke.document.select_only(room=last.room.id, cells=frozenset([last.cell_in(last.room)]))
    return stroke.following(label, change_for)


def _moving(label: str, sign: int, stroke: ToolDrag) -> Drag | None:
    clicks = sign * (BIG_STEP if stroke.is_shifted else 1)
    if stroke.has_control:
        return _brushing(stroke, f"{label} ceiling", partial(move_ceiling, clicks=clicks))
    return _brushing(stroke, f"{label} floor", partial(move_floor, clicks=clicks))


def _has(spot: CursorHit, flag: Flag) -> bool:
    return bool(spot.room and spot.room.flags[spot.inner_cell(spot.room)] & flag)


def _walling(stroke: ToolDrag) -> Drag | None:
    start = stroke.start
    # In the 3D view a wall is seen from the sector beside it.
    if start.room and start.face and start.face.surface in _BEHIND:
        (x, z), (i, k) = start.face.cell, _BEHIND[start.face.surface]
        if start.room.is_inner(cell := (x + i, z + k)) and start.room.is_wall(cell):
            removal = partial(set_wall, cells=[cell], is_wall=False)
            stroke.apply("Remove wall", partial(reshape, room=start.room.id, change=removal))
            return None
    builds = not _has(start, Flag.WALL)
    return _brushing(
        stroke, "Build wall" if builds else "Remove wall", partial(set_wall, is_wall=builds)
    )


def _pouring(stroke: ToolDrag) -> Drag | None:
    pours = not _has(stroke.start, Flag.LAVA)
    brush = partial(set_flag, flag=Flag.LAVA, is_on=pours)
    return _brushing(stroke, "Pour lava" if pours else "Remove lava", brush)


def _flattening(stroke: ToolDrag) -> Drag | None:
    room = stroke.start.room
    height = int(room.floor[stroke.start.inner_cell(room)]) if room else 0
    return _brushing(stroke, "Flatten", partial(sculpt.flatten, height=height))


def _ramping(stroke: ToolDrag) -> Drag | None:
    if (room := stroke.start.room) is None:
        return None

    def change_for(spot: CursorHit) -> Change[Level]:
        ramp = partial(sculpt.ramp, start=stroke.start.inner_cell(room), end=spot.inner_cell(room))
        return partial(reshape, room=room.id, change=ramp)

    stroke.document.select_only(room=room.id)
    return stroke.following("Ramp", change_for)


def _filling(stroke: ToolDrag) -> None:
    if room := stroke.start.room:
        fill = partial(
            sculpt.fill, start=stroke.start.inner_cell(room), downwards=stroke.is_shifted
        )
        stroke.document.select_only(room=room.id)
        stroke.apply("Fill", partial(reshape, room=room.id, change=fill))


def _pulling(stroke: ToolDrag) -> Drag | None:
    document, start = stroke.document, stroke.start
    if (room := start.room) is None:
        return None
    if document.selection.room != room.id or start.inner_cell(room) not in document.selection.cells:
        document.select_only(room=room.id, cells=frozenset([start.inner_cell(room)]))
    is_ceiling = stroke.has_control or bool(start.face and start.face.surface is Surface.CEILING)
    move = partial(move_ceiling if is_ceiling else move_floor, cells=document.selection.cells)

    def change_for(spot: CursorHit) -> Change[Level]:
        clicks = round((start.pixel.y() - spot.pixel.y()) / _PIXELS_A_CLICK)
        return partial(reshape, room=room.id, change=partial(move, clicks=clicks))

    return stroke.following("Move ceiling" if is_ceiling else "Move floor", change_for)


_BRUSH = "Drag over sectors to {} their floors one click. Shift: four. Ctrl: their ceilings."

TOOLS = (
    Tool(
        "raise",
        "Raise",
        "2",
        "arrow-collapse-up",
        _BRUSH.format("raise"),
        partial(_moving, "Raise", 1),
        starts_group=True,
    ),
    Tool(
        "lower",
        "Lower",
        "3",
        "arrow-collapse-down",
        _BRUSH.format("lower"),
        partial(_moving, "Lower", -1),
    ),
    Tool(
        "pull",
        "Pull",
        "6",
        "arrow-up-down",
        "Drag a floor, or all selected ones, up or down. Ctrl: the ceiling.",
        _pulling,
    ),
    Tool(
        "flatten",
        "Flatten",
        "7",
        "arrow-collapse-vertical",
        "Drag to spread the first sector's height.",
        _flattening,
    ),
    Tool(
        "smooth",
        "Smooth",
        "8",
        "sine-wave",
        "Drag over steps to tilt their floors towards each other.",
        partial(_brushing, label="Smooth", brush=sculpt.smooth),
    ),
    Tool(
        "ramp",
        "Ramp",
        "9",
        "slope-uphill",
        "Drag from the foot of a ramp to its top. It joins the floors at its ends.",
        _ramping,
    ),
    Tool(
        "fill",
        "Fill",
        "0",
        "format-color-fill",
        "Click a hollow to fill it to its rim. Shift: level a plateau.",
        _filling,
    ),
    Tool(
        "wall",
        "Wall",
        "4",
        "wall",
        "Drag over floors to build a wall. Start on a wall to take walls away.",
        _walling,
    ),
    Tool(
        "lava",
        "Lava",
        "L",
        "fire",
        "Drag over floors to make them deadly. Start on lava to take it away.",
        _pouring,
    ),
)

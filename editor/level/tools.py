"""What the left button does on the map."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF

from editor.edits.paths import in_level, in_trigger, new_id
from editor.edits.sectors import move_floor, reshape, set_wall
from editor.edits.triggers import aim_at, paint_trigger, trigger_at
from editor.render.plan import Plan
from editor.shell.document import Document
from editor.shell.drags import Drag, one_step
from engine.model.base import Id
from engine.model.level import Level
from engine.model.room import SECTOR, Cell, Flag, Room
from engine.model.trigger import TriggerKind

BIG_STEP = 4


class Spot(NamedTuple):
    """A place on the map, in sectors, and the item whose pin is there."""

    x: float
    z: float
    item: Id = ""

    def cell_in(self, room: Room) -> Cell:
        return room.cell_at(self.x * SECTOR, self.z * SECTOR)


class Stroke(NamedTuple):
    document: Document
    plan: Plan
    start: Spot
    spot_of: Callable[[QPointF], Spot]
    is_shifted: bool


class Tool(NamedTuple):
    id: str
    title: str
    key: str
    icon: str
    hint: str
    drag: Callable[[Stroke], Drag]


def _selecting(stroke: Stroke) -> Drag:
    document, level, start = stroke.document, stroke.plan.level, stroke.start
    found = stroke.plan.sector_at(start.x, start.z)
    if item := level.items.get(start.item):
        document.select(room=item.room, cells=frozenset(), item=item.id, trigger="")
    elif found is None:
        document.select(cells=frozenset(), item="", trigger="")
    else:
        room, first = found
        is_adding = stroke.is_shifted and document.selection.room == room.id
        kept = document.selection.cells if is_adding else frozenset()
        trigger = trigger_at(level, room.id, first)
        document.select(
            room=room.id, cells=kept | {first}, item="", trigger=trigger.id if trigger else ""
        )
        while (at := (yield)) is not None:
            cells = kept | _rectangle(room, first, stroke.spot_of(at).cell_in(room))
            document.select(cells=cells, trigger=trigger.id if trigger and len(cells) == 1 else "")


def _brushing(label: str, change: Callable[[Room, set[Cell]], Room], stroke: Stroke) -> Drag:
    """Each sector that the stroke crosses is changed once, in whichever room it is."""
    touched: dict[Id, set[Cell]] = {}

    def edit(level: Level) -> Level:
        for room, cells in touched.items():
            level = reshape(level, room, partial(lambda cells, r: change(r, cells), cells))
        return level

    if found := stroke.plan.sector_at(stroke.start.x, stroke.start.z):
        stroke.document.select(room=found[0].id, cells=frozenset([found[1]]), item="", trigger="")
    with one_step(stroke.document, label) as gesture:
        last = spot = stroke.start
        while True:
            crossed = (stroke.plan.sector_at(x, z) for x, z in _between(last, spot))
            fresh = [(r.id, c) for r, c in filter(None, crossed) if c not in touched.get(r.id, ())]
            for room, cell in fresh:
                touched.setdefault(room, set()).add(cell)
            if fresh:
                gesture.update(in_level(stroke.plan.level.id, edit))
            if (at := (yield)) is None:
                return
            last, spot = spot, stroke.spot_of(at)


def _moving_floors(label: str, sign: int, stroke: Stroke) -> Drag:
    clicks = sign * (BIG_STEP if stroke.is_shifted else 1)
    return _brushing(label, partial(move_floor, clicks=clicks), stroke)


def _walling(stroke: Stroke) -> Drag:
    found = stroke.plan.sector_at(stroke.start.x, stroke.start.z)
    builds = not (found and found[0].flags[found[1]] & Flag.WALL)
    label = "Build wall" if builds else "Remove wall"
    return _brushing(label, partial(set_wall, is_wall=builds), stroke)


def _triggering(stroke: Stroke) -> Drag:
    document, level, start = stroke.document, stroke.plan.level, stroke.start
    if start.item in level.items and (chosen := document.selection.trigger):
        edit = in_trigger(level.id, chosen, partial(aim_at, item=start.item))
        document.apply(f"Point trigger at {level.items[start.item].name}", edit)
        return
    if (found := stroke.plan.sector_at(start.x, start.z)) is None:
        return
    room, first = found
    existing = trigger_at(level, room.id, first)
    name = existing.id if existing else new_id("trigger")
    with one_step(document, "Paint trigger") as gesture:
        last = first
        while True:
            if not existing:
                cells = _rectangle(room, first, last)
                paint = partial(paint_trigger, identifier=name, kind=TriggerKind.PAD, room=room.id)
                gesture.update(in_level(level.id, partial(paint, cells=cells)))
            document.select(room=room.id, cells=frozenset(), item="", trigger=name)
            if (at := (yield)) is None:
                return
            last = stroke.spot_of(at).cell_in(room)


def _rectangle(room: Room, a: Cell, b: Cell) -> set[Cell]:
    """Cut off at the room's border."""
    columns, rows = (
        range(max(min(ends), 1), min(max(ends), size - 2) + 1)
        for *ends, size in zip(a, b, room.size, strict=True)
    )
    return {(x, z) for x in columns for z in rows}


def _between(a: Spot, b: Spot) -> Iterable[tuple[float, float]]:
    """Close enough together that a quick stroke skips no sector."""
    steps = int(3 * max(abs(b.x - a.x), abs(b.z - a.z))) + 1
    return [
        (a.x + (b.x - a.x) * n / steps, a.z + (b.z - a.z) * n / steps) for n in range(steps + 1)
    ]


TOOLS = (
    Tool(
        "select",
        "Select",
        "1",
        "cursor-default-outline",
        "Drag to select sectors. Q and A move their floor, W and S their ceiling; Shift: 4 clicks.",
        _selecting,
    ),
    Tool(
        "raise",
        "Raise",
        "2",
        "arrow-collapse-up",
        "Drag over sectors to raise their floors one click, or with Shift four.",
        partial(_moving_floors, "Raise floor", 1),
    ),
    Tool(
        "lower",
        "Lower",
        "3",
        "arrow-collapse-down",
        "Drag over sectors to lower their floors one click, or with Shift four.",
        partial(_moving_floors, "Lower floor", -1),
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
        "trigger",
        "Trigger",
        "5",
        "lightning-bolt-outline",
        "Drag over sectors to paint a pad, then click the items that it sets off.",
        _triggering,
    ),
)

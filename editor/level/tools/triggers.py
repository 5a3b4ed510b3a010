"""Painting a trigger's area, then clicking its targets."""

from functools import partial

from editor.edits.level.triggers import SETS_OFF, paint_trigger, trigger_at, wire_to
from editor.edits.paths import Change, in_trigger, new_id
from editor.level.tool import CursorHit, Tool, ToolDrag
from editor.widgets.drags import Drag
from engine.model.level import Item, Level, Viewpoint
from engine.model.room import Room, cells_in, rectangle_round


def _begin(stroke: ToolDrag) -> Drag | None:
    level, start, chosen = stroke.level, stroke.start, stroke.document.selection.trigger
    target = level.items.get(start.thing) or level.viewpoints.get(start.thing)
    if target and chosen and not stroke.is_shifted:
        _wire(stroke, target)
    elif start.room:
        return _painting(stroke, start.room)
    return None


def _wire(stroke: ToolDrag, target: Item | Viewpoint) -> None:
    document = stroke.document
    obj = document.project.objects.get(target.object) if isinstance(target, Item) else None
    change = partial(wire_to, thing=target, role=SETS_OFF.get(obj.behaviour) if obj else None)
    edit = in_trigger(stroke.level.id, document.selection.trigger, change)
    document.apply(f"Point trigger at {target.name}", edit)


def _painting(stroke: ToolDrag, room: Room) -> Drag:
    """A mere click on a trigger selects it. A drag, or Shift, paints another over it."""
    name, first = new_id("trigger"), stroke.start.inner_cell(room)
    under = None if stroke.is_shifted else trigger_at(stroke.level, room.id, first)
    paint = partial(
        paint_trigger, identifier=name, kind=stroke.toolbox.choices.trigger, room=room.id
    )

    def change_for(spot: CursorHit) -> Change[Level]:
        cells = cells_in(rectangle_round([first, spot.inner_cell(room)]))
        return partial(paint, cells=() if under and len(cells) == 1 else cells)

    stroke.document.select_only(room=room.id)
    yield from stroke.following("Paint trigger", change_for)
    level = stroke.document.level
    stroke.document.select_only(
        trigger=under.id if under and level and name not in level.triggers else name
    )


TRIGGER = Tool(
    "trigger",
    "Trigger",
    "5",
    "lightning-bolt-outline",
    "Drag to paint a trigger, then click its targets, or its lever. Shift always paints.",
    _begin,
)

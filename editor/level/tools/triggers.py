"""The Trigger tool: paints a trigger's sectors, then adds its targets by clicks."""

from functools import partial

from editor.edits.level.triggers import (
    TRIGGER_KIND_BY_SOURCE,
    connect_to_trigger,
    paint_trigger,
    trigger_at,
)
from editor.edits.paths import Change, in_trigger, new_id
from editor.level.tool import CursorHit, Tool, ToolDrag
from editor.widgets.drags import Drag
from engine.model.level import Item, Level, Viewpoint
from engine.model.room import Room, bounding_rectangle, cells_in


def _begin_drag(drag: ToolDrag) -> Drag | None:
    level, start, chosen = drag.level, drag.start, drag.document.selection.trigger
    target = level.items.get(start.thing) or level.viewpoints.get(start.thing)
    if target and chosen and not drag.has_shift:
        _add_target(drag, target)
    elif start.room:
        return _paint_area(drag, start.room)
    return None


def _add_target(drag: ToolDrag, target: Item | Viewpoint) -> None:
    document = drag.document
    obj = document.project.objects.get(target.object) if isinstance(target, Item) else None
    change = partial(
        connect_to_trigger,
        thing=target,
        role=TRIGGER_KIND_BY_SOURCE.get(obj.behaviour) if obj else None,
    )
    edit = in_trigger(drag.level.id, document.selection.trigger, change)
    document.apply(f"Add {target.name} to trigger", edit)


def _paint_area(drag: ToolDrag, room: Room) -> Drag:
    """Paint a new trigger. A plain click on an existing trigger selects it instead."""
    name, first = new_id("trigger"), drag.start.inner_cell(room)
    under = None if drag.has_shift else trigger_at(drag.level, room.id, first)
    paint = partial(paint_trigger, identifier=name, kind=drag.toolbox.options.trigger, room=room.id)

    def change_for(hit: CursorHit) -> Change[Level]:
        cells = cells_in(bounding_rectangle([first, hit.inner_cell(room)]))
        return partial(paint, cells=() if under and len(cells) == 1 else cells)

    drag.document.select_only(room=room.id)
    yield from drag.edit_while_dragging("Paint trigger", change_for)
    level = drag.document.level
    drag.document.select_only(
        trigger=under.id if under and level and name not in level.triggers else name
    )


TRIGGER = Tool(
    "trigger",
    "Trigger",
    "5",
    "lightning-bolt-outline",
    "Drag to paint a trigger, then click its targets or its switch. Shift always paints.",
    _begin_drag,
)

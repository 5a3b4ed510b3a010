"""Pathfinding tools: draw boxes, cut or force links between them, and test routes."""

from functools import partial

from editor.edits.level.overrides import draw_box, set_link
from editor.edits.level.sectors import reshape
from editor.edits.paths import Change, new_id
from editor.level.route_probe import RouteProbe
from editor.level.tool import CursorHit, Tool, ToolDrag
from editor.widgets.drags import Drag
from engine.model.level import Level
from engine.model.navigation import NO_BOX
from engine.model.room import bounding_rectangle
from engine.nav.build import navigation_of
from engine.terrain.trigger_map import Place, floor_under


def _floor_at(drag: ToolDrag, hit: CursorHit) -> Place | None:
    """Return the room and cell of the solid floor under the cursor, through floor portals."""
    if hit.room is None:
        return None
    return floor_under(
        hit.room, hit.inner_cell(hit.room), drag.level.layout_containing(hit.room.id)
    )


def _draw_box(drag: ToolDrag) -> Drag | None:
    if (room := drag.start.room) is None:
        return None

    def change_for(hit: CursorHit) -> Change[Level]:
        area = bounding_rectangle([drag.start.inner_cell(room), hit.inner_cell(room)])
        return partial(reshape, room=room.id, change=partial(draw_box, area=area))

    drag.document.select_only(room=room.id)
    drag.toolbox.set_layers(boxes=True)
    return drag.edit_while_dragging("Draw box", change_for)


def _edit_link(drag: ToolDrag) -> Drag | None:
    name, first = new_id("link"), _floor_at(drag, drag.start)
    navigation = navigation_of(drag.level, drag.document.project.objects)

    def box_at(place: Place | None) -> int:
        return navigation.box_at(*place) if place else NO_BOX

    def change_for(hit: CursorHit) -> Change[Level]:
        last = _floor_at(drag, hit)
        if first is None or last is None or box_at(last) in (NO_BOX, box_at(first)):
            return lambda level: level
        return partial(set_link, identifier=name, a=first, b=last, joins=drag.has_shift)

    drag.toolbox.set_layers(boxes=True)
    label = "Force link" if drag.has_shift else "Cut link"
    return None if box_at(first) == NO_BOX else drag.edit_while_dragging(label, change_for)


def _probe_route(drag: ToolDrag) -> Drag:
    first, hit = _floor_at(drag, drag.start), drag.start
    while first:
        if last := _floor_at(drag, hit):
            drag.toolbox.set_options(probe=RouteProbe(first, last))
        if (at := (yield)) is None:
            return
        hit = drag.hit_at(at)


TOOLS = (
    Tool(
        "box",
        "Box",
        "N",
        "select-group",
        "Drag to draw a box. It stays through later edits, until it is reset.",
        _draw_box,
        starts_group=True,
    ),
    Tool(
        "link",
        "Link",
        "K",
        "link-variant-off",
        "Drag from one box to another to cut their link. Shift: force one.",
        _edit_link,
    ),
    Tool(
        "probe",
        "Route",
        "G",
        "map-marker-path",
        "Drag from a start to a goal, to see whether an enemy or the hero can get there.",
        _probe_route,
    ),
)

"""Drawing boxes, cutting and forcing links, and probing routes."""

from functools import partial

from editor.edits.level.overrides import draw_box, set_link
from editor.edits.level.sectors import reshape
from editor.edits.paths import Change, new_id
from editor.level.probe import Probe
from editor.level.tool import CursorHit, Tool, ToolDrag
from editor.widgets.drags import Drag
from engine.model.level import Level
from engine.model.navigation import NO_BOX
from engine.model.room import rectangle_round
from engine.nav.build import navigation_of
from engine.terrain.trigger_map import Place, floor_under


def _floor_at(stroke: ToolDrag, spot: CursorHit) -> Place | None:
    if spot.room is None:
        return None
    return floor_under(
        spot.room, spot.inner_cell(spot.room), stroke.level.layout_round(spot.room.id)
    )


def _drawing(stroke: ToolDrag) -> Drag | None:
    if (room := stroke.start.room) is None:
        return None

    def change_for(spot: CursorHit) -> Change[Level]:
        area = rectangle_round([stroke.start.inner_cell(room), spot.inner_cell(room)])
        return partial(reshape, room=room.id, change=partial(draw_box, area=area))

    stroke.document.select_only(room=room.id)
    stroke.toolbox.show(boxes=True)
    return stroke.following("Draw box", change_for)


def _linking(stroke: ToolDrag) -> Drag | None:
    name, first = new_id("link"), _floor_at(stroke, stroke.start)
    navigation = navigation_of(stroke.level, stroke.document.project.objects)

    def box_at(place: Place | None) -> int:
        return navigation.box_at(*place) if place else NO_BOX

    def change_for(spot: CursorHit) -> Change[Level]:
        last = _floor_at(stroke, spot)
        if first is None or last is None or box_at(last) in (NO_BOX, box_at(first)):
            return lambda level: level
        return partial(set_link, identifier=name, a=first, b=last, joins=stroke.is_shifted)

    stroke.toolbox.show(boxes=True)
    label = "Force link" if stroke.is_shifted else "Cut link"
    return None if box_at(first) == NO_BOX else stroke.following(label, change_for)


def _probing(stroke: ToolDrag) -> Drag:
    first, spot = _floor_at(stroke, stroke.start), stroke.start
    while first:
        if last := _floor_at(stroke, spot):
            stroke.toolbox.choose(probe=Probe(first, last))
        if (at := (yield)) is None:
            return
        spot = stroke.spot_of(at)


TOOLS = (
    Tool(
        "box",
        "Box",
        "N",
        "select-group",
        "Drag to draw a box. It stays through later edits, until it is reset.",
        _drawing,
        starts_group=True,
    ),
    Tool(
        "link",
        "Link",
        "K",
        "link-variant-off",
        "Drag from one box to another to cut their link. Shift: force one.",
        _linking,
    ),
    Tool(
        "probe",
        "Route",
        "G",
        "map-marker-path",
        "Drag from a start to a goal, to see whether a creature gets there.",
        _probing,
    ),
)

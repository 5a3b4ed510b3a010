"""The Place tool: places the object chosen in the palette."""

from functools import partial

from editor.edits.level.placeables import place_in_level
from editor.edits.paths import Change, new_id
from editor.level.tool import CursorHit, Tool, ToolDrag
from editor.widgets.drags import Drag
from engine.model.angles import QUARTER_TURN, bearing, quadrant, wrap
from engine.model.heights import SECTOR
from engine.model.level import Level


def _place_object(drag: ToolDrag) -> Drag:
    document, start, placeable = drag.document, drag.start, drag.toolbox.options.placeable
    if start.room is None:
        return
    if placeable is None:
        document.status_message.emit("Choose an object on the left first.")
        return
    name, cell = new_id(placeable.kind), start.inner_cell(start.room)
    place = partial(
        place_in_level,
        document.project,
        placeable=placeable,
        identifier=name,
        room=start.room.id,
        cell=cell,
    )

    def change_for(hit: CursorHit) -> Change[Level]:
        x, z = (round(SECTOR * along) for along in (hit.x - start.x, hit.z - start.z))
        has_moved = max(abs(x), abs(z)) > SECTOR // 3
        return partial(place, yaw=wrap(quadrant(bearing(x, z)) * QUARTER_TURN) if has_moved else 0)

    yield from drag.edit_while_dragging("Place", change_for)
    document.select_only(room=start.room.id, things=frozenset([name]))


PLACE = Tool(
    "place",
    "Place",
    "I",
    "map-marker-plus-outline",
    "Click a sector to place the object that is chosen on the left. Drag to rotate it.",
    _place_object,
)

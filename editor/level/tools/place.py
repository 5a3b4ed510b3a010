"""Placing whatever is chosen in the palette."""

from functools import partial

from editor.edits.level.placeables import place_stock
from editor.edits.paths import Change, new_id
from editor.level.tool import CursorHit, Tool, ToolDrag
from editor.widgets.drags import Drag
from engine.model.level import Level
from engine.model.room import SECTOR
from engine.sim.angles import QUARTER_TURN, bearing, quadrant, wrap


def _placing(stroke: ToolDrag) -> Drag:
    document, start, stock = stroke.document, stroke.start, stroke.toolbox.choices.stock
    if start.room is None:
        return
    if stock is None:
        document.noted.emit("Choose an object on the left first.")
        return
    name, cell = new_id(stock.kind), start.inner_cell(start.room)
    place = partial(
        place_stock, document.project, stock=stock, identifier=name, room=start.room.id, cell=cell
    )

    def change_for(spot: CursorHit) -> Change[Level]:
        x, z = (round(SECTOR * along) for along in (spot.x - start.x, spot.z - start.z))
        has_moved = max(abs(x), abs(z)) > SECTOR // 3
        return partial(place, yaw=wrap(quadrant(bearing(x, z)) * QUARTER_TURN) if has_moved else 0)

    yield from stroke.following("Place", change_for)
    document.select_only(room=start.room.id, things=frozenset([name]))


PLACE = Tool(
    "place",
    "Place",
    "I",
    "map-marker-plus-outline",
    "Click a sector to place the object that is chosen on the left. Drag to turn it.",
    _placing,
)

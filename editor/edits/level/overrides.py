"""Manual overrides of pathfinding boxes and links. Stored by sector, they survive other edits."""

from collections.abc import Iterable

from msgspec.structs import replace

from editor.edits.level.sectors import reshape, set_flag
from editor.edits.paths import Refused
from engine.model.base import Id, Table
from engine.model.level import Level
from engine.model.navigation import NO_BOX, LinkOverride, Navigation
from engine.model.room import Cell, Flag, Rectangle, Room, bounding_rectangle, cells_in
from engine.terrain.trigger_map import Place


def draw_box(room: Room, area: Rectangle) -> Room:
    """Add a drawn box, removing the drawn boxes that it overlaps."""
    kept = (old for old in room.drawn_boxes if cells_in(old).isdisjoint(cells_in(area)))
    return replace(room, drawn_boxes=(*kept, area))


def cells_of_boxes(navigation: Navigation, room: Room, cells: Iterable[Cell]) -> set[Cell]:
    """Return all of the room's cells in the boxes that contain `cells`."""
    numbers = {int(navigation.rooms[room.id].of_sector[cell]) for cell in cells} - {NO_BOX}
    boxes = (navigation.boxes[number] for number in numbers)
    corners = (
        (*room.cell_at(b.min_x, b.min_z), *room.cell_at(b.max_x - 1, b.max_z - 1)) for b in boxes
    )
    return {cell for each in corners for cell in cells_in(each) if room.is_inner(cell)}


def merge_boxes(room: Room, whole: set[Cell]) -> Room:
    """Draw one box over the cells `whole`, which must form a rectangle."""
    if len(whole) < 2 or cells_in(bounding_rectangle(whole)) != whole:
        raise Refused("These boxes do not make a rectangle together.")
    return draw_box(room, bounding_rectangle(whole))


def split_box(room: Room, whole: set[Cell], part: set[Cell]) -> Room:
    """Make a box of `part`, and another of the rest of `whole` if that is a rectangle."""
    if not (rest := whole - part):
        raise Refused("Select only a part of the box that is to be split.")
    room = draw_box(room, bounding_rectangle(part))
    return (
        draw_box(room, bounding_rectangle(rest))
        if cells_in(bounding_rectangle(rest)) == rest
        else room
    )


def set_link(level: Level, identifier: Id, a: Place, b: Place, joins: bool) -> Level:
    """Force (`joins`) or cut the link between the boxes at two sectors."""
    others = (link for link in level.links if set(link.ends) != {a, b})
    return replace(
        level, links=Table([*others, LinkOverride(identifier, (a, b), joins)]), navigation=None
    )


def reset_overrides(level: Level, room_id: Id, cells: Iterable[Cell]) -> Level:
    """Remove the drawn boxes, pathfinding flags and link overrides at some cells."""
    chosen = set(cells)

    def reset(room: Room) -> Room:
        kept = tuple(each for each in room.drawn_boxes if cells_in(each).isdisjoint(chosen))
        return replace(
            set_flag(room, chosen, Flag.UNWALKABLE | Flag.BLOCKABLE, False), drawn_boxes=kept
        )

    cut = [
        link.id for link in level.links if any(at == room_id and c in chosen for at, c in link.ends)
    ]
    level = reshape(level, room_id, reset)
    return replace(level, links=level.links.without(*cut), navigation=None) if cut else level

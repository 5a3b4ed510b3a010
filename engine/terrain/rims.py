"""The walls round an opening in a ceiling, through which the room above is reached."""

from collections.abc import Mapping
from itertools import product

from engine.model.base import Id
from engine.model.cache import room_cache
from engine.model.room import Cell, Room, Side


def rim_of(room: Room, layout: Mapping[Id, Room]) -> Mapping[Cell, Id]:
    """Return the wall cells that have another room's floor on top, each with that room.

    They count as wall portals, or a hero who is still in the lower room could not catch or climb
    the ledge. An imported room has such portals where it needs them.
    """
    if room.mesh is not None:
        return {}
    names = [portal.room for portal in room.portals if portal.side is Side.CEILING]
    return _rim(room, *((name, layout[name]) for name in names if name in layout)) if names else {}


@room_cache
def _rim(room: Room, *above: tuple[Id, Room]) -> Mapping[Cell, Id]:
    rim, uppers = {}, dict(above)
    for (x, z), name in room.portal_rooms[Side.CEILING].items():
        if (upper := uppers.get(name)) is None:
            continue
        for cell in filter(room.has_cell, product(range(x - 1, x + 2), range(z - 1, z + 2))):
            top = upper.cell_of(room, cell)
            is_wall = room.is_wall(cell) and cell not in room.portal_rooms[Side.WALL]
            if is_wall and _is_floor(upper, top) and upper.floor[top] >= room.ceiling[x, z]:
                rim[cell] = name
    return rim


def _is_floor(room: Room, cell: Cell) -> bool:
    return (
        room.is_inner(cell) and not room.is_wall(cell) and cell not in room.portal_rooms[Side.FLOOR]
    )

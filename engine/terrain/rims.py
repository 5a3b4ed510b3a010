"""The walls round an opening in a ceiling, through which the room above is reached."""

from collections.abc import Iterator, Mapping
from itertools import product

import numpy as np

from engine.model.base import Id
from engine.model.cache import room_cache
from engine.model.room import NEIGHBOURS, Cell, Flag, Portal, Room, Side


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
    # Only Tomb Editor's rooms have splits, and they must play as it compiles them.
    rule = _ledges if room.splits is None else _tomb_editor_rim
    doors = {cell for it in room.portals if it.side is Side.WALL for cell in it.cells}
    return {
        cell: name
        for cell, name in rule(room, dict(above))
        if room.is_wall(cell) and cell not in doors
    }


def _ledges(room: Room, uppers: Mapping[Id, Room]) -> Iterator[tuple[Cell, Id]]:
    """Yield the cells beside an opening that have a solid floor over them."""
    for (x, z), name in room.portal_rooms[Side.CEILING].items():
        if (upper := uppers.get(name)) is None:
            continue
        for cell in filter(room.has_cell, product(range(x - 1, x + 2), range(z - 1, z + 2))):
            top = upper.cell_of(room, cell)
            is_floor = upper.is_inner(top) and not upper.is_wall(top)
            is_solid = is_floor and top not in upper.portal_rooms[Side.FLOOR]
            if is_solid and upper.floor[top] >= room.ceiling[x, z]:
                yield cell, name


def _tomb_editor_rim(room: Room, uppers: Mapping[Id, Room]) -> Iterator[tuple[Cell, Id]]:
    """Yield the cells in and round each portal's rectangle that have no wall over them.

    A cell under a wall portal leads where that does. Of two for one cell, the later counts.
    """

    def first_cell(portal: Portal) -> Cell:
        return min((z, x) for x, z in portal.cells)

    closed = [(x, z) for x, z in np.argwhere(room.flags & Flag.UNDER_PORTAL).tolist()]
    portals = [it for it in room.portals if it.side is Side.CEILING and it.room in uppers]
    for portal in sorted(portals, key=first_cell, reverse=True):
        upper = uppers[portal.room]
        area = [*portal.cells, *(it for it in closed if upper.is_inner(upper.cell_of(room, it)))]
        doors = {cell: it.room for it in upper.portals if it.side is Side.WALL for cell in it.cells}
        near = {(x + i, z + k) for x, z in area for i, k in product((-1, 0, 1), repeat=2)}
        for x, z in sorted(filter(room.has_cell, near)):
            top = upper.cell_of(room, (x, z))
            if any(_is_open(room, (x + i, z + k)) for i, k in NEIGHBOURS):
                if _is_open(upper, top):
                    yield (x, z), portal.room
                elif top in doors and not room.is_inner((x, z)):
                    yield (x, z), doors[top]


def _is_open(room: Room, cell: Cell) -> bool:
    return room.is_inner(cell) and not room.flags[cell] & (Flag.WALL | Flag.HALF_WALL)

"""The floor and ceiling at each item, probed again only for the items near an edit."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.model.base import Id
from engine.model.heights import CLICK
from engine.model.incremental import Steps, per_row
from engine.model.level import Item, Level
from engine.model.room import Cell, Room, Side
from engine.terrain.rooms import RoomTerrain
from engine.terrain.sector import WALL


class Footing(NamedTuple):
    """The terrain at an item, in one flip state."""

    floor: int
    ceiling: int
    ground: tuple[Id, Cell] | None
    """The room and cell of the solid floor that a creature there stands on."""


def footings(level: Level, flipped: bool = False) -> Steps[Mapping[Id, Footing]]:
    """Return the footing of each item."""
    flipped = flipped and bool(level.alternates)
    return per_row(level, (_footing, flipped), _footing, level.items.mapping, level.layout(flipped))


def _footing(item: Item, layout: Mapping[Id, Room]) -> Footing:
    x, y, z = item.position
    terrain = RoomTerrain(_rooms_at(x, z, item.room, layout))
    _, _, floor, ceiling = terrain.probe(x, y, z, item.room)
    room, sector = terrain.ground(x, y + CLICK, z, item.room)
    return Footing(floor, ceiling, None if sector.floor == WALL else (room, sector.cell))


def _rooms_at(x: int, z: int, start: Id, layout: Mapping[Id, Room]) -> dict[Id, Room]:
    """Return the rooms that a probe at a point may pass through, from the room `start`."""
    found, waiting = {}, [start]
    for name in waiting:
        if name in found or (room := layout.get(name)) is None:
            continue
        found[name], (column, row) = room, room.cell_at(x, z)
        cells = [(column, row)]
        if not room.is_inner((column, row)):  # A probe takes the nearest, but never a corner.
            width, depth = room.size
            column, row = min(max(column, 0), width - 1), min(max(row, 0), depth - 1)
            cells = [*filter(room.has_cell, [(column + step, row) for step in (-1, 0, 1)])]
        for cell in cells:
            waiting += [behind[cell] for behind in room.portal_rooms.values() if cell in behind]
            if room.is_wall(cell):
                waiting += _rooms_over(room, cell, layout)
    return found


def _rooms_over(room: Room, cell: Cell, layout: Mapping[Id, Room]) -> list[Id]:
    """Return the rooms whose floor may make a wall the rim of an opening in the ceiling."""
    above = {it.room: layout.get(it.room) for it in room.portals if it.side is Side.CEILING}
    return [name for name, it in above.items() if it and it.is_inner(it.cell_of(room, cell))]

"""Finding which boxes overlap in each room. An edit changes this only for the rooms nearby."""

from collections.abc import Iterator, Mapping
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from engine.model.base import Id, Ints, frozen
from engine.model.cache import room_cache
from engine.model.navigation import NO_BOX
from engine.model.room import CLICK, Cell, Room
from engine.nav.boxes import cut_into_boxes
from engine.terrain.rooms import RoomTerrain
from engine.terrain.sector import WALL, sectors_of

_Column = tuple[int, int, int]
"""The box under a cell, and the lowest and highest that its open space gets."""


class Joins(NamedTuple):
    """The pairs of neighbouring boxes in one room."""

    rooms: tuple[Id, ...]
    """The rooms whose boxes the numbers count through, in order."""
    of_sector: Ints
    """The box under each sector, which through a portal is another room's."""
    pairs: frozenset[tuple[int, int]]


def joins_in(
    layout: Mapping[Id, Room], doorways: Mapping[Id, frozenset[Cell]]
) -> Iterator[tuple[Room, Joins]]:
    """Yield each room of a flip state with its pairs of neighbouring boxes."""
    spans = {name: _span(room) for name, room in layout.items()}
    exits = {
        name: [portal.room for portal in room.portals if portal.room in layout]
        for name, room in layout.items()
    }

    def rooms_near(name: Id) -> tuple[Id, ...]:
        """Return the room, then all that portals could lead to from a point in it."""
        west, south, east, north = spans[name]
        found = list(dict.fromkeys([name, *exits[name]]))
        for near in found:
            for beyond in exits[near]:
                left, bottom, right, top = spans[beyond]
                meets = left <= east and west <= right and bottom <= north and south <= top
                if meets and beyond not in found:
                    found.append(beyond)
        return tuple(found)

    for name, room in layout.items():
        names = rooms_near(name)
        rooms = tuple(layout[each] for each in names)
        yield room, _joins(room, names, rooms, tuple(doorways[each.id] for each in rooms))


def _span(room: Room) -> tuple[int, int, int, int]:
    width, depth = room.size
    return room.x, room.z, room.x + width, room.z + depth


@room_cache
def _joins(
    room: Room, names: tuple[Id, ...], near: tuple[Room, ...], doorways: tuple[frozenset[Cell], ...]
) -> Joins:
    own_boxes, count = {}, 0
    for name, cut in zip(names, map(cut_into_boxes, near, doorways), strict=True):
        own_boxes[name] = np.where(cut.of_sector == NO_BOX, NO_BOX, cut.of_sector + count).tolist()
        count += len(cut.boxes)
    columns = _columns(RoomTerrain(dict(zip(names, near, strict=True))), names[0], own_boxes)
    of_sector = frozen([[column[0] for column in row] for row in columns])
    return Joins(tuple(each.id for each in near), of_sector, frozenset(_openings(columns)))


def _columns(
    terrain: RoomTerrain, name: Id, own_boxes: Mapping[Id, list[list[int]]]
) -> list[list[_Column]]:
    """Return the box, lowest floor and highest ceiling of each sector, through portals."""
    room = terrain.rooms[name]
    own = own_boxes[name]
    columns = []
    for row in sectors_of(room):
        found = []
        for sector in row:
            x, z = sector.cell
            box, bottom, top = own[x][z], sector, sector
            if sector.beside or sector.below or sector.above:
                world_x, world_z = room.centre_of(sector.cell)
                there, entry = terrain.locate(world_x, int(room.floor[x, z]) * CLICK, world_z, name)
                there, bottom = terrain.bottom(world_x, world_z, there, entry)
                top = terrain.top(world_x, world_z, entry)
                if bottom.floor != WALL:
                    box = own_boxes[there][bottom.cell[0]][bottom.cell[1]]
            along_x, along_z = bottom.floor_slope
            found.append((box, bottom.floor - CLICK * (abs(along_x) + abs(along_z)), top.ceiling))
        columns.append(found)
    return columns


def _openings(columns: list[list[_Column]]) -> Iterator[tuple[int, int]]:
    """Yield the pairs of boxes that lie side by side with room to pass between them."""
    along_z = (pair for row in columns for pair in pairwise(row))
    along_x = (pair for a, b in pairwise(columns) for pair in zip(a, b, strict=True))
    for (a, a_floor, a_ceiling), (b, b_floor, b_ceiling) in chain(along_z, along_x):
        if a != b and NO_BOX not in (a, b) and a_floor < b_ceiling and b_floor < a_ceiling:
            yield a, b

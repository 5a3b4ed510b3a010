"""Finding which boxes overlap in each room. An edit changes this only for the rooms nearby."""

from collections.abc import Mapping, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from engine.model.base import Id
from engine.model.cache import room_cache
from engine.model.heights import CLICK
from engine.model.navigation import NO_BOX
from engine.model.room import Cell, Room
from engine.nav.boxes import cut_into_boxes
from engine.nav.zones import Numbers
from engine.terrain.room_sectors import point_to_stand_on, sectors_of
from engine.terrain.rooms import RoomTerrain
from engine.terrain.sector import WALL

BOX_BITS = 20
"""A box's address is its room's index shifted by this, plus its index in the room."""

_Column = tuple[int, int, int]
"""The box under a cell, and the lowest and highest that its open space gets."""


class Joins(NamedTuple):
    """The neighbouring boxes in one room, by address, which edits to other rooms do not change."""

    of_sector: Numbers
    """The box under each sector, flattened. Through a portal it is another room's."""
    pairs: Numbers
    """Two boxes in each row."""


def joins_of(
    room: Room,
    layout: Mapping[Id, Room],
    doorways: Mapping[Id, frozenset[Cell]],
    name: Id,
    indexes: Mapping[Id, int],
) -> Joins:
    """Return a room's joins. `name` is its id in `layout`, and `indexes` has each room's index."""
    near = _rooms_near(name, layout)
    rooms = tuple(near.values())
    local = _joins(room, tuple(near), rooms, tuple(doorways[each.id] for each in rooms))
    # The last shift is for NO_BOX, whose room's index is -1.
    shifts = np.array([*(indexes[it.id] - n << BOX_BITS for n, it in enumerate(rooms)), 0])
    return Joins(*(boxes + shifts[boxes >> BOX_BITS] for boxes in local))


def _rooms_near(name: Id, layout: Mapping[Id, Room]) -> dict[Id, Room]:
    """Return a room, then all that portals could lead to from a point in it."""
    home = layout[name]
    west, south, (width, depth) = home.x, home.z, home.size
    found, seen = [(name, home)], {name}
    for _, near in found:
        for beyond in [portal.room for portal in near.portals if portal.room not in seen]:
            if beyond in seen or (room := layout.get(beyond)) is None:
                continue
            seen.add(beyond)
            across, along = room.size
            meets = -across <= room.x - west <= width and -along <= room.z - south <= depth
            if meets or near is home:
                found.append((beyond, room))
    return dict(found)


@room_cache
def _joins(
    room: Room, names: tuple[Id, ...], near: tuple[Room, ...], doorways: tuple[frozenset[Cell], ...]
) -> Joins:
    """Return a room's joins, with the rooms indexed as in `near`."""
    cuts = enumerate(zip(names, map(cut_into_boxes, near, doorways), strict=True))
    own_boxes = {name: (index << BOX_BITS, cut.of_sector) for index, (name, cut) in cuts}
    columns = _columns(room, RoomTerrain(dict(zip(names, near, strict=True))), names[0], own_boxes)
    pairs = np.fromiter(chain.from_iterable(_openings(columns)), np.intp).reshape(-1, 2)
    return Joins(np.array([column[0] for row in columns for column in row]), pairs)


def _columns(
    room: Room, terrain: RoomTerrain, name: Id, own_boxes: Mapping[Id, tuple[int, list[list[int]]]]
) -> list[list[_Column]]:
    """Return the box, lowest floor and highest ceiling of each sector, through portals."""
    columns = []
    for row, own in zip(sectors_of(room), own_boxes[name][1], strict=True):
        found = []
        for sector, box in zip(row, own, strict=True):
            bottom = top = sector
            if sector.beside or sector.below or sector.above:
                world_x, world_z = point_to_stand_on(room, sector)
                y = room.floor.item(sector.cell) * CLICK
                there, entry = terrain.locate(world_x, y, world_z, name)
                there, bottom = terrain.bottom(world_x, world_z, there, entry)
                top = terrain.top(world_x, world_z, entry)
                if bottom.floor != WALL:
                    first, boxes = own_boxes[there]
                    box = first | boxes[bottom.cell[0]][bottom.cell[1]]  # NO_BOX stays as it is.
            lowest = bottom.floor_plane.bottom
            if bottom.parts:
                lowest = min(part.floor_plane.bottom for part in bottom.parts)
            found.append((box, lowest, top.ceiling))
        columns.append(found)
    return columns


def _openings(columns: Sequence[list[_Column]]) -> set[tuple[int, int]]:
    """Return the pairs of boxes that lie side by side with room to pass between them."""
    along_z = map(pairwise, columns)
    along_x = map(zip, columns, columns[1:])
    return {
        (a, b)
        for (a, a_floor, a_ceiling), (b, b_floor, b_ceiling) in chain(*along_z, *along_x)
        if a != b and a != NO_BOX and b != NO_BOX and a_floor < b_ceiling and b_floor < a_ceiling
    }

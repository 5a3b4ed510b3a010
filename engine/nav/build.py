"""A level's navigation, from its sectors."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain, pairwise

import numpy as np
from msgspec.structs import replace

from engine.model.base import Id, Table, frozen
from engine.model.level import Level, room_layout
from engine.model.memo import by_identity
from engine.model.navigation import NO_BOX, NavBox, Navigation, RoomBoxes, ZoneKind, Zones
from engine.model.objects import Object
from engine.model.room import CLICK, Cell, Room
from engine.nav.boxes import cut_into_boxes
from engine.nav.zones import STEP_LIMITS, flood_zones
from engine.terrain.doorways import blockable_cells
from engine.terrain.rooms import RoomTerrain
from engine.terrain.sector import WALL, sectors_of


def navigation_of(level: Level, objects: Table[Object]) -> Navigation:
    """What the level came with, or else what its sectors give."""
    return level.navigation or _build(level.rooms, blockable_cells(level, objects))


@by_identity(keep=4)
def _build(rooms: Table[Room], blockable: frozenset[tuple[Id, Cell]]) -> Navigation:
    blockable_in: dict[Id, set[Cell]] = defaultdict(set)
    for name, cell in blockable:
        blockable_in[name].add(cell)

    boxes: list[NavBox] = []
    owners: list[Room] = []
    own_boxes: dict[Id, list[list[int]]] = {}
    for room in rooms.by_id():
        cut = cut_into_boxes(room, frozenset(blockable_in[room.id]))
        numbers = np.where(cut.of_sector == NO_BOX, NO_BOX, cut.of_sector + len(boxes))
        own_boxes[room.id] = numbers.tolist()
        boxes += cut.boxes
        owners += [room] * len(cut.boxes)

    layouts = {flipped: room_layout(rooms, flipped) for flipped in (True, False)}
    overlaps: list[set[int]] = [set() for _ in boxes]
    of_room = {room.id: own_boxes[room.id] for room in rooms}
    # The normal state comes last, so that it is what a room of both states keeps.
    for layout in layouts.values() if any(room.alternate for room in rooms) else [layouts[False]]:
        terrain = RoomTerrain(layout)
        for name, room in layout.items():
            columns = _columns(terrain, name, own_boxes)
            of_room[room.id] = [[column[0] for column in row] for row in columns]
            for a, b in _openings(columns):
                overlaps[a].add(b)
                overlaps[b].add(a)
    linked = tuple(
        replace(box, overlaps=tuple(sorted(others)))
        for box, others in zip(boxes, overlaps, strict=True)
    )

    zones = []
    for flipped in (False, True):
        present = {room.id for room in layouts[flipped].values()}
        wet = [room.water if room.id in present else None for room in owners]
        zones += [Zones(k, flipped, flood_zones(linked, wet, STEP_LIMITS[k])) for k in ZoneKind]
    grids = Table(RoomBoxes(name, frozen(grid)) for name, grid in of_room.items())
    return Navigation(linked, tuple(zones), grids)


_Column = tuple[int, int, int]
"""The box under a cell, and the lowest and highest that its open space gets."""


def _columns(
    terrain: RoomTerrain, name: Id, own_boxes: Mapping[Id, list[list[int]]]
) -> list[list[_Column]]:
    room = terrain.rooms[name]
    own = own_boxes[room.id]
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
                    box = own_boxes[terrain.rooms[there].id][bottom.cell[0]][bottom.cell[1]]
            along_x, along_z = bottom.floor_slope
            found.append((box, bottom.floor - CLICK * (abs(along_x) + abs(along_z)), top.ceiling))
        columns.append(found)
    return columns


def _openings(columns: list[list[_Column]]) -> Iterator[tuple[int, int]]:
    """The pairs of boxes that lie side by side with room to pass between them."""
    along_z = (pair for row in columns for pair in pairwise(row))
    along_x = (pair for a, b in pairwise(columns) for pair in zip(a, b, strict=True))
    for (a, a_floor, a_ceiling), (b, b_floor, b_ceiling) in chain(along_z, along_x):
        if a != b and NO_BOX not in (a, b) and a_floor < b_ceiling and b_floor < a_ceiling:
            yield a, b

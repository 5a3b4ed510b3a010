"""A level's navigation, from its sectors."""

import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain, pairwise

import numpy as np
from msgspec.structs import replace

from engine.model.base import Id, Table, frozen
from engine.model.level import Level, room_layout
from engine.model.memo import by_identity
from engine.model.navigation import NO_BOX, LinkOverride, NavBox, Navigation, RoomBoxes, Zones
from engine.model.objects import Object
from engine.model.room import CLICK, Cell, Room
from engine.nav.boxes import cut_into_boxes
from engine.nav.zones import RETAIL, Ground, flood_zones
from engine.terrain.doorways import blockable_cells
from engine.terrain.rooms import RoomTerrain
from engine.terrain.sector import WALL, sectors_of
from engine.terrain.trigger_map import Place


class Building:
    """Navigation that is worked out in small steps, which an editor can fit between events."""

    def __init__(self, steps: Iterator[Navigation | None]) -> None:
        self._steps = steps
        self._result: Navigation | None = None
        self._lock = threading.Lock()  # An export may finish what the editor has begun.

    def steps(self) -> Iterator[None]:
        while self._step() is None:
            yield

    def finish(self) -> Navigation:
        while (result := self._step()) is None:
            pass
        return result

    def _step(self) -> Navigation | None:
        with self._lock:
            if self._result is None:
                self._result = next(self._steps)
            return self._result


def navigation_of(level: Level, objects: Table[Object]) -> Navigation:
    """What the level came with, or else what its sectors give."""
    return building_of(level, objects).finish()


def building_of(level: Level, objects: Table[Object]) -> Building:
    if level.navigation:
        return Building(iter([level.navigation]))
    return _building(level.rooms, level.links, blockable_cells(level, objects))


@by_identity(keep=4)
def _building(
    rooms: Table[Room], links: Table[LinkOverride], blockable: frozenset[Place]
) -> Building:
    return Building(_build(rooms, links, blockable))


def _build(
    rooms: Table[Room], links: Table[LinkOverride], blockable: frozenset[Place]
) -> Iterator[Navigation | None]:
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
        yield None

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
            yield None
    forced = _override(overlaps, links, of_room)
    # Of two ways through as many boxes, a search takes the first, and small boxes make less detour.
    by_size = [(b.max_x - b.min_x + b.max_z - b.min_z, number) for number, b in enumerate(boxes)]
    linked = tuple(
        replace(box, overlaps=tuple(sorted(others, key=by_size.__getitem__)))
        for box, others in zip(boxes, overlaps, strict=True)
    )

    zones = []
    for flipped in (False, True):
        present = {room.id: Ground(room.water) for room in layouts[flipped].values()}
        grounds = [present.get(room.id) for room in owners]
        for kind, rule in RETAIL.items():
            zones.append(Zones(kind, flipped, flood_zones(linked, grounds, rule, forced)))
            yield None
    grids = Table(RoomBoxes(name, frozen(grid)) for name, grid in of_room.items())
    yield Navigation(linked, tuple(zones), grids)


def _override(
    overlaps: list[set[int]], links: Table[LinkOverride], of_room: Mapping[Id, list[list[int]]]
) -> set[tuple[int, int]]:
    """Cut and force links. Gives those that were forced."""
    forced = set()
    for link in links.by_id():
        try:
            a, b = (of_room[room][x][z] for room, (x, z) in link.ends)
        except LookupError:
            continue
        for here, there in ((a, b), (b, a)) if NO_BOX not in (a, b) and a != b else ():
            if link.joins:
                overlaps[here].add(there)
                forced.add((here, there))
            else:
                overlaps[here].discard(there)
    return forced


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

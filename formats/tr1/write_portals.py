"""The outlines through which the game sees from one room into the next."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from engine.model.base import Id, Point
from engine.model.level import Level
from engine.model.room import CLICK, NEIGHBOURS, SECTOR, Cell, Room, Side, rectangle_round
from formats.tr1.ids import Numbers, id_of
from formats.tr1.layout import PORTAL, Records
from formats.tr1.read_art import upright

_Outline = tuple[Point, list[Point]]
"""The direction that it is seen from, and its corners."""


def write_portals(
    as_read: Records, room: Room, before: Level, after: Level, rooms: Numbers
) -> Records:
    """Those that were read, some of them mere windows, stay while the rooms meet as they did."""
    old, layout = before.rooms.get(room.id), after.layout_round(room.id)
    old_layout = before.layout_round(room.id)

    def is_unchanged(name: Id) -> bool:
        was, now = (
            old_layout.get(name) or before.rooms.get(name),
            layout.get(name) or after.rooms.get(name),
        )
        if old is None or was is None or now is None:
            return False
        return (old is room and was is now) or _meeting(old, name, was) == _meeting(room, name, now)

    rows = [
        (rooms[name], normal, corners)
        for number, normal, corners in as_read.tolist()
        if is_unchanged(name := id_of("room", number))
    ]
    for portal in room.portals:
        if portal.room in layout and not is_unchanged(portal.room):
            for normal, corners in _outlines(room, portal.side, portal.cells, layout[portal.room]):
                rows.append((rooms[portal.room], upright(normal), upright(corners)))
    return np.array(rows, PORTAL)


def _meeting(room: Room, name: Id, other: Room) -> object:
    portals = (portal for portal in room.portals if portal.room == name)
    outlines = [each for p in portals for each in _outlines(room, p.side, p.cells, other)]
    return room.x, room.z, other.x, other.z, sorted(outlines)


def _outlines(room: Room, side: Side, cells: tuple[Cell, ...], other: Room) -> Iterator[_Outline]:
    if side is Side.WALL:
        for step in NEIGHBOURS:
            facing = [c for c in cells if room.is_inner((c[0] + step[0], c[1] + step[1]))]
            if facing := [cell for cell in facing if other.holds(other.cell_of(room, cell))]:
                normal, corners = _wall_outline(room, facing, step, other)
                if corners[0][1] > corners[-1][1]:
                    yield normal, corners
        return
    by_height = defaultdict(list)
    for cell in cells:
        by_height[int(getattr(room, side)[cell]) * CLICK].append(cell)
    for y, level_cells in by_height.items():
        west, south, east, north = (SECTOR * edge for edge in rectangle_round(level_cells))
        east, north = east + SECTOR, north + SECTOR
        corners = [(west, y, north), (east, y, north), (east, y, south), (west, y, south)]
        yield ((0, 1, 0), corners) if side is Side.FLOOR else ((0, -1, 0), corners[::-1])


def _wall_outline(room: Room, cells: list[Cell], inwards: Cell, other: Room) -> _Outline:
    """From the lowest to the highest that the gap gets, with room for slopes."""
    bottom, top = float("inf"), float("-inf")
    for x, z in cells:
        sides = ((room, (x + inwards[0], z + inwards[1])), (other, other.cell_of(room, (x, z))))
        bottom = min(bottom, max(r.floor[c] - np.abs(r.floor_slope[c]).sum() for r, c in sides))
        top = max(top, min(r.ceiling[c] + np.abs(r.ceiling_slope[c]).sum() for r, c in sides))
    west, south, east, north = rectangle_round(cells)
    x0, z0 = west + max(inwards[0], 0), south + max(inwards[1], 0)
    x1, z1 = (x0, north + 1) if inwards[0] else (east + 1, z0)
    left, right = ((x0, z0), (x1, z1))[:: 1 if inwards in ((1, 0), (0, -1)) else -1]
    corners = ((left, top), (right, top), (right, bottom), (left, bottom))
    return (inwards[0], 0, inwards[1]), [
        (x * SECTOR, int(y) * CLICK, z * SECTOR) for (x, z), y in corners
    ]

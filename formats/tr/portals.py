"""Reading and writing visibility portals: the outlines that the game sees the next room through."""

from collections import defaultdict
from collections.abc import Iterator
from math import gcd
from zlib import crc32

import numpy as np
from msgspec.structs import replace

from engine.model.base import Id, Point, Table
from engine.model.cache import identity_cache
from engine.model.heights import CLICK, CORNER_PLACES, SECTOR, Diagonal, plane_of_half
from engine.model.level import Level
from engine.model.room import NEIGHBOURS, Cell, Outline, Portal, Room, Side, bounding_rectangle
from formats.progress import Progress, with_progress
from formats.tr.container import Sections
from formats.tr.ids import SavedNumbers, id_of
from formats.tr.layout import PORTAL, Records
from formats.tr.space import flip_y

_DIGEST = 0xFFFFFFF
"""A mask that keeps a digest small enough for a project's numbers."""

_Outline = tuple[Point, list[Point]]
"""The direction that it is seen from, and its corners."""


def with_outlines(level: Level, sections: Sections, progress: Progress) -> Level:
    """Return the level with each room's portal outlines read from the sections."""

    def read(room: Room, rows: Records) -> Room:
        names = [id_of("room", number) for number in rows["room"].tolist()]
        fits = {name: _contact_digest(room, name, level) for name in set(names)}
        shapes = zip(flip_y(rows["normal"]).tolist(), flip_y(rows["corners"]).tolist(), strict=True)
        outlines = tuple(
            Outline(name, tuple(normal), (tuple(a), tuple(b), tuple(c), tuple(d)), fit)
            for name, (normal, (a, b, c, d)) in zip(names, shapes, strict=True)
            if (fit := fits[name]) is not None
        )
        return replace(room, outlines=outlines)

    pairs = zip(
        with_progress(level.rooms, "Reading portals", progress), sections.rooms, strict=True
    )
    return replace(level, rooms=Table(read(room, raw.portals) for room, raw in pairs))


def write_portals(
    room: Room, level: Level, numbers: SavedNumbers, as_read: Level | None = None
) -> Records:
    """Return a room's portal table. Imported outlines stay while the rooms meet as before.

    A portal that has no outline in the level `as_read`, such as the rim of an opening, gets none.
    """
    fits = {
        name: _contact_digest(room, name, level) for name in {each.room for each in room.outlines}
    }
    rows = [
        (it.room, it.normal, list(it.corners)) for it in room.outlines if it.fit == fits[it.room]
    ]
    kept, layout = {name for name, _, _ in rows}, level.layout_containing(room.id)
    if as_read and (old := as_read.rooms.get(room.id)):
        kept.update(
            name
            for name in {it.room for it in old.portals} - {it.room for it in old.outlines}
            if _contact_digest(old, name, as_read) == _contact_digest(room, name, level)
        )
    for portal in room.portals:
        if portal.room in layout and portal.room not in kept:
            made = _outlines(room, portal, layout[portal.room])
            rows += [(portal.room, normal, _set_back(normal, corners)) for normal, corners in made]
    return np.array([(numbers.rooms[to], flip_y(n), flip_y(c)) for to, n, c in rows], PORTAL)


def _set_back(normal: Point, corners: list[Point]) -> list[Point]:
    """Move an outline back by a unit, so that a camera on its plane is in front of it."""
    east, up, north = (0, int(np.sign(normal[1])), 0) if normal[1] else normal
    return [(x - max(east, 0), y - min(up, 0), z - max(north, 0)) for x, y, z in corners]


def _contact_digest(room: Room, name: Id, level: Level) -> int | None:
    """Return a digest of how a room meets another, or None if that room is missing."""
    other = level.layout_containing(room.id).get(name) or level.rooms.get(name)
    if other is None:
        return None
    portals = (portal for portal in room.portals if portal.room == name)
    outlines = sorted(each for p in portals for each in _outlines(room, p, other))
    words = [n for normal, corners in outlines for point in (normal, *corners) for n in point]
    return crc32(np.array([room.x, room.z, other.x, other.z, *words], "<i4").tobytes()) & _DIGEST


def _outlines(room: Room, portal: Portal, other: Room) -> Iterator[_Outline]:
    """Yield the outlines that cover a portal's sectors."""
    if portal.side is not Side.WALL:
        yield from _floor_outlines(room, portal)
        return
    for step in NEIGHBOURS:
        facing = [c for c in portal.cells if room.is_inner((c[0] + step[0], c[1] + step[1]))]
        if facing := [cell for cell in facing if other.has_cell(other.cell_of(room, cell))]:
            normal, corners = _wall_outline(room, facing, step, other)
            if corners[0][1] > corners[-1][1]:
                yield normal, corners


def _floor_outlines(room: Room, portal: Portal) -> Iterator[_Outline]:
    """Yield an outline for each plane that the open part of a floor or a ceiling lies in."""
    open_halves, by_plane = dict(portal.halves), defaultdict(list)
    for x, z in portal.cells:
        corners = tuple(room.corners(portal.side)[x, z].tolist())
        diagonal = Diagonal(room.diagonals(portal.side).item(x, z))
        for half in [open_halves[x, z]] if (x, z) in open_halves else diagonal.halves:
            north_west, _, south_east, y = plane_of_half(corners, diagonal, half)
            along_x, along_z = south_east - y, north_west - y
            by_plane[along_x, along_z, y - x * along_x - z * along_z].append((x, z))
    way = 1 if portal.side is Side.FLOOR else -1
    for (along_x, along_z, y), cells in by_plane.items():
        west, south, east, north = bounding_rectangle(cells)
        ring = (west, south), (east + 1, south), (east + 1, north + 1), (west, north + 1)
        points = [(x * SECTOR, y + x * along_x + z * along_z, z * SECTOR) for x, z in ring]
        unit = way * gcd(along_x, SECTOR, along_z)
        yield (-along_x // unit, SECTOR // unit, -along_z // unit), points[::way]


def _wall_outline(room: Room, cells: list[Cell], inwards: Cell, other: Room) -> _Outline:
    """Return a wall portal's outline, from the lowest floor to the highest ceiling."""
    pairs = [((x + inwards[0], z + inwards[1]), other.cell_of(room, (x, z))) for x, z in cells]
    # Only Tomb Editor's rooms have splits, and they get the outlines that it compiles.
    if room.splits is None:
        bottom, top = _span_of_opening(room, other, pairs)
    else:
        bottom, top = _span_of_edges(room, other, pairs, inwards)
    west, south, east, north = bounding_rectangle(cells)
    x0, z0 = west + max(inwards[0], 0), south + max(inwards[1], 0)
    x1, z1 = (x0, north + 1) if inwards[0] else (east + 1, z0)
    left, right = (x0, z0), (x1, z1)
    if inwards in ((-1, 0), (0, 1)):
        left, right = right, left
    corners = ((left, top), (right, top), (right, bottom), (left, bottom))
    return (inwards[0], 0, inwards[1]), [(x * SECTOR, y, z * SECTOR) for (x, z), y in corners]


def _span_of_opening(room: Room, other: Room, pairs: list[tuple[Cell, Cell]]) -> tuple[int, int]:
    """Return the lowest and the highest Y that is open on both sides of a pair of sectors."""
    here, there = _sector_extremes(room), _sector_extremes(other)
    spans = [(here[x][z], there[i][k]) for (x, z), (i, k) in pairs]
    bottom = min(max(mine[0], theirs[0]) for mine, theirs in spans)
    return bottom * CLICK, max(min(mine[1], theirs[1]) for mine, theirs in spans) * CLICK


def _span_of_edges(
    room: Room, other: Room, pairs: list[tuple[Cell, Cell]], inwards: Cell
) -> tuple[int, int]:
    """Return the lowest and the highest corner along the edges where pairs of sectors meet."""
    is_near = (CORNER_PLACES - 0.5) @ inwards < 0
    heights = np.array(
        [
            each.corners(side)[cell][edge]
            for mine, theirs in pairs
            for each, cell, edge in ((room, mine, is_near), (other, theirs, ~is_near))
            for side in (Side.FLOOR, Side.CEILING)
        ]
    )
    return int(heights[::2].min()), int(heights[1::2].max())


@identity_cache(keep=64)
def _sector_extremes(room: Room) -> list[list[list[int]]]:
    """Return each sector's lowest floor and highest ceiling."""
    return list(np.dstack(room.extremes()).tolist())

"""Giving splits to rooms that have none, so that Tomb Editor divides their walls as they are."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple, TypeAlias

import numpy as np
from msgspec.structs import replace

from engine.model.art import Asset
from engine.model.base import Id, Ints, frozen
from engine.model.heights import Corner, Diagonal, Heights
from engine.model.level import Level
from engine.model.project import Project
from engine.model.room import (
    NEIGHBOURS,
    Cell,
    Flag,
    Opacity,
    Portal,
    Room,
    Side,
    Surface,
    WallSplit,
)
from engine.terrain.columns import NO_STEP, Column, Edge, columns_of
from engine.terrain.faces import room_faces
from engine.terrain.paints import FLAT_SURFACES, SURFACES
from formats.images import encode_png
from formats.prj2.face_chunks import MOST_SPLITS
from formats.prj2.repainting import OldFaces
from formats.tr.water import RIPPLE_IMAGE, RIPPLES, mesh_with_water, ripple_pixels

_Cuts: TypeAlias = dict[tuple[Id, Cell], set[Heights]]


class _Stacks(NamedTuple):
    """A sector's floor with the splits under it, and its ceiling with those over it."""

    floors: list[Heights]
    ceilings: list[Heights]


def with_splits_and_paints(project: Project, level: Level) -> tuple[Project, Level]:
    """Return a level whose rooms all have splits and no mesh, and the project with new tiles.

    A face that had to be divided otherwise gets its part of the old face's tile.
    """
    old = {
        room.id: OldFaces(mesh_with_water(room, level))
        for room in level.rooms
        if room.splits is None or room.mesh
    }
    if not old:
        return project, level
    tiles, assets = project.tiles, project.assets
    if any(RIPPLES[0].id in faces.mesh.tiles for faces in old.values()):
        tiles = tiles.put(*RIPPLES)
        assets = assets.put(Asset.from_bytes(RIPPLE_IMAGE, encode_png(ripple_pixels())))
    walled = (_with_solid_border(level.rooms[it], level.layout_containing(it)) for it in old)
    level = replace(level, rooms=level.rooms.put(*map(_with_steps_rising, walled)))
    cuts: _Cuts = defaultdict(set)
    for name, faces in old.items():
        _add_cuts(cuts, level.rooms[name], faces, level.layout_containing(name), old.keys())
    shaped = (_with_splits(level.rooms[name], faces, cuts, level) for name, faces in old.items())
    level = replace(level, rooms=level.rooms.put(*shaped))
    painted, parts = [], []
    for name, faces in old.items():
        room = level.rooms[name]
        paints, new = faces.paints_for(room_faces(room, level.layout_containing(name)), tiles)
        painted.append(replace(room, paints=tuple(paints)))
        parts += new
    level = replace(level, rooms=level.rooms.put(*painted))
    return replace(project, tiles=tiles.put(*parts), assets=assets), level


def _with_solid_border(room: Room, layout: Mapping[Id, Room]) -> Room:
    """Return a room whose border is wall, without the wall portals that have no way back."""

    def leads_back(cell: Cell, other: Room) -> bool:
        beside = ((cell[0] + east, cell[1] + north) for east, north in NEIGHBOURS)
        there = {other.cell_of(room, it) for it in beside if room.is_inner(it)}
        return any(it.side is Side.WALL and there.intersection(it.cells) for it in other.portals)

    portals = (
        replace(it, cells=tuple(cell for cell in it.cells if leads_back(cell, layout[it.room])))
        if it.side is Side.WALL and it.room in layout
        else it
        for it in room.portals
    )
    flags = room.flags | int(Flag.WALL)
    flags[1:-1, 1:-1] = room.flags[1:-1, 1:-1]
    return replace(room, portals=tuple(it for it in portals if it.cells), flags=frozen(flags))


def _with_steps_rising(room: Room) -> Room:
    """Return a room whose steps between two level halves name the outer one as flat.

    Tomb Editor gives a step an upright face only if it is seen from the flat half.
    """
    changes: dict[str, Ints] = {}
    for side, up in ((Side.FLOOR, 1), (Side.CEILING, -1)):
        corners, diagonals = room.corners(side).copy(), room.diagonals(side).copy()
        is_step = (diagonals >= Diagonal.STEP_NW) & (room.flags & Flag.HALF_WALL == 0)
        for x, z in np.argwhere(is_step):
            flat = Corner(diagonals[x, z] - Diagonal.STEP_NW)
            own, *others = np.roll(corners[x, z], -flat).tolist()
            if len(set(others)) == 1 and up * (own - others[0]) > 0:
                corners[x, z, [flat - 1, flat - 3]] = own
                diagonals[x, z] = Diagonal.step(flat.opposite)
        changes |= {f"{side}_corners": frozen(corners), f"{side}_diagonal": frozen(diagonals)}
    return replace(room, **changes)


def _behind(room: Room, cell: Cell, layout: Mapping[Id, Room]) -> tuple[Room, Cell]:
    """Return the room and the cell that a cell leads to, or else itself."""
    for portal in room.portals:
        other = layout.get(portal.room) if portal.side is Side.WALL else None
        if other and cell in portal.cells and other.has_cell(there := other.cell_of(room, cell)):
            return other, there
    return room, cell


def _add_cuts(
    cuts: _Cuts, room: Room, faces: OldFaces, layout: Mapping[Id, Room], changing: Container[Id]
) -> None:
    """Add the lines between a room's wall faces, each to the sector behind it."""
    columns = columns_of(room)
    for cell, surface in faces.places:
        if surface in FLAT_SURFACES or not room.is_inner(cell):
            continue
        own = columns[cell[0]][cell[1]]
        if surface is Surface.DIAGONAL:
            heights = [edge for it in faces.edges(cell, surface, None) for edge in it]
            known = {*own.floor.heights, *own.ceiling.heights}
            cuts[room.id, cell] |= {(a, a, a, a) for a, b in heights if a == b not in known}
            continue
        side = SURFACES.index(surface)
        beside = cell[0] + NEIGHBOURS[side][0], cell[1] + NEIGHBOURS[side][1]
        other, there = (room, beside) if room.is_inner(beside) else _behind(room, beside, layout)
        behind, facing = columns_of(other)[there[0]][there[1]], (side + 2) % 4
        given = {own.floor.inner_edge(side), own.ceiling.inner_edge(side)}
        if not behind.is_solid_on(facing):
            given |= {behind.floor.outer_edge(facing), behind.ceiling.outer_edge(facing)}
        lines = {edge for it in faces.edges(cell, surface, side) for edge in it} - given
        owner = (other.id, there) if other.id in changing else (room.id, beside)
        cuts[owner] |= {_across(line, side) for line in lines}


def _across(line: Edge, side: int) -> Heights:
    """Return a line on a wall, continued level across the sector behind that side."""
    left, right = line
    a, b, c, d = np.roll((left, right, right, left), side).tolist()
    return a, b, c, d


def _with_splits(room: Room, faces: OldFaces, cuts: _Cuts, level: Level) -> Room:
    """Return a room with splits in place of its mesh. Walls get the heights that those need."""
    corners = {side: room.corners(side).copy() for side in (Side.FLOOR, Side.CEILING)}
    flags, splits = room.flags & ~int(Flag.RESHAPED), list[WallSplit]()
    is_open = flags & Flag.WALL == 0
    inside = is_open if is_open.any() else ~is_open
    bounds = int(room.floor_corners[inside].min()), int(room.ceiling_corners[inside].max())
    for x, row in enumerate(columns_of(room)):
        for z, column in enumerate(row):
            stacks = _stacks(column, sorted(cuts.get((room.id, (x, z)), ()), key=sum), bounds)
            for side, (first, *others) in zip(corners, stacks, strict=True):
                corners[side][x, z] = first
                splits += (WallSplit((x, z), side, it) for it in others[:MOST_SPLITS])
    layout = level.layout_containing(room.id)
    portals = (it for portal in room.portals for it in _with_opacity(room, portal, faces, layout))
    return replace(
        room,
        floor_corners=frozen(corners[Side.FLOOR]),
        ceiling_corners=frozen(corners[Side.CEILING]),
        floor_diagonal=frozen(np.where(is_open, room.floor_diagonal, Diagonal.NONE)),
        ceiling_diagonal=frozen(np.where(is_open, room.ceiling_diagonal, Diagonal.NONE)),
        flags=frozen(flags),
        portals=tuple(portals),
        splits=tuple(splits),
        paints=(),
        outlines=(),
        mesh=None,
    )


def _stacks(column: Column, cuts: list[Heights], bounds: tuple[int, int]) -> _Stacks:
    """Return a sector's floor, ceiling and splits, from the cuts of its walls in rising order."""
    floor, ceiling, flat = column.floor.heights, column.ceiling.heights, column.floor.flat
    if column.is_wall and flat == NO_STEP and not column.is_portal:
        lower, upper = cuts[: MOST_SPLITS + 1][::-1], cuts[MOST_SPLITS + 1 :]
        floors = _in_order(lower or [_level(bounds[0])], -1)
        top = _level(max(bounds[1], *floors[0]))
        return _Stacks(floors, _in_order([floors[0], *(upper or [top])], 1)[1:])
    if column.is_wall and flat != NO_STEP:
        # The solid half's own heights are free to be the highest cut.
        lower = [it for it in cuts[::-1] if max(it) < ceiling[flat]]
        highest = max(lower.pop(0)) if lower and min(lower[0]) > floor[flat] else floor[flat]
        a, b, c, d = (floor[flat] if corner == flat else highest for corner in range(4))
        upper = [it for it in cuts if min(it) >= ceiling[flat]]
        floors = _in_order([_level(highest), *lower], -1)[1:]
        return _Stacks([(a, b, c, d), *floors], _in_order([_level(ceiling[flat]), *upper], 1))
    middle = (sum(floor) + sum(ceiling)) / 2
    lower, upper = [it for it in cuts if sum(it) < middle], [it for it in cuts if sum(it) >= middle]
    return _Stacks(_in_order([floor, *lower[::-1]], -1), _in_order([ceiling, *upper], 1))


def _level(height: int) -> Heights:
    return height, height, height, height


def _in_order(lines: list[Heights], up: int) -> list[Heights]:
    """Return lines that never cross, each at or over the last, or under it if `up` is negative."""

    def beyond(last: Heights, line: Heights) -> Heights:
        a, b, c, d = map(max if up > 0 else min, last, line)
        return a, b, c, d

    return list(dict.fromkeys(accumulate(lines, beyond)))


def _with_opacity(
    room: Room, portal: Portal, faces: OldFaces, layout: Mapping[Id, Room]
) -> Iterator[Portal]:
    """Yield a portal, made passable where faces lie in it, as water's surface or a grating does."""
    cells = portal.cells if portal.opacity is Opacity.NONE else ()
    if not any(_has_face(room, portal.side, cell, faces, layout) for cell in cells):
        yield portal
        return
    # A level sector would have one face for both its halves.
    halves = dict(portal.halves)
    whole = tuple(cell for cell in cells if cell not in halves)
    yield replace(portal, cells=whole, halves=(), opacity=Opacity.PASSABLE)
    if halves:
        yield replace(portal, cells=tuple(halves))


def _has_face(
    room: Room, side: Side, cell: Cell, faces: OldFaces, layout: Mapping[Id, Room]
) -> bool:
    """Return whether a face lies in a wholly open sector of a portal."""
    if side is not Side.WALL:
        return (side, cell) not in room.open_halves and (cell, Surface(side.value)) in faces.places
    other, (x, z) = _behind(room, cell, layout)
    behind = columns_of(other)[x][z]
    for facing, (east, north) in enumerate(NEIGHBOURS):
        seen_from, looking = (cell[0] + east, cell[1] + north), (facing + 2) % 4
        if room.is_inner(seen_from) and not behind.is_solid_on(facing):
            low, high = (sum(it.outer_edge(facing)) for it in (behind.floor, behind.ceiling))
            edges = faces.edges(seen_from, SURFACES[looking], looking)
            return any(2 * low < sum(bottom) + sum(top) < 2 * high for bottom, top in edges)
    return False

"""Turning a room's grids into the sectors that the simulation reads."""

import functools
from typing import Final, TypeAlias

from engine.model.base import Id
from engine.model.cache import room_cache
from engine.model.heights import CLICK, Corner, Diagonal, Heights, plane_of_half
from engine.model.room import NEIGHBOURS, Cell, Flag, Room, Side
from engine.terrain.sector import SOLID, WALL, Plane, Sector

Sectors: TypeAlias = tuple[tuple[Sector, ...], ...]
_Shape: TypeAlias = tuple[Heights, int, Id, Corner | None]
"""A floor's or ceiling's corners and diagonal, the room beyond it, and its open half."""

_WALL: Final = int(Flag.WALL)
_NOT_FOR_PLAY: Final = int(Flag.RESHAPED | Flag.UNWALKABLE | Flag.BLOCKABLE)
_PARTS: Final = (
    (Corner.SOUTH_WEST, Corner.SOUTH_EAST),
    (Corner.NORTH_EAST, Corner.SOUTH_EAST),
    (Corner.SOUTH_WEST, Corner.NORTH_WEST),
    (Corner.NORTH_EAST, Corner.NORTH_WEST),
)
"""The corners of each of `Sector.parts`."""


def _plane_of(corners: Heights, is_floor: bool) -> Plane:
    return Plane(corners, max(corners) if is_floor else min(corners))


# Most of an edited room's sectors are what they were, and undo keeps every version alive.
_shared: Final = functools.lru_cache(maxsize=1 << 14)(Sector)
_shared_plane: Final = functools.lru_cache(maxsize=1 << 13)(_plane_of)


@room_cache
def sectors_of(room: Room) -> Sectors:
    """Return a room's sectors, indexed [x][z]."""
    beside, below, above = (room.portal_rooms[side] for side in Side)
    floors, ceilings = room.floor_corners.tolist(), room.ceiling_corners.tolist()
    flags = (room.flags & ~_NOT_FOR_PLAY).tolist()
    is_divided = (room.floor_diagonal | room.ceiling_diagonal).tolist()
    halved = {cell for _, cell in room.open_halves}

    def sector(x: int, z: int) -> Sector:
        cell = (x, z)
        if flags[x][z] & _WALL:
            return _shared(cell, SOLID, SOLID, beside.get(cell, ""), "", "", flags[x][z])
        if is_divided[x][z] or cell in halved:
            return _divided_sector(room, cell, flags[x][z])
        return _shared(
            cell,
            _shared_plane(tuple(floors[x][z]), True),
            _shared_plane(tuple(ceilings[x][z]), False),
            beside.get(cell, ""),
            below.get(cell, ""),
            above.get(cell, ""),
            flags[x][z],
        )

    width, depth = room.size
    return tuple([tuple([sector(x, z) for z in range(depth)]) for x in range(width)])


def point_to_stand_on(room: Room, sector: Sector) -> tuple[int, int]:
    """Return the middle of a sector, or of a part of it that has a floor of its own."""
    x, z = room.centre_of(sector.cell)
    if not sector.parts:
        return x, z

    def lacks_floor(point: tuple[int, int]) -> tuple[bool, bool]:
        part = sector.part_at(*point)
        return part.floor == WALL, bool(part.below)

    return min(((x + i * CLICK, z + k * CLICK) for i, k in NEIGHBOURS), key=lacks_floor)


def _divided_sector(room: Room, cell: Cell, flags: int) -> Sector:
    def shape(side: Side) -> _Shape:
        corners, diagonal = room.corners(side)[cell].tolist(), room.diagonals(side).item(cell)
        beyond, half = room.portal_rooms[side].get(cell, ""), room.open_halves.get((side, cell))
        return tuple(corners), diagonal, beyond, half

    beside = room.portal_rooms[Side.WALL].get(cell, "")
    return _from_shapes(cell, shape(Side.FLOOR), shape(Side.CEILING), beside, flags)


@functools.lru_cache(maxsize=1 << 13)
def _from_shapes(cell: Cell, floor: _Shape, ceiling: _Shape, beside: Id, flags: int) -> Sector:
    """Return a sector with parts. As a whole it is level, at the innermost of their heights."""
    open_half = Diagonal(floor[1]).flat_half if flags & Flag.HALF_WALL else None
    parts, open_parts = [], []
    for corners, (ground, below), (roof, above) in zip(
        _PARTS, _parts_of(floor, True), _parts_of(ceiling, False), strict=True
    ):
        if open_half is None or open_half in corners:
            part = Sector(cell, ground, roof, beside, below, above, flags, is_part=True)
            open_parts.append(part)
            parts.append(part)
        else:
            parts.append(Sector(cell, beside=beside, flags=flags, is_part=True))
    top, bottom = max(it.floor for it in open_parts), min(it.ceiling for it in open_parts)
    planes = _shared_plane((top,) * 4, True), _shared_plane((bottom,) * 4, False)
    return Sector(cell, *planes, beside, floor[2], ceiling[2], flags, tuple(parts))


@functools.lru_cache(maxsize=1 << 12)
def _parts_of(shape: _Shape, is_floor: bool) -> list[tuple[Plane, Id]]:
    """Return the plane of each of a sector's parts, and the room beyond it."""
    heights, diagonal, beyond, open_half = shape[0], Diagonal(shape[1]), shape[2], shape[3]
    if not diagonal and open_half is not None:
        diagonal = Diagonal.fold(open_half)
    found = []
    for corners in _PARTS:
        half = corners[0] if corners[0] in diagonal.halves else corners[1]
        plane = plane_of_half(heights, diagonal, half)
        own = [plane[each] for each in Corner if each is not half.opposite or not diagonal]
        is_open = open_half is None or open_half in corners
        found.append((Plane(plane, max(own) if is_floor else min(own)), beyond if is_open else ""))
    return found

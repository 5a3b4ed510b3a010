"""Build rooms from sector maps drawn in text, and connect them with portals."""

from typing import Any

import numpy as np
from msgspec.structs import replace

from engine.model.base import frozen
from engine.model.heights import Diagonal, ceiling_planes, floor_planes
from engine.model.room import Flag, Opacity, Portal, Room, Side


def room_from_map(name: str, x: int, z: int, plan: str, height: int = 12, **fields: Any) -> Room:
    """Return the room that a text map shows, with (x, z) as its south-west sector.

    North is up, and the map leaves out the border. `#` is a wall, `.` is floor at 0, a number is
    floor that many clicks up, and `n` is floor at 0 under a ceiling of 8 clicks.
    """
    grid = np.array([row.split() for row in plan.strip().splitlines()])[::-1].T
    grid = np.pad(grid, 1, constant_values="#")
    floor = [[int(symbol) if symbol[-1].isdigit() else 0 for symbol in column] for column in grid]
    return Room(
        name.lower(),
        name,
        x - 1,
        z - 1,
        floor_planes(floor),
        ceiling_planes(np.where(grid == "n", 8, height)),
        frozen(np.where(grid == "#", int(Flag.WALL), 0)),
        **fields,
    )


def link_walls(*rooms: Room) -> list[Room]:
    """Open a wall portal wherever the floors of two rooms meet."""
    return [
        replace(room, portals=tuple(p for other in rooms if (p := _portal(room, other)).cells))
        for room in rooms
    ]


def _portal(room: Room, other: Room) -> Portal:
    def is_floor(of: Room, x: int, z: int) -> bool:
        return of.is_inner((x, z)) and not of.flags[x, z] & Flag.WALL

    cells = tuple(
        (x, z)
        for x, z in np.ndindex(*room.size)
        if other is not room and is_floor(other, *other.cell_of(room, (x, z)))
        if any(is_floor(room, x + i, z + k) for i, k in ((1, 0), (-1, 0), (0, 1), (0, -1)))
    )
    return Portal(Side.WALL, other.id, cells)


def link_floors(upper: Room, lower: Room) -> tuple[Room, Room]:
    """Open the floor of one room wherever it lies on the ceiling of another.

    Over a diagonal wall it is half open, and over quicksand it keeps its faces.
    """
    cells = tuple(
        (x, z)
        for x, z in np.ndindex(*upper.size)
        if upper.is_inner((x, z)) and lower.is_inner(under := lower.cell_of(upper, (x, z)))
        if upper.floor[x, z] == lower.ceiling[under]
        if not (upper.flags[x, z] | lower.flags[under]) & Flag.WALL
    )
    if not cells:
        return upper, lower
    below = {cell: lower.cell_of(upper, cell) for cell in cells}
    halves = tuple(
        (cell, half)
        for cell, under in below.items()
        if lower.flags[under] & Flag.HALF_WALL
        if (half := Diagonal(lower.floor_diagonal[under]).flat_half) is not None
    )
    folds = upper.floor_diagonal.copy()
    for cell, half in halves:
        folds[cell] = Diagonal.fold(half)
    opacity = Opacity.PASSABLE if lower.quicksand else Opacity.NONE
    down = Portal(Side.FLOOR, lower.id, cells, halves, opacity)
    halves_below = tuple((below[cell], half) for cell, half in halves)
    up = Portal(Side.CEILING, upper.id, tuple(below.values()), halves_below, opacity)
    return (
        replace(upper, portals=(*upper.portals, down), floor_diagonal=frozen(folds)),
        replace(lower, portals=(*lower.portals, up)),
    )

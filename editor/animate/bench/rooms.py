"""Builds the bench's level: one long room with a fixture, and a pool below it for water."""

from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from editor.animate.bench.fixtures import SLOPE, SURFACE
from editor.animate.bench.simulation import BenchSetup, Fixture
from engine.model.base import Id, Table, frozen
from engine.model.heights import CLICK, SECTOR, ceiling_planes, floor_planes
from engine.model.level import Item, Level
from engine.model.room import Flag, Portal, Room, Side

_WIDTH, _LENGTH, _EDGE = 7, 44, 16
"""In sectors. The fixture always begins at `_EDGE`, and the object starts as far short of it."""
_CEILING, _PIT = 48, -16
_FLOAT_HEIGHT = 400

MIDDLE = _WIDTH * SECTOR // 2


def start_z(setup: BenchSetup) -> int:
    """Return the Z at which the object starts."""
    return _EDGE * SECTOR - int(setup.edge)


def item_at(
    setup: BenchSetup, object_id: Id, ahead: float, yaw: int = 0, floats: bool = True
) -> Item:
    """Return an item on the floor `ahead` of the start, or just above the floor of a pool."""
    z, rooms = start_z(setup) + int(ahead), _rooms(setup.fixture, int(setup.size))
    room = rooms[-1] if ahead >= setup.edge else rooms[0]
    cell = room.cell_at(MIDDLE, z)
    slope = int(room.floor_slope[cell][1]) * CLICK
    lift = min(_FLOAT_HEIGHT, int(setup.size) // 2) if floats and room.water else 0
    y = int(room.floor[cell]) * CLICK + slope * (z % SECTOR) // SECTOR + lift
    return Item(object_id, object_id, object_id, room.id, (MIDDLE, y, z), yaw)


def bench_level(setup: BenchSetup, *items: Item) -> Level:
    return _level(setup.fixture, int(setup.size), items)


@lru_cache(maxsize=4)
def _level(fixture: Fixture, size: int, items: tuple[Item, ...]) -> Level:
    return Level("bench", "Bench", Table(_rooms(fixture, size)), Table(items))


@lru_cache(maxsize=4)
def _rooms(fixture: Fixture, size: int) -> tuple[Room, ...]:
    floor, ceiling = np.zeros((_WIDTH, _LENGTH)), np.full((_WIDTH, _LENGTH), _CEILING)
    slopes, far_edge = np.zeros((_WIDTH, _LENGTH, 2)), _EDGE + size // SECTOR
    match fixture:
        case Fixture.LEDGE:
            floor[:, _EDGE:] = size // CLICK
        case Fixture.PIT:
            floor[:, _EDGE:far_edge] = _PIT
        case Fixture.CEILING:
            ceiling[:, _EDGE:] = size // CLICK
        case Fixture.SLOPE:
            fall = round(SLOPE * SECTOR / CLICK)
            floor[:] = -fall * (np.arange(_LENGTH).clip(_EDGE, far_edge) - _EDGE)
            slopes[:, _EDGE:far_edge, 1] = -fall
        case Fixture.WATER:
            floor[:, _EDGE:] = SURFACE // CLICK
    flags = np.pad(np.zeros((_WIDTH - 2, _LENGTH - 2)), 1, constant_values=int(Flag.WALL))
    grids = floor_planes(floor, slopes), ceiling_planes(ceiling), frozen(flags)
    room = Room("bench", "Bench", 0, 0, *grids)
    return _with_pool(room, size) if fixture is Fixture.WATER else (room,)


def _with_pool(room: Room, depth: int) -> tuple[Room, Room]:
    cells = tuple((x, z) for x in range(1, _WIDTH - 1) for z in range(_EDGE, _LENGTH - 1))
    flags = room.flags.copy()
    flags[:, :_EDGE] = Flag.WALL
    pool = replace(
        room,
        id="pool",
        floor_corners=floor_planes(np.full(room.size, (SURFACE - depth) // CLICK)),
        ceiling_corners=ceiling_planes(np.full(room.size, SURFACE // CLICK)),
        flags=frozen(flags),
        portals=(Portal(Side.CEILING, room.id, cells),),
        water=True,
    )
    return replace(room, portals=(Portal(Side.FLOOR, pool.id, cells),)), pool

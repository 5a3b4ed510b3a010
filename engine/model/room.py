"""A room: a grid of sectors, indexed [x, z], whose outermost ring is wall or wall portal."""

from collections.abc import Iterable
from enum import IntFlag, StrEnum
from functools import cached_property
from typing import TypeAlias

import numpy as np
from msgspec.structs import force_setattr, replace

from engine.model.art import Billboard, Mesh
from engine.model.base import NEUTRAL_LIGHT, Frozen, FrozenArrays, Id, Ints, OutOfBounds, Point

SECTOR = 1024
CLICK = 256
MAX_CLICKS = 126
"""Floors and ceilings stay within this many clicks of zero."""

_MOST_CLICKS, _LONGEST_SIDE, _FARTHEST = 512, 512, 1024
"""What a file may hold. Real ones go a little beyond what the editor makes."""

Cell: TypeAlias = tuple[int, int]
Rectangle: TypeAlias = tuple[int, int, int, int]
"""The X and Z of its first cell and of its last."""

NEIGHBOURS = ((0, 1), (1, 0), (0, -1), (-1, 0))
"""North, east, south and west."""


class Flag(IntFlag):
    WALL = 1
    LAVA = 2
    RESHAPED = 4
    """The room's imported faces no longer fit this sector."""
    UNWALKABLE = 8
    """It gets no box, so creatures keep off it."""
    BLOCKABLE = 16


class Side(StrEnum):
    WALL = "wall"
    FLOOR = "floor"
    CEILING = "ceiling"


class Surface(StrEnum):
    """The faces that can be seen from inside one sector. North is +Z."""

    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"
    FLOOR = "floor"
    CEILING = "ceiling"


class Paint(Frozen, frozen=True):
    """A tile put on one face, in place of the one that it would have."""

    cell: Cell
    surface: Surface
    tile: Id
    turns: int = 0
    height: int = 0
    """Which face of a wall: the one that reaches this height."""


class Portal(Frozen, frozen=True):
    """Sectors that lead into another room."""

    side: Side
    room: Id
    cells: tuple[Cell, ...]


class Outline(Frozen, frozen=True):
    """An imported opening through which the real game sees another room: a portal, or a window."""

    room: Id
    normal: Point
    corners: tuple[Point, Point, Point, Point]
    """Measured from cell (0, 0)."""
    fit: int
    """A digest of how the two rooms met. Once they meet otherwise, outlines are made anew."""


class Light(Frozen, frozen=True):
    position: Point
    strength: int
    reach: int
    id: Id = ""


class Prop(Frozen, frozen=True):
    """Scenery, placed."""

    scenery: Id
    position: Point
    yaw: int = 0
    light: int = NEUTRAL_LIGHT
    id: Id = ""


class Decal(Frozen, frozen=True):
    """A billboard, placed."""

    billboard: Billboard
    position: Point
    light: int = NEUTRAL_LIGHT


class Finish(Frozen, frozen=True):
    """The tiles that faces made from sectors get."""

    floor: Id = ""
    wall: Id = ""
    ceiling: Id = ""


GRIDS = ("floor", "ceiling", "floor_slope", "ceiling_slope", "flags")
"""The fields of a `Room` that have a value for each cell."""


class Room(FrozenArrays, frozen=True):
    id: Id
    name: str
    x: int
    z: int
    """With `x`, where cell (0, 0) is in the level, in sectors."""
    floor: Ints
    """In clicks, at the sector's highest corner."""
    ceiling: Ints
    """In clicks, at its lowest corner."""
    floor_slope: Ints
    """Clicks risen across the sector along X and along Z."""
    ceiling_slope: Ints
    flags: Ints
    portals: tuple[Portal, ...] = ()
    water: bool = False
    alternate: Id = ""
    """The room that takes this one's place while the map is flipped."""
    ambient: int = NEUTRAL_LIGHT
    lights: tuple[Light, ...] = ()
    props: tuple[Prop, ...] = ()
    decals: tuple[Decal, ...] = ()
    finish: Finish = Finish()
    paints: tuple[Paint, ...] = ()
    drawn_boxes: tuple[Rectangle, ...] = ()
    """Boxes that a designer drew. The rest of the floor is cut into boxes round them."""
    outlines: tuple[Outline, ...] = ()
    mesh: Mesh | None = None
    """Imported faces, measured from cell (0, 0). Without them, faces are made from the sectors."""

    def __post_init__(self) -> None:
        if self.floor.ndim != 2 or not self.floor.size:
            raise ValueError("`floor` must be rows of heights")
        self._require_shape("ceiling", *self.size)
        self._require_shape("flags", *self.size)
        self._require_shape("floor_slope", *self.size, 2)
        self._require_shape("ceiling_slope", *self.size, 2)
        self._require_bounds()
        if not all(self.holds(cell) for portal in self.portals for cell in portal.cells):
            raise ValueError("a portal lies outside its room")
        for field in ("lights", "props"):  # Those written by hand may lack ids.
            rows = getattr(self, field)
            if not all(row.id for row in rows):
                named = (
                    replace(r, id=r.id or f"{self.id}-{field}-{n}") for n, r in enumerate(rows)
                )
                force_setattr(self, field, tuple(named))

    def _require_bounds(self) -> None:
        if max(self.size) > _LONGEST_SIDE:
            raise OutOfBounds(f"A room can be at most {_LONGEST_SIDE} sectors each way.")
        if max(abs(self.x), abs(self.z)) > _FARTHEST:
            raise OutOfBounds(f"A room must be within {_FARTHEST:,} sectors of the origin.")
        for grid in (self.floor, self.ceiling, self.floor_slope, self.ceiling_slope):
            if not -_MOST_CLICKS <= grid.min() <= grid.max() <= _MOST_CLICKS:
                raise OutOfBounds(f"Heights and slopes must be within {_MOST_CLICKS} clicks of 0.")

    @property
    def size(self) -> Cell:
        return self.floor.shape[0], self.floor.shape[1]

    @property
    def origin(self) -> Point:
        """The corner of cell (0, 0), which its mesh and its outlines are measured from."""
        return self.x * SECTOR, 0, self.z * SECTOR

    @cached_property
    def leads_to(self) -> dict[Side, dict[Cell, Id]]:
        """The room behind each portal sector."""
        rooms: dict[Side, dict[Cell, Id]] = {side: {} for side in Side}
        for portal in self.portals:
            rooms[portal.side].update(dict.fromkeys(portal.cells, portal.room))
        return rooms

    @cached_property
    def heights(self) -> tuple[int, int]:
        """Its lowest floor and highest ceiling, in clicks."""
        inside = np.zeros(self.size, bool)
        inside[1:-1, 1:-1] = self.flags[1:-1, 1:-1] & Flag.WALL == 0
        inside = inside if inside.any() else ~inside
        return int(self.floor[inside].min()), int(self.ceiling[inside].max())

    def extremes(self) -> tuple[Ints, Ints]:
        """For each sector, the lowest corner of its floor and the highest of its ceiling."""
        return (
            self.floor - np.abs(self.floor_slope).sum(axis=2),
            self.ceiling + np.abs(self.ceiling_slope).sum(axis=2),
        )

    def is_wall(self, cell: Cell) -> bool:
        return bool(self.flags[cell] & Flag.WALL)

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.floor.shape[0] and 0 <= cell[1] < self.floor.shape[1]

    def is_inner(self, cell: Cell) -> bool:
        """Whether the cell is inside the border ring."""
        return 0 < cell[0] < self.floor.shape[0] - 1 and 0 < cell[1] < self.floor.shape[1] - 1

    def cell_at(self, x: float, z: float) -> Cell:
        """The cell that a point of the level falls in, even if the room does not reach it."""
        return int(x // SECTOR) - self.x, int(z // SECTOR) - self.z

    def cell_of(self, other: "Room", cell: Cell) -> Cell:
        """This room's name for a cell of another room."""
        return cell[0] + other.x - self.x, cell[1] + other.z - self.z

    def centre_of(self, cell: Cell) -> tuple[int, int]:
        """The middle of a cell, as X and Z of the level."""
        return (self.x + cell[0]) * SECTOR + SECTOR // 2, (self.z + cell[1]) * SECTOR + SECTOR // 2


def cells_in(rectangle: Rectangle) -> set[Cell]:
    west, south, east, north = rectangle
    return {(x, z) for x in range(west, east + 1) for z in range(south, north + 1)}


def rectangle_round(cells: Iterable[Cell]) -> Rectangle:
    columns, rows = zip(*cells, strict=True)
    return min(columns), min(rows), max(columns), max(rows)

"""A room: a grid of sectors, indexed [x, z], whose outermost ring is wall or wall portal."""

from collections.abc import Iterable
from enum import IntFlag, StrEnum
from functools import cached_property
from typing import Any, Final, TypeAlias

import numpy as np
import numpy.typing as npt
from msgspec.structs import force_setattr, replace

from engine.model.art import Billboard, Mesh
from engine.model.base import (
    NEUTRAL_LIGHT,
    WHITE,
    Colour,
    Frozen,
    FrozenArrays,
    Id,
    Ints,
    OutOfBounds,
    Point,
    frozen,
)
from engine.model.heights import (
    CLICK,
    SECTOR,
    Corner,
    Diagonal,
    Heights,
    rises_of,
    with_usual_folds,
)
from engine.model.lights import Light
from engine.model.markers import RoomMarker

MAX_CLICKS: Final = 126
"""Floors and ceilings stay within this many clicks of zero."""

_NO_GRID: Final = frozen([])
_MAX_STORED_CLICKS: Final = 1024
_LONGEST_SIDE: Final = 512
_FARTHEST: Final = 1024
"""What a file may hold. Real ones go a little beyond what the editor makes."""

Cell: TypeAlias = tuple[int, int]
Rectangle: TypeAlias = tuple[int, int, int, int]
"""The X and Z of its first cell and of its last."""

NEIGHBOURS: Final = ((0, 1), (1, 0), (0, -1), (-1, 0))
"""North, east, south and west."""


class Flag(IntFlag):
    """The bits of a sector in `Room.flags`."""

    WALL = 1
    LAVA = 2
    RESHAPED = 4
    """The room's imported faces no longer fit this sector."""
    UNWALKABLE = 8
    """It gets no box, so creatures keep off it."""
    BLOCKABLE = 16
    HALF_WALL = 32
    """A diagonal wall: only the flat half of the floor's step is open."""
    MONKEY = 64
    """The hero can swing along the ceiling over it."""
    CLIMB_NORTH = 128
    """The wall that the hero faces from this sector, looking north, is a ladder."""
    CLIMB_EAST = 256
    CLIMB_SOUTH = 512
    CLIMB_WEST = 1024
    MINE_CART_LEFT = 2048
    """Tomb Raider 3's mine cart turns left here, or with both flags stops."""
    MINE_CART_RIGHT = 4096
    UNDER_PORTAL = 8192
    """Its ceiling is closed, but within the rectangle of a portal in Tomb Editor."""


CLIMB_FLAGS: Final = (Flag.CLIMB_NORTH, Flag.CLIMB_EAST, Flag.CLIMB_SOUTH, Flag.CLIMB_WEST)
"""In the order of `NEIGHBOURS`."""


class Side(StrEnum):
    """The part of a sector that a portal or a face is in."""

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
    DIAGONAL = "diagonal"


INVISIBLE: Final = "(invisible)"
"""The id that a `Paint` gives as its tile to hide its face."""


class Paint(Frozen, frozen=True):
    """A tile put on one face of a sector, in place of the face's default."""

    cell: Cell
    """The sector's X and Z in the room."""
    surface: Surface
    tile: Id
    """The tile's id, or `(invisible)` to hide the face."""
    turns: int = 0
    """How many corners the tile is rotated by: quarter turns, on a quad."""
    height: int = 0
    """For a wall, a Y in the level that is on the face to paint."""
    band: int | None = None
    """In a room with `splits`, the wall's face, whatever its height: 0 is the middle, -1 is under
    the floor behind it, -2 is under that floor's first split, and 1 and 2 are over the ceiling."""
    half: Corner | None = None
    """The half of a floor or ceiling, from 0 north-west to 3 south-west. Null is both."""
    corners: tuple[int, int, int] | None = None
    """On a triangle, the numbers of the tile's corners that it takes, in place of `turns`."""

    @property
    def face(self) -> tuple[Cell, Surface, Corner | None, int | None, int]:
        """Return all that says which face it is on."""
        return self.cell, self.surface, self.half, self.band, self.height * (self.band is None)


class WallSplit(Frozen, frozen=True):
    """A line that divides the walls round a sector's floor or ceiling into faces."""

    cell: Cell
    """The sector's X and Z in the room."""
    side: Side
    """`floor` for the walls under its floor, and `ceiling` for those over its ceiling."""
    heights: Heights
    """Its Y in the level at the north-west, north-east, south-east and south-west corner."""


class Opacity(StrEnum):
    """Whether a portal has faces, and whether they can be passed."""

    NONE = "none"
    PASSABLE = "passable"
    SOLID = "solid"


class Portal(Frozen, frozen=True):
    """The sectors of a room that lead into another."""

    side: Side
    room: Id
    """The id of the room that they lead to."""
    cells: tuple[Cell, ...]
    """The X and Z of each sector, in this room."""
    halves: tuple[tuple[Cell, Corner], ...] = ()
    """The sectors that are half open, each with that half: 0 north-west to 3 south-west."""
    opacity: Opacity = Opacity.NONE
    """A `passable` portal has faces, as water has. A `solid` one can only be seen through."""


class Outline(Frozen, frozen=True):
    """An imported portal polygon, through which Tomb Raider draws another room."""

    room: Id
    """The id of the room that is seen through it."""
    normal: Point
    corners: tuple[Point, Point, Point, Point]
    """The four corners, measured from the room's cell (0, 0)."""
    fit: int
    """A digest of how the two rooms met. If that changes, the polygons are made anew."""


class Prop(Frozen, frozen=True):
    """A static mesh placed in a room."""

    scenery: Id
    """The static mesh's id."""
    position: Point
    """X, Y and Z in the level."""
    yaw: int = 0
    """The way that it faces: 0 is +Z, 16384 is +X, and 65536 is a full turn."""
    light: int = NEUTRAL_LIGHT
    """Its light level (0 black, 4096 normal)."""
    id: Id = ""
    colour: Colour = WHITE
    """The colour of its light."""


class Decal(Frozen, frozen=True):
    """A room sprite: a billboard placed in a room."""

    billboard: Billboard
    position: Point
    """X, Y and Z in the level."""
    light: int = NEUTRAL_LIGHT
    """Its light level (0 black, 4096 normal)."""


class Finish(Frozen, frozen=True):
    """The ids of the default tiles of a room's floors, walls and ceilings."""

    floor: Id = ""
    wall: Id = ""
    ceiling: Id = ""


GRIDS: Final = ("floor_corners", "ceiling_corners", "floor_diagonal", "ceiling_diagonal", "flags")
"""The fields of a `Room` that have a value for each cell."""


class Room(FrozenArrays, frozen=True):
    """A grid of sectors, whose outermost ring is wall or wall portal.

    Grids are indexed [x][z]. A sector is 1024 units wide, and a click is 256 high.
    """

    id: Id
    name: str
    x: int
    """The X of cell (0, 0) in the level, in sectors."""
    z: int
    """The Z of cell (0, 0) in the level, in sectors."""
    floor_corners: Ints
    """For each sector, its floor's Y at the north-west, north-east, south-east and south-west."""
    ceiling_corners: Ints
    """The same for each ceiling."""
    flags: Ints
    """For each sector, a sum: 1 wall, 2 death, 4 reshaped since import, 8 no box, 16 blockable,
    32 diagonal wall, 64 monkey swing, and 128 to 1024 a ladder to the north, east, south, west.
    Higher bits keep what imported files have, such as mine-cart turns and footstep materials."""
    floor_diagonal: Ints = _NO_GRID
    """For each sector, 0 for a plane, 1 for a fold from north-west to south-east, 2 for the other
    fold, or 3 to 6 for a step that is flat in the NW, NE, SE or SW half."""
    ceiling_diagonal: Ints = _NO_GRID
    """The same for each ceiling."""
    portals: tuple[Portal, ...] = ()
    water: bool = False
    quicksand: bool = False
    alternate: Id = ""
    """The id of the room that takes this one's place while the map is flipped."""
    flip_group: int | None = None
    """The only flip slot that swaps it with its alternate. With null, any slot does."""
    ambient: int = NEUTRAL_LIGHT
    """The light level without any lights (0 black, 4096 normal)."""
    ambient_colour: Colour = WHITE
    lights: tuple[Light, ...] = ()
    props: tuple[Prop, ...] = ()
    decals: tuple[Decal, ...] = ()
    markers: tuple[RoomMarker, ...] = ()
    finish: Finish = Finish()
    paints: tuple[Paint, ...] = ()
    splits: tuple[WallSplit, ...] | None = None
    """Where its walls are divided, in order from each floor and ceiling. Null is every 4 clicks."""
    drawn_boxes: tuple[Rectangle, ...] = ()
    """Boxes drawn by hand, as the X and Z of a first and a last cell. The rest are generated."""
    outlines: tuple[Outline, ...] = ()
    mesh: Mesh | None = None
    """Imported faces, measured from cell (0, 0). Without them, faces are made from the sectors."""

    def __post_init__(self) -> None:
        if self.floor_corners.ndim != 3 or not self.floor_corners.size:
            raise ValueError("`floor_corners` must be rows of sectors, with four heights for each")
        self._require_shape("flags", *self.floor_corners.shape[:2])
        self._require_shape("floor_corners", *self.size, 4)
        self._require_shape("ceiling_corners", *self.size, 4)
        self._require_bounds()
        self._settle_diagonals(Side.FLOOR)
        self._settle_diagonals(Side.CEILING)
        if not all(self.has_cell(cell) for portal in self.portals for cell in portal.cells):
            raise ValueError("a portal lies outside its room")
        if not all(self.has_cell(split.cell) for split in self.splits or ()):
            raise ValueError("a wall split lies outside its room")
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
        for grid in (self.floor_corners, self.ceiling_corners):
            if max(-int(grid.min()), int(grid.max())) > _MAX_STORED_CLICKS * CLICK:
                raise OutOfBounds(f"Heights must be within {_MAX_STORED_CLICKS:,} clicks of 0.")

    def _settle_diagonals(self, side: Side) -> None:
        """Check a side's diagonals, and add those that were left out."""
        field = f"{side}_diagonal"
        if not self.diagonals(side).size:
            force_setattr(self, field, frozen(np.zeros(self.size)))
        self._require_shape(field, *self.size)
        diagonals = self.diagonals(side)
        if not Diagonal.NONE <= diagonals.min() <= diagonals.max() <= Diagonal.STEP_SW:
            raise ValueError(f"`{field}` must hold numbers from 0 to {Diagonal.STEP_SW:d}")
        force_setattr(self, field, with_usual_folds(self.corners(side), diagonals))

    @property
    def size(self) -> Cell:
        return self.flags.shape[0], self.flags.shape[1]

    def corners(self, side: Side) -> Ints:
        """Return the corner heights of the floors or of the ceilings."""
        return self.floor_corners if side is Side.FLOOR else self.ceiling_corners

    def diagonals(self, side: Side) -> Ints:
        """Return the `Diagonal` of each floor or of each ceiling."""
        return self.floor_diagonal if side is Side.FLOOR else self.ceiling_diagonal

    @cached_property
    def floor(self) -> Ints:
        """Return the height of each floor's highest corner, to the nearest click."""
        return _in_clicks(self.floor_corners.max(axis=2))

    @cached_property
    def ceiling(self) -> Ints:
        """Return the height of each ceiling's lowest corner, to the nearest click."""
        return _in_clicks(self.ceiling_corners.min(axis=2))

    @cached_property
    def floor_slope(self) -> Ints:
        """Return how much each floor rises along X and along Z, to the nearest click."""
        return _in_clicks(rises_of(self.floor_corners))

    @cached_property
    def ceiling_slope(self) -> Ints:
        """Return how much each ceiling rises along X and along Z, to the nearest click."""
        return _in_clicks(rises_of(self.ceiling_corners))

    @property
    def origin(self) -> Point:
        """Return the corner of cell (0, 0), which the mesh and the outlines are measured from."""
        return self.x * SECTOR, 0, self.z * SECTOR

    @cached_property
    def portal_rooms(self) -> dict[Side, dict[Cell, Id]]:
        """Return the room behind each portal sector that can be passed, by side and cell."""
        rooms: dict[Side, dict[Cell, Id]] = {side: {} for side in Side}
        for portal in self.portals:
            if portal.opacity is not Opacity.SOLID:
                rooms[portal.side].update(dict.fromkeys(portal.cells, portal.room))
        return rooms

    @cached_property
    def open_halves(self) -> dict[tuple[Side, Cell], Corner]:
        """Return the open half of each floor and ceiling that is only half a portal."""
        return {(it.side, cell): half for it in self.portals for cell, half in it.halves}

    @cached_property
    def heights(self) -> tuple[int, int]:
        """Return the room's lowest floor and highest ceiling, in clicks."""
        inside = np.zeros(self.size, bool)
        inside[1:-1, 1:-1] = self.flags[1:-1, 1:-1] & Flag.WALL == 0
        inside = inside if inside.any() else ~inside
        return int(self.floor[inside].min()), int(self.ceiling[inside].max())

    def extremes(self) -> tuple[Ints, Ints]:
        """Return each sector's lowest floor corner and highest ceiling corner, in clicks."""
        return (
            _in_clicks(self.floor_corners.min(axis=2)),
            _in_clicks(self.ceiling_corners.max(axis=2)),
        )

    def is_wall(self, cell: Cell) -> bool:
        return bool(self.flags[cell] & Flag.WALL)

    def has_cell(self, cell: Cell) -> bool:
        """Return whether a cell is in the room's grid, border included."""
        return 0 <= cell[0] < self.flags.shape[0] and 0 <= cell[1] < self.flags.shape[1]

    def is_inner(self, cell: Cell) -> bool:
        """Return whether a cell is inside the border ring."""
        return 0 < cell[0] < self.flags.shape[0] - 1 and 0 < cell[1] < self.flags.shape[1] - 1

    def cell_at(self, x: float, z: float) -> Cell:
        """Return the cell that a point of the level falls in, even if it is outside the room."""
        return int(x // SECTOR) - self.x, int(z // SECTOR) - self.z

    def cell_of(self, other: "Room", cell: Cell) -> Cell:
        """Convert a cell of another room to this room's cell at the same place."""
        return cell[0] + other.x - self.x, cell[1] + other.z - self.z

    def centre_of(self, cell: Cell) -> tuple[int, int]:
        """Return the middle of a cell, as X and Z in the level."""
        return (self.x + cell[0]) * SECTOR + SECTOR // 2, (self.z + cell[1]) * SECTOR + SECTOR // 2


def _in_clicks(units: npt.NDArray[Any]) -> Ints:
    return frozen((units + CLICK // 2) // CLICK)


def cells_in(rectangle: Rectangle) -> set[Cell]:
    west, south, east, north = rectangle
    return {(x, z) for x in range(west, east + 1) for z in range(south, north + 1)}


def bounding_rectangle(cells: Iterable[Cell]) -> Rectangle:
    """Return the smallest rectangle that holds these cells."""
    columns, rows = zip(*cells, strict=True)
    return min(columns), min(rows), max(columns), max(rows)

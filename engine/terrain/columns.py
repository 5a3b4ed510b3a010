"""A room's sectors as face generation reads them: in plain numbers, with walls' own heights."""

from typing import Final, TypeAlias, final

from engine.model.cache import room_cache
from engine.model.heights import Diagonal, Heights
from engine.model.room import Cell, Flag, Opacity, Room, Side

Edge: TypeAlias = tuple[int, int]
"""The heights at the left and the right end of a line across a wall, as the wall is seen."""

NO_STEP: Final = -1
_FIRST_STEP: Final = int(Diagonal.STEP_NW)
_WALL: Final = int(Flag.WALL)
_HALF_WALL: Final = int(Flag.HALF_WALL)
_NO_PORTAL: Final = 0
_OPEN: Final = 1
_WITH_FACES: Final = 2
ALL_OPEN: Final = 4
CLOSED: Final = -1
"""A `Deck.opening` is one of these two, or the corner whose half is open."""


@final
class Deck:
    """A sector's floor or ceiling, and the splits of the walls under or over it."""

    def __init__(self, heights: Heights, diagonal: int) -> None:
        self.heights: Final = heights
        self.diagonal: Final = diagonal
        self.flat: Final = diagonal - _FIRST_STEP if diagonal >= _FIRST_STEP else NO_STEP
        """The corner of a diagonal step's flat half."""
        self.opening = CLOSED
        """How much of it has no face, being a portal."""
        self.is_portal = False
        self.splits: list[Heights] = []
        a, b, c, d = heights
        self.is_level = a == b and b == c and c == d
        """Whether it is level, and has no split that stands out from it."""

    def is_level_with(self, other: "Deck") -> bool:
        return self.is_level and other.is_level and self.heights[0] == other.heights[0]

    def is_flat_on(self, side: int) -> bool:
        """Return whether a step's flat half reaches a side, counted clockwise from north."""
        return self.flat != NO_STEP and (self.flat - side) & 3 < 2

    def inner_edge(self, side: int) -> Edge:
        """Return its edge along a side, as seen from inside the sector."""
        if self.is_flat_on(side):
            height = corner_height(self.heights, self.flat)
            return height, height
        return corner_height(self.heights, side), corner_height(self.heights, side + 1)

    def outer_edge(self, side: int) -> Edge:
        """Return its edge along a side, as seen from the neighbour."""
        right, left = self.inner_edge(side)
        return left, right


@final
class Column:
    """One sector, from under its floor to over its ceiling."""

    def __init__(self, floor: Deck, ceiling: Deck, is_wall: bool) -> None:
        self.floor: Final = floor
        self.ceiling: Final = ceiling
        self.is_wall: Final = is_wall
        """Whether it is solid. If its floor has a step, the flat half is open."""
        self.portal = _NO_PORTAL

    @property
    def is_portal(self) -> bool:
        """Return whether it is a wall portal."""
        return self.portal != _NO_PORTAL

    @property
    def is_textured_portal(self) -> bool:
        return self.portal == _WITH_FACES

    def is_level_with(self, other: "Column") -> bool:
        """Return whether a neighbour plainly continues it, so that no face stands between them."""
        return (
            not other.is_wall
            and other.portal == _NO_PORTAL
            and self.floor.is_level_with(other.floor)
            and self.ceiling.is_level_with(other.ceiling)
        )

    def is_solid_on(self, side: int) -> bool:
        return self.is_wall and not self.floor.is_flat_on(side)

    def key(self) -> tuple[object, ...]:
        """Return all that a neighbour's faces depend on."""
        decks = [
            (it.heights, it.flat, it.is_portal, tuple(it.splits))
            for it in (self.floor, self.ceiling)
        ]
        return self.is_wall, decks[0], decks[1]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Column) and self.key() == other.key()

    def __hash__(self) -> int:
        return hash(self.key())


def corner_height(heights: Heights, corner: int) -> int:
    """Return the height of a corner, counted clockwise from north-west and round again."""
    corner &= 3
    if corner < 2:
        return heights[1] if corner else heights[0]
    return heights[2] if corner == 2 else heights[3]


@room_cache
def columns_of(room: Room) -> list[list[Column]]:
    """Return a room's columns, indexed [x][z]."""
    width, depth = room.size
    flags: list[int] = room.flags.ravel().tolist()
    floors: list[int] = room.floor_corners.ravel().tolist()
    ceilings: list[int] = room.ceiling_corners.ravel().tolist()
    floor_diagonals: list[int] = room.floor_diagonal.ravel().tolist()
    ceiling_diagonals: list[int] = room.ceiling_diagonal.ravel().tolist()
    columns: list[list[Column]] = []
    for x in range(width):
        row: list[Column] = []
        for z in range(depth):
            at = x * depth + z
            n, flag = at * 4, flags[at]
            # A wall that was built on a step fills both halves.
            is_filled = flag & _WALL != 0 and 0 < x < width - 1 and 0 < z < depth - 1
            floor = Deck(
                (floors[n], floors[n + 1], floors[n + 2], floors[n + 3]),
                0 if is_filled else floor_diagonals[at],
            )
            ceiling = Deck(
                (ceilings[n], ceilings[n + 1], ceilings[n + 2], ceilings[n + 3]),
                0 if is_filled and room.splits is None else ceiling_diagonals[at],
            )
            row.append(Column(floor, ceiling, flag & (_WALL | _HALF_WALL) != 0))
        columns.append(row)
    _mark_portals(room, columns)
    for split in room.splits or ():
        x, z = split.cell
        if 0 <= x < width and 0 <= z < depth:
            deck, heights = _deck(columns, split.cell, split.side), split.heights
            deck.splits.append(heights)
            own = deck.heights[0]
            if max(heights) > own if split.side is Side.FLOOR else min(heights) < own:
                deck.is_level = False
    return columns


def _mark_portals(room: Room, columns: list[list[Column]]) -> None:
    for portal in room.portals:
        has_faces = portal.opacity is not Opacity.NONE
        if portal.side is Side.WALL:
            for x, z in portal.cells:
                columns[x][z].portal = _WITH_FACES if has_faces else _OPEN
            continue
        halves = dict(portal.halves)
        for cell in portal.cells:
            deck = _deck(columns, cell, portal.side)
            deck.is_portal = cell not in halves and not has_faces
            deck.opening = CLOSED if has_faces else int(halves.get(cell, ALL_OPEN))


def _deck(columns: list[list[Column]], cell: Cell, side: Side) -> Deck:
    column = columns[cell[0]][cell[1]]
    return column.floor if side is Side.FLOOR else column.ceiling

"""The quads and triangles of a room's floors, ceilings and walls, made from its sectors."""

from collections.abc import Container, Mapping
from typing import Final, final

from engine.model.heights import SECTOR, Diagonal, Heights
from engine.model.room import Cell, Room
from engine.terrain.columns import (
    ALL_OPEN,
    CLOSED,
    NO_STEP,
    Column,
    Deck,
    Edge,
    columns_of,
    corner_height,
)
from engine.terrain.wall_bands import NO_BAND, Band, SplitWall, even_bands

FLOOR: Final = 4
CEILING: Final = 5
DIAGONAL: Final = 6
"""The numbers of the members of `Surface`, after those of the four sides."""
WHOLE: Final = -1
"""The half of a face that is not half a floor or ceiling, and the missing corner of a quad."""

_SIDES: Final = ((0, 0, 1), (1, 1, 0), (2, 0, -1), (3, -1, 0))
"""Each side, and the step in X and Z to the neighbour there."""
_FOLD_NW_SE: Final = int(Diagonal.FOLD_NW_SE)


@final
class Polygons:
    """The floors and ceilings of some cells, and the walls on both sides of their edges."""

    def __init__(
        self, room: Room, beyond: Mapping[Cell, Column], only: Container[Cell] | None = None
    ) -> None:
        """`beyond` has the sector behind each wall portal. Without `only`, every cell counts."""
        self.corners: Final[list[int]] = []
        """The X, Y and Z of each face's four corners in turn. A triangle repeats its first."""
        self.names: Final[list[int]] = []
        """For each face in turn: the X and Z of the cell that it is seen from, its surface, its
        band, its half, and for a triangle the corner of a quad that it lacks."""
        self._has_splits: Final = room.splits is not None
        self._x = self._z = 0
        columns = columns_of(room)
        for x in range(1, len(columns) - 1):
            for z in range(1, len(columns[0]) - 1):
                column = columns[x][z]
                if column.is_portal:
                    continue
                self._x, self._z = x, z
                is_wanted = only is None or (x, z) in only
                if is_wanted:
                    self._add_inside(column)
                for side, east, north in _SIDES:
                    other = columns[x + east][z + north]
                    if column.is_level_with(other) or column.is_solid_on(side):
                        continue
                    if is_wanted or (only is not None and (x + east, z + north) in only):
                        behind = beyond.get((x + east, z + north)) if other.is_portal else None
                        self._add_side(column, side, other, behind)

    def _add_inside(self, column: Column) -> None:
        """Add a sector's floor and ceiling, and the upright faces along its diagonals."""
        floor, ceiling = column.floor, column.ceiling
        self._add_deck(floor, FLOOR, column.is_wall)
        self._add_deck(ceiling, CEILING, column.is_wall)
        if floor.flat != NO_STEP:
            self._add_diagonal(column, floor, FLOOR)
        if ceiling.flat != NO_STEP and not column.is_wall:
            self._add_diagonal(column, ceiling, CEILING)

    def _add_deck(self, deck: Deck, surface: int, is_wall: bool) -> None:
        if deck.opening == ALL_OPEN or (is_wall and deck.flat == NO_STEP):
            return
        a, b, c, d = deck.heights
        if deck.flat != NO_STEP:
            first = deck.flat & 1
        elif a + c != b + d:
            first = 1 if deck.diagonal == _FOLD_NW_SE else 0
        elif deck.opening != CLOSED:
            first = deck.opening & 1
        else:
            x0, z0 = self._x * SECTOR, self._z * SECTOR
            x1, z1 = x0 + SECTOR, z0 + SECTOR
            if surface == FLOOR:
                self.corners.extend([x0, a, z1, x1, b, z1, x1, c, z0, x0, d, z0])
            else:
                self.corners.extend([x0, d, z0, x1, c, z0, x1, b, z1, x0, a, z1])
            self._name(surface, NO_BAND, WHOLE, WHOLE)
            return
        for half in (first, first + 2):
            if half != deck.opening and (half == deck.flat or not is_wall):
                self._add_half(deck, surface, half)

    def _add_half(self, deck: Deck, surface: int, half: int) -> None:
        """Add a triangle of a floor or ceiling, with its right angle as its second corner."""
        way = 1 if surface == FLOOR else -1
        for corner in (half - way, half, half + way, half - way):
            self._add_corner(
                corner, corner_height(deck.heights, half if half == deck.flat else corner)
            )
        self._name(surface, NO_BAND, half, (half + 2 if surface == FLOOR else 1 - half) & 3)

    def _add_side(self, column: Column, side: int, other: Column, behind: Column | None) -> None:
        """Add the faces that are seen from a sector on one side, where `other` is its neighbour."""
        floor, ceiling = column.floor.inner_edge(side), column.ceiling.inner_edge(side)
        facing = (side + 2) & 3
        if self._has_splits:
            bands = _split_bands(floor, ceiling, facing, other, behind)
        elif other.is_portal and behind is None:
            bands = even_bands(floor, ceiling)
        else:
            bands = _even_bands(floor, ceiling, facing, behind or other, other.is_textured_portal)
        self._add_bands(bands, side, side, side + 1)

    def _add_diagonal(self, column: Column, step: Deck, surface: int) -> None:
        """Add the faces of a diagonal step or wall."""
        flat = step.flat
        left, right = flat + 1, flat + 3
        floors = _lines_between(column.floor, left, right)
        ceilings = _lines_between(column.ceiling, left, right)
        floor, ceiling = floors[0], ceilings[0]
        if surface == FLOOR or column.is_wall:
            floor = _level_with(column.floor, flat)
        if surface == CEILING or column.is_wall:
            ceiling = _level_with(column.ceiling, flat)
        if self._has_splits:
            wall = SplitWall(floor, ceiling, False)
            if surface == FLOOR:
                wall.add_lower(floors, False)
            if surface == CEILING or column.is_wall:
                wall.add_upper(ceilings, False)
            if column.is_wall:
                wall.add_middle()
            self._add_bands(wall.bands, DIAGONAL, left, right)
        elif column.is_wall:
            if column.ceiling.flat != flat:
                ceiling = ceilings[0]
            self._add_bands(even_bands(floor, ceiling), DIAGONAL, left, right)
        else:
            low, high = (floor, floors[0]) if surface == FLOOR else (ceilings[0], ceiling)
            self._add_bands(even_bands(low, high), DIAGONAL, left, right)
            # Where the flat half stands out, its edge is seen from the other half.
            behind = even_bands((high[1], high[0]), (low[1], low[0]))
            self._add_bands(behind, DIAGONAL, right, left)

    def _add_bands(self, bands: list[Band], surface: int, left: int, right: int) -> None:
        """Add upright faces between two of the sector's corners, each from its top left."""
        for band, bottom, top in bands:
            # A corner is left out of the more sloping edge, so that the tile keeps its right angle.
            is_top_flatter = abs(top[0] - top[1]) <= abs(bottom[0] - bottom[1])
            missing = WHOLE
            self._add_corner(left, top[0])
            self._add_corner(right, top[1])
            if band != NO_BAND and top[1] == bottom[1]:
                missing = 2 if is_top_flatter else 1
                self._add_corner(left, bottom[0])
                self._add_corner(left, top[0])
            else:
                if band != NO_BAND and top[0] == bottom[0]:
                    missing = 3 if is_top_flatter else 0
                self._add_corner(right, bottom[1])
                self._add_corner(left, bottom[0])
            self._name(surface, band, WHOLE, missing)

    def _add_corner(self, corner: int, height: int) -> None:
        corner &= 3
        x = self._x + 1 if corner == 1 or corner == 2 else self._x
        z = self._z + 1 if corner < 2 else self._z
        self.corners.extend([x * SECTOR, height, z * SECTOR])

    def _name(self, surface: int, band: int, half: int, missing: int) -> None:
        self.names.extend([self._x, self._z, surface, band, half, missing])


def _even_bands(
    floor: Edge, ceiling: Edge, facing: int, other: Column, is_closed: bool
) -> list[Band]:
    """Return the faces below a neighbour's floor and above its ceiling, or of its whole wall."""
    if other.is_solid_on(facing):
        return even_bands(floor, ceiling)
    bands: list[Band] = []
    bottom, top = other.floor.outer_edge(facing), other.ceiling.outer_edge(facing)
    if bottom != floor and not other.floor.is_portal:
        bands += even_bands(floor, (min(bottom[0], ceiling[0]), min(bottom[1], ceiling[1])))
    if top != ceiling and not other.ceiling.is_portal:
        bands += even_bands((max(top[0], floor[0]), max(top[1], floor[1])), ceiling)
    if is_closed:
        bottom = max(bottom[0], floor[0]), max(bottom[1], floor[1])
        bands += even_bands(bottom, (min(top[0], ceiling[0]), min(top[1], ceiling[1])))
    return bands


def _split_bands(
    floor: Edge, ceiling: Edge, facing: int, other: Column, behind: Column | None
) -> list[Band]:
    """Return the faces on a neighbour's side. `behind` is where it leads, if it is a portal."""
    if behind is None:
        is_open = not other.is_wall
        has_middle = other.is_solid_on(facing) or other.is_portal
    else:
        is_open = not (other.is_textured_portal or behind.is_solid_on(facing))
        has_middle = not is_open
    floors = _lines_on(other.floor, None if behind is None else behind.floor, facing)
    ceilings = _lines_on(other.ceiling, None if behind is None else behind.ceiling, facing)
    has_lower = has_middle or _passes(floors, floor, 1)
    has_upper = has_middle or _passes(ceilings, ceiling, -1)
    if not (has_lower or has_upper):
        return []
    wall = SplitWall(floor, ceiling, is_open)
    if has_lower:
        wall.add_lower(floors, other.floor.is_flat_on(facing))
    if has_upper:
        wall.add_upper(ceilings, other.ceiling.is_flat_on(facing))
    if has_middle:
        wall.add_middle()
    return wall.bands


def _passes(lines: list[Edge], edge: Edge, up: int) -> bool:
    """Return whether any line is above an edge at either end, or below it if `up` is negative."""
    for left, right in lines:
        if (left > edge[0] or right > edge[1]) if up > 0 else (left < edge[0] or right < edge[1]):
            return True
    return False


def _lines_on(deck: Deck, behind: Deck | None, side: int) -> list[Edge]:
    """Return a deck's edge and splits on a side. A portal's are replaced by those behind it."""
    if behind is None:
        lines, splits = [deck.outer_edge(side)], deck.splits
    else:
        lines = [(deck if deck.is_flat_on(side) else behind).outer_edge(side)]
        splits = behind.splits + deck.splits[len(behind.splits) :]
    for split in splits:
        lines.append(_between(split, side + 1, side))
    return lines


def _lines_between(deck: Deck, left: int, right: int) -> list[Edge]:
    """Return a deck's and its splits' heights at two corners."""
    return [_between(heights, left, right) for heights in [deck.heights, *deck.splits]]


def _level_with(deck: Deck, corner: int) -> Edge:
    return _between(deck.heights, corner, corner)


def _between(heights: Heights, left: int, right: int) -> Edge:
    return corner_height(heights, left), corner_height(heights, right)

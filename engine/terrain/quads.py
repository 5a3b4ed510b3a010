"""The quads of a room's floors, ceilings and walls, made from its sectors."""

from collections.abc import Container, Mapping
from typing import Final, TypeAlias, final

from engine.model.heights import SECTOR
from engine.model.room import Cell, Side
from engine.terrain.room_sectors import Sectors
from engine.terrain.sector import WALL, Sector

Edge: TypeAlias = tuple[int, int]
"""Heights at the left and right ends of a sector's side, seen from inside the sector."""
Corners: TypeAlias = tuple[int, int, int, int]
"""Heights at a sector's corners, clockwise from the north-west."""

_CORNERS: Final = ((0, SECTOR), (SECTOR, SECTOR), (SECTOR, 0), (0, 0))
_SIDES: Final = ((0, 0, 1), (1, 1, 0), (2, 0, -1), (3, -1, 0))
"""For each side, the corner at its left end, and the step in X and Z to the neighbour."""
_FLAT: Final = (0, 0)
_SOLID: Final = Sector((0, 0))
# Faces are shaded by direction, so that edges show.
_FLOOR_SHADE: Final = 1.0
_CEILING_SHADE: Final = 0.6
_WALL_SHADES: Final = (0.84, 0.66, 0.84, 0.66)


@final
class Quads:
    """The floors and ceilings of some cells, and the walls on both sides of their edges."""

    def __init__(
        self, sectors: Sectors, beyond: Mapping[Cell, Sector], only: Container[Cell] | None = None
    ) -> None:
        """`beyond` has the sector behind each wall portal. Without `only`, every cell counts."""
        self.numbers: list[int] = []
        """The X, Y and Z of each quad's four corners, one after the other."""
        self.sides: list[Side] = []
        self.shades: list[float] = []
        for column in sectors[1:-1]:
            for sector in column[1:-1]:
                if sector.floor == WALL or sector.beside:
                    continue
                x, z = sector.cell
                is_wanted = only is None or sector.cell in only
                floor, ceiling = _corner_heights(sector)
                if is_wanted:
                    self._add_floor_and_ceiling(sector, floor, ceiling)
                is_flat = sector.floor_slope == sector.ceiling_slope == _FLAT
                for side, east, north in _SIDES:
                    other = sectors[x + east][z + north]
                    if not (is_wanted or other.cell in (only or ())):
                        continue
                    if other.beside:
                        other = beyond.get(other.cell, _SOLID)
                    if not (
                        is_flat
                        and other.floor == sector.floor
                        and other.ceiling == sector.ceiling
                        and other.floor_slope == other.ceiling_slope == _FLAT
                    ):
                        ends = side, side - 3
                        edges = _edge(floor, *ends), _edge(ceiling, *ends)
                        self._add_walls(sector.cell, side, *edges, other)

    def _add_floor_and_ceiling(self, sector: Sector, floor: Corners, ceiling: Corners) -> None:
        west, south = sector.cell[0] * SECTOR, sector.cell[1] * SECTOR
        east, north = west + SECTOR, south + SECTOR
        if not sector.below:
            a, b, c, d = floor
            self.numbers += (west, a, north, east, b, north, east, c, south, west, d, south)
            self.sides.append(Side.FLOOR)
            self.shades.append(_FLOOR_SHADE)
        if not sector.above:
            a, b, c, d = ceiling
            self.numbers += (west, d, south, east, c, south, east, b, north, west, a, north)
            self.sides.append(Side.CEILING)
            self.shades.append(_CEILING_SHADE)

    def _add_walls(self, cell: Cell, side: int, floor: Edge, ceiling: Edge, other: Sector) -> None:
        """Add the walls that face a sector, below its neighbour's floor and above its ceiling."""
        if other.floor == WALL:
            self._add_wall(cell, side, floor, ceiling)
            return
        its_floor, its_ceiling = _corner_heights(other)
        ends = side - 1, side - 2
        if not other.below:
            left, right = _edge(its_floor, *ends)
            self._add_wall(cell, side, floor, (min(left, ceiling[0]), min(right, ceiling[1])))
        if not other.above:
            left, right = _edge(its_ceiling, *ends)
            self._add_wall(cell, side, (max(left, floor[0]), max(right, floor[1])), ceiling)

    def _add_wall(self, cell: Cell, side: int, bottom: Edge, top: Edge) -> None:
        """Add a wall's quads, each at most one sector high so that its texture is not stretched."""
        if top[0] <= bottom[0] and top[1] <= bottom[1]:
            return
        top = max(top[0], bottom[0]), max(top[1], bottom[1])
        (x0, z0), (x1, z1) = _CORNERS[side], _CORNERS[side - 3]
        west, south = cell[0] * SECTOR, cell[1] * SECTOR
        x0, z0, x1, z1 = x0 + west, z0 + south, x1 + west, z1 + south
        joints = range((max(bottom) // SECTOR + 1) * SECTOR, min(top), SECTOR)
        low = bottom
        for high in [*zip(joints, joints, strict=True), top]:
            self.numbers += (x0, high[0], z0, x1, high[1], z1, x1, low[1], z1, x0, low[0], z0)
            self.sides.append(Side.WALL)
            self.shades.append(_WALL_SHADES[side])
            low = high


def _edge(heights: Corners, left: int, right: int) -> Edge:
    return heights[left], heights[right]


def _corner_heights(sector: Sector) -> tuple[Corners, Corners]:
    """Return the floor's and the ceiling's heights at a sector's corners."""
    floor, ceiling = sector.floor, sector.ceiling
    if sector.floor_slope == sector.ceiling_slope == _FLAT:
        return (floor, floor, floor, floor), (ceiling, ceiling, ceiling, ceiling)
    highest = sum(max(rise, 0) for rise in sector.floor_slope)
    lowest = sum(min(rise, 0) for rise in sector.ceiling_slope)
    return (
        _plane(floor - highest, *sector.floor_slope),
        _plane(ceiling - lowest, *sector.ceiling_slope),
    )


def _plane(south_west: int, along_x: int, along_z: int) -> Corners:
    north_west = south_west + along_z
    return north_west, north_west + along_x, south_west + along_x, south_west

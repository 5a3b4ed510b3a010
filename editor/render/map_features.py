"""The marks on the sector map for diagonals, ladders and monkey swings."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from editor.render import legend
from editor.render.sector_map import Outline, SectorMap, Segment
from engine.model.cache import room_cache
from engine.model.heights import CORNER_PLACES, Corner, Diagonal
from engine.model.room import CLIMB_FLAGS, Cell, Flag, Room, Side

_Mark = tuple[legend.Rgb, Segment]

_WIDTHS = {legend.DIAGONAL: 1, legend.WALL: 3, legend.PORTAL: 2, legend.MONKEY: 2, legend.LADDER: 4}
"""The width of each kind of mark, in the order of drawing."""
_MARKED_FLAGS = sum((Flag.MONKEY, *CLIMB_FLAGS))


def feature_outlines(sector_map: SectorMap, rooms: list[Room]) -> Iterator[Outline]:
    """Yield the marks of those of the rooms' sectors that are not under another room's."""
    segments = defaultdict(list)
    for room in rooms:
        for (x, z), marks in _marks_in(room).items():
            found = sector_map.sector_at(room.x + x + 0.5, room.z + z + 0.5)
            for colour, segment in marks if found and found[0] is room else ():
                segments[colour].append(segment)
    return (Outline(segments[it], it, width) for it, width in _WIDTHS.items() if segments[it])


@room_cache
def _marks_in(room: Room) -> dict[Cell, list[_Mark]]:
    is_marked = (room.floor_diagonal | room.flags & _MARKED_FLAGS) != 0
    cells = np.argwhere(is_marked & (room.flags & int(Flag.WALL) == 0)).tolist()
    return {(x, z): list(_marks_on(room, (x, z))) for x, z in cells}


def _marks_on(room: Room, cell: Cell) -> Iterator[_Mark]:
    flags, diagonal = room.flags.item(cell), Diagonal(room.floor_diagonal.item(cell))
    west, south = room.x + cell[0], room.z + cell[1]
    corners = [(west + x, south + z) for x, z in CORNER_PLACES.tolist()]

    def towards(corner: int, x: float, z: float, share: float) -> tuple[float, float]:
        start_x, start_z = corners[corner % 4]
        return start_x + (x - start_x) * share, start_z + (z - start_z) * share

    def across(half: Corner, share: float = 0) -> Segment:
        """Return the diagonal, moved a share of the way into one half."""
        return *towards(half - 1, *corners[half], share), *towards(half + 1, *corners[half], share)

    def along(side: int, inset: float) -> Segment:
        middle = west + 0.5, south + 0.5
        return *towards(side, *middle, inset), *towards(side + 1, *middle, inset)

    if flags & Flag.HALF_WALL and (flat := diagonal.flat_half) is not None:
        yield from ((legend.WALL, across(flat.opposite, n / 10)) for n in range(10))
    elif (half := room.open_halves.get((Side.FLOOR, cell))) is not None:
        yield legend.PORTAL, across(half)
    elif diagonal:
        yield legend.DIAGONAL, across(diagonal.halves[0])
    for side, ladder in enumerate(CLIMB_FLAGS):
        if flags & ladder:
            yield legend.LADDER, along(side, 0.15)
        if flags & Flag.MONKEY:
            yield legend.MONKEY, along(side, 0.35)

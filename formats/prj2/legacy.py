"""The repair that Tomb Editor makes on loading a project that has the oldest sector chunks.

A split that was out of reach then hid the face below it. It now hides the face above, so the
lower face takes over the upper one's texture.
"""

from collections.abc import Iterator, Mapping

from engine.model.base import Id
from engine.model.room import NEIGHBOURS, Cell, Room, Side, Surface
from engine.terrain.columns import Column, columns_of, corner_height
from formats.prj2.face_chunks import WALL_FACES

_NUMBERS = {(surface, band): number for number, (surface, band, _) in WALL_FACES.items()}
_PAIRS = [
    [(_NUMBERS[seen, way], _NUMBERS[seen, 2 * way]) for way in (-1, 1)]
    for seen in (Surface.SOUTH, Surface.WEST, Surface.NORTH, Surface.EAST)
]
"""For each side of a sector, the numbers of its first two faces at the floor and at the ceiling."""


class LegacyRepair:
    """Finds the faces of a room whose stored texture is replaced by another face's."""

    def __init__(
        self,
        room: Room,
        layout: Mapping[Id, Room],
        legacy: tuple[bool, bool],
        bases: Mapping[Id, int],
    ) -> None:
        """`legacy` says whether floors and ceilings are repaired. `bases` has each room's Y."""
        self._legacy, self._columns = legacy, columns_of(room) if any(legacy) else []
        self._beyond: dict[Cell, tuple[Column, int]] = {}
        for portal in room.portals if any(legacy) else ():
            if portal.side is Side.WALL and (other := layout.get(portal.room)):
                # Heights are compared as they are stored, each from its own room's Y.
                lift = bases.get(room.id, 0) - bases.get(other.id, 0)
                for cell in portal.cells:
                    if other.has_cell(there := other.cell_of(room, cell)):
                        self._beyond[cell] = columns_of(other)[there[0]][there[1]], lift

    def copies(self, cell: Cell) -> Iterator[tuple[int, int]]:
        """Yield the numbers of each face whose texture is copied, and of the face that gets it."""
        if not self._columns:
            return
        x, z = cell
        own = self._columns[x][z]
        shape = self._beyond.get(cell, (own, 0))[0]
        decks = ((own.floor, shape.floor, 1), (own.ceiling, shape.ceiling, -1))
        for level, (deck, step, up) in enumerate(decks):
            if not (self._legacy[level] and deck.splits):
                continue
            split = deck.splits[0]
            for side, (east, north) in enumerate(NEIGHBOURS):
                excess = 0
                if found := self._neighbour(x + east, z + north):
                    other, lift = found
                    limit = (other.ceiling if up > 0 else other.floor).heights
                    excess = max(
                        up * (split[side] - limit[side - 1] - lift),
                        up * (split[side - 3] - limit[side - 2] - lift),
                    )
                if step.is_flat_on(side):
                    far_end = corner_height(split, side + (side == step.flat))
                    excess = max(excess, up * (far_end - deck.heights[step.flat]))
                if excess > 0:
                    yield _PAIRS[side][level]

    def _neighbour(self, x: int, z: int) -> tuple[Column, int] | None:
        if not (0 <= x < len(self._columns) and 0 <= z < len(self._columns[0])):
            return None
        return self._beyond.get((x, z)) or (self._columns[x][z], 0)

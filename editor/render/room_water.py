"""The water of a level of rooms: its surfaces, and whether a point is under it."""

from collections.abc import Mapping, Sequence

import numpy as np

from editor.render.batches import RoomMask
from editor.render.camera import Position
from editor.render.framing import room_bounds
from engine.model.base import Id
from engine.model.heights import CORNER_PLACES, SECTOR
from engine.model.posing import Floats
from engine.model.room import Room, Side
from engine.terrain.room_sectors import sectors_of
from engine.terrain.sector import WALL

_SQUARE = np.array([3, 0, 1, 3, 1, 2])
_HALF = np.array([-1, 0, 1, 0, 0, 0])
"""The corners of a half, counted from its own. The second triangle has no area."""
_LIFT = 4
"""Keeps the surface clear of the faces that an imported room has for its own."""


def surfaces_under(room: Room, layout: Mapping[Id, Room]) -> dict[Id, Floats]:
    """Return the triangles of the surface in a dry room's floor, by the water room below."""
    cells: dict[Id, list[tuple[int, int]]] = {}
    for cell, name in () if room.water else room.portal_rooms[Side.FLOOR].items():
        if (below := layout.get(name)) and below.water:
            cells.setdefault(name, []).append(cell)
    return {name: _squares(room, np.array(own)) for name, own in cells.items()}


def _squares(room: Room, cells: Floats) -> Floats:
    """Return two triangles for each cell, or one where only a half is open."""
    corners = np.tile(_SQUARE, (len(cells), 1))
    for row, (x, z) in enumerate(cells.tolist() if room.open_halves else ()):
        if (half := room.open_halves.get((Side.FLOOR, (x, z)))) is not None:
            corners[row] = (half + _HALF) % 4
    places = cells[:, None] + CORNER_PLACES[corners] + (room.x, room.z)
    x, z = (places * SECTOR).reshape(-1, 2).T
    heights = room.floor_corners[tuple(cells.T)][np.arange(len(cells)), corners[:, 1]]
    return np.column_stack([x, heights.repeat(len(_SQUARE)) + _LIFT, z]).astype(float)


class Water:
    """The water of one flip state. Rooms are numbered in the layout's order."""

    def __init__(
        self,
        rooms: Sequence[Room],
        numbers: Mapping[Id, int],
        surfaces: Sequence[Mapping[Id, Floats]],
    ) -> None:
        """`surfaces` has `surfaces_under` of each room."""
        self._wet = [(number, room) for number, room in enumerate(rooms) if room.water]
        bounds = np.array([room_bounds(room) for _, room in self._wet], float).reshape(-1, 2, 3)
        self._low, self._high = bounds[:, 0], bounds[:, 1]
        pieces = [
            (upper, numbers[lower], corners)
            for upper, own in enumerate(surfaces)
            for lower, corners in own.items()
        ]
        self._corners = np.concatenate([np.zeros((0, 3)), *(it[2] for it in pieces)])
        pairs = np.array([it[:2] for it in pieces], int).reshape(-1, 2)
        self._upper, self._lower = pairs.repeat([len(it[2]) for it in pieces], axis=0).T

    def surface(self, shown: RoomMask) -> Floats:
        """Return the triangles of the surfaces that have a shown room over or under them."""
        return self._corners[shown[self._upper] | shown[self._lower]]

    def contains(self, point: Position, shown: RoomMask | None = None) -> bool:
        """Return whether a point is in a water room, of all or of those that are shown."""
        if not self._wet:
            return False
        x, y, z = map(int, point)
        is_near = ((self._low <= (x, y, z)) & (self._high > (x, y, z))).all(axis=1)
        for number, room in map(self._wet.__getitem__, np.flatnonzero(is_near).tolist()):
            column, row = room.cell_at(x, z)
            sector = sectors_of(room)[column][row]
            is_open = sector.floor != WALL and sector.floor_at(x, z) <= y < sector.ceiling_at(x, z)
            if is_open and (shown is None or shown[number]):
                return True
        return False

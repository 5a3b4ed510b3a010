"""The floor that Tomb Editor's pathfinding finds under a sector, through portals."""

from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from engine.model.base import Id, Ints
from engine.model.heights import CLICK, SECTOR
from engine.model.level import Level
from engine.model.navigation import NavBox
from engine.model.room import Cell, Flag, Opacity, Rectangle, Room, Side
from formats.source import RoomSettings
from formats.tr.games import Game

_STEEP_CLICKS = 3
_WALLS = int(Flag.WALL | Flag.HALF_WALL)
_UNWALKABLE, _BLOCKABLE, _MONKEY = int(Flag.UNWALKABLE), int(Flag.BLOCKABLE), int(Flag.MONKEY)


class Floor(NamedTuple):
    """A sector's floor."""

    height: int
    is_barred: bool
    """Whether it is a slope in TR1 or TR2, which no walker's zone spreads to."""
    is_left_out: bool
    """Whether it is a dry slope in TR3, which has no box as a rule."""
    is_shallow: bool
    has_monkey_swing: bool
    is_blockable: bool
    own_box: Rectangle | None
    """The sectors of a box that does not grow, and that no other grows into."""


class Floors:
    """Looks up a level's floors. A place is a sector's X and Z in the level, not in its room."""

    def __init__(
        self,
        level: Level,
        game: Game,
        settings: Mapping[Id, RoomSettings],
        designed: Mapping[tuple[Id, Cell], NavBox],
    ) -> None:
        """`designed` has the box of each sector for which the designer has chosen one."""
        self.level, self._settings, self._designed = level, settings, designed
        self._is_tr3 = game is Game.TR3
        self._own: dict[Id, dict[Cell, Floor | None]] = {}
        self._found: dict[tuple[Id, Cell], tuple[Id, Floor | None]] = {}
        self.allows_slopes = False
        """Whether dry slopes have boxes in TR3 too. Looking at shallow water turns this on."""

    def look(self, room: Id, place: Cell) -> tuple[Id, Floor | None]:
        """Return the room that a place is in, through one wall portal at most, and its floor."""
        found = self._found.get((room, place))
        if found is None:
            found = self._found[room, place] = self._find(self.level.rooms[room], place)
        there, floor = found
        if floor is None:
            return found
        self.allows_slopes |= floor.is_shallow
        return (there, None) if floor.is_left_out and not self.allows_slopes else found

    def room_of(self, start: Id, place: Cell) -> Id | None:
        """Return the room that holds a place, following wall portals and then whole floor portals.

        Tomb Editor tests the place against a room's size without subtracting the room's position,
        so near the origin it follows none.
        """
        room, passed = self.level.rooms[start], set()
        if room.has_cell(place):
            return start
        while not room.has_cell(place):
            (x, z), (width, depth) = _cell(room, place), room.size
            x, z = min(max(x, 0), width - 1), min(max(z, 0), depth - 1)
            if room.id in passed or (x in (0, width - 1) and z in (0, depth - 1)):
                return None
            passed.add(room.id)
            if (beside := self._behind(room, Side.WALL, (x, z))) is not None:
                room = beside
            elif room.is_inner((x, z)) or not _is_window(room, (x, z)):
                break
            else:
                return None
        if not room.has_cell(_cell(room, place)):
            return None
        for below in self._rooms_below(room, place):
            if below.water != room.water or (Side.FLOOR, _cell(room, place)) in room.open_halves:
                break
            room = below
        return room.id

    def is_walkable(self, room: Room, cell: Cell) -> bool:
        """Return whether a room's own sector may have a box."""
        settings = self._settings.get(room.id)
        if not room.has_cell(cell) or (settings and not settings.has_boxes):
            return False
        flags = room.flags.item(cell)
        is_open = not flags & _WALLS or cell in room.portal_rooms[Side.WALL]
        return is_open and not flags & _UNWALKABLE

    def _find(self, room: Room, place: Cell) -> tuple[Id, Floor | None]:
        if not self.is_walkable(room, cell := _cell(room, place)):
            return room.id, None
        room = self._behind(room, Side.WALL, cell) or room
        *_, bottom = room, *self._rooms_below(room, place)
        if bottom.id not in self._own:
            self._own[bottom.id] = self._floors_of(bottom)
        return room.id, self._own[bottom.id].get(place)

    def _behind(self, room: Room, side: Side, cell: Cell) -> Room | None:
        """Return the room behind a portal. It is the unflipped one, even from a flip room."""
        return self.level.rooms.get(room.portal_rooms[side].get(cell, ""))

    def _rooms_below(self, room: Room, place: Cell) -> list[Room]:
        found: dict[Id, Room] = {}
        while (below := self._behind(room, Side.FLOOR, _cell(room, place))) is not None:
            if below.id in found:
                break
            room = found[below.id] = below
        return list(found.values())

    def _floors_of(self, room: Room) -> dict[Cell, Floor | None]:
        settings = self._settings.get(room.id)
        base = settings.y if settings else room.heights[0] * CLICK
        corners = _in_clicks(room.floor_corners, base)
        means = corners.sum(axis=2) // 4
        heights, steep = (means * CLICK).tolist(), _is_steep(corners).tolist()
        # Tomb Editor adds the room's own height to the depth.
        depths = _in_clicks(room.ceiling_corners.max(axis=2), base) - means + round(base / CLICK)
        surface = self._water_surface(room)
        floors: dict[Cell, Floor | None] = {}
        for x, z in product(*map(range, room.size)):
            flags, place = room.flags.item(x, z), (room.x + x, room.z + z)
            floor = Floor(
                heights[x][z],
                steep[x][z] and not self._is_tr3,
                steep[x][z] and self._is_tr3 and not room.water,
                (x, z) in surface and depths.item(x, z) <= 1,
                self._is_tr3 and bool(flags & _MONKEY),
                bool(flags & _BLOCKABLE),
                (*place, *place) if flags & _BLOCKABLE else None,
            )
            if box := self._designed.get((room.id, (x, z))):
                floor = _as_designed(floor, box)
            floors[place] = None if flags & _UNWALKABLE else floor
        return floors

    def _water_surface(self, room: Room) -> set[Cell]:
        """Return the cells of a water room that lie under a portal to a dry one."""
        layout = self.level.layout_containing(room.id)
        cells = {
            cell
            for it in room.portals
            if room.water and it.side is Side.CEILING
            if it.room in layout and not layout[it.room].water
            for cell in it.cells
        }
        closed = np.argwhere(room.flags & int(Flag.UNDER_PORTAL)).tolist() if cells else []
        return cells | {(x, z) for x, z in closed}


def _as_designed(floor: Floor, box: NavBox) -> Floor:
    west, south, east, north = (it // SECTOR for it in (box.min_x, box.min_z, box.max_x, box.max_z))
    return floor._replace(
        height=box.height,
        is_barred=False,
        is_left_out=False,
        is_blockable=box.blockable,
        own_box=(west, south, east, north),
    )


def _cell(room: Room, place: Cell) -> Cell:
    return place[0] - room.x, place[1] - room.z


def _is_window(room: Room, cell: Cell) -> bool:
    solid = (it for it in room.portals if it.side is Side.WALL and it.opacity is Opacity.SOLID)
    return any(cell in it.cells for it in solid)


def _in_clicks(heights: Ints, base: int) -> Ints:
    """Round heights to clicks. A half goes to the even click, counted from the room's base."""
    return np.asarray(np.rint((heights - base) / CLICK).astype(np.int32) + round(base / CLICK))


def _is_steep(corners: Ints) -> npt.NDArray[np.bool_]:
    """Return which floors have two steep edges that are opposite, or in the same triangle."""
    nw, ne, se, sw = np.moveaxis(corners, 2, 0)
    north, east, south, west = (
        np.abs(a - b) >= _STEEP_CLICKS for a, b in ((nw, ne), (ne, se), (se, sw), (sw, nw))
    )
    sticks_out = (np.minimum(nw, se) < np.minimum(ne, sw)) | (
        np.maximum(nw, se) > np.maximum(ne, sw)
    )
    folds_nw_se = (nw != se) & sticks_out
    in_triangle = np.where(folds_nw_se, north & east | south & west, north & west | south & east)
    return np.asarray(north & south | east & west | in_triangle)

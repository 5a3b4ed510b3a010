"""Terrain collision in rooms: the room, floor and ceiling at a point, through portals."""

from collections.abc import Mapping
from typing import Protocol

from msgspec.structs import replace

from engine.model.base import Id
from engine.model.room import Cell, Room
from engine.terrain.rims import rim_of
from engine.terrain.sector import WALL, Sector, sectors_of

# Portals in a damaged file can lead in a circle.
_MAX_HOPS = 64
_NOWHERE = Sector((0, 0))


class RoomPlatform(Protocol):
    """A platform that is not a sector's floor: a bridge, a trapdoor or a lift."""

    @property
    def room(self) -> Id:
        """Return the room whose solid floor the platform is over, or "" for any."""

    def adjust_heights(self, x: int, y: int, z: int, floor: int, ceiling: int) -> tuple[int, int]:
        """Return the floor and ceiling at a point, given what they are without this platform."""


class _Grid:
    __slots__ = ("columns", "last_x", "last_z", "x", "z")

    def __init__(self, room: Room, rim: Mapping[Cell, Id]) -> None:
        self.x, self.z = room.x, room.z
        self.last_x, self.last_z = room.size[0] - 1, room.size[1] - 1
        self.columns = [list(column) for column in sectors_of(room)]
        for (x, z), above in rim.items():
            self.columns[x][z] = Sector((x, z), beside=above)

    def nearest(self, x: int, z: int) -> Sector:
        """Return the sector at a point, or outside the room the nearest that is not a corner."""
        column, row = (x >> 10) - self.x, (z >> 10) - self.z
        if 0 < row < self.last_z:
            if not 0 <= column <= self.last_x:
                column = 0 if column < 0 else self.last_x
        else:
            row = 0 if row <= 0 else self.last_z
            column = max(min(max(column, 1), self.last_x - 1), 0)
        return self.columns[column][row]


class RoomTerrain:
    """The rooms of one flip state, with the changes that doors and blocks make while playing."""

    def __init__(self, layout: Mapping[Id, Room]) -> None:
        self.rooms = layout
        self._grids = {name: _Grid(room, rim_of(room, layout)) for name, room in layout.items()}
        self.platforms: dict[Cell, list[RoomPlatform]] = {}
        """The platforms on each sector of the level."""

    def locate(self, x: int, y: int, z: int, room: Id) -> tuple[Id, Sector]:
        """Return the room and sector of a point, through wall portals and then up or down."""
        grid = self._grids.get(room)
        sector = grid.nearest(x, z) if grid else _NOWHERE
        if not (sector.beside or sector.below or sector.above):
            return room, sector
        hops = _MAX_HOPS
        while sector.beside and (hops := hops - 1):
            room = sector.beside
            sector = self._nearest(room, x, z)
        if y <= sector.floor:
            while sector.below and y <= sector.floor and (hops := hops - 1) > 0:
                room = sector.below
                sector = self._nearest(room, x, z)
        else:
            while sector.above and y > sector.ceiling and (hops := hops - 1) > 0:
                room = sector.above
                sector = self._nearest(room, x, z)
        return room, sector

    def bottom(self, x: int, z: int, room: Id, sector: Sector) -> tuple[Id, Sector]:
        """Return the room and sector with the solid floor under this sector."""
        hops = _MAX_HOPS
        while sector.below and (hops := hops - 1):
            room = sector.below
            sector = self._nearest(room, x, z)
        return room, sector

    def top(self, x: int, z: int, sector: Sector) -> Sector:
        """Return the sector with the solid ceiling over this one."""
        hops = _MAX_HOPS
        while sector.above and (hops := hops - 1):
            sector = self._nearest(sector.above, x, z)
        return sector

    def ground(self, x: int, y: int, z: int, room: Id) -> tuple[Id, Sector]:
        """Return the room and sector with the solid floor under a point."""
        return self.bottom(x, z, *self.locate(x, y, z, room))

    def probe(self, x: int, y: int, z: int, room: Id) -> tuple[Id, Sector, int, int]:
        """Return a point's room, solid sector below, floor and ceiling, platforms included."""
        room, sector = self.locate(x, y, z, room)
        lowest, ground = self.bottom(x, z, room, sector) if sector.below else (room, sector)
        roof = self.top(x, z, sector) if sector.above else sector
        floor, ceiling = ground.floor_at(x, z), roof.ceiling_at(x, z)
        if self.platforms and floor != WALL:
            for platform in self.platforms.get((x >> 10, z >> 10), ()):
                if platform.room in (lowest, ""):
                    floor, ceiling = platform.adjust_heights(x, y, z, floor, ceiling)
        return room, ground, floor, ceiling

    def floor_at(self, x: int, y: int, z: int, room: Id) -> int:
        return self.probe(x, y, z, room)[2]

    def ceiling_at(self, x: int, y: int, z: int, room: Id) -> int:
        return self.probe(x, y, z, room)[3]

    def is_water(self, room: Id) -> bool:
        return room in self.rooms and self.rooms[room].water

    def water_level(self, x: int, z: int, room: Id) -> int | None:
        """Return the height of the surface of the water that a point is in or over, or None."""
        sector, hops = self._nearest(room, x, z), _MAX_HOPS
        while sector.beside and (hops := hops - 1):
            room = sector.beside
            sector = self._nearest(room, x, z)
        if self.is_water(room):
            while self.is_water(sector.above) and (hops := hops - 1) > 0:
                sector = self._nearest(sector.above, x, z)
            return sector.ceiling
        while sector.below and (hops := hops - 1) > 0:
            if self.is_water(sector.below):
                return sector.floor
            sector = self._nearest(sector.below, x, z)
        return None

    def raise_floor(self, x: int, y: int, z: int, room: Id, by: int) -> None:
        """Put a block on the solid floor, or take one off. One that fills its sector is a wall."""
        room, sector = self.locate(x, y, z, room)
        ceiling = self.top(x, z, sector).ceiling
        room, ground = self.bottom(x, z, room, sector)
        if ceiling != WALL:
            floor = (ceiling if ground.floor == WALL else ground.floor) + by
            self.override(
                room, ground.cell, replace(ground, floor=WALL if floor == ceiling else floor)
            )

    def override(self, room: Id, cell: Cell, sector: Sector | None) -> None:
        """Replace a cell's sector, or with None restore the room's own."""
        if room in self.rooms and self.rooms[room].has_cell(cell):
            x, z = cell
            self._grids[room].columns[x][z] = sector or sectors_of(self.rooms[room])[x][z]

    def _nearest(self, room: Id, x: int, z: int) -> Sector:
        grid = self._grids.get(room)
        return grid.nearest(x, z) if grid else _NOWHERE

"""Finding points in sector rooms, through their portals."""

from collections.abc import Mapping

from engine.model.base import Id
from engine.model.room import Cell, Room
from engine.terrain.sector import Sector, sectors_of

# Portals in a damaged file can lead in a circle.
_MOST_HOPS = 64
_NOWHERE = Sector((0, 0))


class _Grid:
    __slots__ = ("columns", "last_x", "last_z", "x", "z")

    def __init__(self, room: Room) -> None:
        self.x, self.z = room.x, room.z
        self.last_x, self.last_z = room.size[0] - 1, room.size[1] - 1
        self.columns = [list(column) for column in sectors_of(room)]

    def nearest(self, x: int, z: int) -> Sector:
        """The sector at a point. Outside the room, the nearest one that is not a corner."""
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
        self._grids = {name: _Grid(room) for name, room in layout.items()}

    def locate(self, x: float, y: float, z: float, room: Id) -> tuple[Id, Sector]:
        """The room and sector of a point: through wall portals first, then up or down by height."""
        x, z = int(x), int(z)
        sector = self._nearest(room, x, z)
        hops = _MOST_HOPS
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
        """The sector with the solid floor under this one."""
        hops = _MOST_HOPS
        while sector.below and (hops := hops - 1):
            room = sector.below
            sector = self._nearest(room, x, z)
        return room, sector

    def top(self, x: int, z: int, sector: Sector) -> Sector:
        """The sector with the solid ceiling over this one."""
        hops = _MOST_HOPS
        while sector.above and (hops := hops - 1):
            sector = self._nearest(sector.above, x, z)
        return sector

    def ground(self, x: float, y: float, z: float, room: Id) -> tuple[Id, Sector]:
        """The room and sector with the solid floor under a point."""
        return self.bottom(int(x), int(z), *self.locate(x, y, z, room))

    def floor_at(self, x: float, y: float, z: float, room: Id) -> int:
        return self.ground(x, y, z, room)[1].floor_at(int(x), int(z))

    def ceiling_at(self, x: float, y: float, z: float, room: Id) -> int:
        x, z = int(x), int(z)
        return self.top(x, z, self.locate(x, y, z, room)[1]).ceiling_at(x, z)

    def override(self, room: Id, cell: Cell, sector: Sector | None) -> None:
        """Put another sector in a cell, or with None the room's own again."""
        if room in self.rooms and self.rooms[room].holds(cell):
            x, z = cell
            self._grids[room].columns[x][z] = sector or sectors_of(self.rooms[room])[x][z]

    def _nearest(self, room: Id, x: int, z: int) -> Sector:
        grid = self._grids.get(room)
        return grid.nearest(x, z) if grid else _NOWHERE

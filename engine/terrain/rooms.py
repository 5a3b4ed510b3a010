"""Terrain collision in rooms: the room, floor and ceiling at a point, through portals."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import ClassVar, Final, final

from engine.model.base import Id
from engine.model.room import Cell, Room
from engine.snapshots.journal import Stateful
from engine.terrain.rims import rim_of
from engine.terrain.room_sectors import sectors_of
from engine.terrain.sector import WALL, Sector

# Portals in a damaged file can lead in a circle.
_MAX_HOPS: Final = 64


class RoomPlatform:
    """A platform that is not a sector's floor: a bridge, a trapdoor or a lift."""

    def __init__(self, owner: Id, room: Id) -> None:
        self.owner = owner
        """The id of the entity whose platform it is."""
        self.room = room
        """The room whose solid floor the platform is over, or "" for any."""

    @abstractmethod
    def adjust_heights(self, x: int, y: int, z: int, floor: int, ceiling: int) -> tuple[int, int]:
        """Return the floor and ceiling at a point, given what they are without this platform."""


@final
class RoomGrid:
    """One room's sectors. It never changes: a door or a block makes another."""

    def __init__(self, name: Id, room: Room | None, sectors: list[Sector]) -> None:
        """`room` is None for one that is missing, which is a single wall."""
        self.name, self.room, self.sectors = name, room, sectors
        self.x: int = room.x if room else 0
        self.z: int = room.z if room else 0
        self.width: int = room.size[0] if room else 1
        self.depth: int = room.size[1] if room else 1
        self.is_water: bool = room.water if room else False
        self.is_quicksand: bool = room.quicksand if room else False

    def nearest(self, x: int, z: int) -> Sector:
        """Return the sector or part at a point, or outside the room the nearest but a corner."""
        column, row = (x >> 10) - self.x, (z >> 10) - self.z
        last_x, last_z = self.width - 1, self.depth - 1
        if 0 < row < last_z:
            if not 0 <= column <= last_x:
                column = 0 if column < 0 else last_x
        else:
            row = 0 if row <= 0 else last_z
            column = max(min(max(column, 1), last_x - 1), 0)
        sector = self.sectors[column * self.depth + row]
        return sector if sector.parts is None else sector.part_at(x, z)

    def place_of(self, cell: Cell) -> int:
        """Return a cell's place in `sectors`, or -1 if the room does not have it."""
        x, z = cell
        return x * self.depth + z if 0 <= x < self.width and 0 <= z < self.depth else -1


@final
class _Layout:
    """The rooms of one flip state as they were built. Each gets its grid when first probed."""

    def __init__(self, rooms: Mapping[Id, Room]) -> None:
        self.rooms = rooms
        self._grids: dict[Id, RoomGrid] = {}

    def grid(self, name: Id) -> RoomGrid:
        grid = self._grids.get(name)
        if grid is None:
            grid = self._grids[name] = self._build(name)
        return grid

    def _build(self, name: Id) -> RoomGrid:
        room = self.rooms.get(name)
        if room is None:
            return RoomGrid(name, None, [Sector((0, 0))])
        grid = RoomGrid(name, room, [sector for column in sectors_of(room) for sector in column])
        for cell, above in rim_of(room, self.rooms).items():
            grid.sectors[grid.place_of(cell)] = Sector(cell, beside=above)
        return grid


@final
class RoomTerrain(Stateful):
    """The rooms of one flip state, with the changes that doors, blocks and platforms make."""

    unkeyed: ClassVar[tuple[str, ...]] = (
        *("_layout", "_changed", "_latest", "_platforms", "_wide_platforms"),
        *("closed", "closed_version"),
    )

    def __init__(self, layout: Mapping[Id, Room]) -> None:
        super().__init__()
        self._layout = _Layout(layout)
        self._changed: dict[Id, RoomGrid] = {}
        self._latest = self._layout.grid("")
        self._platforms: dict[int, tuple[RoomPlatform, ...]] = {}
        self._wide_platforms: tuple[RoomPlatform, ...] = ()
        self.closed: dict[tuple[Id, Cell], bool] = {}
        """Whether a door or a block closes each of its sectors to creatures, the latest last."""
        self.closed_version = object()
        """Another value whenever `closed` has changed."""

    @property
    def rooms(self) -> Mapping[Id, Room]:
        return self._layout.rooms

    def load(self, layout: Mapping[Id, Room]) -> None:
        """Start again with other rooms, and with no doors, blocks or platforms."""
        self.touch()
        if layout is not self.rooms:
            self._layout = _Layout(layout)
        self._changed, self._latest = {}, self._layout.grid("")
        self._platforms, self._wide_platforms = {}, ()
        self.closed, self.closed_version = {}, object()

    def grid(self, room: Id) -> RoomGrid:
        """Return a room's sectors as they are now."""
        # One probe after another is nearly always in the same room.
        if room is not self._latest.name and room != self._latest.name:
            changed = self._changed.get(room)
            self._latest = self._layout.grid(room) if changed is None else changed
        return self._latest

    def locate(self, x: int, y: int, z: int, room: Id) -> tuple[Id, Sector]:
        """Return the room and sector of a point, through wall portals and then up or down."""
        sector = self.grid(room).nearest(x, z)
        if not sector.has_portal:
            return room, sector
        hops = _MAX_HOPS
        while sector.beside and (hops := hops - 1):
            room = sector.beside
            sector = self.grid(room).nearest(x, z)
        if y <= sector.floor:
            while sector.below and y <= sector.floor and (hops := hops - 1) > 0:
                room = sector.below
                sector = self.grid(room).nearest(x, z)
        else:
            while sector.above and y > sector.ceiling and (hops := hops - 1) > 0:
                room = sector.above
                sector = self.grid(room).nearest(x, z)
        return room, sector

    def bottom(self, x: int, z: int, room: Id, sector: Sector) -> tuple[Id, Sector]:
        """Return the room and sector with the solid floor under this sector."""
        hops = _MAX_HOPS
        while sector.below and (hops := hops - 1):
            room = sector.below
            sector = self.grid(room).nearest(x, z)
        return room, sector

    def top(self, x: int, z: int, sector: Sector) -> Sector:
        """Return the sector with the solid ceiling over this one."""
        hops = _MAX_HOPS
        while sector.above and (hops := hops - 1):
            sector = self.grid(sector.above).nearest(x, z)
        return sector

    def ground(self, x: int, y: int, z: int, room: Id) -> tuple[Id, Sector]:
        """Return the room and sector with the solid floor under a point."""
        room, sector = self.locate(x, y, z, room)
        return self.bottom(x, z, room, sector)

    def probe(self, x: int, y: int, z: int, room: Id) -> tuple[Id, Sector, int, int]:
        """Return a point's room, solid sector below, floor and ceiling, platforms included."""
        room, sector = self.locate(x, y, z, room)
        lowest, ground, roof = room, sector, sector
        if sector.has_portal:
            lowest, ground = self.bottom(x, z, room, sector)
            roof = self.top(x, z, sector)
        floor, ceiling = ground.floor_at(x, z), roof.ceiling_at(x, z)
        if len(self._platforms) and floor != WALL:
            for platform in self._platforms.get(_column_key(x >> 10, z >> 10), ()):
                if platform.room == lowest or not platform.room:
                    floor, ceiling = platform.adjust_heights(x, y, z, floor, ceiling)
        if len(self._wide_platforms) and floor != WALL:
            for platform in self._wide_platforms:
                floor, ceiling = platform.adjust_heights(x, y, z, floor, ceiling)
        return room, ground, floor, ceiling

    def floor_at(self, x: int, y: int, z: int, room: Id) -> int:
        return self.probe(x, y, z, room)[2]

    def ceiling_at(self, x: int, y: int, z: int, room: Id) -> int:
        return self.probe(x, y, z, room)[3]

    def is_water(self, room: Id) -> bool:
        return self.grid(room).is_water

    def water_level(self, x: int, z: int, room: Id) -> int | None:
        """Return the height of the surface of the water that a point is in or over, or None."""
        sector, hops = self.grid(room).nearest(x, z), _MAX_HOPS
        while sector.beside and (hops := hops - 1):
            room = sector.beside
            sector = self.grid(room).nearest(x, z)
        if self.is_water(room):
            while self.is_water(sector.above) and (hops := hops - 1) > 0:
                sector = self.grid(sector.above).nearest(x, z)
            return sector.ceiling
        while sector.below and (hops := hops - 1) > 0:
            if self.is_water(sector.below):
                return sector.floor
            sector = self.grid(sector.below).nearest(x, z)
        return None

    def raise_floor(self, x: int, y: int, z: int, room: Id, by: int) -> None:
        """Put a block on the solid floor, or take one off. One that fills its sector is a wall."""
        room, sector = self.locate(x, y, z, room)
        ceiling = self.top(x, z, sector).ceiling
        room, ground = self.bottom(x, z, room, sector)
        if ceiling != WALL:
            grid = self.grid(room)
            ground = grid.sectors[grid.place_of(ground.cell)]  # The whole, if that was a part.
            floor = (ceiling if ground.floor == WALL else ground.floor) + by
            self.override(room, ground.cell, ground.with_floor(WALL if floor == ceiling else floor))

    def override(self, room: Id, cell: Cell, sector: Sector | None) -> None:
        """Replace a cell's sector, or with None restore the room's own."""
        grid = self.grid(room)
        if grid.room is not None and (place := grid.place_of(cell)) >= 0:
            self.touch()
            sectors = grid.sectors.copy()
            sectors[place] = sector or sectors_of(grid.room)[cell[0]][cell[1]]
            self._latest = self._changed[room] = RoomGrid(room, grid.room, sectors)

    def set_closed(self, room: Id, cell: Cell, is_closed: bool) -> None:
        """Close a sector's box to creatures, or open it. Only a blockable box heeds this."""
        self.touch()
        self.closed.pop((room, cell), None)
        self.closed[room, cell], self.closed_version = is_closed, object()

    def add_platform(self, column: int, row: int, platform: RoomPlatform) -> None:
        """List a platform on a sector of the level, unless it is there already."""
        key = _column_key(column, row)
        listed = self._platforms.get(key, ())
        if not any(it.owner == platform.owner and it.room == platform.room for it in listed):
            self.touch()
            self._platforms[key] = (*listed, platform)

    def add_wide_platform(self, platform: RoomPlatform) -> None:
        """List a platform once for the whole level, unless it is there already."""
        if not any(it.owner == platform.owner for it in self._wide_platforms):
            self.touch()
            self._wide_platforms = (*self._wide_platforms, platform)

    def remove_platforms(self, owner: Id) -> None:
        """Remove an entity's platforms from every sector."""
        self.touch()
        self._wide_platforms = tuple([it for it in self._wide_platforms if it.owner != owner])
        for key, listed in list(self._platforms.items()):
            self._platforms[key] = tuple([each for each in listed if each.owner != owner])


def _column_key(column: int, row: int) -> int:
    return (column << 20) + row

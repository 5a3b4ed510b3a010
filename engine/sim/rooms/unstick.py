"""Moving an entity back into open space after an edit has buried it or removed its room."""

from typing import Final

from engine.model.base import Id
from engine.model.heights import SECTOR
from engine.model.room import Room
from engine.sim.rooms.entity import RoomEntity
from engine.terrain.room_sectors import point_to_stand_on, sectors_of
from engine.terrain.rooms import RoomTerrain
from engine.terrain.sector import WALL

MIN_HEADROOM: Final = 3 * SECTOR // 4


def unstick(terrain: RoomTerrain, entity: RoomEntity) -> None:
    """Move an entity that is inside solid ground to the nearest floor with room to stand."""
    x, y, z = entity.point()
    room, _, floor, ceiling = terrain.probe(x, y + 1, z, entity.room)
    home = terrain.rooms.get(room)
    if home and home.is_inner(home.cell_at(x, z)) and floor != WALL:
        if floor <= y < ceiling:
            return
        if ceiling - floor >= MIN_HEADROOM:
            entity.y = floor
            return
    places: list[tuple[int, Id, int, int, int]] = []
    for gap, name in sorted([(_gap(each, x, z), name) for name, each in terrain.rooms.items()]):
        if places and gap * gap > min(places)[0]:
            break
        each = terrain.rooms[name]
        for sector in [sector for column in sectors_of(each) for sector in column]:
            is_solid = not (sector.beside or sector.below) and each.is_inner(sector.cell)
            if is_solid and sector.ceiling - sector.floor >= MIN_HEADROOM:
                at_x, at_z = point_to_stand_on(each, sector)
                at_y = sector.floor_at(at_x, at_z)
                distance = (at_x - x) ** 2 + (at_y - y) ** 2 + (at_z - z) ** 2
                places.append((distance, name, at_x, at_y, at_z))
    if places:
        _, entity.room, entity.x, entity.y, entity.z = min(places)
        entity.floor = entity.y


def _gap(room: Room, x: int, z: int) -> int:
    """Return a distance from (x, z) that no point of a room is nearer than."""
    west, south, (width, depth) = room.x * SECTOR, room.z * SECTOR, room.size
    return max(west - x, x - west - width * SECTOR, south - z, z - south - depth * SECTOR, 0)

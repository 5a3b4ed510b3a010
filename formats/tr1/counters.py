"""Counting how near a level is to each of the game's limits, as the writer counts."""

from engine.model.art import Mesh
from engine.model.base import Id
from engine.model.cache import room_cache
from engine.model.level import Level
from engine.model.project import Project
from engine.model.room import Room
from engine.nav.build import navigation_of
from formats.format import LimitUsage
from formats.tr1 import limits
from formats.tr1.limits import GameLimit
from formats.tr1.navigation import overlap_count
from formats.tr1.packing import packing_of
from formats.tr1.water import mesh_with_water
from formats.tr1.write_floor_data import floor_data_length
from formats.tr1.write_rooms import room_vertices


def limit_usage(before: Project, project: Project, level: Level) -> list[LimitUsage]:
    """Return the level's use of each limit. `before` is the file as it was read."""
    packing = packing_of(before, project, level)
    meshes = ((room, mesh_with_water(room, level)) for room in level.rooms)
    vertices = max(((_vertex_count(room, mesh), room.id) for room, mesh in meshes), default=(0, ""))
    side = max(((max(room.size), room.id) for room in level.rooms), default=(0, ""))

    def counter(limit: GameLimit, used: int, room: Id = "") -> LimitUsage:
        owner = level.rooms[room].name if room else "The level"
        return LimitUsage(limit.name, used, limit.most, room, limit.error(used, owner))

    return [
        counter(limits.ROOMS, len(level.rooms)),
        counter(limits.ITEMS, len(level.items)),
        counter(limits.OVERLAPS, overlap_count(navigation_of(level, project.objects))),
        counter(limits.FLOOR_DATA, floor_data_length(level)),
        counter(limits.TEXTURES, len(packing.textures)),
        counter(limits.PAGES, packing.pages),
        counter(limits.ROOM_VERTICES, *vertices),
        counter(limits.ROOM_SIDE, *side),
    ]


@room_cache
def _vertex_count(room: Room, mesh: Mesh) -> int:
    return len(room_vertices(room, mesh).rows)

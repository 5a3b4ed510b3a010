"""Counting how near a level is to each of the game's limits, as the writer counts."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from engine.model.art import Mesh
from engine.model.base import Id, Table
from engine.model.cache import cache_key, identity_cache, room_cache
from engine.model.incremental import PerRoom, Steps, latest
from engine.model.level import Level
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import ResourceKind, references_in
from engine.model.room import Room
from engine.nav.build import navigation_build
from formats.format import LimitUsage
from formats.tr import limits
from formats.tr.games import Game, game_of
from formats.tr.limits import GameLimit
from formats.tr.navigation import overlap_count
from formats.tr.needed import EMPTY_PROJECT, only_needed
from formats.tr.packing import object_uses, packing_of, room_uses
from formats.tr.room_meshes import mesh_to_write
from formats.tr.write_floor_data import floor_data_length
from formats.tr.write_rooms import room_vertices


@dataclass
class _Counted:
    objects: Table[Object]
    """The objects as they were when their art was last changed."""
    inputs: object = None
    usage: list[LimitUsage] = field(default_factory=list)


def limit_usage(as_read: Project | None, project: Project, level: Level) -> Steps[list[LimitUsage]]:
    """Return the level's use of each limit. `as_read` is its own file's project, if it has one."""
    counted = latest(
        level, _Counted, (_art_of(project.objects),), lambda: _Counted(project.objects)
    )
    inputs = cache_key((as_read, level, project.scenery, project.tiles)), game_of(project)
    if counted.inputs != inputs:
        art = replace(EMPTY_PROJECT, objects=counted.objects, game=game_of(project).name)
        art = replace(art, scenery=project.scenery, tiles=project.tiles)
        usage = yield from _count(
            as_read or EMPTY_PROJECT,
            art if as_read else only_needed(art, level),
            level,
            art.objects,
        )
        counted.inputs, counted.usage = inputs, usage
    return counted.usage


@identity_cache(keep=2)
def _art_of(objects: Table[Object]) -> list[object]:
    """Return all that the counts depend on in the objects, which most edits leave as it is."""
    return [_art_of_object(obj) for obj in objects]


@identity_cache(keep=8192)
def _art_of_object(obj: Object) -> object:
    needs = {it for it in references_in(obj) if it.kind is ResourceKind.OBJECTS}
    return obj.id, obj.behaviour, needs, object_uses(obj)


def _count(
    before: Project, project: Project, level: Level, objects: Table[Object]
) -> Steps[list[LimitUsage]]:
    game = game_of(project).compiled_as
    sizes = yield from _sizes.steps(level)
    vertices = max([it[0] for it in sizes.values()], default=(0, ""))
    side = max([it[1] for it in sizes.values()], default=(0, ""))
    yield from room_uses.steps(level)
    packing = packing_of(before, project, level)
    yield
    words = yield from floor_data_length(level, game)
    yield from (build := navigation_build(level, objects)).steps()

    navigation = build.finish()

    def counter(limit: GameLimit, used: int, room: Id = "") -> LimitUsage:
        limit = limit.of(game)
        owner = level.rooms[room].name if room else "The level"
        return LimitUsage(limit.name, used, limit.most, room, limit.error(used, owner), limit.game)

    return [
        counter(limits.ROOMS, len(level.rooms)),
        counter(limits.ITEMS, len(level.items)),
        *([counter(limits.BOXES, len(navigation.boxes))] if game is Game.TR3 else []),
        counter(limits.OVERLAPS, overlap_count(navigation)),
        counter(limits.FLOOR_DATA, words),
        counter(limits.TEXTURES, packing.texture_count),
        counter(limits.PAGES, packing.pages),
        counter(limits.ROOM_VERTICES, *vertices),
        counter(limits.ROOM_SIDE, *side),
    ]


@PerRoom
def _sizes(room: Room, level: Level) -> tuple[tuple[int, Id], tuple[int, Id]]:
    """Return a room's number of vertices and its longest side, each with its id."""
    return (_vertex_count(room, mesh_to_write(room, level)), room.id), (max(room.size), room.id)


@room_cache
def _vertex_count(room: Room, mesh: Mesh) -> int:
    return len(room_vertices(room, mesh).rows)

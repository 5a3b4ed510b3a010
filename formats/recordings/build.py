"""Digests that show whether the game has changed since a run was recorded.

Only what affects play counts: no names of rooms or items, no textures or lights, and no ids, which
a save may renumber.
"""

import hashlib
import json
import zlib
from collections.abc import Iterable
from contextlib import suppress

import numpy as np
from msgspec.structs import replace

from engine.model.animation import Keyframes
from engine.model.art import Asset
from engine.model.base import FULL_TURN, Id, Table
from engine.model.cache import identity_cache, room_cache
from engine.model.level import Level
from engine.model.objects import Object, Scenery
from engine.model.posing import ANGLE_STEP, bone_spheres
from engine.model.project import Project
from engine.model.recording import Build, Setup
from engine.model.references import ResourceKind, references_in
from engine.model.room import CLIMB_FLAGS, Flag, Room
from engine.model.script_files import script_files
from engine.model.source_text import without_source
from engine.model.stage import Stage
from engine.nav.boxes import solid_floor
from engine.nav.fingerprint import irregular_shapes
from engine.terrain.solids import solids_in
from engine.terrain.trigger_map import trigger_map
from formats.errors import FormatError
from formats.project.text import as_plain

_PLAYED_FLAGS = sum((Flag.WALL, Flag.HALF_WALL, Flag.LAVA, Flag.MONKEY, *CLIMB_FLAGS))


def build_of(project: Project, setup: Setup) -> Build | None:
    """Return the digests of a setup's level and objects, or None if the level is missing."""
    if level := project.levels.get(setup.level):
        shape = _level_digest(level, project.scenery)
        name, object_ids = level.name, [it.object for it in level.items]
    elif stage := project.stages.get(setup.level):
        name, shape, object_ids = (
            stage.name,
            _stage_digest(stage),
            [*setup.players, *_objects_in(stage)],
        )
    else:
        return None
    objects = _objects_digest(project, object_ids)
    if setup.level in project.stages and (scripts := _script_digests(script_files(project))):
        objects = _digest(objects, scripts)
    return Build(name, _digest(shape, setup.rules or project.rules), objects)


@identity_cache(keep=4)
def _script_digests(scripts: Table[Asset]) -> list[int]:
    """Return a digest of each script file that can be read, whatever its line endings are."""
    digests = []
    for asset in scripts:
        with suppress(FormatError):
            digests.append(zlib.crc32(asset.read().replace(b"\r", b"")))
    return sorted(digests)


def _digest(*parts: object) -> str:
    return hashlib.blake2s(_as_json(parts).encode(), digest_size=5).hexdigest()


def _as_json(value: object) -> str:
    """Return a value as JSON, in which an enum or a numpy number is only its value."""
    return json.dumps(value, default=int)


@identity_cache(keep=1024)
def _level_digest(level: Level, scenery: Table[Scenery]) -> str:
    where = {item.id: item.position for item in level.items}
    where |= {viewpoint.id: viewpoint.position for viewpoint in level.viewpoints}
    rooms = {room.id: _room_digest(room, scenery) for room in level.rooms}
    items = [(it.object, it.position, it.yaw & 0xFFFF, it.bits, it.hidden) for it in level.items]
    triggers = [
        (
            (rooms.get(room), cell, it.kind, where.get(it.source), it.timer, it.bits, it.once),
            [(action.kind, where.get(action.target), action.number) for action in it.actions],
        )
        for (room, cell), it in trigger_map(level).on.items()
    ]
    flips = [(rooms[a], rooms[b]) for a, b in level.flip_partners.items()]
    links = [([(rooms.get(room), cell) for room, cell in it.ends], it.joins) for it in level.links]
    parts = rooms.values(), items, triggers, flips, links
    return _digest(*(sorted(map(_as_json, part)) for part in parts))


@room_cache
def _room_digest(room: Room, scenery: Table[Scenery]) -> str:
    flags = room.flags & (_PLAYED_FLAGS | int(Flag.UNWALKABLE) * solid_floor(room))
    grids = np.dstack([room.floor, room.ceiling, room.floor_slope, room.ceiling_slope, flags])
    grids[room.flags & int(Flag.WALL) != 0, :-1] = 0  # A wall has no heights of its own.
    portals = sorted((it.side, cell) for it in room.portals for cell in it.cells)
    solids = sorted(solids_in(room, scenery))
    parts = room.x, room.z, room.water, room.drawn_boxes, grids.tolist(), portals, solids
    return _digest(*parts, *irregular_shapes(room), *["quicksand"] * room.quicksand)


@identity_cache(keep=1024)
def _stage_digest(stage: Stage) -> str:
    def unnamed(rows: Iterable[object]) -> list[object]:
        return [as_plain(row) | {"id": ""} for row in rows]

    stage = without_source(stage)
    bare = replace(stage, id="", name="", walls=Table(), holes=Table(), entries=(), unsimulated=())
    unpainted = replace(bare, panels=(), order=(), front_panels=(), layers=())
    parts = unnamed(stage.walls), unnamed(stage.holes), unnamed(stage.entries)
    return _digest(as_plain(unpainted), stage.width, *parts)


def _objects_digest(project: Project, object_ids: list[Id]) -> str:
    """Return the digest of these objects, and of all that they fire, drop or turn into."""
    digests: dict[Id, str] = {}
    while object_ids:
        if (obj := project.objects.get(object_ids.pop())) and obj.id not in digests:
            digests[obj.id], others = _object_digest(obj)
            object_ids += others
    return _digest(sorted(digests.values()))


@identity_cache(keep=8192)
def _object_digest(obj: Object) -> tuple[str, list[Id]]:
    """Return an object's digest, and the ids of the objects that it names."""
    obj = without_source(obj)
    events = Table(replace(each, keyframes=None) for each in obj.animations)
    bare = replace(obj, name="", bones=(), billboards=(), states={}, animations=events)
    joints = [(bone.parent, bone.offset) for bone in obj.bones]
    spheres = [
        np.rint([*at, radius]).astype(int).tolist() for at, radius in bone_spheres(obj.bones)
    ]
    poses = [_keyframes_digest(each.keyframes) for each in obj.animations if each.keyframes]
    return _digest(as_plain(bare), joints, spheres, poses), _objects_in(bare)


def _keyframes_digest(keyframes: Keyframes) -> str:
    """Return a digest of poses, which affect collision, at a .PHD's angle precision."""
    angles = (keyframes.angles + ANGLE_STEP // 2) % FULL_TURN // ANGLE_STEP
    arrays = keyframes.roots, angles, keyframes.bounds
    return _digest(keyframes.spacing, [zlib.crc32(it.astype("<i4").tobytes()) for it in arrays])


def _objects_in(value: Object | Stage) -> list[Id]:
    return [each.id for each in references_in(value) if each.kind is ResourceKind.OBJECTS]

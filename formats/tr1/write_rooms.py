"""Rooms as the file has them. One that no edit touched is the very record that was read."""

import copy
from collections.abc import Mapping

import numpy as np
from construct import Container

from engine.model.art import Mesh
from engine.model.base import Id
from engine.model.level import Level
from engine.model.room import CLICK, SECTOR, Flag, Room, Side
from engine.sim.angles import wrap
from engine.terrain.faces import room_mesh
from formats.source import Unstorable
from formats.tr1 import layout
from formats.tr1.container import Sections
from formats.tr1.ids import DARKEST_SHADE, Numbers, number_of
from formats.tr1.layout import NO_ROOM, NONE_16, ROOM_GEOMETRY, U16, WALL_HEIGHT
from formats.tr1.read_art import point, upright
from formats.tr1.read_rooms import WATER
from formats.tr1.write_portals import write_portals

_FARTHEST_VERTEX = 32767


def write_rooms(
    as_read: list[Sections], before: Level, after: Level, rooms: Numbers, tiles: Mapping[Id, int]
) -> list[Sections]:
    if len(after.rooms) > NO_ROOM:
        raise Unstorable(f"it has {len(after.rooms)} rooms, and the format holds {NO_ROOM}")
    written = []
    for room in after.rooms.by_id():
        number, old = number_of("room", room.id), before.rooms.get(room.id)
        raw = copy.copy(as_read[number]) if old and number is not None else _blank()
        is_resized = old is None or old.size != room.size
        raw.sectors = _blank_sectors(room) if is_resized else raw.sectors.copy()
        if room is not old:
            _write_shape(raw, room)
            _write_contents(raw, room)
        mesh = room_mesh(room, after.layout_round(room.id))
        if old is None or mesh is not old.mesh or room.decals != old.decals:
            _write_geometry(raw, room, mesh, tiles)
        _write_neighbours(raw, room, rooms)
        raw.portals = write_portals(raw.portals, room, before, after, rooms)
        written.append(raw)
    return written


def _blank() -> Sections:
    return Container(portals=np.zeros(0, layout.PORTAL), flags=0, bottom=None, top=None)


def _blank_sectors(room: Room) -> layout.Records:
    sectors = np.zeros(room.floor.size, layout.SECTOR)
    sectors["box"] = NONE_16
    return sectors


def _write_shape(raw: Sections, room: Room) -> None:
    raw.x, raw.z, (raw.width, raw.depth) = room.x * SECTOR, room.z * SECTOR, room.size
    sectors, is_wall = raw.sectors.reshape(room.size), room.flags & Flag.WALL != 0
    floor = np.where(is_wall, WALL_HEIGHT, -room.floor)
    ceiling = np.where(is_wall, WALL_HEIGHT, -room.ceiling)
    if (
        raw.top is None
        or (floor != sectors["floor"]).any()
        or (ceiling != sectors["ceiling"]).any()
    ):
        sectors["floor"], sectors["ceiling"] = floor, ceiling
        deepest = np.abs(room.floor_slope).sum(axis=2).max()
        highest = np.abs(room.ceiling_slope).sum(axis=2).max()
        raw.bottom = -CLICK * int(room.heights[0] - deepest)
        raw.top = -CLICK * int(room.heights[1] + highest)


def _write_contents(raw: Sections, room: Room) -> None:
    raw.flags = raw.flags & ~WATER | WATER * room.water
    raw.ambient = DARKEST_SHADE - room.ambient
    lights = [(point(each.position), each.strength, each.reach) for each in room.lights]
    raw.lights = np.array(lights, layout.LIGHT)
    statics = [
        (point(p.position), wrap(p.yaw), DARKEST_SHADE - p.light, _known("scenery", p.scenery))
        for p in room.props
    ]
    raw.statics = np.array(statics, layout.ROOM_STATIC)


def _write_neighbours(raw: Sections, room: Room, rooms: Numbers) -> None:
    """Also for a room that is unchanged, since the others may have been renumbered."""
    sectors = raw.sectors.reshape(room.size)
    raw.alternate = rooms[room.alternate] if room.alternate else -1
    for side, field in ((Side.FLOOR, "below"), (Side.CEILING, "above")):
        sectors[field] = NO_ROOM
        for cell, other in room.leads_to[side].items():
            sectors[field][cell] = rooms[other]


def _write_geometry(raw: Sections, room: Room, mesh: Mesh, tiles: Mapping[Id, int]) -> None:
    if bare := sum(tile not in tiles for tile in mesh.tiles):
        raise Unstorable(f"{bare} faces of {room.name} have no texture")
    # Vertices that no face uses any more are left out, and each sprite gets one to stand on.
    used = np.unique(mesh.faces[mesh.faces >= 0])
    faces = np.where(mesh.faces < 0, -1, np.searchsorted(used, mesh.faces))
    corner = np.array((room.x * SECTOR, 0, room.z * SECTOR))
    points = np.vstack([mesh.vertices[used], *(each.position - corner for each in room.decals)])
    if np.abs(points).max(initial=0) > _FARTHEST_VERTEX:
        raise Unstorable(
            f"{room.name} is more than {_FARTHEST_VERTEX // SECTOR - 1} sectors across"
        )
    light = np.array([*mesh.light[used], *(each.light for each in room.decals)])

    geometry = Container(vertices=np.zeros(len(points), layout.ROOM_VERTEX))
    geometry.vertices["position"] = upright(points)
    geometry.vertices["shade"] = (DARKEST_SHADE - light).clip(0, DARKEST_SHADE - 1)
    textures = np.array([tiles[tile] for tile in mesh.tiles])
    for name, dtype, corners in (("quads", layout.QUAD, 4), ("triangles", layout.TRIANGLE, 3)):
        chosen = (faces >= 0).sum(axis=1) == corners
        geometry[name] = np.zeros(chosen.sum(), dtype)
        geometry[name]["corners"] = faces[chosen, :corners]
        geometry[name]["texture"] = textures[chosen]
    pictures = (_known("sprite", each.billboard.tile) for each in room.decals)
    geometry.sprites = np.array(list(enumerate(pictures, len(used))), layout.ROOM_SPRITE)
    raw.geometry = np.frombuffer(ROOM_GEOMETRY.build(geometry), U16)


def _known(kind: str, identifier: Id) -> int:
    if (number := number_of(kind, identifier)) is None:
        raise Unstorable(f"the level has no {kind} {identifier}")
    return number

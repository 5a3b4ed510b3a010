"""Writing a level's rooms. An unedited room keeps the record that was read."""

import copy
from typing import NamedTuple

import numpy as np
from construct import Container

from engine.model.angles import wrap
from engine.model.art import Mesh
from engine.model.base import Id, Ints, frozen
from engine.model.heights import CLICK, SECTOR
from engine.model.level import Level
from engine.model.room import Flag, Room, Side
from engine.terrain.rims import rim_of
from formats.errors import Unstorable
from formats.phrases import counted
from formats.tr import layout
from formats.tr.container import Sections
from formats.tr.games import Game
from formats.tr.ids import SavedNumbers, number_of
from formats.tr.layout import NO_ROOM, NONE_16, U16, WALL_HEIGHT, flag_if, layout_of
from formats.tr.limits import ROOM_SIDE, ROOMS
from formats.tr.portals import write_portals
from formats.tr.read_rooms import WATER
from formats.tr.space import DARKEST_SHADE, flip_point, flip_y
from formats.tr.water import mesh_with_water
from formats.tr.write_textures import TileNumbers

_FARTHEST_VERTEX = 32767
_TR1 = layout_of(Game.TR1)


def write_rooms(
    as_read: list[Sections],
    before: Level,
    after: Level,
    numbers: SavedNumbers,
    tile_numbers: TileNumbers,
) -> list[Sections]:
    ROOMS.require(len(after.rooms))
    written = []
    for room in after.rooms.by_id():
        number, old = number_of("room", room.id), before.rooms.get(room.id)
        raw = copy.copy(as_read[number]) if old and number is not None else _blank_room()
        is_resized = old is None or old.size != room.size
        raw.sectors = _blank_sectors(room) if is_resized else raw.sectors.copy()
        if room is not old:
            _write_shape(raw, room)
            _write_contents(raw, room)
        mesh = mesh_with_water(room, after)
        if old is None or mesh is not old.mesh or room.decals != old.decals:
            _write_geometry(raw, room, mesh, tile_numbers)
        _write_neighbours(raw, room, numbers)
        _open_rim(raw, room, after)
        raw.portals = write_portals(room, after, numbers)
        written.append(raw)
    return written


def _blank_room() -> Sections:
    return Container(flags=0, bottom=None, top=None)


def _blank_sectors(room: Room) -> layout.Records:
    sectors = np.zeros(room.floor.size, layout.SECTOR)
    sectors["box"] = NONE_16
    return sectors


def _write_shape(raw: Sections, room: Room) -> None:
    """Write a room's position, size and sector heights."""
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
        inside = np.pad(~is_wall[1:-1, 1:-1], 1) if min(room.size) > 1 else ~is_wall
        lowest, highest = (heights[inside] for heights in room.extremes())
        raw.bottom = -CLICK * int(lowest.min(initial=room.heights[0]))
        raw.top = -CLICK * int(highest.max(initial=room.heights[1]))


def _write_contents(raw: Sections, room: Room) -> None:
    """Write a room's water flag, lights and static meshes."""
    raw.flags = raw.flags & ~WATER | flag_if(WATER, room.water)
    raw.ambient = DARKEST_SHADE - room.ambient
    lights = [(flip_point(each.position), each.strength, each.reach) for each in room.lights]
    raw.lights = np.array(lights, _TR1.light)
    statics = [
        (
            flip_point(p.position),
            wrap(p.yaw),
            DARKEST_SHADE - p.light,
            _require_number("scenery", p.scenery),
        )
        for p in room.props
    ]
    raw.statics = np.array(statics, _TR1.room_static)


def _write_neighbours(raw: Sections, room: Room, numbers: SavedNumbers) -> None:
    """Write the flip room and the rooms above and below, which may be renumbered."""
    sectors = raw.sectors.reshape(room.size)
    raw.alternate = numbers.rooms[room.alternate] if room.alternate else -1
    for side, field in ((Side.FLOOR, "below"), (Side.CEILING, "above")):
        sectors[field] = NO_ROOM
        for cell, other in room.portal_rooms[side].items():
            sectors[field][cell] = numbers.rooms[other]


def _open_rim(raw: Sections, room: Room, level: Level) -> None:
    """Give wall portals' sectors a height, so that they do not count as walls."""
    sectors = raw.sectors.reshape(room.size)
    for cell in rim_of(room, level.layout_containing(room.id)):
        sectors["floor"][cell] = sectors["ceiling"][cell] = -room.heights[1]


class Vertices(NamedTuple):
    """A room's vertices as they are written, and the indexes into them."""

    rows: list[tuple[int, ...]]
    """Each vertex's position and light."""
    faces: Ints
    of_decals: list[int]


def room_vertices(room: Room, mesh: Mesh) -> Vertices:
    """Return a room's vertices without the unused ones, and with one for each sprite."""
    light = mesh.light if mesh.light.size else np.full(len(mesh.vertices), room.ambient)
    if mesh is room.mesh:
        used = np.arange(len(light))
    else:
        used = np.flatnonzero(np.bincount(mesh.faces[mesh.faces >= 0]))
    rows = list(map(tuple, np.column_stack([mesh.vertices, light])[used].tolist()))
    of_decals = []
    for decal in room.decals:
        x, y, z = decal.position
        if (row := (x - room.x * SECTOR, y, z - room.z * SECTOR, decal.light)) not in rows:
            rows.append(row)
        of_decals.append(rows.index(row))
    faces = np.where(mesh.faces < 0, -1, np.searchsorted(used, mesh.faces))
    return Vertices(rows, frozen(faces), of_decals)


def _write_geometry(raw: Sections, room: Room, mesh: Mesh, tile_numbers: TileNumbers) -> None:
    if bare := sum(tile not in tile_numbers.textures for tile in mesh.tiles):
        raise Unstorable(f"{room.name} has {counted(bare, 'face')} with no texture")
    vertices = room_vertices(room, mesh)
    rows = np.array(vertices.rows, int).reshape(-1, 4)
    if np.abs(rows[:, :3]).max(initial=0) > _FARTHEST_VERTEX:
        ROOM_SIDE.require(max(room.size), room.name)
        raise Unstorable(f"{room.name} has faces too far from its corner, or too high or low")

    geometry = Container(vertices=np.zeros(len(rows), _TR1.room_vertex))
    geometry.vertices["position"] = flip_y(rows[:, :3])
    geometry.vertices["shade"] = (DARKEST_SHADE - rows[:, 3]).clip(0, DARKEST_SHADE - 1)
    geometry.quads, geometry.triangles = tile_numbers.textured_faces(vertices.faces, mesh.tiles)
    pictures = (tile_numbers.sprite_number([each.billboard]) for each in room.decals)
    sprites = list(zip(vertices.of_decals, pictures, strict=True))
    geometry.sprites = np.array(sprites, layout.ROOM_SPRITE)
    raw.geometry = np.frombuffer(_TR1.room_geometry.build(geometry), U16)


def _require_number(kind: str, identifier: Id) -> int:
    """Return the number in an id, or raise `Unstorable` if it has none."""
    if (number := number_of(kind, identifier)) is None:
        raise Unstorable(f"the level has no {kind} {identifier}")
    return number

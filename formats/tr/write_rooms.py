"""Writing a level's rooms. An unedited room keeps the record that was read."""

import copy
from typing import NamedTuple

import numpy as np
from construct import Container

from engine.model.art import Mesh
from engine.model.base import WHITE, Ints, frozen
from engine.model.heights import CLICK, SECTOR
from engine.model.level import Level
from engine.model.room import MAX_CLICKS, Flag, Room
from engine.terrain.rims import rim_of
from formats.errors import Unstorable
from formats.phrases import counted
from formats.source import RoomSettings
from formats.tr import layout
from formats.tr.container import Sections
from formats.tr.games import Game
from formats.tr.ids import SavedNumbers, number_of
from formats.tr.layout import NO_ROOM, NONE_16, U16, WALL_HEIGHT, Records, flag_if, layout_of
from formats.tr.limits import ROOM_SIDE, ROOMS
from formats.tr.navigation import with_materials
from formats.tr.portals import write_portals
from formats.tr.read_rooms import PORTAL_FIELDS, WATER, quicksand_flag
from formats.tr.room_contents import write_contents
from formats.tr.room_meshes import mesh_to_write
from formats.tr.space import DARKEST_SHADE, flip_y, shades_of
from formats.tr.surfaces import SIDES, surfaces_of, unchanged_surfaces
from formats.tr.write_textures import TileNumbers

_FARTHEST_VERTEX = 32767
_INDOORS = 0x40
"""The flag of a room from which the sky need not be drawn."""
_SKY, _WIND = 0x08, 0x20
_STEADY_LIGHT = 0x10
"""The attributes of a vertex in Tomb Raider 2 that neither flickers nor fades at sunset."""


def write_rooms(
    sections: Sections,
    before: Level,
    after: Level,
    numbers: SavedNumbers,
    tile_numbers: TileNumbers,
) -> list[Sections]:
    """Return the records of the rooms of `after`, patched from those that `sections` has."""
    ROOMS.of(sections.game).require(len(after.rooms))
    written, game = [], sections.game
    for room in after.rooms.by_id():
        number, old = number_of("room", room.id), before.rooms.get(room.id)
        raw = copy.copy(sections.rooms[number]) if old and number is not None else _blank_room(game)
        is_resized = old is None or old.size != room.size
        raw.sectors = _blank_sectors(room) if is_resized else raw.sectors.copy()
        if room is not old:
            _write_shape(raw, old, room)
            _write_flags(raw, room, game)
            write_contents(raw, old, room, game)
        mesh = mesh_to_write(room, after)
        if old is None or mesh is not old.mesh or room.decals != old.decals:
            _write_geometry(raw, old, room, mesh, tile_numbers, game)
        _write_neighbours(raw, room, numbers)
        _open_rim(raw, room, after)
        raw.portals = write_portals(room, after, numbers, before)
        written.append(raw)
    return written


def is_imported(room: Room) -> bool:
    """Return whether a room is from a level or from Tomb Editor, where it could be of any size."""
    return room.splits is not None or room.mesh is not None


def write_room_settings(raw: Sections, settings: RoomSettings) -> None:
    """Write a room's flags for sky and wind, and the reverb that only TR3 stores."""
    raw.flags |= flag_if(_SKY, settings.has_sky) | flag_if(_WIND, settings.has_wind)
    raw.reverb = settings.reverb


def _blank_room(game: Game) -> Sections:
    raw = Container({it.name: 0 for it in layout_of(game).room.subcons})
    raw.bottom = raw.top = None
    raw.flags = flag_if(_INDOORS, game.original is not Game.TR1)
    return raw


def _blank_sectors(room: Room) -> Records:
    sectors = np.zeros(room.floor.size, layout.SECTOR)
    sectors["box"] = NONE_16
    return sectors


def _write_shape(raw: Sections, old: Room | None, room: Room) -> None:
    """Write a room's position, size and sector heights."""
    raw.x, raw.z, (raw.width, raw.depth) = room.x * SECTOR, room.z * SECTOR, room.size
    sectors, is_wall = raw.sectors.reshape(room.size), room.flags & Flag.WALL != 0
    is_unchanged, has_moved = unchanged_surfaces(old, room), raw.top is None
    for side in SIDES:
        heights = np.where(is_wall, WALL_HEIGHT, -surfaces_of(room).heights[side])
        heights = np.where(is_unchanged[side], sectors[side.value], heights)
        if (heights != heights.astype(np.int8)).any():
            raise Unstorable(f"{room.name} has a {side} more than {-WALL_HEIGHT} clicks from 0")
        has_moved |= (
            not is_unchanged[side][~is_wall].all() or (heights != sectors[side.value]).any()
        )
        sectors[side.value] = heights
    if has_moved:
        inside = np.pad(~is_wall[1:-1, 1:-1], 1) if min(room.size) > 1 else ~is_wall
        lowest, highest = (heights[inside] for heights in room.extremes())
        raw.bottom = -CLICK * int(lowest.min(initial=room.heights[0]))
        raw.top = -CLICK * int(highest.max(initial=room.heights[1]))


def _write_flags(raw: Sections, room: Room, game: Game) -> None:
    """Write a room's flags for water and quicksand, and its sectors' materials."""
    for flag, is_set in ((WATER, room.water), (quicksand_flag(game), room.quicksand)):
        raw.flags = raw.flags & ~flag | flag_if(flag, is_set)
    raw.sectors["box"] = with_materials(raw.sectors["box"], room.flags, game)


def _write_neighbours(raw: Sections, room: Room, numbers: SavedNumbers) -> None:
    """Write the flip room and the rooms above and below, which may be renumbered."""
    sectors = raw.sectors.reshape(room.size)
    raw.alternate = numbers.rooms[room.alternate] if room.alternate else -1
    for side, field in PORTAL_FIELDS.items():
        sectors[field] = NO_ROOM
        for cell, other in room.portal_rooms[side].items():
            # A higher number is in the TRXJ block.
            sectors[field][cell] = min(numbers.rooms[other], NO_ROOM)


def _open_rim(raw: Sections, room: Room, level: Level) -> None:
    """Give wall portals' sectors a height, so that they do not count as walls."""
    sectors = raw.sectors.reshape(room.size)
    for cell in rim_of(room, level.layout_containing(room.id)):
        sectors["floor"][cell] = sectors["ceiling"][cell] = -min(room.ceiling[cell], MAX_CLICKS)


class Vertices(NamedTuple):
    """A room's vertices as they are written, and the indexes into them."""

    rows: list[tuple[int, ...]]
    """Each vertex's position, light, and red, green and blue."""
    faces: Ints
    of_decals: list[int]


def room_vertices(room: Room, mesh: Mesh) -> Vertices:
    """Return a room's vertices without the unused ones, and with one for each sprite."""
    light = mesh.light if mesh.light.size else np.full(len(mesh.vertices), room.ambient)
    if mesh is room.mesh:
        used = np.arange(len(light))
    else:
        used = np.flatnonzero(np.bincount(mesh.faces[mesh.faces >= 0]))
    colours = mesh.colours if mesh.colours.size else np.full((len(light), 3), WHITE)
    rows = list(map(tuple, np.column_stack([mesh.vertices, light, colours])[used].tolist()))
    numbers = {row[:4]: n for n, row in reversed(list(enumerate(rows)))} if room.decals else {}
    of_decals = []
    for decal in room.decals:
        x, y, z = decal.position
        if (row := (x - room.x * SECTOR, y, z - room.z * SECTOR, decal.light)) not in numbers:
            numbers[row] = len(rows)
            rows.append((*row, *WHITE))
        of_decals.append(numbers[row])
    faces = np.where(mesh.faces < 0, -1, np.searchsorted(used, mesh.faces))
    return Vertices(rows, frozen(faces), of_decals)


def _write_geometry(
    raw: Sections, old: Room | None, room: Room, mesh: Mesh, tile_numbers: TileNumbers, game: Game
) -> None:
    if bare := sum(tile not in tile_numbers.textures for tile in mesh.tiles):
        raise Unstorable(f"{room.name} has {counted(bare, 'face')} with no texture")
    vertices = room_vertices(room, mesh)
    rows = np.array(vertices.rows, int).reshape(-1, 7)
    # Tomb Editor wraps the far vertices of a room that is too long, and real levels have them.
    may_wrap = is_imported(room) and (old is None or max(old.size) > ROOM_SIDE.most)
    if np.abs(rows[:, 1] if may_wrap else rows[:, :3]).max(initial=0) > _FARTHEST_VERTEX:
        ROOM_SIDE.of(game).require(max(room.size), room.name)
        raise Unstorable(f"{room.name} has faces too far from its corner, or too high or low")

    geometry = Container(vertices=_vertex_records(rows, game))
    if old and old.mesh and game.original is not Game.TR1:
        as_read = layout_of(game).room_geometry.parse(raw.geometry.tobytes()).vertices
        _keep_effects(geometry.vertices, as_read, _old_numbers(old, old.mesh, room, mesh, rows))
    geometry.quads, geometry.triangles = tile_numbers.textured_faces(vertices.faces, mesh.tiles)
    pictures = (tile_numbers.sprite_number([each.billboard]) for each in room.decals)
    sprites = list(zip(vertices.of_decals, pictures, strict=True))
    geometry.sprites = np.array(sprites, layout.ROOM_SPRITE)
    raw.geometry = np.frombuffer(layout_of(game).room_geometry.build(geometry), U16)


def _vertex_records(rows: Ints, game: Game) -> Records:
    records = np.zeros(len(rows), layout_of(game).room_vertex)
    records["position"] = flip_y(rows[:, :3])
    shades = shades_of(rows[:, 3], rows[:, 4:], game)
    records["shade"] = shades if game is Game.TR3 else shades.clip(0, DARKEST_SHADE - 1)
    if game.original is not Game.TR1:
        records["base_shade"] = records["shade"]
        records["attributes"] = flag_if(_STEADY_LIGHT, game.original is Game.TR2)
    return records


def _old_numbers(old: Room, old_mesh: Mesh, room: Room, mesh: Mesh, rows: Ints) -> Ints:
    """Return the number that each vertex had in the file, or -1 for a new one."""
    if len(mesh.vertices) == len(old_mesh.vertices) and np.array_equal(mesh.faces, old_mesh.faces):
        numbers = np.arange(len(rows))
        return frozen(np.where(numbers < len(mesh.vertices), numbers, -1))
    places = {tuple(it): n for n, it in enumerate((old_mesh.vertices + old.origin).tolist())}
    return frozen([places.get(tuple(it), -1) for it in (rows[:, :3] + room.origin).tolist()])


def _keep_effects(vertices: Records, as_read: Records, numbers: Ints) -> None:
    """Give vertices the attributes that they had, which make water ripple and light flicker."""
    kept = np.flatnonzero(numbers >= 0)
    was = as_read[numbers[kept]]
    vertices["attributes"][kept] = was["attributes"]
    is_as_lit = was["shade"] == vertices["shade"][kept]
    vertices["base_shade"][kept[is_as_lit]] = was["base_shade"][is_as_lit]

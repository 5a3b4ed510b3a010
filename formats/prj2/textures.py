"""Reading a project's textures: its sheets, its animated textures, and each face's paint."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from engine.model.art import Asset, Tile
from engine.model.base import Id, Table
from engine.model.heights import Corner, Diagonal
from engine.model.level import Level
from engine.model.room import INVISIBLE, Cell, Finish, Paint, Room, Side, Surface
from formats import limits
from formats.chunks import Chunk
from formats.prj2 import face_chunks
from formats.prj2.face_chunks import HIDDEN, WALL_FACES, FaceTexture, face_chunks_in, read_face
from formats.prj2.legacy import LegacyRepair
from formats.prj2.sheets import Sheet, read_sheet
from formats.prj2.stored import StoredProject
from formats.prj2.tiles import Frame, TileCutter, read_frames

SHEETS = limits.Limit(2_000, "texture files")
FRAMES = limits.Limit(20_000, "frames of animated textures")

_Look: TypeAlias = tuple[Id, int, tuple[int, int, int] | None]
"""A paint's tile, turns and corners."""

_FLAT_FACES = {
    first + second: (surface, side, second)
    for first, surface, side in (
        (face_chunks.FLOOR, Surface.FLOOR, 0),
        (face_chunks.CEILING, Surface.CEILING, 1),
    )
    for second in (0, 1)
}
_HALVES = [(None, None), *map(face_chunks.numbered_halves, list(Diagonal)[1:])]


class Textures(NamedTuple):
    """A project's textures as they were read."""

    stored: StoredProject
    rooms: Table[Room]
    """The rooms with their paints."""
    tiles: Table[Tile]
    assets: list[Asset]
    sheets: dict[int, Sheet]
    animations: list[list[Frame]]
    """The frames of each stored set of animated textures."""


def read_textures(
    stored: StoredProject, files: Mapping[int, Path | None], level: Level
) -> Textures:
    """Return the textures of a level's rooms. `files` has the sheets that were found, by index."""
    listed = [it for it in stored.entries(b"TeTextures", b"TeLvlTexture") if b"TeI" in it]
    SHEETS.require(len(listed), level.name)
    by_index = {parts[b"TeI"].as_int(): parts for parts in listed}
    sheets = {index: read_sheet(index, it, files.get(index)) for index, it in by_index.items()}
    animations = [read_frames(it, sheets) for it in animation_chunks(stored.settings)]
    FRAMES.require(sum(map(len, animations)), level.name)
    cutter = TileCutter(sheets)
    painter, bases = _Painter(cutter, sheets), room_bases(stored)
    finish, rooms = painter.default_finish(stored.settings), []
    for it in stored.rooms:
        room = level.rooms[it.id]
        repair = LegacyRepair(room, level.layout_containing(it.id), stored.legacy, bases)
        paints = tuple(painter.paints(room, it.sectors.faces, repair))
        rooms.append(replace(room, paints=paints, finish=finish))
    tiles = Table(cutter.finish(animations))
    return Textures(stored, Table(rooms), tiles, list(cutter.assets()), sheets, animations)


def animation_chunks(settings: Chunk) -> list[Chunk]:
    """Return each `TeAnimatedTextureSet`."""
    listed = settings.by_name().get(b"TeAnimatedTextureSets")
    return [
        it for it in (listed.children() if listed else ()) if it.name == b"TeAnimatedTextureSet"
    ]


def room_bases(stored: StoredProject) -> dict[Id, int]:
    """Return the Y from which each room's stored heights are measured."""
    return {room.id: room.origin[1] for room in stored.rooms}


def repaired(chunks: dict[int, bytes], cell: Cell, repair: LegacyRepair) -> dict[int, bytes]:
    """Return the chunk whose texture each of a sector's faces has once the file is loaded."""
    for source, target in repair.copies(cell):
        if source in chunks:
            chunks = {**chunks, target: chunks[source]}
        elif target in chunks:
            chunks = {number: it for number, it in chunks.items() if number != target}
    return chunks


class _Painter:
    """Makes paints of stored textures. Most repeat, so each is decoded once."""

    def __init__(self, cutter: TileCutter, sheets: Mapping[int, Sheet]) -> None:
        self._cutter, self._sheets = cutter, sheets
        self._chunks, self._look = cache(face_chunks_in), cache(self._look_of)

    def default_finish(self, settings: Chunk) -> Finish:
        """Return the tile that Tomb Editor gives to faces without one."""
        if (stored := settings.by_name().get(b"TeDefaultTextures")) is None:
            return Finish()
        cursor = stored.fields()
        corners, sheet = face_chunks.read_quad(cursor.take(32)), cursor.leb()
        if not (corners and sheet in self._sheets):
            return Finish()
        tile, _ = self._cutter.turned_tile(FaceTexture(sheet, corners))
        return Finish(tile, tile, tile)

    def paints(
        self, room: Room, stored: Mapping[Cell, bytes], repair: LegacyRepair
    ) -> Iterator[Paint]:
        """Yield the paints of a room's faces, and of those that other heights would give it."""
        width, depth = room.size
        diagonals = [room.diagonals(side).tolist() for side in (Side.FLOOR, Side.CEILING)]
        for cell, content in stored.items():
            x, z = cell
            for number, chunk in repaired(self._chunks(content), cell, repair).items():
                if wall := WALL_FACES.get(number):
                    surface, band, (east, north) = wall
                    if 0 < x + east < width - 1 and 0 < z + north < depth - 1:
                        tile, turns, corners = self._look(chunk, Surface.NORTH, None)
                        seen_from = x + east, z + north
                        yield Paint(seen_from, surface, tile, turns, 0, band, None, corners)
                elif number in _FLAT_FACES and 0 < x < width - 1 and 0 < z < depth - 1:
                    surface, side, second = _FLAT_FACES[number]
                    half = _HALVES[diagonals[side][x][z]][second]
                    if half is not None or not second:
                        tile, turns, corners = self._look(chunk, surface, half)
                        yield Paint(cell, surface, tile, turns, 0, None, half, corners)

    def _look_of(self, chunk: bytes, surface: Surface, half: Corner | None) -> _Look:
        texture = read_face(chunk)
        if texture == HIDDEN or texture.sheet not in self._sheets:
            return INVISIBLE, 0, None
        laid = face_chunks.laid_on_quad(texture.corners, surface)
        triangle = face_chunks.triangle_of_quad(surface)
        a, b, c = (laid[corner] for corner in triangle)
        if half is not None and b in ((a[0], c[1]), (c[0], a[1])):
            # Half a rectangle is that rectangle's tile, which still fits if the fold is removed.
            whole = a, b, c, (a[0] + c[0] - b[0], a[1] + c[1] - b[1])
            tile, turns = self._cutter.turned_tile(texture._replace(corners=whole))
            return tile, (turns + (2 - half if surface is Surface.CEILING else half - 1)) % 4, None
        tile, turns = self._cutter.turned_tile(texture._replace(corners=laid))
        if half is None and surface in (Surface.FLOOR, Surface.CEILING):
            return tile, turns, None
        first, second, third = ((corner - turns) % 4 for corner in triangle)
        return tile, turns, (first, second, third)

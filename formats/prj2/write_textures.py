"""Writing paints as face textures, with the sheets and animated textures that they need."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import PurePosixPath
from typing import NamedTuple, TypeAlias

import numpy as np

from engine.model.art import Tile
from engine.model.base import Id
from engine.model.heights import Corner, Diagonal
from engine.model.project import Project
from engine.model.room import INVISIBLE, Cell, Paint, Room, Side, Surface
from engine.terrain.faces import room_faces
from engine.terrain.paints import FLAT_SURFACES
from formats.chunks import Chunk, chunk, floats, leb, parent
from formats.images import encode_png, texture_pixels
from formats.prj2 import face_chunks
from formats.prj2.face_chunks import HIDDEN, FaceTexture, Quad, area_of, face_chunks_in, read_face
from formats.prj2.legacy import LegacyRepair
from formats.prj2.textures import Textures, animation_chunks, room_bases
from formats.prj2.tiles import Frame, bounds_of, rectangle
from formats.wad2.read_art import BLEND_NUMBERS, BLENDS

_Face: TypeAlias = tuple[Cell, int]

_SWATCH = 16
_FRAMES_A_SECOND = 6.0


class _Wanted(NamedTuple):
    """The texture that a face should have."""

    texture: FaceTexture
    is_triangle: bool

    def is_in(self, stored: bytes | None) -> bool:
        """Return whether a stored chunk looks the same."""
        if stored is None:
            return False
        old, new, used = read_face(stored), self.texture, 4 - self.is_triangle
        return (
            (old.sheet, old.double_sided) == (new.sheet, new.double_sided)
            and BLENDS.get(old.blend, BLENDS[0]) is BLENDS[new.blend]
            and max(map(math.dist, old.corners[:used], new.corners)) < 1e-3
        )


class TextureWriter:
    """Makes the texture chunks of rooms, keeping those that were read and still look the same."""

    def __init__(self, as_read: Textures | None, project: Project) -> None:
        self._as_read, self._project = as_read, project
        sheets = as_read.sheets if as_read else {}
        self._indexes = {sheet.image: index for index, sheet in sheets.items()}
        self._known = frozenset(sheets)
        self._free = count(max(sheets, default=-1) + 1)
        self._faces = {it.id: it.sectors.faces for it in as_read.stored.rooms} if as_read else {}
        self.new_sheets: dict[int, tuple[str, bytes]] = {}
        """The file name and the content of each sheet that the rooms so far have needed."""

    def face_chunks(self, room: Room, layout: Mapping[Id, Room]) -> dict[Cell, bytes]:
        """Return the chunks of each sector's faces. The room must have splits."""
        shown = self._shown(room, layout)
        wanted = {**self._painted(room), **shown}
        chunks = self._stored_chunks(room, wanted)
        repair = self._repair(room, layout)
        by_cell: dict[Cell, dict[int, _Wanted | None]] = defaultdict(dict)
        for (cell, number), texture in wanted.items():
            by_cell[cell][number] = texture
        for cell, textures in by_cell.items():
            # Loading will copy one face's texture to another, so the first must hold it.
            for source, target in repair.copies(cell) if repair else ():
                texture = textures.pop(target, None)
                if (cell, target) in shown and (cell, source) not in shown:
                    textures[source] = texture
            for number, texture in textures.items():
                if texture is None:
                    chunks[cell].pop(number, None)
                elif not self._is_kept(texture, chunks[cell].get(number)):
                    chunks[cell][number] = face_chunks.write_face(number, texture.texture)
        return {cell: b"".join(it.values()) for cell, it in chunks.items() if it}

    def _is_kept(self, wanted: _Wanted, stored: bytes | None) -> bool:
        if stored and wanted.texture == HIDDEN:
            return read_face(stored).sheet not in self._known
        return wanted.is_in(stored)

    def _repair(self, room: Room, layout: Mapping[Id, Room]) -> LegacyRepair | None:
        if self._as_read is None or not any((stored := self._as_read.stored).legacy):
            return None
        return LegacyRepair(room, layout, stored.legacy, room_bases(stored))

    def _stored_chunks(
        self, room: Room, wanted: Mapping[_Face, object]
    ) -> dict[Cell, dict[int, bytes]]:
        """Return the chunks that a room was read with, less those of paints that have gone."""
        chunks: dict[Cell, dict[int, bytes]] = defaultdict(dict)
        if self._as_read is None or (old := self._as_read.rooms.get(room.id)) is None:
            return chunks
        painted = self._painted(old)
        for cell, content in self._faces[room.id].items():
            now = cell if old.size == room.size else room.cell_of(old, cell)
            for number, stored in face_chunks_in(content).items() if room.has_cell(now) else ():
                if (cell, number) not in painted or (now, number) in wanted:
                    chunks[now][number] = stored
        return chunks

    def _painted(self, room: Room) -> dict[_Face, _Wanted | None]:
        """Return the textures of a room's paints, each on the face that it would have."""
        found = {}
        for paint in room.paints:
            if room.is_inner(paint.cell) and (face := _stored_face(room, paint)):
                first = 0
                if paint.half is not None:
                    first = paint.half - 1 if paint.surface is Surface.FLOOR else 2 - paint.half
                laid = [(first + corner - paint.turns) % 4 for corner in range(4)]
                is_triangle = paint.half is not None
                found[face] = self._wanted(
                    paint, (is_triangle and paint.corners) or laid, is_triangle
                )
        return found

    def _shown(self, room: Room, layout: Mapping[Id, Room]) -> dict[_Face, _Wanted | None]:
        """Return the textures of the faces that a room has."""
        faces, found = room_faces(room, layout), {}
        is_triangle = (faces.mesh.faces[:, 3] < 0).tolist()
        for number, laid in enumerate(faces.laid_corners.tolist()):
            paint = faces.paint_of(number)
            if face := _stored_face(room, paint):
                found[face] = self._wanted(paint, laid, is_triangle[number])
        return found

    def _wanted(self, paint: Paint, laid: Sequence[int], is_triangle: bool) -> _Wanted | None:
        """Return a paint's texture, where its face takes these corners of the tile."""
        if paint.tile == INVISIBLE:
            return _Wanted(HIDDEN, False)
        tile = self._project.tiles.get(paint.tile)
        if tile is None or (frame := self._frame_of(tile)) is None:
            return None
        a, b, c, d = (frame.corners[it % 4] for it in (*laid[:3], 6 - sum(laid[:3])))
        if is_triangle and not area_of(a, b, c):  # A triangular tile, laid on its repeated corner.
            a, b, c = (a, c, d) if area_of(a, c, d) else (a, b, d)
        corners = face_chunks.stored_corners((a, b, c, d), paint.surface, is_triangle)
        a, b, c, d = corners
        if is_triangle and area_of(a, b, c) * area_of(a, c, d) <= 0:
            corners = a, b, c, c  # A spare corner that folds the quad over would make it invisible.
        texture = FaceTexture(frame.sheet, corners, BLEND_NUMBERS[tile.blend], tile.double_sided)
        return _Wanted(texture, is_triangle)

    def _frame_of(self, tile: Tile) -> Frame | None:
        """Return a tile's place on a sheet, adding the sheet if it is new."""
        is_flat = not (tile.image and tile.corners)
        image = f"colour-{bytes(it % 256 for it in tile.colour).hex()}" if is_flat else tile.image
        if image not in self._indexes:
            if is_flat:
                pixels = np.full((_SWATCH, _SWATCH, 3), np.mod(tile.colour, 256), np.uint8)
            elif asset := self._project.assets.get(image):
                pixels = texture_pixels(asset)
            else:
                return None
            index = self._indexes[image] = next(self._free)
            self.new_sheets[index] = f"{PurePosixPath(image).stem}-{index}.png", encode_png(pixels)
        corners = rectangle(0, 0, _SWATCH, _SWATCH) if is_flat else _four(tile)
        return Frame(self._indexes[image], corners)

    def with_animations(self, settings: Chunk) -> Chunk:
        """Return the settings with the project's animated textures. Call it after `face_chunks`.

        A stored set stays as it is unless one of its tiles has been linked anew.
        """
        tiles, old = self._project.tiles, self._as_read.tiles if self._as_read else None
        changed = [
            (tile, before)
            for tile in tiles
            if tile.image in self._indexes and tile.corners
            if tile.next != (before.next if (before := old and old.get(tile.id)) else "")
        ]
        if not changed:
            return settings
        ended = {self._area_of(tile) for tile, before in changed if before and before.next}
        stored = self._as_read.animations if self._as_read else []
        kept = [
            it
            for it, frames in zip(animation_chunks(settings), stored, strict=False)
            if not any(_holds(frame, area) for frame in frames for area in ended)
        ]
        sets = parent(b"TeAnimatedTextureSets", [*kept, *self._new_sets([it for it, _ in changed])])
        others = [it for it in settings.children() if it.name != sets.name]
        return settings.with_children([*others, sets])

    def _new_sets(self, tiles: list[Tile]) -> list[Chunk]:
        sets, seen = [], set[Frame]()
        for first in sorted(tiles, key=lambda it: -np.ptp(it.corners, axis=0).prod()):
            cycle: dict[Id, Frame | None] = {}
            tile: Tile | None = first
            while tile and tile.next and tile.id not in cycle:
                cycle[tile.id], tile = self._frame_of(tile), self._project.tiles.get(tile.next)
            # Tomb Editor animates any part of a frame, turned or mirrored, with the frame.
            if cycle and not any(_holds(it, self._area_of(first)) for it in seen):
                frames = [it._replace(corners=bounds_of(it.corners)) for it in cycle.values() if it]
                seen.update(frames)
                sets.append(_animation_chunk(first.id, frames))
        return sets

    def _area_of(self, tile: Tile) -> Frame:
        return Frame(self._indexes[tile.image], bounds_of(tile.corners))


def _four(tile: Tile) -> Quad:
    a, b, c, d = (*tile.corners, *tile.corners[-1:] * 3)[:4]
    return a, b, c, d


def _holds(frame: Frame, area: Frame) -> bool:
    both = bounds_of((*frame.corners, *area.corners))
    return frame.sheet == area.sheet and both == bounds_of(frame.corners)


def _stored_face(room: Room, paint: Paint) -> _Face | None:
    """Return the cell and the number under which a paint is stored, if there is one."""
    if paint.surface not in FLAT_SURFACES:
        band = paint.band
        return None if band is None else face_chunks.wall_face(paint.cell, paint.surface, band)
    side = Side(paint.surface.value)
    first = face_chunks.FLOOR if side is Side.FLOOR else face_chunks.CEILING
    if paint.half is None:
        return paint.cell, first
    diagonal, half = Diagonal(room.diagonals(side)[paint.cell]), Corner(paint.half)
    halves = face_chunks.numbered_halves(
        diagonal if diagonal.flat_half is not None else Diagonal.fold(half)
    )
    return (paint.cell, first + halves.index(half)) if half in halves else None


def _animation_chunk(name: str, frames: list[Frame]) -> Chunk:
    def stored(frame: Frame) -> Chunk:
        corners = face_chunks.stored_corners(frame.corners, Surface.NORTH, False)
        return chunk(b"TeFrame", leb(frame.sheet), face_chunks.quad_bytes(corners), leb(1))

    parts = [
        chunk(b"TeAnimatedTextureSetName", name.encode()),
        chunk(b"TeAnimatedTextureSetFps", floats(_FRAMES_A_SECOND)),
        parent(b"TeFrames", map(stored, frames)),
    ]
    return parent(b"TeAnimatedTextureSet", parts)

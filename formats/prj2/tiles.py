"""The tiles of a project: one for each part of a sheet that is used, and a grid to paint with."""

import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from engine.model.art import MIRRORED, Asset, Blend, Tile
from engine.model.base import Id
from engine.model.posing import Floats
from formats.chunks import Chunk
from formats.prj2.face_chunks import FaceTexture, Pixel, Quad, area_of, quad_bytes, read_quad
from formats.prj2.sheets import ROW, Sheet, placeholder
from formats.wad2.read_art import BLENDS

_MOST_IN_GRID = 1024
_MOST_ANIMATED = 50_000
_USUAL_SIDES = (32, 64, 128, 256, 512)
_BY_FRAMES = 0
"""The type of an animation that shows its frames in turn. The others scroll or play a video."""


class Frame(NamedTuple):
    """One picture of an animated texture."""

    sheet: int
    corners: Quad


class TileCutter:
    """Makes tiles from stored textures. An id depends only on what its tile shows."""

    def __init__(self, sheets: Mapping[int, Sheet]) -> None:
        self._sheets = sheets
        self._tiles: dict[FaceTexture, Tile] = {}

    def turned_tile(self, laid: FaceTexture) -> tuple[Id, int]:
        """Return the tile of a texture with its corners as on a quad, and how far it is turned."""
        a, b, c, d = corners = laid.corners
        first = min(range(4), key=lambda n: corners[n][::-1])
        turns = (first - (area_of(a, b, c) + area_of(a, c, d) < 0)) % 4
        a, b, c, d = corners[turns:] + corners[:turns]
        return self._tile(laid._replace(corners=(a, b, c, d))).id, turns

    def _tile(self, texture: FaceTexture) -> Tile:
        blend = BLENDS.get(texture.blend, Blend.NORMAL)
        texture = texture._replace(blend=texture.blend * (blend is not Blend.NORMAL))
        if (tile := self._tiles.get(texture)) is None:
            sheet, corners = self._sheets[texture.sheet], texture.corners
            name = sheet.name + f"-{blend}" * bool(texture.blend) + "-double" * texture.double_sided
            tile = self._tiles[texture] = Tile(
                f"{name}-{_shape_name(corners)}",
                sheet.image,
                corners,
                cutout=True,
                blend=blend,
                double_sided=texture.double_sided,
            )
        return tile

    def finish(self, animations: Sequence[Sequence[Frame]]) -> list[Tile]:
        """Return the sheets' grids and then all other tiles, with the animated ones linked."""
        used = self._corners_by_sheet()
        grids = [self._tile(it) for index in self._sheets for it in self._grid(index, used[index])]
        linked = self._linked(animations)
        tiles = {tile.id: tile for tile in (*grids, *self._tiles.values())}
        return [replace(it, next=linked[it.id]) if it.id in linked else it for it in tiles.values()]

    def assets(self) -> Iterator[Asset]:
        """Yield each sheet's picture, or a placeholder that is large enough for its tiles."""
        used = self._corners_by_sheet()
        for index, sheet in self._sheets.items():
            width, height = used[index].max(axis=(0, 1), initial=0).tolist()
            yield sheet.asset or placeholder(sheet, width, height)

    def _corners_by_sheet(self) -> dict[int, Floats]:
        found: dict[int, list[Quad]] = {index: [] for index in self._sheets}
        for texture in self._tiles:
            found[texture.sheet].append(texture.corners)
        return {index: np.array(it, float).reshape(-1, 4, 2) for index, it in found.items()}

    def _grid(self, index: int, used: Floats) -> list[FaceTexture]:
        """Return a sheet's squares, of the size that most of the tiles at `used` have."""
        width, height = self._sheets[index].size
        spans = np.ptp(used, axis=1).max(axis=1).tolist()
        sides = Counter(int(it) for it in spans if it in _USUAL_SIDES)
        side = min(max(sides, key=sides.__getitem__, default=ROW), width or 1, height or 1)
        while (width // side) * (height // side) > _MOST_IN_GRID:
            side *= 2
        places = product(range(0, height - side + 1, side), range(0, width - side + 1, side))
        return [FaceTexture(index, rectangle(x, y, x + side, y + side)) for y, x in places]

    def _linked(self, animations: Sequence[Sequence[Frame]]) -> dict[Id, Id]:
        """Return each animated tile's next. A part of a frame shows the same part of the others."""
        textures, linked = list(self._tiles), dict[Id, Id]()
        sheets = np.array([it.sheet for it in textures])
        corners = np.array([it.corners for it in textures]).reshape(-1, 4, 2)
        low, high = corners.min(axis=1), corners.max(axis=1)
        for frames in animations:
            for frame in frames:
                box = np.array(frame.corners)
                is_inside = ((low >= box.min(axis=0)) & (high <= box.max(axis=0))).all(axis=1)
                for number in np.flatnonzero(is_inside & (sheets == frame.sheet)).tolist():
                    texture = textures[number]
                    if self._tile(texture).id in linked or len(linked) > _MOST_ANIMATED:
                        continue
                    every = (self._tile(_moved(texture, frame, other)).id for other in frames)
                    cycle = [it for it in dict.fromkeys(every) if it not in linked]
                    if len(cycle) > 1:
                        linked.update(zip(cycle, [*cycle[1:], cycle[0]], strict=True))
        return linked


def rectangle(left: float, top: float, right: float, bottom: float) -> Quad:
    return (left, top), (right, top), (right, bottom), (left, bottom)


def bounds_of(corners: Sequence[Pixel]) -> Quad:
    columns, rows = zip(*corners, strict=True)
    return rectangle(min(columns), min(rows), max(columns), max(rows))


def _shape_name(corners: Quad) -> str:
    """Return a rectangle's place and size, or a checksum of any other shape."""
    a, b, c, d = bounds = bounds_of(corners)
    (left, top), (right, bottom) = a, c
    if corners in (bounds, (b, a, d, c)) and all(it == int(it) for it in (*a, *c)):
        return f"{left:g}-{top:g}-{right - left:g}x{bottom - top:g}" + MIRRORED * (
            corners != bounds
        )
    return f"{left:.0f}-{top:.0f}-{zlib.crc32(quad_bytes(corners)):08x}"


def _moved(texture: FaceTexture, start: Frame, end: Frame) -> FaceTexture:
    """Return the part of one frame that a texture is of another."""
    if start == end:
        return texture
    (origin, *axes), (target, *new_axes) = (np.array(it.corners)[[1, 0, 2]] for it in (start, end))
    within = np.linalg.solve((axes - origin).T, (texture.corners - origin).T).T
    a, b, c, d = map(tuple, (within @ (new_axes - target) + target).round(3).tolist())
    return texture._replace(sheet=end.sheet, corners=(a, b, c, d))


def read_frames(animation: Chunk, sheets: Mapping[int, Sheet]) -> list[Frame]:
    """Return the frames of a `TeAnimatedTextureSet`, or none if it does not show them in turn."""
    parts, frames = animation.by_name(), []
    kind = parts.get(b"TeAnimatedTextureSetType") or parts.get(b"TeAnimatedTextureSetExtra")
    if b"TeFrames" not in parts or (kind and kind.as_int() != _BY_FRAMES):
        return []
    for stored in parts[b"TeFrames"].children():
        if stored.name == b"TeFrame":
            cursor = stored.fields()
            sheet, corners = cursor.leb(), read_quad(cursor.take(32))
            if sheet in sheets and corners and area_of(*corners[:3]):
                frames.append(Frame(sheet, corners))
    return frames

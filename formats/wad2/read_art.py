"""Reading a library's textures, sprites and meshes."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path, PureWindowsPath

import numpy as np

from engine.model.art import NORMAL_LENGTH, Asset, Billboard, Blend, Mesh, Tile
from engine.model.base import NEUTRAL_LIGHT, Id, Ints, frozen
from engine.model.posing import Floats
from formats.chunks import Chunk, DamagedChunk
from formats.errors import FormatError
from formats.images import Pixels, encode_png, opened_image, rgba
from formats.io.files import read_file
from formats.io.windows_paths import as_written
from formats.limits import PIXELS
from formats.tr.games import Game
from formats.wad2.limits import MESHES, POLYGONS, Tally
from formats.wad2.sections import SPRITES, TEXTURES, Sections, split
from formats.wad2.vectors import read_point, read_vectors, whole

BLENDS = {
    0: Blend.NORMAL,
    2: Blend.ADDITIVE,
    5: Blend.SUBTRACTIVE,
    8: Blend.EXCLUDE,
    9: Blend.SCREEN,
    10: Blend.LIGHTEN,
    11: Blend.ALPHA,
}
BLEND_NUMBERS = {blend: number for number, blend in BLENDS.items()}
MAGENTA = (255, 0, 255, 255)
SIDES = struct.Struct("<4i")
_POLYGON_KINDS = {b"W2Tr": (3, 0), b"W2Uq": (4, 0), b"W2Tr2": (3, 16), b"W2Uq2": (4, 16)}
"""Each kind's corners, and the bytes of the parent rectangle that precedes its texture corners."""
_CORNERS = {count: struct.Struct(f"<{2 * count}f") for count in (3, 4)}
_LUMA = (0.299, 0.587, 0.114)
_DARKEST_SHADE = 8191
_LARGEST_SIDE = 1 << 16
_NOTHING = frozen([])


def full_light(game: Game) -> int:
    """Return the light level that a white vertex has in this game."""
    return NEUTRAL_LIGHT if game is Game.TombEngine else 2 * NEUTRAL_LIGHT


class ArtReader:
    """Reads meshes and sprites, and collects the tiles and pictures that they use."""

    def __init__(self, sections: Sections, prefix: str) -> None:
        self._sections, self._prefix = sections, prefix
        self._tally = Tally(sections.path)
        self._tile_ids: dict[bytes, Id] = {}
        self.tiles: dict[Id, Tile] = {}
        self.assets: dict[Id, Asset] = {}
        self.texture_numbers: dict[Id, int] = {}
        """The file's number for each asset that is one of its textures."""
        self.meshes: dict[tuple[Id, ...], list[tuple[Mesh, Chunk]]] = {}
        """Each mesh with its chunk, by the mesh's tiles."""

    def mesh(self, mesh: Chunk, lighting: int | None = None) -> Mesh:
        """Return a mesh. `lighting` is that of an old static, which overrides the mesh's own."""
        self._tally.add(MESHES)
        parts = mesh.by_name()
        vertices = read_vectors(parts.get(b"W2VrtPos"), b"W2Pos")
        if is_own_lighting := lighting is None:
            lighting = kind.as_int() if (kind := parts.get(b"W2MeshLightType")) else 0
        light = self._light(parts.get(b"W2VrtShd"), len(vertices)) if lighting else _NOTHING
        normals = _NOTHING if lighting else _normals(parts.get(b"W2VrtNorm"), len(vertices))
        faces, tiles = self._faces(parts.get(b"W2Polys"))
        sphere = ball.by_name() if (ball := parts.get(b"W2MeshSphere")) else {}
        radius = whole(sphere[b"W2SphR"].as_float()) if b"W2SphR" in sphere else 0
        centre = read_point(sphere.get(b"W2SphC"))
        try:
            found = Mesh(frozen(vertices), frozen(faces), tiles, light, normals, (*centre, radius))
        except (ValueError, OverflowError):
            cause = f"a face of the mesh at byte {mesh.head:,} uses a vertex that does not exist"
            raise DamagedChunk(cause) from None
        if is_own_lighting:
            self.meshes.setdefault(tiles, []).append((found, mesh))
        return found

    def billboards(self, sequence: Chunk) -> Iterator[Billboard]:
        """Yield the sprites of a sprite sequence."""
        for pointer in split(sequence, 1)[1]:
            if pointer.name == b"W2SpritePtr":
                yield self._billboard(pointer.as_int())

    def _billboard(self, number: int) -> Billboard:
        if (sprite := self._sections.entries[SPRITES].get(number)) is None:
            raise DamagedChunk(f"a sprite sequence shows sprite {number}, which does not exist")
        width, height, parts = self._picture(sprite)
        name = f"{self._prefix}-sprite-{number}"
        if name not in self.tiles:
            image = self._add_asset(name, width, height, parts)
            corners = ((0, 0), (width, 0), (width, height), (0, height))
            self.tiles[name] = Tile(name, image, corners, cutout=True)
        sides = parts.get(b"W2SprSides")
        left, top, right, bottom = map(whole, sides.unpack(SIDES)) if sides else (0, 0, 0, 0)
        return Billboard(name, left, right, -bottom, -top)

    def _light(self, shades: Chunk | None, count: int) -> Ints:
        """Return each vertex's light, from colours or from the older shades."""
        brightness: Floats = read_vectors(shades, b"W2VxCol") @ _LUMA
        if shades and not brightness.size:
            old = [whole(it.as_int()) for it in shades.children() if it.name == b"W2Shd"]
            brightness = 1 - np.array(old) / _DARKEST_SHADE
        if len(brightness) != count:
            brightness = np.ones(count)
        return frozen((brightness.clip(0, 1) * full_light(self._sections.game)).round())

    def _faces(self, polygons: Chunk | None) -> tuple[list[list[int]], tuple[Id, ...]]:
        faces, tiles, children = [], [], polygons.children() if polygons else []
        self._tally.add(POLYGONS, len(children))
        for polygon in children:
            name, data, _, start, end = polygon
            if name not in _POLYGON_KINDS:
                continue
            count = _POLYGON_KINDS[name][0]
            # The corners and the shine. Most are below 64, and so one byte each.
            numbers, texture = list(data[start : start + count + 1]), start + count + 1
            if texture > end or max(numbers) >= 0x40:
                cursor = polygon.fields()
                numbers, texture = cursor.lebs(count + 1), cursor.at
            numbers[count:] = () if count == 4 else (-1,)
            faces.append(numbers)
            key = name + data[texture:end]
            if key not in self._tile_ids:
                self._tile_ids[key] = self._add_tile(polygon._replace(start=texture))
            tiles.append(self._tile_ids[key])
        return faces, tuple(tiles)

    def _add_tile(self, texturing: Chunk) -> Id:
        """Add the tile that the fields of a polygon describe, from its texture's number on."""
        cursor, (count, parent_size) = texturing.fields(), _POLYGON_KINDS[texturing.name]
        image = self._texture(cursor.leb())
        cursor.take(parent_size)
        values = [it if abs(it) <= _LARGEST_SIDE else 0.0 for it in cursor.unpack(_CORNERS[count])]
        corners = tuple(zip(values[::2], values[1::2], strict=True))
        blend, name = (
            BLENDS.get(cursor.leb(), Blend.NORMAL),
            f"{self._prefix}-{len(self._tile_ids)}",
        )
        self.tiles[name] = Tile(
            name, image, corners, cutout=True, blend=blend, double_sided=cursor.flag()
        )
        return name

    def _texture(self, number: int) -> Id:
        name = f"{self._prefix}-texture-{number}"
        if (image := _asset_id(name)) not in self.assets:
            if (texture := self._sections.entries[TEXTURES].get(number)) is None:
                raise DamagedChunk(f"a face uses texture {number}, which does not exist")
            self.texture_numbers[self._add_asset(name, *self._picture(texture))] = number
        return image

    def _picture(self, picture: Chunk) -> tuple[int, int, dict[bytes, Chunk]]:
        """Return a texture's or a sprite's width, height and chunks."""
        (width, height), children = split(picture, 2)
        parts = {child.name: child for child in children}
        PIXELS.require(width * height, self._sections.path)
        pixels = parts.get(b"W2TxtData")
        if min(width, height) < 0 or (pixels and pixels.end - pixels.start < 4 * width * height):
            raise DamagedChunk(f"the picture at byte {picture.head:,} lacks some of its pixels")
        return width, height, parts

    def _add_asset(self, name: str, width: int, height: int, parts: dict[bytes, Chunk]) -> Id:
        image = _asset_id(name)
        read = partial(_png, self._sections.path.parent, width, height, parts)
        self.assets[image] = Asset(image, cache(read))
        return image


def _asset_id(name: str) -> Id:
    return f"images/{name}.png"


def _normals(holder: Chunk | None, count: int) -> Ints:
    normals = read_vectors(holder, b"W2N")
    if len(normals) != count:
        return _NOTHING
    lengths = np.sqrt((normals * normals).sum(axis=1, keepdims=True)).clip(min=1e-9)
    return frozen((normals * (NORMAL_LENGTH / lengths)).round())


def _png(folder: Path, width: int, height: int, parts: dict[bytes, Chunk]) -> bytes:
    """Return a picture from the file that it names, or else from the library's own copy."""
    pixels: Pixels = np.full((1, 1, 4), 255, np.uint8)
    if (stored := parts.get(b"W2TxtData")) and width * height:
        bgra = np.frombuffer(stored.data, np.uint8, 4 * width * height, stored.start)
        pixels = bgra.reshape(height, width, 4)[..., [2, 1, 0, 3]]
    if (link := parts.get(b"W2TxtRelPath")) and link.payload:
        for file in as_written(folder, PureWindowsPath(link.as_text())):
            with suppress(FormatError), opened_image(read_file(file), file) as image:
                pixels = rgba(image)
    pixels = np.array(pixels, order="C")
    words = pixels.view("<u4")
    words[words == int.from_bytes(bytes(MAGENTA), "little")] = 0
    return encode_png(pixels, compress_level=1)

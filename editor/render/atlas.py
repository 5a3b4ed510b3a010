"""The texture atlas that holds all of a project's tiles, and vertex data that points into it."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
import numpy.typing as npt
from PIL import Image

from editor.render.shaders import LIGHT_CURVE, MAX_BONES
from engine.model.art import Asset, Blend, Mesh, Tile
from engine.model.base import Id, Table
from engine.model.cache import identity_cache
from engine.model.objects import Bone
from formats.errors import FormatError
from formats.images import Pixels, image_size, texture_pixels
from formats.limits import PIXELS

Surface: TypeAlias = Mesh | tuple[Bone, ...]
Vertices: TypeAlias = npt.NDArray[np.float32]

VERTEX_FORMAT = "3f 3f 2f 4f 1f 1f"
VERTEX_FIELDS = ("position", "normal", "uv", "colour", "light", "bone")
VERTEX_BYTES = 56
BONE_COLUMN = 13
MIPMAP_LEVELS = 3
"""The number of mipmap levels before neighbouring images bleed into each other."""

_UNLIT = -1
_WIDTH = 2048
_MAX_PIXELS = PIXELS.most
"""Above this total, all images are downsampled: a few small files can unpack to gigabytes."""
_WHITE = np.full((2, 2, 4), 255, np.uint8)
_MISSING = Tile("", colour=(255, 0, 255))
# Keeps a face's edge pixels from sampling the patch beside its own.
_INSET = 0.02
_TRIANGLES = np.array((0, 1, 2, 0, 2, 3))
_FIRST_TRIANGLE = np.arange(6) < 3
BLENDS = list(Blend)
"""The blend modes, by the numbers that the shader knows them by."""


class Pass(NamedTuple):
    """The faces that are drawn together, with one state of OpenGL."""

    blend: int = 0
    backs: bool = False
    """Whether these are the backs of double-sided faces."""


class Atlas:
    """A project's tiles packed into one texture. Builds vertex data for the renderer."""

    def __init__(self, tiles: Table[Tile], assets: Table[Asset]) -> None:
        used = [assets[name] for name in sorted({t.image for t in tiles}) if name in assets]
        stride = max(math.ceil(math.sqrt(sum(map(_pixel_count, used)) / _MAX_PIXELS)), 1)
        found = {it.id: image for it in used if (image := _decode_image(it, stride)) is not None}
        self.pixels, places = _pack_images({"": _WHITE, **found})
        rows = [_MISSING, *(t if t.image in places else _MISSING for t in tiles)]
        self._numbers = {tile.id: number for number, tile in enumerate(tiles, 1)}
        self._cycles = {tile.id: _animation_cycle(tile, tiles) for tile in tiles if tile.next}
        self._colours = np.array([(*t.colour, _look_of(t)) for t in rows]) / (255, 255, 255, 1)
        self._passes = {it.id: own for it in tiles if (own := _extra_passes(it))}
        self.extra_passes = sorted(set[Pass]().union(*self._passes.values()))
        """The passes that some tiles need, after that of the opaque faces' fronts."""
        corners = np.array([_four_corners(t, stride) for t in rows]) / stride
        corners += np.array([places[t.image] for t in rows])[:, None]
        corners += np.sign(corners.mean(axis=1, keepdims=True) - corners) * _INSET
        self._corners = corners / self.pixels.shape[1::-1]
        self._vertex_cache: dict[int, tuple[Surface, Vertices]] = {}

    def pixels_within(self, side: int) -> Pixels:
        """Return the texture, scaled down if it is more than `side` pixels wide or high."""
        height, width, _ = self.pixels.shape
        if max(width, height) <= side:
            return self.pixels
        size = min(width, side), min(height, side)
        return np.asarray(Image.fromarray(self.pixels).resize(size, Image.Resampling.NEAREST))

    def tile_pixels(self, tile: Id) -> Pixels:
        number = self._numbers.get(tile, 0)
        corners = self._corners[number] * self.pixels.shape[1::-1]
        (left, top), (right, bottom) = (
            corners.min(axis=0).astype(int),
            corners.max(axis=0).astype(int),
        )
        pixels = self.pixels[top : bottom + 1, left : right + 1]
        tint = np.append(self._colours[number, :3], 1)
        return np.asarray((pixels if pixels.size else _WHITE) * tint, np.uint8)

    def animation_period(self, surface: Surface) -> int:
        """Return the number of steps after which all of a surface's animated textures repeat."""
        if not self._cycles:
            return 1
        names = set[Id]().union(*(mesh.tiles for mesh in _meshes(surface)))
        return math.lcm(*(len(self._cycles.get(name, "-")) for name in names))

    def extra_passes_of(self, surface: Surface) -> set[Pass]:
        names = set[Id]().union(*(mesh.tiles for mesh in _meshes(surface))) if self._passes else ()
        return set[Pass]().union(*(self._passes.get(name, ()) for name in names))

    def vertices(self, surface: Surface, step: int = 0) -> Vertices:
        """Return a surface's triangles in VERTEX_FORMAT, with animated textures at `step`."""
        if not step and (known := self._vertex_cache.get(id(surface))):
            return known[1]
        parts = [
            self._mesh_vertices(mesh, bone, step) for bone, mesh in enumerate(_meshes(surface))
        ]
        return parts[0] if len(parts) == 1 else np.concatenate(parts)

    def precompute_vertices(self, surfaces: Iterable[Surface]) -> None:
        """Replace the vertex cache with the vertices of `surfaces`. Safe on any thread."""
        cache: dict[int, tuple[Surface, Vertices]] = {}
        for surface in surfaces:
            if id(surface) not in cache:
                cache[id(surface)] = surface, self.vertices(surface)
        self._vertex_cache = cache

    def _mesh_vertices(self, mesh: Mesh, bone: int, step: int) -> Vertices:
        face, corner = np.nonzero((mesh.faces[:, 3:] >= 0) | _FIRST_TRIANGLE)
        corner = _TRIANGLES.take(corner)
        vertex = mesh.faces.take(face * 4 + corner)
        tile_corner = mesh.tile_corners.take(face * 4 + corner)
        numbers = {name: self._number_at(name, step) for name in set(mesh.tiles)}
        tile = np.array([numbers[name] for name in mesh.tiles], int).take(face)
        normals = mesh.normals.astype(float) if mesh.normals.size else _face_normals(mesh)
        normals /= np.sqrt((normals * normals).sum(axis=1, keepdims=True)).clip(1)
        rows = np.empty((len(face), VERTEX_BYTES // 4), np.float32)
        rows[:, 0:3] = mesh.vertices.take(vertex, 0)
        rows[:, 3:6] = normals.take(vertex if mesh.normals.size else face, 0)
        rows[:, 6:8] = self._corners.reshape(-1, 2).take(tile * 4 + tile_corner, 0)
        rows[:, 8:12] = self._colours.take(tile, 0)
        if mesh.colours.size:
            rows[:, 8:11] *= ((mesh.colours.clip(0) / 255) ** LIGHT_CURVE).take(vertex, 0)
        rows[:, 12] = np.maximum(mesh.light, 0).take(vertex) if mesh.light.size else _UNLIT
        rows[:, BONE_COLUMN] = bone
        return rows

    def _number_at(self, tile: Id, step: int) -> int:
        """Return the number of the tile that an animated one shows at a step."""
        cycle = self._cycles.get(tile) or [tile]
        return self._numbers.get(cycle[step % len(cycle)], 0)


@identity_cache(keep=2)
def atlas_of(tiles: Table[Tile], assets: Table[Asset]) -> Atlas:
    return Atlas(tiles, assets)


def _look_of(tile: Tile) -> int:
    return tile.cutout + 2 * tile.double_sided + 4 * BLENDS.index(tile.blend)


def _extra_passes(tile: Tile) -> set[Pass]:
    if tile.blend is Blend.NORMAL and not tile.double_sided:
        return set()
    return {Pass(BLENDS.index(tile.blend), backs) for backs in (False, tile.double_sided)} - {
        Pass()
    }


def _face_normals(mesh: Mesh) -> npt.NDArray[np.float64]:
    """Return a normal of any length for each face. `np.cross` is slow on so few rows."""
    a, b, c = mesh.vertices.astype(float).take(mesh.faces[:, :3].T, 0)
    (x, y, z), (i, j, k) = (b - a).T, (c - a).T
    return np.array([y * k - z * j, z * i - x * k, x * j - y * i]).T


def _animation_cycle(tile: Tile, tiles: Table[Tile]) -> list[Id]:
    names = [tile.id]
    while (tile := tiles.get(tile.next) or tile).id not in names:
        names.append(tile.id)
    return names


def _meshes(surface: Surface) -> Sequence[Mesh]:
    return [surface] if isinstance(surface, Mesh) else [it.mesh for it in surface[:MAX_BONES]]


def _pixel_count(asset: Asset) -> int:
    try:
        return math.prod(image_size(asset))
    except FormatError:
        return 0


def _decode_image(asset: Asset, stride: int) -> Pixels | None:
    """Return every `stride`th pixel of an image, or None (drawn magenta) if it is unreadable."""
    try:
        return np.ascontiguousarray(texture_pixels(asset)[::stride, ::stride])
    except FormatError:
        return None


def _four_corners(tile: Tile, stride: int) -> tuple[tuple[float, float], ...]:
    if not (tile.image and tile.corners):
        return ((stride, stride),) * 4
    return (*tile.corners, *tile.corners[-1:] * 3)[:4]


def _pad_for_mipmaps(image: Pixels) -> Pixels:
    margins = [(0, -side % (1 << MIPMAP_LEVELS)) for side in image.shape[:2]]
    return np.pad(image, [*margins, (0, 0)], "edge")


def _pack_images(images: dict[Id, Pixels]) -> tuple[Pixels, dict[Id, tuple[int, int]]]:
    """Pack images in rows, tallest first. Return the texture and each image's position."""
    images = {name: _pad_for_mipmaps(image) for name, image in images.items()}
    side = math.isqrt(sum(image[..., 0].size for image in images.values()))
    width = max(_WIDTH, 1 << side.bit_length(), *(image.shape[1] for image in images.values()))
    places, x, y, bottom = {}, 0, 0, 0
    for name, image in sorted(images.items(), key=lambda pair: -pair[1].shape[0]):
        if x + image.shape[1] > width:
            x, y = 0, bottom
        places[name] = (x, y)
        x, bottom = x + image.shape[1], max(bottom, y + image.shape[0])
    sheet = np.zeros((bottom, width, 4), np.uint8)
    for name, (x, y) in places.items():
        sheet[y : y + images[name].shape[0], x : x + images[name].shape[1]] = images[name]
    return sheet, places

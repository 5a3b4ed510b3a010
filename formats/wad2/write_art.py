"""Writing meshes and sprites into a library, and adding the pictures that they need."""

from collections.abc import Iterable, Iterator
from functools import cache
from math import ceil, floor

import numpy as np

from engine.model.art import NORMAL_LENGTH, Billboard, Mesh, Tile
from engine.model.base import Id
from engine.model.posing import Floats
from engine.model.project import Project
from formats.chunks import Chunk, chunk, floats, leb, lebs, parent
from formats.errors import Unstorable
from formats.images import Pixels, texture_pixels
from formats.tr.write_objects import vertex_normals
from formats.wad2.library import Library
from formats.wad2.read_art import BLEND_NUMBERS, MAGENTA, SIDES, full_light
from formats.wad2.read_objects import MESH
from formats.wad2.sections import SPRITES, TEXTURES, Section
from formats.wad2.vectors import box_chunk, vector_chunks

_SWATCH = 4
"""The side of the texture that stands for a flat colour."""
_SWATCH_CORNERS = ((1, 1), (3, 1), (3, 3), (1, 3))


class ArtWriter:
    """Makes the chunks of meshes and sprites. One that is as it was read keeps its chunk."""

    def __init__(self, library: Library, project: Project) -> None:
        self._library, self._project = library, project
        before = library.project
        redrawn = {it.id for it in before.assets if project.assets.get(it.id) != it}
        self._changed_tiles = {
            it.id for it in before.tiles if it.image in redrawn or project.tiles.get(it.id) != it
        }
        self._numbers: dict[object, int] = {
            (image, True): number
            for image, number in library.texture_numbers.items()
            if image not in redrawn
        }
        self._pixels = cache(self._decoded)
        self._texturing = cache(self._encoded)
        self.added: dict[Section, list[Chunk]] = {TEXTURES: [], SPRITES: []}

    def keeps_look(self, tiles: Iterable[Id]) -> bool:
        """Return whether none of these tiles of the library, or their pictures, were changed."""
        return not self._changed_tiles or self._changed_tiles.isdisjoint(tiles)

    def mesh(self, mesh: Mesh, sphere: tuple[Floats, float], name: str) -> Chunk:
        """Return a mesh's chunk. `name` is that of its owner."""
        alike = self._library.meshes.get(mesh.tiles, [])
        if self.keeps_look(mesh.tiles):
            for old, stored in sorted(alike, key=lambda pair: pair[0] is not mesh):
                if old == mesh:
                    return stored
        points = mesh.vertices if mesh.vertices.size else np.zeros((1, 3))
        centre, radius = sphere
        ball = [chunk(b"W2SphC", floats(*centre.round())), chunk(b"W2SphR", floats(round(radius)))]
        colours = mesh.light[:, None] / full_light(self._library.sections.game) * np.ones(3)
        if mesh.colours.size and colours.size:
            colours *= mesh.colours / 255
        normals = vertex_normals(mesh) / NORMAL_LENGTH
        return parent(
            MESH,
            [
                chunk(b"W2MeshName", name.encode()),
                parent(b"W2MeshSphere", ball),
                box_chunk(b"W2BBox", points.min(axis=0), points.max(axis=0)),
                chunk(b"W2VrtPos", vector_chunks(b"W2Pos", mesh.vertices), b"\0"),
                chunk(b"W2VrtNorm", vector_chunks(b"W2N", normals), b"\0"),
                chunk(b"W2VrtShd", vector_chunks(b"W2VxCol", colours.clip(0, 1)), b"\0"),
                chunk(b"W2MeshLightType", leb(len(mesh.light) == len(mesh.vertices))),
                parent(b"W2Polys", self._polygons(mesh, name)),
            ],
        )

    def sprite_number(self, billboard: Billboard, owner: str) -> int:
        """Add the part of a picture that a billboard shows as a sprite, and return its number."""
        if billboard not in self._numbers:
            tile = self._tile(billboard.tile, owner)
            pixels = self._area(tile) if tile.image and tile.corners else _swatch(tile)
            edges = billboard.left, -billboard.top, billboard.right, -billboard.bottom
            sides = chunk(b"W2SprSides", SIDES.pack(*edges))
            self._numbers[billboard] = self._add(SPRITES, pixels, sides)
        return self._numbers[billboard]

    def _polygons(self, mesh: Mesh, owner: str) -> Iterator[Chunk]:
        for face, name in zip(mesh.faces.tolist(), mesh.tiles, strict=True):
            corners = face if face[3] >= 0 else face[:3]
            texturing = self._texturing(self._tile(name, owner), len(corners))
            yield chunk(b"W2Uq" if face[3] >= 0 else b"W2Tr", lebs(*corners, 0), texturing, b"\0")

    def _encoded(self, tile: Tile, corner_count: int) -> bytes:
        """Return the fields that give a polygon its texture."""
        given = tile.corners if tile.image and tile.corners else _SWATCH_CORNERS
        corners = (*given, *given[-1:] * 3)[:corner_count]
        return (
            leb(self._texture_number(tile))
            + floats(*(value for corner in corners for value in corner))
            + leb(BLEND_NUMBERS[tile.blend])
            + bytes([tile.double_sided])
        )

    def _texture_number(self, tile: Tile) -> int:
        if not (tile.image and tile.corners):
            if tile.colour not in self._numbers:
                self._numbers[tile.colour] = self._add(TEXTURES, _swatch(tile))
            return self._numbers[tile.colour]
        # Tomb Editor makes holes of all transparent pixels, so a tile without holes needs a copy.
        keeps_alpha = tile.cutout or bool(self._area(tile)[..., 3].all())
        if (key := (tile.image, keeps_alpha)) not in self._numbers:
            pixels = self._pixels(tile.image).copy()
            if not keeps_alpha:
                pixels[..., 3] = 255
            self._numbers[key] = self._add(TEXTURES, pixels)
        return self._numbers[key]

    def _add(self, section: Section, pixels: Pixels, *more: Chunk) -> int:
        """Add a texture or a sprite, and return its number."""
        added = self.added[section]
        number = max(self._library.sections.entries[section], default=-1) + 1 + len(added)
        bgra = pixels[..., [2, 1, 0, 3]]
        bgra[(bgra == MAGENTA).all(axis=-1), 1] = 1  # Pure magenta would be a hole.
        parts = [chunk(b"W2Index", leb(number)), chunk(b"W2TxtData", bgra.tobytes()), *more]
        added.append(parent(section.entries[0], parts, lebs(bgra.shape[1], bgra.shape[0])))
        return number

    def _tile(self, name: Id, owner: str) -> Tile:
        if (tile := self._project.tiles.get(name)) is None:
            raise Unstorable(f"{owner} has a face or a sprite with no texture")
        return tile

    def _area(self, tile: Tile) -> Pixels:
        """Return the pixels that a tile covers, and at least one."""
        pixels = self._pixels(tile.image)
        spans = []
        for values, size in zip(zip(*tile.corners, strict=True), pixels.shape[1::-1], strict=True):
            start = min(max(floor(min(values)), 0), size - 1)
            spans.append(slice(start, max(ceil(max(values)), start + 1)))
        return pixels[spans[1], spans[0]]

    def _decoded(self, image: Id) -> Pixels:
        if (asset := self._project.assets.get(image)) is None:
            raise Unstorable(f"the picture {image} is missing")
        return texture_pixels(asset)


def _swatch(tile: Tile) -> Pixels:
    return np.full((_SWATCH, _SWATCH, 4), (*tile.colour, 255), np.uint8)

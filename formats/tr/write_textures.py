"""Writing new tiles into a level, with their pixels on new pages, and numbering faces' tiles."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from engine.model.art import Billboard, Blend, Tile
from engine.model.base import Id, Ints, Table
from engine.model.project import Project
from formats.errors import Unstorable
from formats.images import OPAQUE, Pixels, texture_pixels
from formats.tr.container import Sections
from formats.tr.games import Game
from formats.tr.layout import (
    OBJECT_TEXTURE,
    PAGE_SIZE,
    QUAD,
    SPRITE_TEXTURE,
    TRIANGLE,
    U16,
    Records,
    flag_if,
)
from formats.tr.limits import PAGES, SPRITES, TEXTURES, TILE_SIDE
from formats.tr.packing import BACK, Packing, SourceRect, is_page, packing_of
from formats.tr.pages import add_pages
from formats.tr.palette import Colours, colour_words, fill_16_bit_palette, write_palette
from formats.tr.read_art import ADDITIVE, DOUBLE_SIDED, has_additive_blending, read_billboard
from formats.tr.water import RIPPLE_IMAGE, RIPPLES, ripple_pixels

_SUBPIXELS = 256


class TileNumbers:
    """The texture, colour and sprite numbers that a level file uses for tiles."""

    def __init__(self, sections: Sections, packing: Packing, tiles: Table[Tile]) -> None:
        self._sections, self._packing = sections, packing
        self.game: Game = sections.game
        self.textures = packing.textures
        words = colour_words(sections, _flat_colours(packing))
        self.colours = {tile.id: n for tile, n in zip(packing.colours, words, strict=True)}
        self._double_sided = {it.id for it in tiles if it.double_sided}
        self._sprites = [read_billboard(sections, n) for n in range(len(sections.sprite_textures))]

    def textured_faces(self, faces: Ints, tiles: Sequence[Id]) -> tuple[Records, Records]:
        """Return faces as tables of quads and triangles, each with its texture's number."""
        if self.game is Game.TR3:
            both = self._double_sided
            words = [self.textures[it] | flag_if(DOUBLE_SIDED, it in both) for it in tiles]
            return _split_faces(faces, words)
        faces, names = self._with_backs(faces, tiles, BACK)
        return _split_faces(faces, [self.textures[it] for it in names])

    def coloured_faces(self, faces: Ints, tiles: Sequence[Id]) -> tuple[Records, Records]:
        """Return an object's untextured faces as tables of quads and triangles."""
        if tiles:
            fill_16_bit_palette(self._sections)
        faces, names = self._with_backs(faces, tiles, "")
        return _split_faces(faces, [self.colours[it] for it in names])

    def _with_backs(self, faces: Ints, tiles: Sequence[Id], ending: str) -> tuple[Ints, list[Id]]:
        """Return the faces and their tiles, with a reversed copy of each double-sided one."""
        both = [number for number, it in enumerate(tiles) if it in self._double_sided]
        backs = faces[both][:, [2, 1, 0, 3]]
        return np.concatenate([faces, backs]), [*tiles, *(tiles[it] + ending for it in both)]

    def sprite_number(self, run: Sequence[Billboard]) -> int:
        """Return the first number of a run of sprites, adding the run if it is new."""
        for start, first in enumerate(self._sprites):
            if first == run[0] and self._sprites[start : start + len(run)] == list(run):
                return start
        rows = np.array([self._sprite(each) for each in run], SPRITE_TEXTURE)
        self._sections.sprite_textures = np.concatenate([self._sections.sprite_textures, rows])
        self._sprites += run
        SPRITES.of(self.game).require(len(self._sprites))
        return len(self._sprites) - len(run)

    def _sprite(self, billboard: Billboard) -> tuple[object, ...]:
        if (patch := self._packing.patches.get(billboard.tile)) is None:
            raise Unstorable(f"a sprite shows the tile {billboard.tile}, which does not exist")
        size = (patch.width * _SUBPIXELS - 1, patch.height * _SUBPIXELS - 1)
        edges = (billboard.left, -billboard.top, billboard.right, -billboard.bottom)
        return *self._packing.positions[patch], *size, edges


def _split_faces(faces: Ints, numbers: Sequence[int]) -> tuple[Records, Records]:
    def rows(dtype: np.dtype[Any], corners: int) -> Records:
        chosen = (faces >= 0).sum(axis=1) == corners
        found = np.zeros(chosen.sum(), dtype)
        found["corners"], found["texture"] = faces[chosen, :corners], np.array(numbers)[chosen]
        return found

    return rows(QUAD, 4), rows(TRIANGLE, 3)


def write_textures(sections: Sections, before: Project, after: Project) -> TileNumbers:
    """Add new tiles' pages and textures, and a palette if the level has none."""
    (level,), game = after.levels, sections.game
    packing = packing_of(before, after, level)
    tiles = after.tiles.put(*RIPPLES, *packing.added)
    for name, patch in packing.patches.items():
        TILE_SIDE.of(game).require(max(patch.width, patch.height), f"The tile {name}")
    if packing.pages > len(sections.texture_pages):
        PAGES.of(game).require(packing.pages)
    _write_pages(sections, after, packing)
    if packing.added:
        TEXTURES.of(game).require(packing.texture_count)
    rows = np.array([_texture(tile, packing, game) for tile in packing.added], OBJECT_TEXTURE)
    sections.object_textures = np.concatenate([sections.object_textures, rows])
    for old in before.tiles:
        if old.id in packing.textures and (new := after.tiles.get(old.id) or old) != old:
            sections.object_textures["blend"][packing.textures[old.id]] = _blend(new, game)
    cycles = _cycles(tiles, packing.textures)
    if cycles != _cycles(before.tiles, packing.textures):
        words = [word for cycle in cycles for word in (len(cycle) - 1, *cycle)]
        sections.animated_textures = np.array([len(cycles), *words], U16)
    return TileNumbers(sections, packing, tiles)


def _write_pages(sections: Sections, project: Project, packing: Packing) -> None:
    @cache
    def image(name: Id) -> Pixels:
        if name == RIPPLE_IMAGE:
            return ripple_pixels()
        if name not in project.assets:
            raise Unstorable(f"a tile is cut from {name}, which does not exist")
        return texture_pixels(project.assets[name])

    first = len(sections.texture_pages)
    new = np.zeros((packing.pages - first, PAGE_SIZE, PAGE_SIZE, 4), np.uint8)
    for patch, (page, x, y) in packing.positions.items():
        if page >= first:
            pixels = _cut(image(patch.image), patch) if patch.image else (*patch.colour, 255)
            new[page - first, y : y + patch.height, x : x + patch.width] = pixels
    if sections.light_map is None:
        write_palette(sections, _flat_colours(packing), new[new[..., 3] >= OPAQUE][:, :3])
    if len(new):
        add_pages(sections, new)


def _flat_colours(packing: Packing) -> Colours:
    colours = np.reshape([tile.colour for tile in packing.colours], (-1, 3))
    return np.array(colours.clip(0, 255), np.uint8)


def _cut(image: Pixels, patch: SourceRect) -> Pixels:
    """Return a patch's pixels. Past the image's edge, its last pixels repeat."""
    rows = image.take(range(patch.top, patch.top + patch.height), axis=0, mode="clip")
    return rows.take(range(patch.left, patch.left + patch.width), axis=1, mode="clip")


def _texture(tile: Tile, packing: Packing, game: Game) -> tuple[int, int, list[list[int]]]:
    """Return a tile's row of the object textures table."""
    patch = packing.patches[tile.id]
    page, *spot = packing.positions[patch]
    corners = tile.corners if patch.image else ((1, 1), (3, 1), (3, 3), (1, 3))
    inside = (np.array([*corners, *corners[-1:] * 3][:4]) - (patch.left, patch.top)) * _SUBPIXELS
    # A corner lies just inside its pixel, or the game would show the next one too.
    last = np.array((patch.width, patch.height)) * _SUBPIXELS - 1
    inside = inside.round().clip(0 if is_page(patch.image) else 1, last).astype(int)
    return _blend(tile, game), page, (inside + np.array(spot) * _SUBPIXELS).tolist()


def _blend(tile: Tile, game: Game) -> int:
    """Return a texture's blend mode: the tile's own, or else the nearest that the game has."""
    if tile.blend is Blend.NORMAL:
        return tile.cutout
    return ADDITIVE if has_additive_blending(game) and tile.blend is not Blend.ALPHA else 1


def _cycles(tiles: Table[Tile], numbers: dict[Id, int]) -> list[list[int]]:
    """Return the texture numbers of each animated texture."""
    seen, cycles = set[int](), []
    for first in Table(tile for tile in tiles if tile.next).by_id():
        cycle, tile = [], tiles.get(first.id)
        while tile and tile.next and tile.id in numbers and numbers[tile.id] not in seen:
            seen.add(numbers[tile.id])
            cycle.append(numbers[tile.id])
            tile = tiles.get(tile.next)
        if cycle:
            cycles.append(cycle)
    return cycles

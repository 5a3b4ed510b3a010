"""Writing new tiles into a level: their pixels go on new pages, in the level's palette."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from engine.model.art import Billboard, Tile
from engine.model.base import Id, Table
from engine.model.project import Project
from formats.errors import Unstorable
from formats.images import OPAQUE, Pixels, texture_pixels
from formats.tr.container import Sections
from formats.tr.layout import OBJECT_TEXTURE, PAGE_SIZE, SPRITE_TEXTURE, U16
from formats.tr.limits import PAGES, SPRITES, TEXTURES, TILE_SIDE
from formats.tr.packing import Packing, SourceRect, is_page, packing_of
from formats.tr.palette import Colours, nearest_indexes, palette_of, write_palette
from formats.tr.read_art import read_billboard
from formats.tr.water import RIPPLE_IMAGE, RIPPLES, ripple_pixels

_SUBPIXELS = 256


class TileNumbers:
    """The texture, colour and sprite numbers that a level file uses for tiles."""

    def __init__(self, sections: Sections, packing: Packing) -> None:
        self._sections, self._packing = sections, packing
        self.textures = packing.textures
        indexes = nearest_indexes(_flat_colours(packing), palette_of(sections)).tolist()
        self.colours = {tile.id: n for tile, n in zip(packing.colours, indexes, strict=True)}
        self._sprites = [read_billboard(sections, n) for n in range(len(sections.sprite_textures))]

    def sprite_number(self, run: Sequence[Billboard]) -> int:
        """Return the first number of a run of sprites, adding the run if it is new."""
        for start, first in enumerate(self._sprites):
            if first == run[0] and self._sprites[start : start + len(run)] == list(run):
                return start
        rows = np.array([self._sprite(each) for each in run], SPRITE_TEXTURE)
        self._sections.sprite_textures = np.concatenate([self._sections.sprite_textures, rows])
        self._sprites += run
        SPRITES.require(len(self._sprites))
        return len(self._sprites) - len(run)

    def _sprite(self, billboard: Billboard) -> tuple[object, ...]:
        if (patch := self._packing.patches.get(billboard.tile)) is None:
            raise Unstorable(f"a sprite shows the tile {billboard.tile}, which does not exist")
        size = (patch.width * _SUBPIXELS - 1, patch.height * _SUBPIXELS - 1)
        edges = (billboard.left, -billboard.top, billboard.right, -billboard.bottom)
        return *self._packing.positions[patch], *size, edges


def write_textures(sections: Sections, before: Project, after: Project) -> TileNumbers:
    """Add new tiles' pages and textures, and a palette if the level has none."""
    (level,) = after.levels
    packing, known = packing_of(before, after, level), len(sections.object_textures)
    tiles = after.tiles.put(*RIPPLES)
    added = [tiles[name] for name, number in packing.textures.items() if number >= known]
    for name, patch in packing.patches.items():
        TILE_SIDE.require(max(patch.width, patch.height), f"The tile {name}")
    if packing.pages > len(sections.texture_pages):
        PAGES.require(packing.pages)
    _write_pages(sections, after, packing)
    if added:
        TEXTURES.require(len(packing.textures))
        rows = np.array([_texture(tile, packing) for tile in added], OBJECT_TEXTURE)
        sections.object_textures = np.concatenate([sections.object_textures, rows])
    cycles = list(_cycles(tiles, packing.textures))
    if cycles != list(_cycles(before.tiles, packing.textures)):
        words = [word for cycle in cycles for word in (len(cycle) - 1, *cycle)]
        sections.animated_textures = np.array([len(cycles), *words], U16)
    return TileNumbers(sections, packing)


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
    is_opaque = new[..., 3] >= OPAQUE
    colours = new[is_opaque][:, :3]
    if sections.light_map is None:
        write_palette(sections, _flat_colours(packing), colours)
    if len(new):
        indexes = np.zeros(is_opaque.shape, np.uint8)
        indexes[is_opaque] = nearest_indexes(colours, palette_of(sections))
        sections.texture_pages = np.concatenate([sections.texture_pages, indexes])


def _flat_colours(packing: Packing) -> Colours:
    colours = np.reshape([tile.colour for tile in packing.colours], (-1, 3))
    return np.array(colours.clip(0, 255), np.uint8)


def _cut(image: Pixels, patch: SourceRect) -> Pixels:
    """Return a patch's pixels. Past the image's edge, its last pixels repeat."""
    rows = image.take(range(patch.top, patch.top + patch.height), axis=0, mode="clip")
    return rows.take(range(patch.left, patch.left + patch.width), axis=1, mode="clip")


def _texture(tile: Tile, packing: Packing) -> tuple[int, int, list[list[int]]]:
    """Return a tile's row of the object textures table."""
    patch = packing.patches[tile.id]
    page, *spot = packing.positions[patch]
    corners = tile.corners if patch.image else ((1, 1), (3, 1), (3, 3), (1, 3))
    inside = (np.array([*corners, *corners[-1:] * 3][:4]) - (patch.left, patch.top)) * _SUBPIXELS
    # A corner lies just inside its pixel, or the game would show the next one too.
    last = np.array((patch.width, patch.height)) * _SUBPIXELS - 1
    inside = inside.round().clip(0 if is_page(patch.image) else 1, last).astype(int)
    return tile.cutout, page, (inside + np.array(spot) * _SUBPIXELS).tolist()


def _cycles(tiles: Table[Tile], numbers: dict[Id, int]) -> Iterator[list[int]]:
    """Yield the texture numbers of each animated texture."""
    seen: set[Id] = set()
    for first in Table(tile for tile in tiles if tile.next).by_id():
        cycle, tile = [], tiles.get(first.id)
        while tile and tile.next and tile.id in numbers and tile.id not in seen:
            seen.add(tile.id)
            cycle.append(numbers[tile.id])
            tile = tiles.get(tile.next)
        if cycle:
            yield cycle

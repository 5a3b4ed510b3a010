"""Tiles that were added to a level: their pixels on new pages, in the level's own palette."""

from collections.abc import Iterator

import numpy as np
from PIL import Image

from engine.model.art import Tile
from engine.model.base import Id, Table
from engine.model.project import Project
from formats.images import Pixels, texture_pixels
from formats.source import Unstorable
from formats.tr1.container import Sections
from formats.tr1.ids import id_of
from formats.tr1.layout import OBJECT_TEXTURE, PAGE_SIZE, U16
from formats.tr1.read_art import page_id, palette_of

MOST_PAGES, MOST_TEXTURES = 32, 2048

_Patch = tuple[Id, int, int, int, int]
"""An image, and the left, top, right and bottom of a part of it."""


def write_textures(sections: Sections, before: Project, after: Project) -> dict[Id, int]:
    """Gives the number of every tile that a face can have."""
    numbers = {id_of("tile", number): number for number in range(len(sections.object_textures))}
    added = [tile for tile in after.tiles if tile.id not in before.tiles and tile.image]
    numbers |= {tile.id: number for number, tile in enumerate(added, len(numbers))}
    if added:
        if len(numbers) > MOST_TEXTURES:
            raise Unstorable(f"it has {len(numbers)} textures, and the game takes {MOST_TEXTURES}")
        pages = _Pages(sections, after)
        rows = np.array([pages.row_for(tile) for tile in added], OBJECT_TEXTURE)
        sections.object_textures = np.concatenate([sections.object_textures, rows])
        sections.texture_pages = np.array(pages.pixels)
    if (cycles := list(_cycles(after.tiles))) != list(_cycles(before.tiles)):
        runs = ([len(cycle) - 1, *(numbers[name] for name in cycle)] for cycle in cycles)
        sections.animated_textures = np.array([len(cycles), *(w for run in runs for w in run)], U16)
    return numbers


def _cycles(tiles: Table[Tile]) -> Iterator[list[Id]]:
    seen: set[Id] = set()
    for first in tiles:
        cycle, tile = [], tiles.get(first.id)
        while tile and tile.next and tile.id not in seen:
            seen.add(tile.id)
            cycle.append(tile.id)
            tile = tiles.get(tile.next)
        if cycle:
            yield cycle


class _Pages:
    def __init__(self, sections: Sections, project: Project) -> None:
        self.pixels = list(sections.texture_pages)
        self._project = project
        self._own = {page_id(number): number for number in range(len(self.pixels))}
        # Index 0 is transparent, so no colour may be matched to it.
        self._palette = Image.new("P", (1, 1))
        self._palette.putpalette(palette_of(sections)[1:].tobytes())
        self._images: dict[Id, Pixels] = {}
        self._places: dict[_Patch, tuple[int, int, int]] = {}
        self._x, self._y, self._bottom = PAGE_SIZE, PAGE_SIZE, PAGE_SIZE

    def row_for(self, tile: Tile) -> tuple[int, int, list[list[int]]]:
        corners = np.array([*tile.corners, tile.corners[-1]][:4], float)
        page = self._own.get(tile.image)
        if page is None:
            (left, top), (right, bottom) = (
                np.floor(corners.min(axis=0)),
                np.ceil(corners.max(axis=0)),
            )
            page, x, y = self._place((tile.image, int(left), int(top), int(right), int(bottom)))
            corners += (x - left, y - top)
            # A corner lies just inside its last pixel.
            corners += np.sign(corners.mean(axis=0) - corners) / 256
        return tile.cutout, page, np.round(corners * 256).astype(int).tolist()

    def _place(self, patch: _Patch) -> tuple[int, int, int]:
        if patch not in self._places:
            indexes = self._indexed(patch)
            height, width = indexes.shape
            if max(width, height) > PAGE_SIZE:
                raise Unstorable(f"a tile of {patch[0]} is larger than {PAGE_SIZE} pixels")
            if self._x + width > PAGE_SIZE:
                self._x, self._y = 0, self._bottom
            if self._y + height > PAGE_SIZE:
                if len(self.pixels) >= MOST_PAGES:
                    raise Unstorable(f"its textures need more than {MOST_PAGES} pages")
                self.pixels.append(np.zeros((PAGE_SIZE, PAGE_SIZE), np.uint8))
                self._x = self._y = self._bottom = 0
            self.pixels[-1][self._y : self._y + height, self._x : self._x + width] = indexes
            self._places[patch] = (len(self.pixels) - 1, self._x, self._y)
            self._x, self._bottom = self._x + width, max(self._bottom, self._y + height)
        return self._places[patch]

    def _indexed(self, patch: _Patch) -> Pixels:
        name, left, top, right, bottom = patch
        if name not in self._images:
            self._images[name] = texture_pixels(self._project.assets[name])
        pixels = self._images[name][top:bottom, left:right]
        colours = Image.fromarray(pixels[..., :3])
        nearest = np.asarray(colours.quantize(palette=self._palette, dither=Image.Dither.NONE))
        return np.where(pixels[..., 3] < 128, 0, nearest + 1).astype(np.uint8)

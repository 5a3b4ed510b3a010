"""Helpers that draw textures of one sector each, and pack them into a sheet of tiles."""

from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from typing import TypeAlias

import numpy as np
import numpy.typing as npt

from engine.model.art import Asset, Tile
from engine.model.posing import Floats
from formats.images import encode_png

Colour: TypeAlias = tuple[int, int, int]
Mask: TypeAlias = npt.NDArray[np.bool_]

SLICED = ("sandstone", "ledge", "rock", "slate", "mosaic", "basalt", "bank")
"""These have tiles of their top half and quarter too, so that a low wall is not squashed."""

SIZE = 64
Y, X = np.mgrid[:SIZE, :SIZE]
OFF_X, OFF_Y = np.abs(X - 31.5), np.abs(Y - 31.5)
RADIUS, RING = np.hypot(OFF_X, OFF_Y), np.maximum(OFF_X, OFF_Y)

_COLUMNS, _FRAMES = 8, 4


def bitmap(drawing: str) -> Mask:
    return np.asarray(
        np.array([list("".join(row.split())) for row in drawing.strip().splitlines()]) == "#"
    )


def noise(seed: int, wide: int = 1, high: int = 1) -> Floats:
    """Return random values from -1 to 1, in cells of this many pixels."""
    values = np.random.RandomState(seed).uniform(-1, 1, (SIZE, SIZE))
    return np.asarray(values[Y // high, X // wide])


def blurred(seed: int, wide: int, high: int) -> Floats:
    """Return blurred noise that tiles without a seam."""
    values = noise(seed, wide, high)
    for axis, size in enumerate((high, wide)):
        values = np.mean([np.roll(values, by, axis) for by in range(size)], axis=0)
    return values


def plain(colour: Colour, seed: int = 0) -> Floats:
    shade = 1 + 0.05 * blurred(seed, 16, 16) + 0.03 * blurred(seed + 1, 8, 2) + 0.015 * noise(seed)
    return np.asarray(shade[..., None] * colour)


def inlaid(ground: Floats, *inlays: tuple[Mask, Colour]) -> Floats:
    """Return `ground` with each inlay sunk into it, shadowed under its upper edge."""
    for mask, colour in inlays:
        shadow = 1 - 0.16 * ~np.roll(mask, 1, axis=0)
        ground = np.where(mask[..., None], plain(colour) * shadow[..., None], ground)
    return ground


def rows(first: int, last: int) -> Mask:
    return np.asarray((first <= Y) & (last >= Y))


def polygon(*corners: tuple[int, int]) -> Mask:
    inside = np.zeros((SIZE, SIZE), bool)
    for (x0, y0), (x1, y1) in pairwise((*corners, corners[0])):
        if y0 != y1:
            inside ^= ((y0 > Y) != (y1 > Y)) & (x0 + (Y - y0) * (x1 - x0) / (y1 - y0) > X)
    return inside


def brickwork(
    colour: Colour, width: int, height: int, stagger: int = 0, vary: float = 0.06
) -> Floats:
    along = (X + Y // height * stagger) % SIZE
    stones = noise(width + height)[Y // height, along // width]
    x, y = along % width, Y % height
    bevel = 0.06 * ((x == 1) | (y == 1)) - 0.06 * ((x == width - 1) | (y == height - 1))
    shade = np.where((x == 0) | (y == 0), 0.76, 1 + vary * stones + bevel)
    return np.asarray(plain(colour, width) * shade[..., None])


def voronoi(seed: int, count: int, sway: float = 0, squash: float = 1) -> tuple[Floats, Floats]:
    """Return each pixel's distance from a Voronoi edge, and its cell's shade from -1 to 1."""
    x, y, shade, phase = np.random.RandomState(seed).uniform(0, 1, (4, count, 1, 1))
    x, y = (
        SIZE * at + 3 * wave(2 * np.pi * (phase + sway)) for at, wave in ((x, np.cos), (y, np.sin))
    )
    across, down = ((grid - at + SIZE / 2) % SIZE - SIZE / 2 for grid, at in ((X, x), (Y, y)))
    away = np.hypot(across, down * squash)
    nearest, second = np.sort(away, axis=0)[:2]
    return second - nearest, 2 * shade.ravel()[away.argmin(axis=0)] - 1


def texture_sheet(
    path: str, still: Mapping[str, Floats], animated: Mapping[str, Callable[[float], Floats]]
) -> tuple[Asset, list[Tile]]:
    """Return a sheet and the tiles cut from it. An animated texture is drawn by its phase."""
    images, following = dict(still), dict[str, str]()
    for name, draw in animated.items():
        frames = [name, *(f"{name}-{n + 1}" for n in range(1, _FRAMES))]
        images |= {frame: draw(n / _FRAMES) for n, frame in enumerate(frames)}
        following |= dict(pairwise([*frames, name]))
    sheet = np.zeros((-(-len(images) // _COLUMNS) * SIZE, _COLUMNS * SIZE, 3))
    origins = {name: (n % _COLUMNS * SIZE, n // _COLUMNS * SIZE) for n, name in enumerate(images)}
    for name, (x, y) in origins.items():
        sheet[y : y + SIZE, x : x + SIZE] = images[name]
    # Few shades, since a Tomb Raider level has one palette for all its textures.
    pixels = (np.round(sheet / 4) * 4).clip(0, 255).astype(np.uint8)
    return Asset.from_bytes(path, encode_png(pixels)), list(_tiles(path, origins, following))


def _tiles(
    path: str, origins: Mapping[str, tuple[int, int]], following: Mapping[str, str]
) -> Iterator[Tile]:
    def top_of(name: str, height: int) -> tuple[tuple[int, int], ...]:
        x, y = origins[name]
        return (x, y), (x + SIZE, y), (x + SIZE, y + height), (x, y + height)

    for name in origins:
        yield Tile(name, path, top_of(name, SIZE), next=following.get(name, ""))
    for name in filter(origins.__contains__, SLICED):
        yield Tile(f"{name}-half", path, top_of(name, SIZE // 2))
        yield Tile(f"{name}-quarter", path, top_of(name, SIZE // 4))

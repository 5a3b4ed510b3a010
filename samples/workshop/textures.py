"""The tomb's stone."""

from collections.abc import Callable

import numpy as np

from engine.model.art import Asset, Tile
from engine.model.posing import Floats
from formats.images import encode_png

SIZE = 64
SHEET = "images/stone.png"

_ROW, _COLUMN = np.mgrid[:SIZE, :SIZE]
_SAND, _CLAY, _SLATE, _TEAL = (205, 172, 122), (168, 122, 84), (112, 118, 126), (52, 132, 134)


def _noise(seed: int, grain: int) -> Floats:
    """From -1 to 1, in squares of `grain` pixels."""
    values = np.random.RandomState(seed).uniform(-1, 1, (SIZE, SIZE))
    return np.asarray(values[_ROW // grain, _COLUMN // grain])


def _masonry(colour: tuple[int, int, int], width: int, height: int, stagger: int) -> Floats:
    along = (_COLUMN + _ROW // height * stagger) % SIZE
    stones = _noise(width + height, 1)[_ROW // height, along // width]
    x, y = along % width, _ROW % height
    bevel = 0.1 * ((x == 1) | (y == 1)) - 0.1 * ((x == width - 1) | (y == height - 1))
    shade = 1 + 0.07 * stones + 0.035 * _noise(1, 1) + 0.03 * _noise(2, 4) + bevel
    return np.asarray(np.where((x == 0) | (y == 0), 0.66, shade)[..., None] * colour)


def _seal() -> Floats:
    rings = (np.abs(_ROW - 31.5) + np.abs(_COLUMN - 31.5)) // 4
    is_inlaid = ((rings < 7) & (rings % 2 == 0))[..., None]
    gold = (1 + 0.05 * _noise(3, 1))[..., None] * (226, 180, 76)
    return np.where(is_inlaid, gold, _masonry(_TEAL, SIZE, SIZE, 0))


_PATTERNS: dict[str, Callable[[], Floats]] = {
    "flagstones": lambda: _masonry(_CLAY, 32, 32, 0),
    "sandstone": lambda: _masonry(_SAND, 32, 16, 16),
    "slate": lambda: _masonry(_SLATE, 32, 32, 16),
    "rubble": lambda: _masonry(_SLATE, 16, 8, 6),
    "mosaic": lambda: _masonry(_TEAL, 8, 8, 0),
    "seal": _seal,
}


def texture_sheet() -> Asset:
    sheet = np.hstack([draw() for draw in _PATTERNS.values()])
    return Asset.holding(SHEET, encode_png(sheet.clip(0, 255).astype(np.uint8)))


def tiles() -> list[Tile]:
    square = ((0, 0), (1, 0), (1, 1), (0, 1))
    return [
        Tile(name, SHEET, tuple(((place + x) * SIZE, y * SIZE) for x, y in square))
        for place, name in enumerate(_PATTERNS)
    ]

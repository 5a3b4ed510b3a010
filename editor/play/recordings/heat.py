"""A heat map, as an image with one pixel to a square."""

import math
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from editor.widgets.viewport import to_qimage

HEAT_COLOURS = ((70, 30, 140), (200, 50, 110), (250, 140, 40), (255, 250, 170))
"""The colours from least to most. Each is lighter, so the scale reads without hue."""
_OPACITY = 225


class HeatImage(NamedTuple):
    image: QImage
    area: QRectF
    """In squares."""


def heat_image(amounts: Mapping[tuple[int, int], int], bounds: QRectF) -> HeatImage | None:
    """Return a heat map, or None if empty. A log scale keeps one idle tester from dominating it."""
    shown = Counter(
        {at: n for at, n in amounts.items() if bounds.contains(at[0] + 0.5, at[1] + 0.5)}
    )
    if not shown:
        return None
    squares = np.array(list(shown))
    (west, south), (east, north) = squares.min(axis=0), squares.max(axis=0)
    shares = np.log1p(list(shown.values())) / math.log1p(max(amounts.values()))
    stops = np.linspace(0, 1, len(HEAT_COLOURS))
    colours = [np.interp(shares, stops, channel) for channel in zip(*HEAT_COLOURS, strict=True)]
    pixels = np.zeros((north - south + 1, east - west + 1, 4), np.uint8)
    rows, columns = squares[:, 1] - south, squares[:, 0] - west
    pixels[rows, columns] = np.column_stack([*colours, np.full(len(shown), _OPACITY)])
    area = QRectF(int(west), int(south), pixels.shape[1], pixels.shape[0])
    return HeatImage(to_qimage(pixels).copy(), area)

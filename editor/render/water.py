"""The waves and the perspective of a water layer."""

from typing import TypeAlias

import numpy as np
import numpy.typing as npt
from PIL import Image

from engine.model.backdrop import Layer

ANCHORED_WAVES, SHEARED = 1, 3
"""Values of `Layer.water`. Anchored waves leave the top row still."""

_Indexes: TypeAlias = npt.NDArray[np.int64]

_TILED, _STRETCHED = 1, 2
_WAVE_STEPS = 256
_WAVE = 1 + np.sin(np.arange(_WAVE_STEPS) * 2 * np.pi / _WAVE_STEPS)
_LEAST_SCALE = 1e-3


def is_distorted(layer: Layer) -> bool:
    if layer.water == SHEARED:
        return layer.amplitude > 0 and layer.wavelength >= 0
    return bool(layer.water and int(layer.amplitude) and layer.wavelength)


def distorted(
    picture: Image.Image, layer: Layer, copies: range, y: int, width: int, height: int, tick: int
) -> Image.Image:
    """Return the part that is on the screen of one row of a layer's copies, whose top is at `y`."""
    rows = np.arange(max(-y, 0), min(picture.height, height - y))
    if layer.water == SHEARED:
        copy, within = np.divmod(np.arange(width) - copies.start, copies.step)
        rows, columns = _in_perspective(picture, layer, rows, within, width)
    else:
        places = np.arange(width) - copies.start - _wave_shifts(layer, rows, tick)[:, None]
        copy, within = np.divmod(places, copies.step)
        columns = np.minimum(within, picture.width - 1)
    source = np.asarray(picture).view(np.uint32).ravel()
    pixels = source.take(rows[:, None] * picture.width + columns)
    pixels *= (within < picture.width) & (copy >= 0) & (copy < len(copies))
    return Image.frombytes("RGBA", (width, len(rows)), pixels.tobytes())


def _wave_shifts(layer: Layer, rows: _Indexes, tick: int) -> _Indexes:
    """Return how far each row is moved to the right."""
    amplitude, start = int(layer.amplitude), int(tick * layer.wave_speed) % _WAVE_STEPS
    heights = (_WAVE * amplitude + 0.5).astype(np.int64)
    phases = (start + rows * _WAVE_STEPS / layer.wavelength).astype(np.int64) % _WAVE_STEPS
    level = heights[start] if layer.water == ANCHORED_WAVES else amplitude
    return np.asarray(heights[phases] - level)


def _in_perspective(
    picture: Image.Image, layer: Layer, rows: _Indexes, within: _Indexes, width: int
) -> tuple[_Indexes, _Indexes]:
    """Return the image's row for each of `rows`, and its column for each pixel of those."""
    scales = np.linspace(layer.amplitude, layer.wavelength, picture.height, endpoint=False)
    steps = 1 / np.maximum(scales, _LEAST_SCALE)
    stretch = {_TILED: 1, _STRETCHED: picture.height / picture.width}.get(int(layer.wave_speed))
    sampled = ((steps.cumsum() - steps) * stretch).astype(np.int64)[rows] if stretch else rows
    screen = np.arange(width)
    columns = picture.width - (screen - within) + (screen - width / 2) * steps[rows, None]
    return sampled % picture.height, columns.astype(np.int64) % picture.width

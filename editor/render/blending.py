"""OpenBOR's blend modes, with its rounding."""

from collections.abc import Callable
from functools import cache
from typing import TypeAlias

import numpy as np
import numpy.typing as npt
from PIL import Image, ImageChops

SCREEN, MULTIPLY, OVERLAY, HARD_LIGHT, DODGE, AVERAGE = range(1, 7)

Colour: TypeAlias = tuple[int, int, int]
OPAQUE: Colour = (255, 255, 255)

_Levels: TypeAlias = npt.NDArray[np.int32]


def colour_of(number: int) -> Colour:
    """Return the red, green and blue of one of OpenBOR's colour numbers."""
    return number & 255, number >> 8 & 255, number >> 16 & 255


def paste_blended(
    canvas: Image.Image,
    picture: Image.Image,
    x: int,
    y: int,
    blend: int = 0,
    opacity: Colour = OPAQUE,
) -> None:
    """Draw an image with transparency onto an opaque one. `opacity` counts under `AVERAGE`."""
    if not (-picture.width < x < canvas.width and -picture.height < y < canvas.height):
        return
    if not SCREEN <= blend <= AVERAGE:
        canvas.paste(picture, (x, y), picture)
        return
    left, top = max(x, 0), max(y, 0)
    right, bottom = min(x + picture.width, canvas.width), min(y + picture.height, canvas.height)
    over = picture.crop((left - x, top - y, right - x, bottom - y))
    mixed = blended(over.convert("RGB"), canvas.crop((left, top, right, bottom)), blend, opacity)
    canvas.paste(mixed, (left, top), over)


def blended(
    over: Image.Image, under: Image.Image, blend: int, opacity: Colour = OPAQUE
) -> Image.Image:
    """Return two RGB images of one size, mixed in a blend mode from `SCREEN` to `AVERAGE`."""
    if blend == SCREEN:
        return ImageChops.screen(under, over)
    if blend == AVERAGE and opacity == OPAQUE:
        return ImageChops.add(under, over, scale=2)
    top, bottom = np.asarray(over).astype(np.uint16), np.asarray(under)
    if blend == MULTIPLY:
        mixed = top * bottom >> 8
    elif blend == AVERAGE:
        share = np.clip(opacity, 0, 255).astype(np.uint16)
        mixed = top * share + bottom * (255 - share) >> 8
    else:
        mixed = _table(blend).take(top << 8 | bottom)
    return Image.fromarray(mixed.astype(np.uint8))


def _hard_light(light: _Levels, base: _Levels) -> _Levels:
    brighter = 255 - (511 - 2 * light) * (255 - base) // 255
    return np.where(light < 128, light * base >> 7, brighter)


_MIXERS: dict[int, Callable[[_Levels, _Levels], _Levels]] = {
    OVERLAY: lambda over, under: _hard_light(under, over),
    HARD_LIGHT: _hard_light,
    DODGE: lambda over, under: np.minimum(256 * under // (256 - over), 255),
}


@cache
def _table(blend: int) -> npt.NDArray[np.uint16]:
    """Return the result for each level, at 256 times the upper level plus the lower."""
    over, under = np.indices((256, 256), np.int32)
    return _MIXERS[blend](over, under).astype(np.uint16).ravel()

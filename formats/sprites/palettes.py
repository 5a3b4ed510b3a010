"""Fitting cels to 255 colours. Index 0 is transparent."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from formats.images import Pixels, encode_png, whole_table
from formats.sprites.cels import Cel

_COLOURS = 255
_AT_ONCE = 4096
_WEIGHTS = np.array((3, 4, 2))
"""How much the eye minds an error in red, green and blue."""


def palette_for(cels: Sequence[Cel], may_lose: bool) -> bytes | None:
    """None if they have more colours than fit, or soft edges, and nothing may be lost."""
    pixels = np.concatenate([cel.pixels.reshape(-1, 4) for cel in cels])
    drawn = pixels[pixels[:, 3] > 0]
    colours = np.unique(_packed(drawn)).view(np.uint8).reshape(-1, 4)[:, :3]
    if not may_lose and (len(colours) > _COLOURS or (drawn[:, 3] < 255).any()):
        return None
    table = colours.tobytes()
    if len(colours) > _COLOURS:
        reduced = Image.fromarray(np.ascontiguousarray(drawn[None, :, :3])).quantize(_COLOURS)
        table = bytes(reduced.getpalette() or ())[: 3 * _COLOURS]
    return whole_table(b"\xff\0\xff" + table)


def indexed(cel: Cel, palette: bytes) -> Pixels:
    """Each pixel's nearest colour. One that is indexed to that colour already keeps its index."""
    table = np.frombuffer(palette, np.uint8).reshape(-1, 3)
    packed, places = np.unique(_packed(cel.pixels).ravel(), return_inverse=True)
    colours = packed.view(np.uint8).reshape(-1, 4)[:, :3].astype(np.int32)
    nearest = np.concatenate(
        [
            ((colours[start : start + _AT_ONCE, None] - table[1:]) ** 2 @ _WEIGHTS).argmin(axis=1)
            for start in range(0, len(colours), _AT_ONCE)
        ]
    )
    indexes = (nearest + 1)[places].reshape(cel.pixels.shape[:2])
    if cel.indexes is not None:
        is_right = (table[cel.indexes] == cel.pixels[..., :3]).all(axis=2) & (cel.indexes > 0)
        indexes = np.where(is_right, cel.indexes, indexes)
    return np.array(indexes * cel.figure, np.uint8)


def recoloured(cel: Cel, palette: bytes) -> Pixels:
    """How it will look in the palette."""
    table = np.frombuffer(palette, np.uint8).reshape(-1, 3)
    return np.dstack([table[indexed(cel, palette)], cel.figure * np.uint8(255)])


def as_png(cel: Cel, palette: bytes | None) -> bytes:
    return encode_png(indexed(cel, palette), palette) if palette else encode_png(cel.pixels)


def _packed(pixels: Pixels) -> np.typing.NDArray[np.uint32]:
    """One number for each colour, whatever its alpha."""
    opaque = np.ascontiguousarray(pixels | np.array((0, 0, 0, 255), np.uint8))
    return opaque.view(np.uint32)[..., 0]

"""Quantising sprites to a palette of 255 colours. Index 0 is transparent."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from formats.images import Pixels, encode_png, pad_palette
from formats.sprites.frames import SpriteFrame

_COLOURS = 255
_BATCH_SIZE = 4096
_WEIGHTS = np.array((3, 4, 2))
"""How much the eye minds an error in red, green and blue."""


def palette_for(frames: Sequence[SpriteFrame], may_lose: bool) -> bytes | None:
    """Return a palette for the frames, or None if it would be lossy and not `may_lose`."""
    pixels = np.concatenate([frame.pixels.reshape(-1, 4) for frame in frames])
    drawn = pixels[pixels[:, 3] > 0]
    colours = np.unique(_packed(drawn)).view(np.uint8).reshape(-1, 4)[:, :3]
    if not may_lose and (len(colours) > _COLOURS or (drawn[:, 3] < 255).any()):
        return None
    table = colours.tobytes()
    if len(colours) > _COLOURS:
        reduced = Image.fromarray(np.ascontiguousarray(drawn[None, :, :3])).quantize(_COLOURS)
        table = bytes(reduced.getpalette() or ())[: 3 * _COLOURS]
    return pad_palette(b"\xff\0\xff" + table)


def to_palette_indexes(frame: SpriteFrame, palette: bytes) -> Pixels:
    """Return each pixel's nearest palette index. One whose index already fits keeps it."""
    table = np.frombuffer(palette, np.uint8).reshape(-1, 3)
    packed, places = np.unique(_packed(frame.pixels).ravel(), return_inverse=True)
    colours = packed.view(np.uint8).reshape(-1, 4)[:, :3].astype(np.int32)
    nearest = np.concatenate(
        [
            ((colours[start : start + _BATCH_SIZE, None] - table[1:]) ** 2 @ _WEIGHTS).argmin(
                axis=1
            )
            for start in range(0, len(colours), _BATCH_SIZE)
        ]
    )
    indexes = (nearest + 1)[places].reshape(frame.pixels.shape[:2])
    if frame.indexes is not None:
        is_right = (table[frame.indexes] == frame.pixels[..., :3]).all(axis=2) & (frame.indexes > 0)
        indexes = np.where(is_right, frame.indexes, indexes)
    return np.array(indexes * frame.mask, np.uint8)


def recoloured(frame: SpriteFrame, palette: bytes) -> Pixels:
    """Return a frame's RGBA pixels as they will look in the palette."""
    table = np.frombuffer(palette, np.uint8).reshape(-1, 3)
    return np.dstack([table[to_palette_indexes(frame, palette)], frame.mask * np.uint8(255)])


def as_png(frame: SpriteFrame, palette: bytes | None) -> bytes:
    """Return a frame as a PNG, indexed if a palette is given."""
    return (
        encode_png(to_palette_indexes(frame, palette), palette)
        if palette
        else encode_png(frame.pixels)
    )


def _packed(pixels: Pixels) -> np.typing.NDArray[np.uint32]:
    """Return each pixel's colour as one number, ignoring alpha."""
    opaque = np.ascontiguousarray(pixels | np.array((0, 0, 0, 255), np.uint8))
    return opaque.view(np.uint32)[..., 0]

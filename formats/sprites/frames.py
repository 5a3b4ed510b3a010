"""Imported sprite frames and sequences, before they belong to an object."""

from collections.abc import Sequence
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from engine.model.art import Asset
from formats.images import OPAQUE, Pixels, opened_image
from formats.io.files import read_file
from formats.limits import PIXELS, Limit
from formats.sprites.animated import decode_frames

ALL_PIXELS = Limit(2 * PIXELS.most, "pixels in all its frames")

_BROWSER_DELAY = 0.1
"""The seconds that browsers show a GIF frame for when it gives no delay."""


class Transparency(Enum):
    """What a picture's file says about transparency."""

    NONE = auto()
    UNUSED = auto()
    """It has an alpha channel or a transparent index, but every pixel is opaque."""
    USED = auto()


class SpriteFrame(NamedTuple):
    """One imported frame: its RGBA pixels, and what its file says about it."""

    pixels: Pixels
    seconds: float | None = None
    indexes: Pixels | None = None
    """The palette indexes, if any. Remaps tell apart two indexes of the same colour."""
    palette: bytes | None = None
    transparency: Transparency = Transparency.USED
    origin: tuple[int, int] | None = None
    """The pixel that the sprite stands on, if its sheet says."""
    has_pivot: bool = False
    """Whether the artist set the origin."""
    file: Asset | None = None
    """The image file, if this frame is all of it. Its id is its full path."""

    @property
    def size(self) -> tuple[int, int]:
        return self.pixels.shape[1], self.pixels.shape[0]

    @property
    def mask(self) -> Pixels:
        """A mask of the pixels that are not transparent."""
        return (self.pixels[..., 3] >= OPAQUE).view(np.uint8)

    @property
    def bounds(self) -> tuple[int, int, int, int] | None:
        """The left, top, right and bottom of the opaque pixels, or None if there are none."""
        return Image.fromarray(self.mask).getbbox()

    def cropped(self, x: int, y: int, width: int, height: int) -> "SpriteFrame":
        area = np.s_[y : y + height, x : x + width]
        indexes = None if self.indexes is None else self.indexes[area]
        return self._replace(pixels=self.pixels[area], indexes=indexes, file=None)


class SpriteSequence(NamedTuple):
    """The imported frames of one animation."""

    name: str
    frames: tuple[SpriteFrame, ...]


def read_asset(path: Path) -> Asset:
    """Return a file as an asset whose id is its full path."""
    return Asset.from_bytes(path.absolute().as_posix(), read_file(path))


def read_sprite_frames(path: Path) -> list[SpriteFrame]:
    """Return the one frame of a still image, or each frame of an animated one."""
    file, frames = read_asset(path), list[SpriteFrame]()
    with opened_image(file.read(), path) as image:
        transparency = Transparency.UNUSED if image.has_transparency_data else Transparency.NONE
        for pixels, milliseconds, indexes, palette in decode_frames(image, file.read(), path):
            ALL_PIXELS.require((len(frames) + 1) * image.width * image.height, path)
            frames.append(
                SpriteFrame(pixels, milliseconds / 1000 or _BROWSER_DELAY, indexes, palette)
            )
    if not all(frame.mask.all() for frame in frames):
        transparency = Transparency.USED
    if len(frames) == 1:
        return [frames[0]._replace(seconds=None, transparency=transparency, file=file)]
    return [frame._replace(transparency=transparency) for frame in frames]


def origins_of(frames: Sequence[SpriteFrame]) -> list[tuple[int, int]]:
    """Return the pixel that each frame stands on: its origin, or the middle of its lowest row.

    Frames of one size share the first one's, so that they stay aligned.
    """

    def feet(frame: SpriteFrame) -> tuple[int, int]:
        left, _, right, bottom = frame.bounds or (0, 0, *frame.size)
        return (left + right) // 2, bottom

    if len({frame.size for frame in frames}) > 1:
        return [frame.origin or feet(frame) for frame in frames]
    shared = feet(next((frame for frame in frames if frame.mask.any()), frames[0]))
    return [frame.origin or shared for frame in frames]

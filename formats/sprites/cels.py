"""Pictures as they were drawn, before they belong to any object."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageSequence

from formats.files import read_file
from formats.images import OPAQUE, Pixels, opened_image
from formats.limits import PIXELS, Limit

ALL_PIXELS = Limit(2 * PIXELS.most, "pixels in all its frames")

_BROWSER_DELAY = 0.1
"""What a GIF that gives no delay is played with everywhere."""


class Cel(NamedTuple):
    pixels: Pixels
    seconds: float | None = None
    indexes: Pixels | None = None
    """Of an indexed picture. A palette may hold a colour twice, and remaps tell the two apart."""

    @property
    def size(self) -> tuple[int, int]:
        return self.pixels.shape[1], self.pixels.shape[0]

    @property
    def figure(self) -> Pixels:
        """Which pixels are not transparent."""
        return (self.pixels[..., 3] >= OPAQUE).view(np.uint8)

    @property
    def outline(self) -> tuple[int, int, int, int] | None:
        """The figure's left, top, right and bottom, if there is one."""
        return Image.fromarray(self.figure).getbbox()

    def cropped(self, x: int, y: int, width: int, height: int) -> "Cel":
        area = np.s_[y : y + height, x : x + width]
        indexes = None if self.indexes is None else self.indexes[area]
        return Cel(self.pixels[area], self.seconds, indexes)

    def keyed(self) -> "Cel":
        """With the colour of its top left pixel made transparent."""
        colours = self.pixels[..., :3] if self.indexes is None else self.indexes[..., None]
        is_backdrop = (colours == colours[0, 0]).all(axis=2, keepdims=True)
        return self._replace(pixels=np.where(is_backdrop, np.uint8(0), self.pixels))


class Reel(NamedTuple):
    """The cels of one animation."""

    name: str
    cels: tuple[Cel, ...]


def read_cels(path: Path) -> list[Cel]:
    """One for a still picture, and one for each frame of an animated one."""
    cels: list[Cel] = []
    with opened_image(read_file(path), path) as image:
        is_animated = getattr(image, "is_animated", False)
        for frame in ImageSequence.Iterator(image):
            ALL_PIXELS.require((len(cels) + 1) * frame.width * frame.height, path)
            pixels = np.asarray(frame.convert("RGBA"))
            seconds = frame.info.get("duration", 0) / 1000 or _BROWSER_DELAY
            indexes = np.asarray(frame) if frame.mode == "P" else None
            cels.append(Cel(pixels, seconds if is_animated else None, indexes))
    return cels


def feet_of(cels: tuple[Cel, ...]) -> list[tuple[int, int]]:
    """The pixel that each stands on. Cels of one size share the first's, and stay in register."""

    def feet(cel: Cel) -> tuple[int, int]:
        left, _, right, bottom = cel.outline or (0, 0, *cel.size)
        return (left + right) // 2, bottom

    if len({cel.size for cel in cels}) > 1:
        return [feet(cel) for cel in cels]
    return [feet(next((cel for cel in cels if cel.figure.any()), cels[0]))] * len(cels)

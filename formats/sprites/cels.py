"""Pictures as they were drawn, before they belong to any object."""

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
"""What a GIF that gives no delay is played with everywhere."""


class Transparency(Enum):
    """What a picture's file says about transparency."""

    NONE = auto()
    UNUSED = auto()
    """It has an alpha channel or a transparent index, but every pixel is opaque."""
    USED = auto()


class Cel(NamedTuple):
    pixels: Pixels
    seconds: float | None = None
    indexes: Pixels | None = None
    """Of an indexed picture. A palette may hold a colour twice, and remaps tell the two apart."""
    palette: bytes | None = None
    transparency: Transparency = Transparency.USED
    origin: tuple[int, int] | None = None
    """The pixel that it stands on, if its sheet decides that."""
    has_pivot: bool = False
    """Whether the artist set the origin."""
    file: Asset | None = None
    """The still picture that it is the whole of, with its full path as its id."""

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
        return self._replace(pixels=self.pixels[area], indexes=indexes, file=None)


class Reel(NamedTuple):
    """The cels of one animation."""

    name: str
    cels: tuple[Cel, ...]


def read_asset(path: Path) -> Asset:
    """Return a file as an asset whose id is its full path."""
    return Asset.holding(path.absolute().as_posix(), read_file(path))


def read_cels(path: Path) -> list[Cel]:
    """Return one cel for a still picture, and one for each frame of an animated one."""
    file, cels = read_asset(path), list[Cel]()
    with opened_image(file.read(), path) as image:
        transparency = Transparency.UNUSED if image.has_transparency_data else Transparency.NONE
        for pixels, milliseconds, indexes, palette in decode_frames(image, file.read(), path):
            ALL_PIXELS.require((len(cels) + 1) * image.width * image.height, path)
            cels.append(Cel(pixels, milliseconds / 1000 or _BROWSER_DELAY, indexes, palette))
    if not all(cel.figure.all() for cel in cels):
        transparency = Transparency.USED
    if len(cels) == 1:
        return [cels[0]._replace(seconds=None, transparency=transparency, file=file)]
    return [cel._replace(transparency=transparency) for cel in cels]


def feet_of(cels: Sequence[Cel]) -> list[tuple[int, int]]:
    """Return the pixel that each cel stands on: its origin, or else the middle of its lowest row.

    Cels of one size share the first's, and stay in register.
    """

    def feet(cel: Cel) -> tuple[int, int]:
        left, _, right, bottom = cel.outline or (0, 0, *cel.size)
        return (left + right) // 2, bottom

    if len({cel.size for cel in cels}) > 1:
        return [cel.origin or feet(cel) for cel in cels]
    shared = feet(next((cel for cel in cels if cel.figure.any()), cels[0]))
    return [cel.origin or shared for cel in cels]

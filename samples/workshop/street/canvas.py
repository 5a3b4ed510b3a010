"""Drawing in palette indexes. A point is a complex number, x + yj, and a shape is a mask.

Shapes are worked out here, and rounded before they are compared, so that every machine and every
version of Pillow gives the same pixels.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Self, TypeAlias

import numpy as np
import numpy.typing as npt

from formats.images import Pixels
from formats.openbor import default_images
from samples.workshop.street.palette import CLEAR, INK, shaded

Mask: TypeAlias = npt.NDArray[np.bool_]
Numbers: TypeAlias = npt.NDArray[np.float64]
Points: TypeAlias = npt.NDArray[np.complex128]

_BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16


class Canvas:
    def __init__(self, pixels: Pixels) -> None:
        self.pixels = pixels
        self.height, self.width = pixels.shape
        rows, columns = np.indices(pixels.shape)
        self.y, self.x = np.asarray(rows, np.int_), np.asarray(columns, np.int_)

    @classmethod
    def blank(cls, width: int, height: int) -> Self:
        return cls(np.full((height, width), CLEAR, np.uint8))

    @cached_property
    def points(self) -> Points:
        return self.x + 1j * self.y

    def part(self, x: int, y: int, width: int, height: int) -> "Canvas":
        """Return a view of a rectangle, with its own origin. Drawing on it draws on this canvas."""
        return Canvas(self.pixels[y : y + height, x : x + width])

    def oval(self, centre: complex, across: float, down: float | None = None) -> Mask:
        return self.oval_distance(centre, across, down or across) <= 1

    def oval_distance(self, centre: complex, across: float, down: float) -> Numbers:
        """Return each pixel's distance from `centre`, scaled to be 1 on an oval of these radii."""
        return rounded(np.hypot((self.x - centre.real) / across, (self.y - centre.imag) / down))

    def line(self, start: complex, end: complex, width: float = 1) -> Mask:
        return rounded(abs(project_on_segment(self.points, start, end)[1])) <= width / 2

    def polygon(self, corners: Sequence[complex]) -> Mask:
        """Return the mask of a convex polygon whose corners are clockwise."""
        edges = zip(corners, [*corners[1:], corners[0]], strict=True)
        sides = [((self.points - start) / (end - start)).imag for start, end in edges]
        return rounded(np.min(sides, axis=0)) >= 0

    def dithered(self, levels: Numbers) -> npt.NDArray[np.int_]:
        """Round levels to whole numbers with ordered dithering."""
        return np.floor(rounded(levels + _BAYER[self.y % 4, self.x % 4])).astype(int)

    def noise(self, seed: int, across: int = 1, down: int = 1) -> Numbers:
        """Return random values from 0 to 1, constant within each cell of this size."""
        cells = np.random.RandomState(seed).random_sample(self.pixels.shape)
        return np.asarray(cells[self.y // down, self.x // across])

    def fill(self, shape: Mask, colours: npt.ArrayLike) -> None:
        self.pixels[...] = np.where(shape, colours, self.pixels)

    def flood(self, colours: npt.ArrayLike) -> None:
        self.pixels[...] = colours

    def shade(self, steps: npt.ArrayLike) -> None:
        self.pixels[...] = shaded(self.pixels, steps)

    def box(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        self.pixels[max(y, 0) : y + height, max(x, 0) : x + width] = colour

    def bevelled_box(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        """Draw a box with a highlight on its top and right edges."""
        self.box(x, y, width, height, int(shaded(colour, -1)))
        self.box(x + 1, y, width - 1, height - 1, int(shaded(colour, 1)))
        self.box(x + 1, y + 1, width - 2, height - 2, colour)

    def stamp(self, picture: Pixels, x: int, y: int) -> None:
        under = self.part(x, y, *picture.shape[::-1])
        shown = picture[: under.height, : under.width]
        under.fill(shown != CLEAR, shown)

    def text_mask(self, text: str, middle: int, top: int, size: int = 1) -> Mask:
        letters = default_images.render_text(text, size) == default_images.INK
        sheet = Canvas.blank(self.width, self.height)
        sheet.stamp(letters.astype(np.uint8), middle - (letters.shape[1] - size) // 2, top)
        return sheet.pixels > 0

    def outline(self) -> None:
        self.fill(border_mask(self.pixels != CLEAR), INK)


def rounded(numbers: npt.ArrayLike) -> Numbers:
    """Round to six decimals, dropping the digits on which processors disagree."""
    return np.round(np.asarray(numbers, float), 6)


def project_on_segment(points: Points, start: complex, end: complex) -> tuple[Numbers, Points]:
    """Return how far along a segment each point lies, from 0 to 1, and its offset from it."""
    along = ((points - start) / (end - start or 1)).real.clip(0, 1)
    return rounded(along), points - start - along * (end - start)


def border_mask(shape: Mask) -> Mask:
    """Return the mask of the pixels that border a shape."""
    wide = np.pad(shape, 1)
    return (wide[:-2, 1:-1] | wide[2:, 1:-1] | wide[1:-1, :-2] | wide[1:-1, 2:]) & ~shape


def pixels_from_text(rows: str, key: Mapping[str, int]) -> Pixels:
    """Return an image from text with a letter for each pixel. A full stop is transparent."""
    return np.array([[{".": CLEAR, **key}[it] for it in row] for row in rows.split()], np.uint8)

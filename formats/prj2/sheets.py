"""A project's texture files as assets, converted as Tomb Editor converts them on loading."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

import numpy as np

from engine.model.art import Asset
from formats.chunks import Chunk
from formats.errors import FormatError
from formats.images import Pixels, encode_png, image_size, texture_pixels
from formats.io.files import read_file
from formats.wad2.read_art import MAGENTA

ROW = 64
"""The side of a classic texture, and the height of a row in a sheet that is 512 pixels wide."""

_DOUBLE_WIDTH = 512
_LARGEST_PLACEHOLDER = 4096
_PLACEHOLDER_PIXELS = 1 << 24


class Sheet(NamedTuple):
    """A texture file."""

    name: str
    """What the ids of its image and its tiles start with."""
    asset: Asset | None
    """The picture after conversion, or None if the file is missing or unreadable."""
    size: tuple[int, int]

    @property
    def image(self) -> str:
        return f"images/{self.name}.png"


@dataclass(frozen=True)
class _Conversion:
    """Converts a file's picture when it is first needed."""

    original: Asset
    joins_rows: bool
    has_magenta_holes: bool

    def __call__(self) -> bytes:
        return self._png

    @cached_property
    def _png(self) -> bytes:
        pixels = texture_pixels(self.original).copy()
        if self.joins_rows:
            pixels = _with_rows_in_turn(pixels)
        if self.has_magenta_holes:
            words = pixels.view("<u4")
            words[words == int.from_bytes(bytes(MAGENTA), "little")] = 0
        return encode_png(pixels, compress_level=1)


def read_sheet(index: int, parts: dict[bytes, Chunk], file: Path | None) -> Sheet:
    """Return the sheet of a `TeLvlTexture` with these chunks."""
    stem = PureWindowsPath(parts[b"TePath"].as_text() if b"TePath" in parts else "").stem
    name = f"sheet-{index}-{re.sub('[^a-z0-9]+', '-', stem.lower())[:40]}".rstrip("-")
    if file is None:
        return Sheet(name, None, (0, 0))
    try:
        original = Asset.from_bytes(file.name, read_file(file))
        width, height = image_size(original)
    except FormatError:
        return Sheet(name, None, (0, 0))
    joins_rows, has_holes = (
        it in parts and parts[it].as_bool() for it in (b"Te512C", b"TeMagentaR")
    )
    if joins_rows := joins_rows and width == _DOUBLE_WIDTH:
        width, height = width // 2, height * 2
    sheet = Sheet(name, None, (width, height))
    return sheet._replace(asset=Asset(sheet.image, _Conversion(original, joins_rows, has_holes)))


def _with_rows_in_turn(pixels: Pixels) -> Pixels:
    """Return a sheet at half the width, with the right half of each row under its left half."""
    height, half = len(pixels), pixels.shape[1] // 2
    rows = np.pad(pixels, ((0, -height % ROW), (0, 0), (0, 0))).reshape(-1, ROW, 2, half, 4)
    return np.ascontiguousarray(rows.swapaxes(1, 2).reshape(-1, half, 4)[: height * 2])


@dataclass(frozen=True)
class _Placeholder:
    """Draws grey squares with edges, in shades that tell a missing sheet's tiles apart."""

    width: int
    height: int

    def __call__(self) -> bytes:
        return self._png

    @cached_property
    def _png(self) -> bytes:
        y, x = np.ogrid[: -(-self.height // ROW), : -(-self.width // ROW)]
        shades = (120 + (x * 3 + y * 5) % 8 * 12).astype(np.uint8).repeat(ROW, 0).repeat(ROW, 1)
        shades[::ROW], shades[:, ::ROW] = 90, 90
        return encode_png(shades, compress_level=1)


def placeholder(sheet: Sheet, width: float, height: float) -> Asset:
    """Return a picture for a missing sheet, of which this much is used."""
    width = min(max(width, ROW), _LARGEST_PLACEHOLDER)
    height = min(max(height, ROW), _PLACEHOLDER_PIXELS / width)
    return Asset(sheet.image, _Placeholder(round(width), round(height)))

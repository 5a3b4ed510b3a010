"""Image files to pixels and back."""

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import numpy.typing as npt
from PIL import Image

from engine.model.art import Asset
from formats.errors import FormatError
from formats.limits import PIXELS

Pixels = npt.NDArray[np.uint8]
"""Rows from the top, of red, green, blue and alpha."""

OPAQUE = 128
"""The least alpha that counts as drawn, where there is nothing in between."""
_COLOUR_TABLE_SIZE = 768
_FORMATS = ("PNG", "GIF", "BMP", "PCX", "JPEG", "WEBP", "TIFF", "TGA")
"""Some others that Pillow knows are read by running a program."""


def texture_pixels(asset: Asset) -> Pixels:
    return np.asarray(_open(asset).convert("RGBA"))


def sprite_pixels(
    asset: Asset, palette: Asset | None = None, recolouring: tuple[Asset, Asset] | None = None
) -> Pixels:
    """In an indexed sprite, index 0 is transparent whatever the file declares.

    `recolouring` is a picture in the palette's colours, and the same picture in other ones of them.
    """
    image = _open(asset)
    if image.mode != "P":
        return np.asarray(image.convert("RGBA"))
    colours = np.full((256, 4), 255, np.uint8)
    table = np.frombuffer(colour_table(palette) if palette else _table_of(image), np.uint8)
    colours[:, :3] = table.reshape(256, 3)
    if recolouring:
        before, after = (np.asarray(_open(each)) for each in recolouring)
        if before.ndim == after.ndim == 2:
            shared = np.s_[: min(len(before), len(after)), : min(before.shape[1], after.shape[1])]
            colours[before[shared].astype(np.uint8)] = colours[after[shared].astype(np.uint8)]
    colours[0] = 0
    return colours.take(np.asarray(image), axis=0)


def is_indexed(asset: Asset) -> bool:
    return _open(asset, whole=False).mode in ("P", "L")


def image_size(asset: Asset) -> tuple[int, int]:
    return _open(asset, whole=False).size


def encode_png(pixels: Pixels, palette: bytes | None = None) -> bytes:
    """With a palette, `pixels` are indexes into it, and index 0 is transparent."""
    image, stream = Image.fromarray(pixels), io.BytesIO()
    if palette is None:
        image.save(stream, "PNG")
    else:
        image.putpalette(palette)
        image.save(stream, "PNG", transparency=0, compress_level=1)
    return stream.getvalue()


@contextmanager
def opened_image(content: bytes, name: Path | str) -> Iterator[Image.Image]:
    """Only its head has been read. Whatever goes wrong with the rest is a `FormatError` too."""
    try:
        image = Image.open(io.BytesIO(content), formats=_FORMATS)
        PIXELS.require(image.width * image.height, name)
        yield image
    except Image.DecompressionBombError:
        PIXELS.require(PIXELS.most + 1, name)
    except (OSError, ValueError, SyntaxError, IndexError, EOFError, struct.error) as error:
        raise FormatError(name, "is not an image that can be read") from error


def _open(asset: Asset, whole: bool = True) -> Image.Image:
    with opened_image(asset.read(), asset.id) as image:
        if whole:
            image.load()
    return image


def colour_table(palette: Asset) -> bytes:
    if palette.id.endswith(".act"):
        return whole_table(palette.read())
    return _table_of(_open(palette))


def whole_table(colours: bytes) -> bytes:
    """Cut or filled up to 256 colours."""
    return colours[:_COLOUR_TABLE_SIZE].ljust(_COLOUR_TABLE_SIZE, b"\0")


def _table_of(image: Image.Image) -> bytes:
    return whole_table(bytes(image.getpalette() or ()))

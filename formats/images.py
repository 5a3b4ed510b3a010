"""Image files to pixels and back."""

import io

import numpy as np
import numpy.typing as npt
from PIL import Image

from engine.model.art import Asset
from formats.source import FormatError

Pixels = npt.NDArray[np.uint8]
"""Rows from the top, of red, green, blue and alpha."""

_COLOUR_TABLE_SIZE = 768


def texture_pixels(asset: Asset) -> Pixels:
    return np.asarray(_open(asset).convert("RGBA"))


def sprite_pixels(asset: Asset, palette: Asset | None = None) -> Pixels:
    """In an indexed sprite, index 0 is transparent whatever the file declares."""
    image = _open(asset)
    if image.mode != "P":
        return np.asarray(image.convert("RGBA"))
    colours = np.full((256, 4), 255, np.uint8)
    table = np.frombuffer(_colour_table(palette) if palette else _table_of(image), np.uint8)
    colours[:, :3] = table.reshape(256, 3)
    colours[0] = 0
    return colours.take(np.asarray(image), axis=0)


def encode_png(pixels: Pixels, palette: bytes | None = None) -> bytes:
    """With a palette, `pixels` are indexes into it, and index 0 is transparent."""
    image, stream = Image.fromarray(pixels), io.BytesIO()
    if palette is None:
        image.save(stream, "PNG")
    else:
        image.putpalette(palette)
        image.save(stream, "PNG", transparency=0, compress_level=1)
    return stream.getvalue()


def _open(asset: Asset) -> Image.Image:
    try:
        image = Image.open(io.BytesIO(asset.read()))
        image.load()
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise FormatError(asset.id, "is not an image that can be read") from error
    return image


def _colour_table(palette: Asset) -> bytes:
    if palette.id.endswith(".act"):
        return palette.read()[:_COLOUR_TABLE_SIZE].ljust(_COLOUR_TABLE_SIZE, b"\0")
    return _table_of(_open(palette))


def _table_of(image: Image.Image) -> bytes:
    return bytes(image.getpalette() or ()).ljust(_COLOUR_TABLE_SIZE, b"\0")

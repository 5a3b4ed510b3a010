"""Image files to pixels and back."""

import io

import numpy as np
import numpy.typing as npt
from PIL import Image

from engine.model.art import Asset
from formats.errors import FormatError

Pixels = npt.NDArray[np.uint8]
"""Rows from the top, of red, green, blue and alpha."""

_COLOUR_TABLE_SIZE = 768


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


def _open(asset: Asset, whole: bool = True) -> Image.Image:
    try:
        image = Image.open(io.BytesIO(asset.read()))
        if whole:
            image.load()
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise FormatError(asset.id, "is not an image that can be read") from error
    return image


def colour_table(palette: Asset) -> bytes:
    if palette.id.endswith(".act"):
        return palette.read()[:_COLOUR_TABLE_SIZE].ljust(_COLOUR_TABLE_SIZE, b"\0")
    return _table_of(_open(palette))


def _table_of(image: Image.Image) -> bytes:
    return bytes(image.getpalette() or ()).ljust(_COLOUR_TABLE_SIZE, b"\0")

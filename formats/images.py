"""Decoding image files to pixels, and encoding PNGs."""

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import numpy.typing as npt
from PIL import Image

from engine.model.art import Asset
from engine.model.base import Id, Table
from formats.errors import FormatError
from formats.limits import PIXELS

Pixels = npt.NDArray[np.uint8]
"""Rows from the top, of red, green, blue and alpha."""

OPAQUE = 128
"""The least alpha that counts as drawn, where there is nothing in between."""
IMAGE_ENDINGS = (".png", ".gif", ".pcx", ".bmp")
"""What OpenBOR adds to the path of an image that it does not find, in turn."""
_COLOUR_TABLE_SIZE = 768
_FORMATS = ("PNG", "GIF", "BMP", "PCX", "JPEG", "WEBP", "TIFF", "TGA")
"""The formats that may be opened. Pillow reads some others by running a program."""
_INDEXED_FORMATS = ("PNG", "GIF", "BMP", "PCX")
"""The formats that OpenBOR reads. It uses their grey levels as indexes."""
GREYS = bytes(grey for grey in range(256) for _ in range(3))
_PNG_DEPTH = 24
"""Where a PNG's header has the bits of each sample."""


def texture_pixels(asset: Asset) -> Pixels:
    """Return an image's RGBA pixels, with the transparency that its file declares."""
    return rgba(_open(asset))


def rgba(image: Image.Image) -> Pixels:
    """Return the image's pixels. 16-bit grey is scaled, which Pillow would clip to white."""
    if not image.mode.startswith("I;16"):
        return np.asarray(image.convert("RGBA"))
    grey = np.asarray(image)
    alpha = np.where(grey == image.info.get("transparency", -1), 0, 255)
    return np.dstack([*[grey >> 8] * 3, alpha]).astype(np.uint8)


def has_indexes(image: Image.Image) -> bool:
    """Return whether its pixels are palette indexes, as those of an 8-bit grey picture are."""
    return image.mode == "P" or (image.mode == "L" and image.format in _INDEXED_FORMATS)


def sprite_pixels(
    asset: Asset, palette: Asset | None = None, recolouring: tuple[Asset, Asset] | None = None
) -> Pixels:
    """Return a sprite's RGBA pixels. If it is indexed, index 0 is always transparent.

    `recolouring` is a `remap` pair: an image in the palette, and the same image in other indexes.
    """
    image = _open(asset)
    if not has_indexes(image):
        return rgba(image)
    colours = np.full((256, 4), 255, np.uint8)
    table = np.frombuffer(colour_table(palette) if palette else palette_of_image(image), np.uint8)
    colours[:, :3] = table.reshape(256, 3)
    if recolouring:
        before, after = (np.asarray(_open(each)) for each in recolouring)
        if before.ndim == after.ndim == 2:
            shared = np.s_[: min(len(before), len(after)), : min(before.shape[1], after.shape[1])]
            colours[before[shared].astype(np.uint8)] = colours[after[shared].astype(np.uint8)]
    colours[0] = 0
    return colours.take(np.asarray(image), axis=0)


def with_alpha_mask(pixels: Pixels, mask: Asset) -> Pixels:
    """Return a sprite whose drawn pixels are as opaque as the red of a mask of the same size."""
    opacity = sprite_pixels(mask)[:, :, 0]
    if opacity.shape != pixels.shape[:2]:
        return pixels
    return np.dstack([pixels[:, :, :3], np.minimum(pixels[:, :, 3], opacity)])


def layer_pixels(asset: Asset, colours: npt.NDArray[np.uint8], cutout: bool) -> Pixels:
    """Return a background's RGBA pixels. If it is indexed, it takes these 256 RGB colours.

    Index 0 is black where it is not cut out, as in OpenBOR.
    """
    image = _open(asset)
    if not has_indexes(image):
        return rgba(image if cutout else Image.fromarray(rgba(image)).convert("RGB"))
    table = np.column_stack([colours, np.full(256, 255, np.uint8)])
    table[0] = 0, 0, 0, 0 if cutout else 255
    return table.take(np.asarray(image), axis=0)


def find_image(assets: Table[Asset], path: Id) -> Asset | None:
    """Return the image at a path whose file ending may have been left out."""
    return next(filter(None, (assets.get(path + end) for end in ("", *IMAGE_ENDINGS))), None)


def is_indexed(asset: Asset) -> bool:
    return has_indexes(_open(asset, whole=False))


def image_size(asset: Asset) -> tuple[int, int]:
    return _open(asset, whole=False).size


def encode_png(pixels: Pixels, palette: bytes | None = None, compress_level: int = 6) -> bytes:
    """Return pixels as a PNG. With a palette they are indexes, and index 0 is transparent."""
    image, stream = Image.fromarray(pixels), io.BytesIO()
    if palette is None:
        image.save(stream, "PNG", compress_level=compress_level)
    else:
        image.putpalette(palette)
        image.save(stream, "PNG", transparency=0, compress_level=1)
    return stream.getvalue()


@contextmanager
def opened_image(content: bytes, name: Path | str) -> Iterator[Image.Image]:
    """Open an image without decoding it. Errors inside the block become `FormatError`."""
    with decoding_errors(name):
        yield open_image(content, name)


def open_image(content: bytes, name: Path | str) -> Image.Image:
    """Open an image without decoding it. Call it, and use the image, within `decoding_errors`."""
    image = Image.open(io.BytesIO(content), formats=_FORMATS)
    PIXELS.require(image.width * image.height, name)
    if image.format == "PNG" and "transparency" in image.info:
        _scale_colour_key(image, content[_PNG_DEPTH])
    return image


@contextmanager
def decoding_errors(name: Path | str) -> Iterator[None]:
    """Turn what Pillow raises for a damaged image into `FormatError`."""
    try:
        yield
    except Image.DecompressionBombError:
        PIXELS.require(PIXELS.most + 1, name)
    except (OSError, ValueError, SyntaxError, IndexError, EOFError, struct.error) as error:
        raise FormatError(name, "is not an image that can be read") from error


def _scale_colour_key(image: Image.Image, depth: int) -> None:
    """Scale a PNG's transparent colour to 8 bits, as Pillow does only with its pixels."""
    key = image.info["transparency"]
    if image.mode == "RGB" and depth == 16:
        image.info["transparency"] = tuple(part >> 8 for part in key)
    elif image.mode == "L" and depth < 8 and key < 1 << depth:
        image.info["transparency"] = key * 255 // ((1 << depth) - 1)


def _open(asset: Asset, whole: bool = True) -> Image.Image:
    with opened_image(asset.read(), asset.id) as image:
        if whole:
            image.load()
    return image


def colour_table(palette: Asset) -> bytes:
    """Return the 256 RGB colours of an .act file or an indexed image."""
    if palette.id.endswith(".act"):
        return pad_palette(palette.read())
    return palette_of_image(_open(palette))


def pad_palette(colours: bytes) -> bytes:
    """Cut or pad a colour table to 256 colours."""
    return colours[:_COLOUR_TABLE_SIZE].ljust(_COLOUR_TABLE_SIZE, b"\0")


def palette_of_image(image: Image.Image) -> bytes:
    return GREYS if image.mode == "L" else pad_palette(bytes(image.getpalette() or ()))

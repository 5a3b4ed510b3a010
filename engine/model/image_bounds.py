"""Which part of an image is drawn, for scripts that ask for a sprite's size or pixels."""

import numpy as np
import numpy.typing as npt

from engine.model.art import Asset
from engine.model.cache import identity_cache

_SIGNATURES = (b"\x89PNG", b"GIF8", b"BM", b"\x0a")
"""The starts of the PNG, GIF, BMP and PCX files, which are all that OpenBOR reads."""
_MAX_PIXELS = 8192 * 4096
_NOTHING = np.zeros((0, 0), np.uint8)


@identity_cache(keep=1024)
def drawn_bounds(asset: Asset) -> tuple[int, int, int, int]:
    """Return the left, top, width and height of the pixels that are not transparent.

    All are 0 for an image that is empty or cannot be read.
    """
    drawn = _indexes(asset)
    rows, columns = np.flatnonzero(drawn.any(axis=1)), np.flatnonzero(drawn.any(axis=0))
    if not rows.size:
        return 0, 0, 0, 0
    left, top = int(columns[0]), int(rows[0])
    return left, top, int(columns[-1]) + 1 - left, int(rows[-1]) + 1 - top


def drawn_index(asset: Asset, x: int, y: int) -> int:
    """Return the palette index of a pixel, counted from the corner of `drawn_bounds`."""
    left, top, width, height = drawn_bounds(asset)
    return int(_indexes(asset)[top + y, left + x]) if 0 <= x < width and 0 <= y < height else 0


@identity_cache(keep=32)
def _indexes(asset: Asset) -> npt.NDArray[np.uint8]:
    """Return an image's palette indexes, or its opacities if it has no palette."""
    from PIL import ImageFile

    parser = ImageFile.Parser()
    try:
        if not (content := asset.read()).startswith(_SIGNATURES):
            return _NOTHING
        parser.feed(content)
        if parser.image is None or parser.image.width * parser.image.height > _MAX_PIXELS:
            return _NOTHING
        image = parser.close()
        return np.asarray(image if image.mode in "PL" else image.convert("RGBA").getchannel("A"))
    except Exception:  # Each format has its own errors, and so has each of Pillow's decoders.
        return _NOTHING

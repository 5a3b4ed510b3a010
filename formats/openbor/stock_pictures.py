"""Default images that every module needs: fonts, screens, shadows and arrows."""

from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageDraw

from engine.model.base import Id
from formats.images import Pixels, encode_png, pad_palette
from formats.openbor.default_font import INK, SHADOW, font_sheet, render_text

_WHITE, _GOLD, _GREY = (240, 240, 240), (255, 204, 64), (140, 148, 164)
_FONTS = {"": (_WHITE, 1), "2": (_GOLD, 1), "3": (_GREY, 1), "4": (_GOLD, 2)}
"""The colour and height of the fonts for text, the chosen menu line, headings and the clock."""
_TITLED = ("logo", "title", "titleb")
_CHOOSING = ("select", "unlockbg")
_BARE = ("hiscore", "complete", "loading", "loading2")
_SHADOW_CENTRES = ((9, 3), (14, 5), (19, 6), (24, 8), (29, 9), (34, 11))
_ARROW = ((10, 15), (38, 15), (38, 4), (60, 23), (38, 42), (38, 31), (10, 31))
_SKY = np.linspace((12, 14, 34), (58, 44, 92), 32).astype(np.uint8)
_FIRST_SKY = 3
_DEFAULT_HEIGHT = 240


def default_images(title: str, screen: tuple[int, int]) -> Iterator[tuple[Id, bytes]]:
    """Yield each default image's path, without an ending, and its PNG."""
    size = max(screen[1] // _DEFAULT_HEIGHT, 1)
    for suffix, (colour, height) in _FONTS.items():
        yield f"data/sprites/font{suffix}", _png(font_sheet(size).repeat(height, axis=0), colour)
    headings = dict.fromkeys(_TITLED, title) | dict.fromkeys(_CHOOSING, "Choose a fighter")
    for name, heading in (headings | dict.fromkeys(_BARE, "")).items():
        yield f"data/bgs/{name}", _png(_title_screen(heading, *screen))
    for number, (x, y) in enumerate(_SHADOW_CENTRES, 1):
        shadow = Image.new("L", (2 * x, 2 * y))
        ImageDraw.Draw(shadow).ellipse((0, 0, 2 * x - 1, 2 * y - 1), INK)
        yield f"data/sprites/shadow{number}", _png(np.asarray(shadow), (96, 96, 96))
    arrow = Image.new("L", (70, 46))
    ImageDraw.Draw(arrow).polygon(_ARROW, INK, SHADOW)
    yield "data/sprites/arrow", _png(np.asarray(arrow))
    yield "data/sprites/arrowl", _png(np.asarray(arrow)[:, ::-1])


def _png(indexes: Pixels, ink: tuple[int, int, int] = _GOLD) -> bytes:
    palette = bytes((0, 0, 0, *ink, 16, 12, 24)) + _SKY.tobytes()
    return encode_png(indexes, pad_palette(palette))


def _title_screen(title: str, width: int, height: int) -> Pixels:
    """Return a night sky with the title in its upper half, as large as fits."""
    bands = _FIRST_SKY + np.arange(height) * len(_SKY) // height
    pixels = bands.astype(np.uint8)[:, None].repeat(width, axis=1)
    room = width * 9 // 10 // render_text(title, 1).shape[1]
    letters = render_text(title, max(min(room, height // 48), 1))[: height // 2, :width]
    top, left = height // 4 - len(letters) // 2, (width - letters.shape[1]) // 2
    np.copyto(pixels[top:, left:][: len(letters), : letters.shape[1]], letters, where=letters > 0)
    return pixels

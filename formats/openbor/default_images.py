"""Default images that every module needs: fonts, screens, shadows and arrows."""

import unicodedata
from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageDraw

from engine.model.base import Id
from formats.images import Pixels, encode_png, pad_palette

INK, SHADOW = 1, 2
"""The palette indexes that letters are drawn in."""

_SHAPES = r"""
A     B     C     D     E     F     G     H     I     J     K     L     M     N     O     P
 ###  ####   ###  ####  ##### #####  #### #   # ###     ### #   # #     #   # #   #  ###  ####
#   # #   # #   # #   # #     #     #     #   #  #        # #  #  #     ## ## ##  # #   # #   #
#   # #   # #     #   # #     #     #     #   #  #        # # #   #     # # # ##  # #   # #   #
##### ####  #     #   # ####  ####  #  ## #####  #        # ##    #     # # # # # # #   # ####
#   # #   # #     #   # #     #     #   # #   #  #    #   # # #   #     #   # #  ## #   # #
#   # #   # #   # #   # #     #     #   # #   #  #    #   # #  #  #     #   # #  ## #   # #
#   # ####   ###  ####  ##### #      ###  #   # ###    ###  #   # ##### #   # #   #  ###  #
Q     R     S     T     U     V     W     X     Y     Z     0     1     2     3     4     5
 ###  ####   #### ##### #   # #   # #   # #   # #   # #####  ###   #     ###  ####  #  #  #####
#   # #   # #       #   #   # #   # #   # #   # #   #     # #   # ##    #   #     # #  #  #
#   # #   # #       #   #   # #   # #   #  # #   # #     #  #  ##  #        #     # #  #  ####
#   # ####   ###    #   #   # #   # # # #   #     #     #   # # #  #      ##   ###  #####     #
# # # #   #     #   #   #   #  # #  # # #  # #    #    #    ##  #  #     #        #    #      #
#  #  #   #     #   #   #   #  # #  ## ## #   #   #   #     #   #  #    #         #    #      #
 ## # #   # ####    #    ###    #   #   # #   #   #   #####  ###  ###   ##### ####     #  ####
6     7     8     9     .     ,     :     ;     !     ?     '     "     -     +     =     _
 ###  #####  ###   ###                          #      ###  #     # #
#         # #   # #   #                         #     #   # #     # #           #
#        #  #   # #   #             #      #    #         #                     #   ####
####     #   ###   ####                         #       ##              ####  #####
#   #   #   #   #     #                         #       #                       #   ####
#   #   #   #   #     #        #    #      #                                    #
 ###    #    ###   ###  #     #           #     #       #                                 #####
(     )     [     ]     <     >     /     \     %     &     *     #     @
 #    #     ##    ##       #  #         # #     ##  #  ##          # #   ###
#      #    #      #      #    #       #   #    ## #  #  #  # # #  # #  #   #
#      #    #      #     #      #      #   #       #  # #    ###  ##### # ###
#      #    #      #    #        #    #     #     #    #    #####  # #  # # #
#      #    #      #     #      #    #       #   #    # # #  ###  ##### # ###
#      #    #      #      #    #     #       #   # ## #  #  # # #  # #  #
 #    #     ##    ##       #  #     #         # #  ##  ## #        # #   ####
"""
_WIDTH, _HEIGHT = 6, 8
"""The size of a letter with its shadow."""
_CELL_WIDTH = 12
"""OpenBOR makes a space a third of this, and leaves a tenth of it between letters."""


def font_sheet(size: int) -> Pixels:
    """Return the font image: 16 rows of 16 characters in Latin-1 order, scaled by `size`."""
    cells = np.zeros((256, _HEIGHT, _CELL_WIDTH), np.uint8)
    for code in range(256):
        cells[code, :, :_WIDTH] = _letter(chr(code))
    # OpenBOR keeps the font's colours with its first character, and crashes if that is blank.
    cells[0, :, :_WIDTH] = _letter("?")
    rows = cells.reshape(16, 16, _HEIGHT, _CELL_WIDTH).swapaxes(1, 2)
    return _enlarged(rows.reshape(16 * _HEIGHT, -1), size)


def render_text(text: str, size: int) -> Pixels:
    """Return an image of one line of text, scaled by `size`."""
    letters = [_letter(character) for character in text or " "]
    widths = (int(letter.any(axis=0).sum()) or _WIDTH // 2 for letter in letters)
    return _enlarged(
        np.hstack([it[:, :wide] for it, wide in zip(letters, widths, strict=True)]), size
    )


def _enlarged(pixels: Pixels, size: int) -> Pixels:
    return pixels.repeat(size, axis=0).repeat(size, axis=1)


def _letter(character: str) -> Pixels:
    """Return a character's pixels: its unaccented capital, or a blank if the font lacks it."""
    plain = unicodedata.normalize("NFD", character)[0].upper()
    lines, letter = _SHAPES.splitlines()[1:], np.zeros((_HEIGHT, _WIDTH), np.uint8)
    for top in range(0, len(lines), _HEIGHT):
        if plain.strip() and (left := lines[top].find(plain)) >= 0:
            rows = (
                line[left:].ljust(_WIDTH)[: _WIDTH - 1] for line in lines[top + 1 : top + _HEIGHT]
            )
            shape = np.array([[mark == "#" for mark in row] for row in rows])
            letter[1:, 1:][shape] = SHADOW
            letter[:-1, :-1][shape] = INK
    return letter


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

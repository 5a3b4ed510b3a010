"""A small font of capitals, for a module that has none of its own."""

import unicodedata

import numpy as np

from formats.images import Pixels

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

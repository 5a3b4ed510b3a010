"""A level's 256-colour palettes, and the light map that the game shades the first by."""

from typing import TypeAlias

import numpy as np
import numpy.typing as npt
from PIL import Image

from formats.tr.container import Sections

Colours: TypeAlias = npt.NDArray[np.uint8]
"""Rows of red, green and blue, each up to 255."""

_USABLE = 255
"""Index 0 is transparent."""
_MOST_RESERVED = 17
"""Some tools store this many colours in 8 bits, in a palette that otherwise has 6."""
_MOST_EXACT = 96
_MOST_SAMPLED = 1 << 15
_SHADES, _NEUTRAL_SHADE = 32, 16
_BATCH_SIZE = 256
"""Colours in a batch: few enough that their distances stay in the processor's cache."""


def palette_of(sections: Sections) -> Colours:
    """Return a level's palette in 8 bits. Most files store 6 bits, and some 8."""
    places = map(sections.get, ("palette", "early_palette", "late_palette"))
    colours = next(it for it in places if it is not None)
    is_wide = (colours > 63).any(axis=1, keepdims=True)
    is_8_bit = is_wide | (is_wide.sum() > _MOST_RESERVED)
    return np.where(is_8_bit, colours, _to_8_bits(colours)).astype(np.uint8)


def has_16_bit_palette(sections: Sections) -> bool:
    """Return whether it has the second palette of later games, which Tomb Editor leaves black."""
    return "palette_16" in sections and bool(sections.palette_16.any())


def face_colours(sections: Sections) -> Colours:
    """Return the colours that objects' untextured faces can have."""
    return sections.palette_16[:, :3] if has_16_bit_palette(sections) else palette_of(sections)


def colour_words(sections: Sections, colours: Colours) -> list[int]:
    """Return what an untextured face stores for each colour: an index into each palette."""
    words = nearest_indexes(colours, palette_of(sections)).astype(int)
    if "palette_16" in sections:
        distances = ((colours[:, None].astype(int) - face_colours(sections)) ** 2).sum(axis=2)
        words |= distances.argmin(axis=1) << 8
    return list(words.tolist())


def fill_16_bit_palette(sections: Sections) -> None:
    """Fill in a blank second palette, by which the game would draw untextured faces black."""
    if "palette_16" in sections and not has_16_bit_palette(sections):
        sections.palette_16 = np.pad(palette_of(sections), ((0, 0), (0, 1)))


def write_palette(sections: Sections, flat: Colours, textured: Colours) -> None:
    """Make a palette and a light map for these pixels, favouring the flat colours."""
    pixels = np.concatenate([flat, textured])
    chosen, _ = _distinct(pixels)
    if len(chosen) > _USABLE:
        exact = _quantise(flat, _MOST_EXACT)
        sample = pixels[:: len(pixels) // _MOST_SAMPLED + 1]
        chosen = np.concatenate([exact, _quantise(sample, _USABLE - len(exact))])
    stored = np.zeros((256, 3), np.uint8)
    stored[1 : len(chosen) + 1] = chosen >> 2
    sections["palette" if "palette" in sections else "late_palette"] = stored

    palette = palette_of(sections)
    brightness = (_SHADES - np.arange(_SHADES)) / _NEUTRAL_SHADE
    shaded = (palette * brightness[:, None, None]).clip(0, 255).astype(np.uint8)
    light_map = nearest_indexes(shaded.reshape(-1, 3), palette).reshape(_SHADES, -1)
    light_map[:, 0] = 0
    sections.light_map = light_map.tobytes()


def nearest_indexes(pixels: Colours, palette: Colours) -> npt.NDArray[np.uint8]:
    """Return each pixel's nearest palette index, which is never the transparent one."""
    colours, places = _distinct(pixels)
    usable, best = palette[1:].astype(np.float32), np.zeros(len(colours), np.uint8)
    # The square of the distance, less what is the same for a whole row, as one product.
    weights = np.vstack([-2 * usable.T, (usable**2).sum(axis=1)])
    rows = np.pad(colours.astype(np.float32), ((0, 0), (0, 1)), constant_values=1)
    for start in range(0, len(colours), _BATCH_SIZE):
        some = slice(start, start + _BATCH_SIZE)
        best[some] = (rows[some] @ weights).argmin(axis=1) + 1
    return best[places]


def _quantise(pixels: Colours, most: int) -> Colours:
    """Quantise pixels to at most `most` colours."""
    colours, _ = _distinct(pixels)
    if len(colours) <= most:
        return colours
    reduced = Image.fromarray(pixels[None]).quantize(most, Image.Quantize.MEDIANCUT)
    return np.array(reduced.getpalette(), np.uint8).reshape(-1, 3)[:most]


def _distinct(pixels: Colours) -> tuple[Colours, npt.NDArray[np.intp]]:
    """Return the colours that differ in the game's 6 bits, and each pixel's index in them."""
    red, green, blue = (pixels >> 2).astype(np.int32).T
    codes = red << 12 | green << 6 | blue
    is_there = np.bincount(codes, minlength=1) > 0
    found = np.flatnonzero(is_there)[:, None] >> (12, 6, 0) & 63
    return _to_8_bits(found), (is_there.cumsum() - 1)[codes]


def _to_8_bits(six_bits: npt.NDArray[np.integer]) -> Colours:
    return np.array(six_bits << 2 | six_bits >> 4, np.uint8)

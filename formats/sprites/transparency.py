"""Choosing the colour key of pictures that have no transparency of their own."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import compress, starmap
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from formats.images import Pixels
from formats.sprites.frames import SpriteFrame, SpriteSequence, Transparency

_COMMON_KEYS = ((31, 0, 31), (0, 31, 0), (0, 31, 31))
"""Magenta, green and cyan, the common colour keys, in the 5 bits of old palettes."""
_NEARLY_BLACK = 32
_SURROUNDS = 0.7
"""The share of the edges that a background has, when the figures stand on the lower one."""


class ColourKey(NamedTuple):
    """What is transparent in the pictures of one import."""

    is_index_0: bool
    colour: bytes
    """The red, green and blue of the background, in pictures that do not go by index 0."""

    def __str__(self) -> str:
        parts = ["palette index 0"] * self.is_index_0
        if self.colour:
            parts.append(f"the colour #{self.colour.hex()}")
        return " or ".join(parts).capitalize()

    def applied(self, frame: SpriteFrame) -> SpriteFrame:
        """Return the frame with its background made transparent."""
        if self.is_index_0 and frame.indexes is not None:
            is_background = frame.indexes == 0
        else:
            is_background = (frame.pixels[..., :3] == tuple(self.colour)).all(axis=2)
            # A palette may hold the background's colour again, for the figure.
            if frame.indexes is not None and len(met := _edge(frame.indexes)[_edge(is_background)]):
                is_background &= frame.indexes == np.bincount(met).argmax()
        return frame._replace(pixels=np.where(is_background[..., None], np.uint8(0), frame.pixels))


def colour_keys(sequences: Sequence[SpriteSequence]) -> list[ColourKey]:
    """Return the keys that the sequences may have been drawn with, the likeliest first.

    There are none if all have transparency of their own. No key erases a whole figure.
    """
    cels = [
        _without_padding(frame)
        for sequence, needs in zip(sequences, _need_key(sequences), strict=True)
        for frame in compress(sequence.frames, needs)
    ]
    keys = [ColourKey(False, _background(cels)[0])] if cels else []
    by_first_colour = defaultdict[bytes, list[SpriteFrame]](list)
    for frame in cels:
        if frame.palette:
            by_first_colour[frame.palette[:3]].append(frame)
    if by_first_colour:
        others = [frame for frame in cels if frame.indexes is None]
        is_likelier = all(starmap(_is_index_0_background, by_first_colour.items()))
        by_palette = ColourKey(True, _background(others)[0] if others else b"")
        keys.insert(0 if is_likelier else 1, by_palette)
    is_blank = all(_is_magenta(frame.pixels).all() for frame in cels)
    return [key for key in keys if is_blank or any(key.applied(it).mask.any() for it in cels)]


def apply_colour_key(
    sequences: Sequence[SpriteSequence], key: ColourKey | None
) -> list[SpriteSequence]:
    """Return the sequences with the key applied to frames that have no transparency."""
    if key is None:
        return list(sequences)
    return [
        SpriteSequence(
            name,
            tuple(
                key.applied(it) if is_due else it for it, is_due in zip(cels, needs, strict=True)
            ),
        )
        for (name, cels), needs in zip(sequences, _need_key(sequences), strict=True)
    ]


def remove_background(*cels: SpriteFrame) -> tuple[SpriteFrame, ...]:
    """Return the frames of one animation with their likeliest background made transparent."""
    sequences = [SpriteSequence("", cels)]
    return apply_colour_key(sequences, next(iter(colour_keys(sequences)), None))[0].frames


def _need_key(sequences: Sequence[SpriteSequence]) -> list[list[bool]]:
    """Return for each frame whether it is keyed. An opaque frame among cut-out ones is meant so."""
    are_cut_out = [
        any(it.transparency is Transparency.USED for it in cels) for _, cels in sequences
    ]

    def needs_key(frame: SpriteFrame, is_among_cut_out: bool) -> bool:
        if frame.transparency is Transparency.NONE:
            return frame.indexes is not None or not is_among_cut_out
        return not any(are_cut_out)

    return [
        [needs_key(frame, is_cut_out) for frame in sequence.frames]
        for sequence, is_cut_out in zip(sequences, are_cut_out, strict=True)
    ]


def _is_index_0_background(colour: bytes, cels: Sequence[SpriteFrame]) -> bool:
    """Return True, as OpenBOR would have it, unless another colour is plainly the background."""
    grids = [frame.indexes for frame in cels if frame.indexes is not None]
    if _is_common_key(colour) or any(0 in _corners(grid) for grid in grids):
        return True
    other, share = _background(cels)
    if _is_common_key(other):
        return share <= 0.5
    # A door fills its picture, and is edged in black.
    return share < _SURROUNDS or max(other) < _NEARLY_BLACK


def _is_common_key(colour: bytes) -> bool:
    return tuple(part >> 3 for part in colour) in _COMMON_KEYS


def _background(cels: Sequence[SpriteFrame]) -> tuple[bytes, float]:
    """Return the likeliest background colour, and the share of the frames' edges that it has."""
    edges = np.concatenate([_edge(frame.pixels[..., :3]) for frame in cels])
    corners = Counter(bytes(it) for frame in cels for it in _corners(frame.pixels[..., :3]))

    # A figure that is cropped tightly may hold most of the corners, but is seldom magenta.
    magentas = Counter(map(bytes, edges[_is_magenta(edges)]))
    [(colour, _)] = (magentas or corners).most_common(1)
    return colour, float((edges == tuple(colour)).all(axis=1).mean())


def _is_magenta(pixels: Pixels) -> npt.NDArray[np.bool_]:
    return np.asarray((pixels[..., :3] >> 3 == _COMMON_KEYS[0]).all(axis=-1))


def _without_padding(frame: SpriteFrame) -> SpriteFrame:
    left, top, right, bottom = frame.bounds or (0, 0, *frame.size)
    return frame.cropped(left, top, right - left, bottom - top)


def _edge(grid: Pixels) -> Pixels:
    return np.concatenate([grid[0], grid[-1], grid[:, 0], grid[:, -1]])


def _corners(grid: Pixels) -> Pixels:
    return grid[[0, 0, -1, -1], [0, -1, 0, -1]]

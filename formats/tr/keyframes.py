"""Packing and unpacking keyframes.

Tomb Raider 1 stores a count of bones, and then two words for each. Later games store no count, have
the two words in the other order, and use one word for a bone that turns about one axis.
"""

import numpy as np
import numpy.typing as npt

from engine.model.animation import Keyframes
from engine.model.base import frozen
from formats.errors import Unstorable
from formats.tr.games import Game
from formats.tr.layout import I16, U16, Records

_HEADER = 9
"""The words of a keyframe's bounds and root."""
_SHIFTS, _LOST_BITS, _TEN_BITS = (20, 10, 0), 6, 0x3FF
_AXIS_SHIFT = 14
# Turning Y over reverses the turns about X and Z, and swaps the top with the bottom.
_ANGLE_SIGNS, _ROOT_SIGNS = (-1, 1, -1), (1, -1, 1)
_BOUND_ORDER, _BOUND_SIGNS = [0, 1, 3, 2, 4, 5], (1, 1, -1, -1, 1, 1)
_LONGEST = 0xFF

_Numbers = npt.NDArray[np.int64]


def keyframe_count(ticks: int, spacing: int) -> int:
    """Return how many keyframes the game reads: up to the first on or past the last tick."""
    return (ticks + spacing - 2) // spacing + 1


def decode_keyframes(
    words: Records, spacing: int, size: int, ticks: int, bones: int, game: Game
) -> Keyframes | None:
    """Return the keyframes that begin at `words[0]`, or None if there are none.

    `size` is the words in each, which Tomb Raider 1 does not store.
    """
    is_tr1 = game.original is Game.TR1
    spacing, size = max(spacing, 1), _HEADER + 1 + 2 * bones if is_tr1 else size
    if size < _HEADER or (count := min(keyframe_count(ticks, spacing), len(words) // size)) < 1:
        return None
    rows = words[: count * size].reshape(count, size)
    if is_tr1:
        packed = np.ascontiguousarray(rows[:, _HEADER + 1 :]).view("<u4").astype(np.int64)
    else:
        packed = _widened(rows[:, _HEADER:].astype(U16), bones)
    angles = ((packed[..., None] >> _SHIFTS & _TEN_BITS) << _LOST_BITS) * _ANGLE_SIGNS
    roots = rows[:, 6:9] * np.array(_ROOT_SIGNS)
    bounds = rows[:, _BOUND_ORDER] * np.array(_BOUND_SIGNS)
    return Keyframes(spacing, frozen(roots), frozen(angles.astype(np.int16)), frozen(bounds))


def _widened(words: Records, bones: int) -> _Numbers:
    """Return each bone's three angles as 30 bits, from rows of one or two words for each."""
    padded = np.zeros((len(words), max(words.shape[1], 2 * bones)), np.int64)
    padded[:, : words.shape[1]] = words
    packed = np.zeros((len(words), bones), np.int64)
    flat, at = padded.ravel(), np.arange(len(words)) * padded.shape[1]
    for bone in range(bones):
        first = flat[at]
        axis = first >> _AXIS_SHIFT
        packed[:, bone] = np.where(
            axis, (first & _TEN_BITS) << 10 * (3 - axis), first << 16 | flat[at + 1]
        )
        at += 2 - (axis > 0)
    return packed


def encode_keyframes(keyframes: Keyframes, ticks: int, game: Game) -> Records:
    """Return a row of words for each keyframe of `ticks`, repeating the last one if need be."""
    wanted = np.arange(max(keyframe_count(ticks, keyframes.spacing), 1))
    keys = np.minimum(wanted, len(keyframes.roots) - 1)
    bounds = (keyframes.bounds[keys] * _BOUND_SIGNS)[:, _BOUND_ORDER]
    header = np.hstack([bounds, keyframes.roots[keys] * _ROOT_SIGNS])
    if keyframes.spacing > _LONGEST or (header != header.astype(I16)).any():
        raise Unstorable("a pose reaches too far, or its keyframes are over 255 ticks apart")
    nearest = keyframes.angles[keys] * _ANGLE_SIGNS + (1 << _LOST_BITS - 1) >> _LOST_BITS
    angles = nearest.astype(np.int64) & _TEN_BITS
    packed = (angles << _SHIFTS).sum(axis=-1)
    if game.original is Game.TR1:
        bones = np.full((len(keys), 1), angles.shape[1])
        return np.hstack([np.hstack([header, bones]).astype(I16), packed.astype("<u4").view(I16)])
    rows = np.hstack([header, _narrowed(angles, packed)]).astype(I16)
    if rows.shape[1] > _LONGEST:
        raise Unstorable(f"a pose of {angles.shape[1]} bones is too long for {game.title}")
    return rows


def _narrowed(angles: _Numbers, packed: _Numbers) -> _Numbers:
    """Return rows of one or two words for each bone, padded to the longest."""
    is_long = np.count_nonzero(angles, axis=-1) > 1
    short = angles.argmax(axis=-1) + 1 << _AXIS_SHIFT | angles.max(axis=-1)
    ends = (1 + is_long).cumsum(axis=1)
    rows = np.zeros((len(angles), ends.max(initial=0)), np.int64)
    keys = np.arange(len(angles))[:, None]
    rows[keys, ends - 1] = packed & 0xFFFF
    rows[keys, ends - 1 - is_long] = np.where(is_long, packed >> 16, short)
    return rows

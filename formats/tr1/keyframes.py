"""Decoding and encoding an animation's keyframes in a level's frame data."""

import numpy as np

from engine.model.animation import Keyframes
from engine.model.base import frozen
from formats.errors import Unstorable
from formats.tr1.layout import I16, Records

_HEADER = 10
_SHIFTS, _LOST_BITS, _TEN_BITS = (20, 10, 0), 6, 0x3FF
# Turning Y over reverses the turns about X and Z, and swaps the top with the bottom.
_ANGLE_SIGNS, _ROOT_SIGNS = (-1, 1, -1), (1, -1, 1)
_BOUND_ORDER, _BOUND_SIGNS = [0, 1, 3, 2, 4, 5], (1, 1, -1, -1, 1, 1)


def _keyframe_count(ticks: int, spacing: int) -> int:
    """Return how many keyframes the game reads: up to the first on or past the last tick."""
    return (ticks + spacing - 2) // spacing + 1


def decode_keyframes(words: Records, spacing: int, ticks: int, bones: int) -> Keyframes | None:
    """Return the keyframes that begin at `words[0]`, or None if there are none."""
    spacing, size = max(spacing, 1), _HEADER + 2 * bones
    count = min(_keyframe_count(ticks, spacing), len(words) // size)
    if count < 1:
        return None
    rows = words[: count * size].reshape(count, size)
    packed = np.ascontiguousarray(rows[:, _HEADER:]).view("<u4").astype(np.int64)
    angles = ((packed[..., None] >> _SHIFTS & _TEN_BITS) << _LOST_BITS) * _ANGLE_SIGNS
    roots, bounds = (
        rows[:, 6:9] * np.array(_ROOT_SIGNS),
        rows[:, _BOUND_ORDER] * np.array(_BOUND_SIGNS),
    )
    return Keyframes(spacing, frozen(roots), frozen(angles.astype(np.int16)), frozen(bounds))


def encode_keyframes(keyframes: Keyframes, ticks: int) -> Records:
    """Return the words for an animation of `ticks`, repeating the last key if need be."""
    wanted = np.arange(max(_keyframe_count(ticks, keyframes.spacing), 1))
    keys = np.minimum(wanted, len(keyframes.roots) - 1)
    bounds = (keyframes.bounds[keys] * _BOUND_SIGNS)[:, _BOUND_ORDER]
    bones = np.full((len(keys), 1), keyframes.angles.shape[1])
    header = np.hstack([bounds, keyframes.roots[keys] * _ROOT_SIGNS, bones])
    if keyframes.spacing > 0xFF or (header != header.astype(I16)).any():
        raise Unstorable("a pose reaches too far, or its keyframes are over 255 ticks apart")
    nearest = keyframes.angles[keys] * _ANGLE_SIGNS + (1 << _LOST_BITS - 1) >> _LOST_BITS
    packed = ((nearest & _TEN_BITS) << _SHIFTS).sum(axis=-1).astype("<u4")
    return np.hstack([header.astype(I16), packed.view(I16)]).ravel()

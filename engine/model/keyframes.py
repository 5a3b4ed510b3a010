"""Sampling, joining and thinning a skeleton's keyframes."""

from collections.abc import Sequence

import numpy as np
import numpy.typing as npt
from msgspec.structs import replace

from engine.model.animation import Animation, Keyframes, Pose
from engine.model.base import frozen
from engine.model.posing import blended_angles


def sample_keyframes(keyframes: Keyframes, ticks: npt.ArrayLike, spacing: int = 1) -> Keyframes:
    """Return a keyframe for each of these ticks. Existing keyframes are kept exactly."""
    last = len(keyframes.roots) - 1
    moments = np.clip(np.asarray(ticks, float) / keyframes.spacing, 0, last)
    before, fractions = moments.astype(int), moments % 1
    if not fractions.any():
        rows = (keyframes.roots, keyframes.angles, keyframes.bounds)
        return Keyframes(spacing, *(frozen(each[before]) for each in rows))
    after = np.minimum(before + 1, last)

    def between(rows: npt.NDArray[np.int32]) -> npt.NDArray[np.int32]:
        return frozen(np.round(rows[before] + (rows[after] - rows[before]) * fractions[:, None]))

    angles = blended_angles(keyframes.angles[before], keyframes.angles[after], fractions)
    return Keyframes(spacing, between(keyframes.roots), frozen(angles), between(keyframes.bounds))


def join_keyframes(parts: Sequence[Keyframes]) -> Keyframes:
    """Concatenate keyframes that are one tick apart."""
    rows = ([getattr(part, name) for part in parts] for name in ("roots", "angles", "bounds"))
    return Keyframes(1, *(frozen(np.concatenate(each)) for each in rows))


def ticks_of(animation: Animation) -> list[int]:
    """Return the keyframe tick that each of an animation's poses shows."""
    return [each.picture.tick for each in animation.frames if isinstance(each.picture, Pose)]


def in_playing_order(animation: Animation, spacing: int = 0) -> Animation:
    """Return the animation resampled so that frame n shows tick n, with no unused keyframes.

    Unless a `spacing` is asked for, poses that changed places get a keyframe each, and so lose
    nothing.
    """
    keyframes, ticks = animation.keyframes, ticks_of(animation)
    if keyframes is None or not ticks or len(ticks) < len(animation.frames):
        return animation
    is_in_order = ticks == list(range(len(ticks)))
    spacing = spacing or (keyframes.spacing if is_in_order else 1)
    keys = range(0, len(ticks) + spacing - 1, spacing)
    moments = keys if is_in_order else [ticks[min(key, len(ticks) - 1)] for key in keys]
    frames = (replace(frame, picture=Pose(tick)) for tick, frame in enumerate(animation.frames))
    return replace(
        animation, frames=tuple(frames), keyframes=sample_keyframes(keyframes, moments, spacing)
    )

"""Converting coordinates, rotations and colours between the model and glTF.

Both have Y up and characters that face +Z, but glTF is right-handed, so X changes its sign.
"""

import numpy as np
import numpy.typing as npt

from engine.model.posing import Floats

UNITS_PER_METRE = 512
"""A sector is two metres wide."""
PIXELS_PER_METRE = 64

MIRROR: Floats = np.array([-1.0, 1.0, 1.0])


def in_metres(points: npt.ArrayLike, scale: float = 1) -> Floats:
    """Convert points of a level or a skeleton to glTF's axes and metres."""
    return np.asarray(np.asarray(points) * MIRROR * (scale / UNITS_PER_METRE) + 0.0)  # No -0.0.


def mirrored_rotations(rotations: Floats) -> Floats:
    """Convert 3 x 3 rotations from either space to the other."""
    return np.asarray(rotations * MIRROR * MIRROR[:, None])


def normalised(vectors: Floats) -> Floats:
    """Normalise vectors. A zero vector stays zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.where(lengths > 0, lengths, 1))


def quaternions_to_matrices(quaternions: Floats) -> Floats:
    """Convert quaternions to 3 x 3 rotations."""
    x, y, z, w = np.moveaxis(normalised(quaternions), -1, 0)
    rows = [
        [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
        [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
        [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
    ]
    return np.moveaxis(np.array(rows), (0, 1), (-2, -1))


def matrices_to_quaternions(rotations: Floats) -> Floats:
    """Convert 3 x 3 rotations to quaternions."""
    (a, b, c), (d, e, f), (g, h, i) = np.moveaxis(rotations, (-2, -1), (0, 1))
    # Each row is the quaternion times one of its own parts. The largest has lost no precision.
    multiples = np.array(
        [
            [1 + a - e - i, b + d, c + g, h - f],
            [b + d, 1 - a + e - i, f + h, c - g],
            [c + g, f + h, 1 - a - e + i, d - b],
            [h - f, c - g, d - b, 1 + a + e + i],
        ]
    )
    best = np.einsum("kk...->k...", multiples).argmax(axis=0)
    return normalised(
        np.moveaxis(np.take_along_axis(multiples, best[None, None], axis=0)[0], 0, -1)
    )


def srgb_to_linear(colours: npt.ArrayLike) -> Floats:
    """Convert sRGB colours to glTF's linear ones. Both run from 0 to 1."""
    shown: Floats = np.asarray(colours, float)
    return np.asarray(np.where(shown <= 0.04045, shown / 12.92, ((shown + 0.055) / 1.055) ** 2.4))


def linear_to_srgb(colours: Floats) -> Floats:
    """Convert linear colours to sRGB."""
    light: Floats = colours.clip(0, 1)
    return np.asarray(
        np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)
    )

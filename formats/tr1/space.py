"""Between the model's space and light, and a level file's."""

import numpy as np
import numpy.typing as npt

from engine.model.base import NEUTRAL_LIGHT, Ints, Point, frozen

DARKEST_SHADE = 2 * NEUTRAL_LIGHT
"""The file counts darkness and the model light: each is this less the other."""


def upright(points: npt.ArrayLike) -> Ints:
    """The file's Y points down, and the model's up."""
    return frozen(np.asarray(points, dtype=np.int64) * (1, -1, 1))


def point(position: npt.ArrayLike) -> Point:
    x, y, z = upright(position).tolist()
    return x, y, z

"""Converting coordinates and light between the model and a level file."""

import numpy as np
import numpy.typing as npt

from engine.model.base import NEUTRAL_LIGHT, Ints, Point, frozen

DARKEST_SHADE = 2 * NEUTRAL_LIGHT
"""The file stores darkness and the model light. Each is this value less the other."""


def upright(points: npt.ArrayLike) -> Ints:
    """Flip the Y of points, either way: it points down in the file, and up in the model."""
    return frozen(np.asarray(points, dtype=np.int64) * (1, -1, 1))


def point(position: npt.ArrayLike) -> Point:
    """Flip the Y of one point."""
    x, y, z = upright(position).tolist()
    return x, y, z

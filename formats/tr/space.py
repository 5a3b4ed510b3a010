"""Converting coordinates and light between the model and a level file."""

import numpy as np
import numpy.typing as npt

from engine.model.base import NEUTRAL_LIGHT, Ints, Point, frozen

DARKEST_SHADE = 2 * NEUTRAL_LIGHT
"""The file stores darkness and the model light. Each is this value less the other."""


def flip_y(points: npt.ArrayLike) -> Ints:
    """Flip the Y of points, either way: it points down in the file, and up in the model."""
    return frozen(np.asarray(points, dtype=np.int64) * (1, -1, 1))


def flip_point(position: npt.ArrayLike) -> Point:
    """Flip the Y of one point."""
    x, y, z = flip_y(position).tolist()
    return x, y, z

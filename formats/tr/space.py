"""Converting coordinates and light between the model and a level file."""

import numpy as np
import numpy.typing as npt

from engine.model.base import NEUTRAL_LIGHT, Ints, Point, frozen
from formats.tr.games import Game

DARKEST_SHADE = 2 * NEUTRAL_LIGHT
"""The file stores darkness and the model light. Each is this value less the other."""
_STEP = NEUTRAL_LIGHT // 16
"""The light of one step of a colour's five bits."""
_RGB_SHIFTS = (10, 5, 0)


def light_of(shades: npt.ArrayLike, game: Game) -> tuple[Ints, Ints]:
    """Return the light level and the colour of each of a file's shades.

    Tomb Raider 3's are colours of 15 bits. The others' are darkness, and come out white.
    """
    words = np.asarray(shades, np.int64)
    if game.original is not Game.TR3:
        return frozen(DARKEST_SHADE - words), frozen(np.full((*words.shape, 3), 255))
    channels = words[..., None] >> _RGB_SHIFTS & 31
    most = channels.max(axis=-1, keepdims=True, initial=0)
    colours = np.where(most, np.round(channels * 255 / np.maximum(most, 1)), 255)
    return frozen(most[..., 0] * _STEP), frozen(colours)


def shades_of(light: npt.ArrayLike, colours: npt.ArrayLike, game: Game) -> Ints:
    """Return light levels and their colours as a file's shades. This undoes `light_of`."""
    lit = np.asarray(light, np.int64)[..., None] * (np.asarray(colours) / 255)
    if game.original is not Game.TR3:
        return frozen(DARKEST_SHADE - lit.mean(axis=-1).round())
    return frozen(((lit / _STEP).round().clip(0, 31).astype(int) << _RGB_SHIFTS).sum(axis=-1))


def flip_y(points: npt.ArrayLike) -> Ints:
    """Flip the Y of points, either way: it points down in the file, and up in the model."""
    return frozen(np.asarray(points, dtype=np.int64) * (1, -1, 1))


def flip_point(position: npt.ArrayLike) -> Point:
    """Flip the Y of one point."""
    x, y, z = flip_y(position).tolist()
    return x, y, z

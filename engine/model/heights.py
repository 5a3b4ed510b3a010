"""The shape of a sector's floor or ceiling: four corner heights, and perhaps a diagonal."""

from enum import IntEnum
from typing import Final, TypeAlias

import numpy as np
import numpy.typing as npt

from engine.model.base import Ints, frozen

SECTOR: Final = 1024
CLICK: Final = 256

Heights: TypeAlias = tuple[int, int, int, int]
"""The Y of a sector's corners, in the order of `Corner`."""


class Corner(IntEnum):
    """A sector's corners, clockwise. Each also names the half of the sector that it is in."""

    NORTH_WEST = 0
    NORTH_EAST = 1
    SOUTH_EAST = 2
    SOUTH_WEST = 3

    @property
    def opposite(self) -> "Corner":
        return Corner((self + 2) % 4)

    @property
    def words(self) -> str:
        """Return its name for users, such as "north-west"."""
        return self.name.lower().replace("_", "-")


CORNER_PLACES: Final = frozen([(0, 1), (1, 1), (1, 0), (0, 0)])
"""Each corner's X and Z within its sector, in sectors."""


class Diagonal(IntEnum):
    """How a floor or a ceiling is divided into two triangles.

    In a step, the named half is flat at its own corner's height. The other half has the other
    three corners, and an upright face joins the two.
    """

    NONE = 0
    FOLD_NW_SE = 1
    FOLD_SW_NE = 2
    STEP_NW = 3
    STEP_NE = 4
    STEP_SE = 5
    STEP_SW = 6

    @classmethod
    def step(cls, flat: Corner) -> "Diagonal":
        """Return the step in which this half is flat."""
        return cls(cls.STEP_NW + flat)

    @classmethod
    def fold(cls, half: Corner) -> "Diagonal":
        """Return the fold that makes this half."""
        return cls.FOLD_NW_SE if half % 2 else cls.FOLD_SW_NE

    @property
    def flat_half(self) -> Corner | None:
        """Return a step's flat half."""
        return Corner(self - Diagonal.STEP_NW) if self >= Diagonal.STEP_NW else None

    @property
    def halves(self) -> tuple[Corner, Corner]:
        """Return the northern and the southern half that it makes."""
        if self in (Diagonal.FOLD_NW_SE, Diagonal.STEP_NE, Diagonal.STEP_SW):
            return Corner.NORTH_EAST, Corner.SOUTH_WEST
        return Corner.NORTH_WEST, Corner.SOUTH_EAST


def plane_of_half(heights: Heights, diagonal: Diagonal, half: Corner) -> Heights:
    """Return the corners of the plane that one half lies in, continued over the whole sector."""
    if diagonal.flat_half is half:
        return heights[half], heights[half], heights[half], heights[half]
    plane = list(heights)
    plane[half.opposite] = heights[half - 1] + heights[half - 3] - heights[half]
    return plane[0], plane[1], plane[2], plane[3]


def floor_planes(highest: npt.ArrayLike, slopes: npt.ArrayLike = (0, 0)) -> Ints:
    """Return the corners of floors, from their highest corner and their rise along X and Z.

    Both are in clicks.
    """
    rises = np.asarray(slopes) @ CORNER_PLACES.T
    return frozen((np.asarray(highest)[..., None] + rises - rises.max(-1, keepdims=True)) * CLICK)


def ceiling_planes(lowest: npt.ArrayLike, slopes: npt.ArrayLike = (0, 0)) -> Ints:
    """Return the corners of ceilings, from their lowest corner and their rise along X and Z.

    Both are in clicks.
    """
    return frozen(-floor_planes(np.negative(lowest), np.negative(slopes)))


def rises_of(corners: Ints) -> npt.NDArray[np.float64]:
    """Return the units by which sectors rise along X and along Z, on average."""
    return np.asarray(corners @ (CORNER_PLACES - 0.5))


def is_plane(corners: Ints) -> npt.NDArray[np.bool_]:
    """Return whether each sector's four corners lie in one plane."""
    return np.asarray(corners[..., 0] + corners[..., 2] == corners[..., 1] + corners[..., 3])


def with_usual_folds(corners: Ints, diagonals: Ints) -> Ints:
    """Return the diagonals, with a fold wherever one is needed and missing.

    It runs between the two opposite corners that are nearer to each other in height.
    """
    is_missing = (diagonals == Diagonal.NONE) & ~is_plane(corners)
    if not is_missing.any():
        return diagonals
    apart = np.abs(corners[..., :2] - corners[..., 2:])
    usual = np.where(apart[..., 0] <= apart[..., 1], Diagonal.FOLD_NW_SE, Diagonal.FOLD_SW_NE)
    return frozen(np.where(is_missing, usual, diagonals))

"""Terrain collision on a stage: its walls, holes and edges."""

from collections.abc import Iterable
from math import floor, inf
from typing import Final, final

from engine.model.animation import Platform
from engine.model.stage import Patch, Stage

BOTTOMLESS: Final = -1000.0
"""The floor in a hole."""

_FARTHEST: Final = 100_000.0


def strip_of(x: float) -> int:
    """Return the number of the 32-pixel strip that an X is in. The outermost take all beyond."""
    return floor(x if -_FARTHEST < x < _FARTHEST else _FARTHEST if x > 0 else -_FARTHEST) >> 5


@final
class Trapezoid:
    """A `Platform`: the ground that a wall, a hole or a platform covers, and its height."""

    def __init__(self, area: Platform) -> None:
        self.height: float = area.height
        self._z: float = area.z
        self._depth: float = area.depth
        self._near_left: float = area.x + area.near_left
        self._near_right: float = area.x + area.near_right
        self._left_slant: float = area.far_left - area.near_left
        self._right_slant: float = area.far_right - area.near_right

    def covers(self, x: float, z: float, with_edges: bool) -> bool:
        behind, depth = self._z - z, self._depth
        if not 0 <= behind <= depth or not depth:
            return False
        left = self._near_left + behind * self._left_slant / depth
        right = self._near_right + behind * self._right_slant / depth
        return left <= x <= right if with_edges else left < x < right and 0 < behind < depth


@final
class StageTerrain:
    """Answers what is at a point of a stage, from its walls and holes indexed by X."""

    def __init__(self, stage: Stage, holes: Iterable[Patch], with_edges: bool) -> None:
        self.far: int = stage.far
        self.near: int = stage.near
        self.screen_width: int = stage.screen[0]
        self.screen_height: int = stage.screen[1]
        self._walls, self._holes = _by_strip(stage.walls), _by_strip(holes)
        self.has_walls, self.has_holes = bool(self._walls), bool(self._holes)
        self._with_edges = with_edges

    def wall_at(self, x: float, z: float, up_to: float = inf) -> float:
        """Return the height of the tallest wall at (x, z) that is no taller than `up_to`, or 0."""
        tallest = 0.0
        for wall in self._walls.get(strip_of(x), ()):
            if tallest < wall.height <= up_to and wall.covers(x, z, self._with_edges):
                tallest = wall.height
        return tallest

    def has_hole(self, x: float, z: float, from_height: float = -inf) -> bool:
        """Return whether a hole at (x, z) opens at this height or above it."""
        for hole in self._holes.get(strip_of(x), ()):
            if hole.height >= from_height and hole.covers(x, z, self._with_edges):
                return True
        return False

    def floor_at(self, x: float, z: float) -> float:
        """Return the floor's height at (x, z): a wall's top, `BOTTOMLESS` in a hole, or 0."""
        return self.wall_at(x, z) or (BOTTOMLESS if self.has_hole(x, z) else 0.0)


def _by_strip(patches: Iterable[Patch]) -> dict[int, tuple[Trapezoid, ...]]:
    strips: dict[int, list[Trapezoid]] = {}
    for patch in patches:
        left = patch.x + min(patch.near_left, patch.far_left)
        right, area = patch.x + max(patch.near_right, patch.far_right), Trapezoid(patch)
        for strip in range(strip_of(left), strip_of(right) + 1):
            strips.setdefault(strip, []).append(area)
    return {strip: tuple(areas) for strip, areas in strips.items()}

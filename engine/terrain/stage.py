"""Terrain collision on a stage: its walls and holes."""

from collections import defaultdict
from collections.abc import Iterable
from math import inf

from engine.model.animation import Platform
from engine.model.stage import Patch

BOTTOMLESS = -1000.0
"""The floor in a hole."""

_STRIP = 128
_FARTHEST = 100_000


def covers(area: Platform, x: float, z: float, with_edges: bool) -> bool:
    """Return whether (x, z) is inside the trapezoid of a wall, hole or platform."""
    behind = area.z - z
    if not 0 <= behind <= area.depth or not area.depth:
        return False
    left = area.x + area.near_left + behind * (area.far_left - area.near_left) / area.depth
    right = area.x + area.near_right + behind * (area.far_right - area.near_right) / area.depth
    return left <= x <= right if with_edges else left < x < right and 0 < behind < area.depth


class StageTerrain:
    """Answers what is at a point of a stage, from its walls and holes indexed by X."""

    def __init__(self, walls: Iterable[Patch], holes: Iterable[Patch], with_edges: bool) -> None:
        self.walls, self.holes = _by_strip(walls), _by_strip(holes)
        self._with_edges = with_edges

    def wall_at(self, x: float, z: float, up_to: float = inf) -> float:
        """Return the height of the tallest wall at (x, z) that is no taller than `up_to`, or 0."""
        tallest = 0.0
        for wall in self.walls.get(x // _STRIP, ()):
            if tallest < wall.height <= up_to and covers(wall, x, z, self._with_edges):
                tallest = wall.height
        return tallest

    def has_hole(self, x: float, z: float, from_height: float = -inf) -> bool:
        """Return whether a hole at (x, z) opens at this height or above it."""
        for hole in self.holes.get(x // _STRIP, ()):
            if hole.height >= from_height and covers(hole, x, z, self._with_edges):
                return True
        return False

    def floor_at(self, x: float, z: float) -> float:
        """Return the floor's height at (x, z): a wall's top, `BOTTOMLESS` in a hole, or 0."""
        return self.wall_at(x, z) or (BOTTOMLESS if self.has_hole(x, z) else 0)


def _by_strip(patches: Iterable[Patch]) -> dict[float, list[Patch]]:
    strips = defaultdict[float, list[Patch]](list)
    for patch in patches:
        left = max(patch.x + min(patch.near_left, patch.far_left), -_FARTHEST)
        right = min(patch.x + max(patch.near_right, patch.far_right), _FARTHEST)
        for strip in range(int(left // _STRIP), int(right // _STRIP) + 1):
            strips[strip].append(patch)
    return dict(strips)

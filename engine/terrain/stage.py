"""Terrain collision on a stage: its walls, holes, base maps and edges."""

from collections.abc import Iterable
from math import floor, inf
from typing import Final, final

from engine.model.animation import Platform
from engine.model.stage import BaseMap, Patch, Stage
from engine.terrain.float32 import f32

BOTTOMLESS: Final = -1000.0
"""The floor in a hole."""

_FARTHEST: Final = 100_000.0


def strip_of(x: float) -> int:
    """Return the number of the 32-pixel strip that an X is in. The outermost take all beyond."""
    return floor(x if -_FARTHEST < x < _FARTHEST else _FARTHEST if x > 0 else -_FARTHEST) >> 5


@final
class Trapezoid:
    """A `Platform`: the ground that a wall, a hole or a platform covers, and its height."""

    def __init__(self, area: Platform, number: int = 0) -> None:
        self.number = number
        """A wall's or a hole's place in the stage's list."""
        self.kind: int = area.kind if isinstance(area, Patch) else 0
        self.height = f32(area.height)
        self.z = f32(area.z)
        self.depth = f32(area.depth)
        self._x = f32(area.x)
        self._near_left, self._near_right = f32(area.near_left), f32(area.near_right)
        depth = self.depth or 1.0
        self._left_slant = f32(f32(f32(area.far_left) - self._near_left) / depth)
        self._right_slant = f32(f32(f32(area.far_right) - self._near_right) / depth)

    def covers(
        self, x: float, z: float, with_edges: bool, own_x: float = 0.0, own_z: float = 0.0
    ) -> bool:
        """Return whether (x, z) is inside. A platform is measured from its owner's position."""
        near = f32(own_z + self.z)
        if z > near or z < f32(near - self.depth) or not self.depth:
            return False
        behind = f32(near - z)
        left, right = self.edges(behind, own_x)
        if with_edges:
            return left <= x <= right
        return left < x < right and 0 < behind < self.depth

    def edges(self, behind: float, own_x: float = 0.0) -> tuple[float, float]:
        """Return the X of the left and right edges, at a distance behind the near edge."""
        x = f32(own_x + self._x)
        return (
            f32(f32(x + self._near_left) + f32(behind * self._left_slant)),
            f32(f32(x + self._near_right) + f32(behind * self._right_slant)),
        )


@final
class Slope:
    """A `BaseMap`, whose height changes from one whole pixel to the next."""

    def __init__(self, area: BaseMap) -> None:
        self._left, self._width = int(area.x), int(area.width)
        self._far, self._depth = int(area.z - area.depth), int(area.depth)
        self._start, self._end = f32(area.left_height), f32(area.right_height)
        self._step = f32(f32(self._end - self._start) / max(area.width - 1, 1))
        self._level_from: int = area.level_from

    def covers(self, x: int, z: int) -> bool:
        return 0 <= x - self._left < self._width and 0 <= z - self._far < self._depth

    def height_at(self, x: int) -> float:
        along = x - self._left
        is_level = along == self._width - 1 or (self._level_from != 0 and x >= self._level_from)
        if is_level and self._step >= 0:
            return self._end
        return f32(self._start + f32(along * self._step))


@final
class StageTerrain:
    """Answers what is at a point of a stage, from its walls and holes indexed by X."""

    def __init__(
        self, stage: Stage, walls: Iterable[Patch], holes: Iterable[Patch], with_edges: bool
    ) -> None:
        self.far: int = stage.far
        self.near: int = stage.near
        self.screen_width: int = stage.screen[0]
        self.screen_height: int = stage.screen[1]
        self._walls, self._holes = _by_strip(walls), _by_strip(holes)
        self._slopes = [Slope(area) for area in stage.base_maps]
        self.has_walls, self.has_holes = bool(self._walls), bool(self._holes)
        self.has_slopes = bool(self._slopes)
        self._with_edges = with_edges

    def tallest_wall(self, x: float, z: float, up_to: float = inf) -> Trapezoid | None:
        """Return the tallest wall at (x, z) that is no taller than `up_to`."""
        tallest, height = None, 0.0
        for wall in self._walls.get(strip_of(x), ()):
            if height < wall.height <= up_to and wall.covers(x, z, self._with_edges):
                tallest, height = wall, wall.height
        return tallest

    def wall_at(self, x: float, z: float, up_to: float = inf) -> float:
        """Return the height of `tallest_wall`, or 0."""
        wall = self.tallest_wall(x, z, up_to) if self.has_walls else None
        return 0.0 if wall is None else wall.height

    def first_wall(self, x: float, z: float) -> Trapezoid | None:
        """Return the wall at (x, z) that the stage lists first, whatever its height."""
        for wall in self._walls.get(strip_of(x), ()):
            if wall.covers(x, z, self._with_edges):
                return wall
        return None

    def hole_at(self, x: float, z: float, from_height: float = -inf) -> Trapezoid | None:
        """Return the highest hole at (x, z) that opens at this height or above it."""
        highest: Trapezoid | None = None
        for hole in self._holes.get(strip_of(x), ()):
            is_higher = (
                hole.height >= from_height if highest is None else hole.height > highest.height
            )
            if is_higher and hole.covers(x, z, self._with_edges):
                highest = hole
        return highest

    def has_hole(self, x: float, z: float) -> bool:
        return self.has_holes and self.hole_at(x, z) is not None

    def slope_at(self, x: float, z: float) -> float:
        """Return the height of the base maps at (x, z), or `BOTTOMLESS` where there is none."""
        height = BOTTOMLESS
        for slope in self._slopes:
            if slope.covers(int(x), int(z)):
                height = max(height, slope.height_at(int(x)), 0.0)
        return height


def _by_strip(patches: Iterable[Patch]) -> dict[int, tuple[Trapezoid, ...]]:
    strips: dict[int, list[Trapezoid]] = {}
    for number, patch in enumerate(patches):
        left = patch.x + min(patch.near_left, patch.far_left)
        right, area = patch.x + max(patch.near_right, patch.far_right), Trapezoid(patch, number)
        for strip in range(strip_of(left - 1), strip_of(right + 1) + 1):
            strips.setdefault(strip, []).append(area)
    return {strip: tuple(areas) for strip, areas in strips.items()}

"""Steering: the point to head for, given the route of boxes that pathfinding has found."""

from collections.abc import Callable
from typing import Final, final

from engine.model.angles import times
from engine.model.base import Point
from engine.model.heights import CLICK, SECTOR
from engine.nav.graph import GraphBox, SpeciesGraph
from engine.nav.pathfinding import Search

_MARGIN: Final = SECTOR // 2
"""How far from the edges of boxes a creature aims."""
_HOVER: Final = 3 * CLICK // 2


@final
class _Axis:
    """A corridor, and the latest box that was added to it, along X or along Z."""

    def __init__(self, start: int, low: int, high: int) -> None:
        self.start = self.aim = start
        self.lane_low = self.low = low
        self.lane_high = self.high = high
        self.side = 0
        """The direction from the start to the box, or 0 if the box spans the start."""

    def meet(self, low: int, high: int) -> None:
        self.low, self.high = low, high
        self.side = 1 if self.start < low else -1 if self.start > high else 0

    def inside(self) -> int:
        """Return the aim, moved clear of the box's edges."""
        return _clamp_inside(self.aim, self.low, self.high)


@final
class _Corridor:
    """The strip that runs straight from a spot along one axis, through box after box."""

    def __init__(self, x: int, z: int, home: GraphBox) -> None:
        self.x = _Axis(x, home.min_x, home.max_x)
        self.z = _Axis(z, home.min_z, home.max_z)
        self._way: _Axis | None = None
        """The axis that it runs along, once the route has left the start behind."""
        self._way_side = 0
        self._is_sidestep = False
        """The next box lies diagonally off, and the aim only lines up with it."""

    def extend(self, box: GraphBox) -> bool:
        """Add the next box. Return False if the route bends there, so that the aim is final."""
        x, z = self.x, self.z
        x.meet(box.min_x, box.max_x)
        z.meet(box.min_z, box.max_z)
        if not (x.side or z.side):
            x.lane_low, x.lane_high, z.lane_low, z.lane_high = x.low, x.high, z.low, z.high
        return self._extend_along(z, x) and self._extend_along(x, z)

    def end_at(self, x: int, z: int) -> None:
        """Go all the way along the corridor, and across it only keep clear of the box's edges."""
        self.x.aim = x if self._runs_along(self.x) else self.x.inside()
        self.z.aim = z if self._runs_along(self.z) else self.z.inside()

    def end_anywhere(self, roll: Callable[[], int]) -> None:
        """End at a random point of the last box. Nothing is drawn for the axis across the way."""
        z = _random_between(self.z.low, self.z.high, roll) if self._runs_along(self.z) else 0
        x = _random_between(self.x.low, self.x.high, roll) if self._runs_along(self.x) else 0
        self.end_at(x, z)

    def _extend_along(self, axis: _Axis, across: _Axis) -> bool:
        if not (side := axis.side):
            return True
        goes_on = self._way is axis and self._way_side == side
        if not across.side and (goes_on or self._way is None):
            if side > 0:
                axis.aim = max(axis.aim, axis.low + _MARGIN)
            else:
                axis.aim = min(axis.aim, axis.high - _MARGIN)
            if self._is_sidestep:
                return False
            across.lane_low = max(across.lane_low, across.low)
            across.lane_high = min(across.lane_high, across.high)
            self._way, self._way_side = axis, side
        elif not goes_on:
            axis.aim = axis.lane_high - _MARGIN if side > 0 else axis.lane_low + _MARGIN
            if self._way is not None or self._is_sidestep:
                return False
            self._is_sidestep = True
        return True

    def _runs_along(self, axis: _Axis) -> bool:
        return self._way is None or self._way is axis


def steer(
    search: Search,
    nav: SpeciesGraph,
    start_box: int,
    start: Point,
    destination: Point,
    roll: Callable[[], int],
) -> tuple[Point, bool]:
    """Return the furthest point in a straight line along the route, and whether it is a guess.

    A guess is a random point in the last box of a route that stops short. `roll` returns the game's
    next random number.
    """
    x, y, z = start
    box, number = nav.box(start_box), start_box
    corridor, clearance = _Corridor(x, z, box), SECTOR if nav.fly else 0
    for number in search.route(nav, start_box):
        box = nav.box(number)
        y = max(y, box.height + clearance)
        if not corridor.extend(box):
            return (corridor.x.aim, y, corridor.z.aim), False
    if number != search.target_box:
        corridor.end_anywhere(roll)
        return (corridor.x.aim, _height_over(nav, box), corridor.z.aim), True
    corridor.end_at(destination[0], destination[2])
    return (corridor.x.aim, destination[1], corridor.z.aim), False


def random_point_in(nav: SpeciesGraph, number: int, roll: Callable[[], int]) -> Point:
    """Return a random point in a box, clear of its edges."""
    box = nav.box(number)
    z = _random_between(box.min_z, box.max_z, roll)
    return _random_between(box.min_x, box.max_x, roll), _height_over(nav, box), z


def _random_between(low: int, high: int, roll: Callable[[], int]) -> int:
    """Return a random place between two edges. Across one sector it is one short of the middle."""
    return low + _MARGIN + (times(roll(), high - low - SECTOR) >> 15)


def _height_over(nav: SpeciesGraph, box: GraphBox) -> int:
    return box.height + (_HOVER if nav.fly else 0)


def crossing_point(a: GraphBox, b: GraphBox, x: float, z: float) -> tuple[int, int]:
    """Return where a route from (x, z) crosses between two neighbouring boxes, for drawing."""

    def crossing(position: float, low: int, high: int) -> int:
        return _clamp_inside(int(position), low, high) if high - low > _MARGIN else low

    return (
        crossing(x, max(a.min_x, b.min_x), min(a.max_x, b.max_x)),
        crossing(z, max(a.min_z, b.min_z), min(a.max_z, b.max_z)),
    )


def _clamp_inside(value: int, low: int, high: int) -> int:
    return low + _MARGIN if value < low + _MARGIN else min(value, high - _MARGIN)

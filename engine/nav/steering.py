"""Steering: the point to head for, given the route of boxes that pathfinding has found."""

from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

from engine.model.base import Point
from engine.model.navigation import NavBox
from engine.model.room import CLICK, SECTOR
from engine.model.species import Species
from engine.nav.pathfinding import Search

_MARGIN = SECTOR // 2
"""How far from the edges of boxes a creature aims."""

_X, _Z = 0, 1
_HOVER = 3 * CLICK // 2


class Aim(NamedTuple):
    """The point that a creature steers towards."""

    point: Point
    is_guess: bool = False
    """Whether the route stops short, so that the point is a random one in its last box."""


class _Corridor:
    """The strip that runs straight from a spot along one axis, through box after box."""

    __slots__ = ("aim", "is_sidestep", "lane", "start", "way")

    def __init__(self, x: int, z: int, home: NavBox) -> None:
        self.start, self.aim = (x, z), [x, z]
        self.lane = _spans(home)
        self.way: tuple[int, int] | None = None
        """The axis and the direction along it, once the route has left the start behind."""
        self.is_sidestep = False
        """The next box lies diagonally off, and the aim only lines up with it."""

    def extend(self, box: NavBox) -> bool:
        """Add the next box. Return False if the route bends there, so that the aim is final."""
        spans, start = _spans(box), self.start
        x, z = start
        sides = _direction_into(x, box.min_x, box.max_x), _direction_into(z, box.min_z, box.max_z)
        if sides == (0, 0):
            self.lane = spans
        for axis, across in ((_Z, _X), (_X, _Z)):
            if not (side := sides[axis]):
                continue
            if not sides[across] and self.way in (None, (axis, side)):
                low, high = spans[axis]
                aim = self.aim[axis]
                self.aim[axis] = max(aim, low + _MARGIN) if side > 0 else min(aim, high - _MARGIN)
                if self.is_sidestep:
                    return False
                (low, high), (first, last) = self.lane[across], spans[across]
                self.lane[across], self.way = (max(low, first), min(high, last)), (axis, side)
            elif self.way != (axis, side):
                low, high = self.lane[axis]
                self.aim[axis] = high - _MARGIN if side > 0 else low + _MARGIN
                if self.way or self.is_sidestep:
                    return False
                self.is_sidestep = True
        return True

    def end_at(self, box: NavBox, spot: Callable[[int], int]) -> None:
        """Go all the way along the corridor, and across it only keep clear of the box's edges."""
        for axis in (_Z, _X):
            if self.way is None or self.way[0] == axis:
                self.aim[axis] = spot(axis)
            else:
                self.aim[axis] = _clamp_inside(self.aim[axis], *_spans(box)[axis])


def steer(
    search: Search,
    boxes: Sequence[NavBox],
    start_box: int,
    blocked: Container[int],
    start: Point,
    destination: Point,
    species: Species,
    random_below: Callable[[int], int],
) -> Aim:
    """Return the furthest point that can be reached in a straight line along the route.

    `random_below` returns a random number below its argument.
    """
    x, y, z = start
    box, number = boxes[start_box], start_box
    corridor, clearance = _Corridor(x, z, box), SECTOR if species.fly else 0
    for number in search.route(start_box, blocked):
        box = boxes[number]
        y = max(y, box.height + clearance)
        if not corridor.extend(box):
            return Aim((corridor.aim[_X], y, corridor.aim[_Z]))
    if is_guess := number != search.target_box:
        destination = random_point_in(box, species, random_below)
    corridor.end_at(box, lambda axis: destination[2 * axis])
    return Aim((corridor.aim[_X], destination[1], corridor.aim[_Z]), is_guess)


def random_point_in(box: NavBox, species: Species, random_below: Callable[[int], int]) -> Point:
    """Return a random point in a box, clear of its edges."""
    z = box.min_z + _MARGIN + random_below(max(box.max_z - box.min_z - SECTOR, 0))
    x = box.min_x + _MARGIN + random_below(max(box.max_x - box.min_x - SECTOR, 0))
    return x, box.height + (_HOVER if species.fly else 0), z


def crossing_point(a: NavBox, b: NavBox, x: float, z: float) -> tuple[int, int]:
    """Return where a route from (x, z) crosses between two neighbouring boxes, for drawing."""

    def crossing(position: float, one: tuple[int, int], other: tuple[int, int]) -> int:
        low, high = max(one[0], other[0]), min(one[1], other[1])
        return _clamp_inside(int(position), low, high) if high - low > _MARGIN else low

    (a_x, a_z), (b_x, b_z) = _spans(a), _spans(b)
    return crossing(x, a_x, b_x), crossing(z, a_z, b_z)


def _spans(box: NavBox) -> list[tuple[int, int]]:
    return [(box.min_x, box.max_x), (box.min_z, box.max_z)]


def _direction_into(position: int, low: int, high: int) -> int:
    return 1 if position < low else -1 if position > high else 0


def _clamp_inside(value: int, low: int, high: int) -> int:
    return low + _MARGIN if value < low + _MARGIN else min(value, high - _MARGIN)

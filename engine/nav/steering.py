"""Where to head for, given a route of boxes."""

from collections.abc import Sequence
from itertools import pairwise

from engine.model.navigation import NavBox
from engine.model.room import SECTOR

MARGIN = SECTOR // 2
"""How far from the edges of boxes a creature aims."""

Spot = tuple[int, int]
_Span = tuple[int, int]


def steer(route: Sequence[NavBox], start: Spot, destination: Spot | None) -> Spot:
    """The farthest point along the route that a straight line from `start` can reach.

    `destination` lies in the last box, or is None when the route stops short of it.
    """
    gates = [gate_between(a, b) for a, b in pairwise(route)]
    aim = start
    for passed, (box, gate) in enumerate(zip(route[1:], gates, strict=True)):
        entry = _nearest_inside(box, nearest_in(gate, start))
        if not all(_crosses(earlier, start, entry) for earlier in gates[: passed + 1]):
            return aim if passed else _line_up(route[0], entry, start, gate)
        aim = entry
    if destination and all(_crosses(gate, start, destination) for gate in gates):
        return destination
    return aim


def gate_between(a: NavBox, b: NavBox) -> tuple[_Span, _Span]:
    """What two neighbours have in common on each axis. Where they only touch, that is a line."""

    def shared(low: int, high: int) -> _Span:
        return (low, high) if low <= high else (high, low)

    return (
        shared(max(a.min_x, b.min_x), min(a.max_x, b.max_x)),
        shared(max(a.min_z, b.min_z), min(a.max_z, b.max_z)),
    )


def _within(value: int, span: _Span) -> int:
    """The nearest value that keeps the margin from both ends, as far as there is room."""
    low, high = span
    margin = min(MARGIN, (high - low) // 2)
    return min(max(value, low + margin), high - margin)


def nearest_in(area: tuple[_Span, _Span], spot: Spot) -> Spot:
    return _within(spot[0], area[0]), _within(spot[1], area[1])


def _nearest_inside(box: NavBox, spot: Spot) -> Spot:
    return nearest_in(((box.min_x, box.max_x), (box.min_z, box.max_z)), spot)


def _line_up(box: NavBox, entry: Spot, start: Spot, gate: tuple[_Span, _Span]) -> Spot:
    """The spot in front of the gate, or the gate itself for one who is there already."""
    before = _nearest_inside(box, entry)
    is_there = max(abs(before[0] - start[0]), abs(before[1] - start[1])) < MARGIN
    return nearest_in(gate, start) if is_there else before


def _crosses(gate: tuple[_Span, _Span], start: Spot, end: Spot) -> bool:
    """Whether the line from `start` to `end` goes through the gate, clear of its posts."""
    enters, leaves = 0.0, 1.0
    for (low, high), origin, target in zip(gate, start, end, strict=True):
        clearance = MARGIN // 2 if high - low > MARGIN else -1
        low, high = low + clearance, high - clearance
        if origin == target:
            if not low <= origin <= high:
                return False
            continue
        first, second = sorted((edge - origin) / (target - origin) for edge in (low, high))
        enters, leaves = max(enters, first), min(leaves, second)
    return enters <= leaves

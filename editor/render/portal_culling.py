"""Portal culling: finds the rooms that are visible from the camera."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from typing import NamedTuple

import numpy as np

from editor.render.camera import View
from engine.model.base import Id
from engine.model.cache import room_cache
from engine.model.posing import Floats
from engine.model.room import CLICK, SECTOR, Cell, Room, Side

_Corner = tuple[int, int, int]
_ScreenRect = tuple[float, float, float, float]
"""Left, bottom, right and top, where the screen runs from -1 to 1."""

_WHOLE_SCREEN: _ScreenRect = (-1, -1, 1, 1)
_CORNERS = np.array(list(product((False, True), repeat=3)))
_SLOPE_MARGIN = 4 * CLICK
"""Added to a room's heights, which leave out its slopes."""
_NEAR = 1


class _Opening(NamedTuple):
    room: Id
    beyond: Id
    low: _Corner
    high: _Corner
    axis: int
    way: int
    """The direction along `axis` (1 or -1) in which the opening is looked through."""


class PortalCuller:
    """Finds visible rooms in one flip state of a level. In doubt, a room counts as visible."""

    def __init__(self, layout: Mapping[Id, Room]) -> None:
        self._names = list(layout)
        self._bounds = np.array([_bounds(room) for room in layout.values()]).reshape(-1, 2, 3)
        openings = [it for name, room in layout.items() for it in _portal_openings(room, name)]
        openings = [
            it for it in (*openings, *self._imported_openings(layout)) if it.beyond in layout
        ]
        self._exits = defaultdict[Id, list[tuple[int, Id]]](list)
        for number, opening in enumerate(openings):
            self._exits[opening.room].append((number, opening.beyond))
        spans = np.array([(it.low, it.high) for it in openings], float).reshape(-1, 2, 1, 3)
        corners = np.where(_CORNERS, spans[:, 1], spans[:, 0]).swapaxes(0, 1)
        self._corners = np.vstack([corners.reshape(-1, 3).T, np.ones(8 * len(openings))])
        self._axes = np.array([it.axis for it in openings], int)
        self._directions = np.array([it.way for it in openings], int)
        self._planes = np.array([(it.high if it.way > 0 else it.low)[it.axis] for it in openings])

    def visible_rooms(self, view: View, aspect: float, near: Iterable[Id]) -> list[Id]:
        """Return the visible rooms, or all from outside.

        `near` decides between overlapping rooms.
        """
        margin = (1, _SLOPE_MARGIN, 1)
        holds = (self._bounds[:, 0] - margin <= view.eye) & (
            view.eye <= self._bounds[:, 1] + margin
        )
        around = [self._names[number] for number in holds.all(axis=1).nonzero()[0]]
        if not around:
            return self._names
        starts = [name for name in near if name in around] or around
        return list(self._flood_portals(starts, self._project_openings(view, aspect)))

    def _flood_portals(
        self, starts: list[Id], rects: dict[int, _ScreenRect]
    ) -> dict[Id, _ScreenRect]:
        """Return each room that is visible through portals, with the screen area that it is in."""
        seen, waiting = dict.fromkeys(starts, _WHOLE_SCREEN), dict.fromkeys(starts)
        while waiting:
            del waiting[room := next(iter(waiting))]
            within = seen[room]
            for number, beyond in self._exits[room]:
                if number in rects and (rect := _intersection(rects[number], within)):
                    old = seen.get(beyond)
                    seen[beyond] = wider = _union(rect, old) if old else rect
                    if wider != old:
                        waiting[beyond] = None
        return seen

    def _project_openings(self, view: View, aspect: float) -> dict[int, _ScreenRect]:
        """Return the screen rectangle of each opening that is in view and faces the camera."""
        x, y, _, depth = (view.matrix(aspect) @ self._corners).reshape(4, 8, -1)
        is_facing = (self._planes - np.array(view.eye)[self._axes]) * self._directions >= 0
        for outside in (depth <= 0, x < -depth, x > depth, y < -depth, y > depth):
            is_facing &= ~outside.all(axis=0)
        (numbers,) = is_facing.nonzero()
        depth = depth[:, numbers]
        flat = np.array([x[:, numbers], y[:, numbers]]) / np.maximum(depth, _NEAR)
        rects: Floats = np.vstack([flat.min(axis=1), flat.max(axis=1)]).T
        rects[(depth < _NEAR).any(axis=0)] = _WHOLE_SCREEN
        return dict(zip(numbers.tolist(), rects.tolist(), strict=True))

    def _imported_openings(self, layout: Mapping[Id, Room]) -> Iterator[_Opening]:
        """Yield an opening wherever an imported room touches another, as it may have a window."""
        lows, highs = self._bounds[:, 0], self._bounds[:, 1]
        for number, (name, room) in enumerate(layout.items()):
            if room.mesh is not None:
                low, high = np.maximum(lows, lows[number]), np.minimum(highs, highs[number])
                meets = (low <= high).all(axis=1) & ((low == high).sum(axis=1) == 1)
                for other in meets.nonzero()[0]:
                    axis = int((low[other] == high[other]).argmax())
                    way = 1 if lows[other, axis] == highs[number, axis] else -1
                    span = tuple(low[other]), tuple(high[other])
                    yield _Opening(name, self._names[other], *span, axis, way)


def _bounds(room: Room) -> tuple[_Corner, _Corner]:
    (width, depth), (floor, ceiling) = room.size, room.heights
    low = ((room.x + 1) * SECTOR, floor * CLICK, (room.z + 1) * SECTOR)
    return low, ((room.x + width - 1) * SECTOR, ceiling * CLICK, (room.z + depth - 1) * SECTOR)


@room_cache
def _portal_openings(room: Room, name: Id) -> list[_Opening]:
    (west, floor, south), (east, ceiling, north) = _bounds(room)
    groups = defaultdict[tuple[Id, int, int], list[Cell]](list)
    for portal in room.portals:
        for cell in portal.cells:
            groups[portal.room, *_direction(room, portal.side, cell)].append(cell)
    openings = []
    for (beyond, axis, way), cells in groups.items():
        xs, zs = ([cell[n] + at for cell in cells] for n, at in enumerate((room.x, room.z)))
        low = [min(xs) * SECTOR, floor - _SLOPE_MARGIN, min(zs) * SECTOR]
        high = [(max(xs) + 1) * SECTOR, ceiling + _SLOPE_MARGIN, (max(zs) + 1) * SECTOR]
        if axis == 1:
            heights = [int((room.ceiling if way > 0 else room.floor)[it]) * CLICK for it in cells]
            low[1], high[1] = min(heights) - CLICK, max(heights) + CLICK
        elif way:
            low[axis] = high[axis] = ((east, 0, north) if way > 0 else (west, 0, south))[axis]
        span = (low[0], low[1], low[2]), (high[0], high[1], high[2])
        openings.append(_Opening(name, beyond, *span, axis, way))
    return openings


def _direction(room: Room, side: Side, cell: Cell) -> tuple[int, int]:
    """Return a portal's axis and direction, which is 0 for a wall portal off the border."""
    if side is not Side.WALL:
        return 1, 1 if side is Side.CEILING else -1
    across, along = ((at == size - 1) - (at == 0) for at, size in zip(cell, room.size, strict=True))
    return (0, across) if across else (2, along)


def _intersection(a: _ScreenRect, b: _ScreenRect) -> _ScreenRect | None:
    """Return the overlap of two rectangles, or None. Avoids min and max, which are slow."""
    left, bottom = a[0] if a[0] > b[0] else b[0], a[1] if a[1] > b[1] else b[1]
    right, top = a[2] if a[2] < b[2] else b[2], a[3] if a[3] < b[3] else b[3]
    return (left, bottom, right, top) if left < right and bottom < top else None


def _union(a: _ScreenRect, b: _ScreenRect) -> _ScreenRect:
    left, bottom = a[0] if a[0] < b[0] else b[0], a[1] if a[1] < b[1] else b[1]
    return left, bottom, a[2] if a[2] > b[2] else b[2], a[3] if a[3] > b[3] else b[3]

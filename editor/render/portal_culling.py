"""Portal culling: finds the rooms that are visible from the camera."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import product
from typing import NamedTuple

import numpy as np

from editor.render.batches import RoomMask
from editor.render.camera import View
from editor.render.framing import room_bounds
from editor.render.level_scene import LevelMeshes
from engine.model.base import Id, Point
from engine.model.cache import room_cache
from engine.model.heights import CLICK, SECTOR
from engine.model.posing import Floats
from engine.model.room import Cell, Room, Side

_ScreenRect = tuple[float, float, float, float]
"""Left, bottom, right and top, where the screen runs from -1 to 1."""

_WHOLE_SCREEN: _ScreenRect = (-1, -1, 1, 1)
_SLOPE_MARGIN = 4 * CLICK
"""Added to a room's heights, which leave out its slopes."""
_OVERHANG = 2 * SECTOR
"""How far a prop or an entity may reach out of its room."""
_NEAR = 1
_MOST_FOLLOWED = 32
"""Rooms. Beyond these, portals hide too little to be worth following."""


class _Opening(NamedTuple):
    beyond: Id
    corners: Sequence[Point]
    axis: int
    way: int
    """The direction along `axis` (1 or -1) in which the opening is looked through."""
    plane: int
    """Its far side's place on `axis`."""

    @classmethod
    def between(
        cls, beyond: Id, low: Sequence[int], high: Sequence[int], axis: int, way: int
    ) -> "_Opening":
        corners = {(x, y, z) for x, y, z in product(*zip(low, high, strict=True))}
        return cls(beyond, tuple(corners), axis, way, (high if way > 0 else low)[axis])


class Visible(NamedTuple):
    """What a camera can see."""

    rooms: RoomMask
    things: RoomMask
    """The rooms whose props and entities may be seen: they reach through portals."""


class PortalCuller:
    """Finds visible rooms in one flip state of a level. In doubt, a room counts as visible."""

    def __init__(self, meshes: LevelMeshes) -> None:
        self._meshes = meshes
        self._openings: dict[Id, list[_Opening]] = {}
        lows, highs = meshes.bounds
        margin = np.array([[1], [_SLOPE_MARGIN], [1]])
        self._lows, self._highs = lows - margin, highs + margin
        self._boxes = np.vstack([(lows + highs) / 2, (highs - lows) / 2 + _OVERHANG])
        """Each room's centre, and half its size."""

    def visible(self, view: View, aspect: float, near: Iterable[Id]) -> Visible:
        """Return what is visible, or all from outside. `near` decides between overlapping rooms."""
        meshes, eye = self._meshes, np.array(view.eye)[:, None]
        holds = ((self._lows <= eye) & (eye <= self._highs)).all(axis=0)
        around = [meshes.names[number] for number in holds.nonzero()[0].tolist()]
        if not around:
            return Visible(~holds, ~holds)
        matrix = view.matrix(aspect)
        starts = [name for name in near if name in around] or around
        seen, unexplored = self._flood_portals(starts, view, matrix[[0, 1, 3]].tolist())
        rooms = meshes.mask_of(seen)
        beside = (it.beyond for name in seen for it in self._openings_of(name))
        things = rooms | meshes.mask_of(beside)
        if unexplored:
            far = self._rooms_within(matrix, unexplored)
            return Visible(rooms | far, things | far)
        return Visible(rooms, things)

    def _flood_portals(
        self, starts: list[Id], view: View, matrix: list[list[float]]
    ) -> tuple[Iterable[Id], _ScreenRect | None]:
        """Return the rooms seen through portals, and the screen area where there may be more."""
        seen, waiting = dict.fromkeys(starts, _WHOLE_SCREEN), dict.fromkeys(starts)
        exits: dict[Id, list[tuple[Id, _ScreenRect]]] = {}
        while waiting and len(seen) < _MOST_FOLLOWED:
            del waiting[room := next(iter(waiting))]
            if room not in exits:
                exits[room] = list(_on_screen(self._openings_of(room), view, matrix))
            within = seen[room]
            for beyond, outline in exits[room]:
                if rect := _intersection(outline, within):
                    old = seen.get(beyond)
                    seen[beyond] = wider = _union(rect, old) if old else rect
                    if wider != old:
                        waiting[beyond] = None
        return seen, reduce(_union, (seen[room] for room in waiting)) if waiting else None

    def _rooms_within(self, matrix: Floats, rect: _ScreenRect) -> RoomMask:
        """Return the rooms whose boxes reach into an area of the screen."""
        (x, y, _, depth), (left, bottom, right, top) = matrix, rect
        planes = np.array(
            [x - left * depth, right * depth - x, y - bottom * depth, top * depth - y]
        )
        reach = np.hstack([planes[:, :3], np.abs(planes[:, :3])]) @ self._boxes
        return np.asarray((reach >= -planes[:, 3:]).all(axis=0))

    def _openings_of(self, name: Id) -> list[_Opening]:
        if (found := self._openings.get(name)) is None:
            layout = self._meshes.layout
            found = [it for it in _portal_openings(layout[name]) if it.beyond in layout]
            if layout[name].mesh is not None:
                found += self._imported_openings(self._meshes.numbers[name])
            self._openings[name] = found
        return found

    def _imported_openings(self, number: int) -> Iterator[_Opening]:
        """Yield an opening wherever an imported room touches another, as it may have a window."""
        lows, highs = self._meshes.bounds.swapaxes(1, 2).astype(int)
        low, high = np.maximum(lows, lows[number]), np.minimum(highs, highs[number])
        meets = (low <= high).all(axis=1) & ((low == high).sum(axis=1) == 1)
        for other in meets.nonzero()[0].tolist():
            axis = int((low[other] == high[other]).argmax())
            way = 1 if lows[other, axis] == highs[number, axis] else -1
            span = low[other].tolist(), high[other].tolist()
            yield _Opening.between(self._meshes.names[other], *span, axis, way)


def _on_screen(
    openings: list[_Opening], view: View, matrix: list[list[float]]
) -> Iterator[tuple[Id, _ScreenRect]]:
    """Yield the room behind each opening that faces the camera, and its outline on the screen.

    `matrix` has the rows for X, Y and depth. A room has too few corners for numpy to pay.
    """
    (xx, xy, xz, x0), (yx, yy, yz, y0), (dx, dy, dz, d0) = matrix
    for beyond, corners, axis, way, plane in openings:
        if (plane - view.eye[axis]) * way < 0:
            continue
        points = [
            (
                xx * x + xy * y + xz * z + x0,
                yx * x + yy * y + yz * z + y0,
                dx * x + dy * y + dz * z + d0,
            )
            for x, y, z in corners
        ]
        across = [x / depth for x, _, depth in points if depth >= _NEAR]
        if len(across) == len(points):
            up = [y / depth for _, y, depth in points]
            yield beyond, (min(across), min(up), max(across), max(up))
        elif not _is_off_screen(points):
            yield beyond, _WHOLE_SCREEN


def _is_off_screen(points: list[tuple[float, float, float]]) -> bool:
    """Return whether all the points are behind the camera, or beyond one edge of the screen."""
    sides = ((depth <= 0, x < -depth, x > depth, y < -depth, y > depth) for x, y, depth in points)
    return any(map(all, zip(*sides, strict=True)))


@room_cache
def _portal_openings(room: Room) -> list[_Opening]:
    (west, floor, south), (east, ceiling, north) = room_bounds(room)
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
        openings.append(_Opening.between(beyond, low, high, axis, way))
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

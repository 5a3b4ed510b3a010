"""Floor sculpting with slopes: flatten, ramp, smooth and fill."""

from collections.abc import Iterable

import numpy as np
import numpy.typing as npt

from editor.edits.level.sectors import flood_select, open_area, with_planes
from editor.edits.paths import Refused
from engine.model.heights import CLICK
from engine.model.room import MAX_CLICKS, NEIGHBOURS, Cell, Room, Side, bounding_rectangle, cells_in

Floats = npt.NDArray[np.float64]


def flatten(room: Room, cells: Iterable[Cell], height: int) -> Room:
    return _set_floor(room, cells, np.array(height), np.zeros(2))


def ramp(room: Room, start: Cell, end: Cell) -> Room:
    """Slope the rectangle between two cells, along its longer side, to join the floors at its ends.

    Those are the floors just outside it. Where they are level, it rises one click a sector.
    """
    along = np.subtract(end, start)
    axis = int(abs(along[1]) >= abs(along[0]))
    step = np.eye(2, dtype=int)[axis] * (1 if along[axis] >= 0 else -1)
    low, high = _floor_beside(room, start, -step), _floor_beside(room, end, step)
    length = abs(along[axis]) + 1
    edges = np.round(np.linspace(low, high if high != low else low + length, length + 1))
    position = np.abs(np.indices(room.size)[axis] - start[axis]).clip(0, length - 1)
    near, far = edges[position], edges[position + 1]
    cells = cells_in(bounding_rectangle([start, end]))
    return _set_floor(room, cells, np.maximum(near, far), (far - near)[..., None] * step)


def smooth(room: Room, cells: Iterable[Cell]) -> Room:
    """Tilt each floor towards the mean of the floors that meet at its corners."""
    counts = open_area(room, np.ndindex(*room.size), Side.FLOOR).astype(float)
    middles = room.floor_corners.mean(axis=2) / CLICK

    def at_corners(values: Floats) -> Floats:
        padded = np.pad(values, 1)
        return np.asarray(padded[1:, 1:] + padded[:-1, 1:] + padded[1:, :-1] + padded[:-1, :-1])

    corners = at_corners(middles * counts) / np.maximum(at_corners(counts), 1)
    south_west, south_east = corners[:-1, :-1], corners[1:, :-1]
    north_west, north_east = corners[:-1, 1:], corners[1:, 1:]
    rises = [
        south_east + north_east - south_west - north_west,
        north_west + north_east - south_west - south_east,
    ]
    slopes = np.round(np.stack(rises, axis=2) / 2)
    middle = (south_west + south_east + north_west + north_east) / 4
    return _set_floor(room, cells, np.round(middle + np.abs(slopes).sum(axis=2) / 2), slopes)


def _floor_beside(room: Room, cell: Cell, step: npt.NDArray[np.int_]) -> int:
    """Return the floor height one `step` from a cell, or the cell's own if a wall is there."""
    beside = (cell[0] + int(step[0]), cell[1] + int(step[1]))
    return int(room.floor[beside if room.is_inner(beside) and not room.is_wall(beside) else cell])


def _set_floor(room: Room, cells: Iterable[Cell], heights: Floats, slopes: Floats) -> Room:
    heights = np.clip(heights, -MAX_CLICKS, room.ceiling)
    return with_planes(room, Side.FLOOR, open_area(room, cells, Side.FLOOR), heights, slopes)


def fill(room: Room, start: Cell, downwards: bool = False) -> Room:
    """Raise a hollow to its lowest rim or, if `downwards`, lower a plateau to its highest."""
    cells, height = flood_select(room, start), int(room.floor[start])
    rim = {(x + i, z + k) for x, z in cells for i, k in NEIGHBOURS} - cells
    heights = [int(room.floor[c]) for c in rim if room.is_inner(c) and not room.is_wall(c)]
    beyond = [each for each in heights if (each < height if downwards else each > height)]
    if not beyond:
        raise Refused(f"No floor beside this one is {'lower' if downwards else 'higher'}.")
    return flatten(room, cells, (max if downwards else min)(beyond))

"""Edits of the corners and diagonals of sectors: folds, diagonal steps and diagonal walls."""

from collections.abc import Iterable

import numpy as np
from msgspec.structs import replace

from editor.edits.level.sectors import area_of, open_area, with_corners, with_diagonals, with_flag
from engine.model.base import frozen
from engine.model.heights import CLICK, Corner, Diagonal, is_plane
from engine.model.room import MAX_CLICKS, Cell, Flag, Room, Side


def movable_corners(room: Room, cell: Cell, side: Side) -> list[Corner]:
    """Return the corners that can be raised or lowered. A portal's cannot."""
    if not room.is_inner(cell) or room.is_wall(cell):
        return []
    if (open_half := room.open_halves.get((side, cell))) is not None:
        return [open_half.opposite]
    if cell in room.portal_rooms[side] or cell in room.portal_rooms[Side.WALL]:
        return []
    flat = Diagonal(room.floor_diagonal[cell]).flat_half
    return [flat] if room.flags[cell] & Flag.HALF_WALL and flat is not None else list(Corner)


def set_corner(room: Room, cells: Iterable[Cell], side: Side, corner: Corner, height: int) -> Room:
    """Bring one corner of floors or ceilings to a height, stopping at the other of the two.

    A sector is folded where it has to be. Both ends of a diagonal step move together.
    """
    corners, diagonals = room.corners(side).copy(), room.diagonals(side).copy()
    area = np.zeros(room.size, bool)
    for cell in (it for it in cells if corner in movable_corners(room, it, side)):
        flat = Diagonal(diagonals[cell]).flat_half
        is_end = flat is not None and (corner - flat) % 2
        moved = [corner, corner.opposite] if is_end else [corner]
        if side is Side.FLOOR:
            low, high = -MAX_CLICKS * CLICK, room.ceiling_corners[cell][moved].min()
        else:
            low, high = room.floor_corners[cell][moved].max(), MAX_CLICKS * CLICK
        corners[cell][moved], area[cell] = min(max(height, low), high), True
        if flat is None and is_plane(corners[cell]) and (side, cell) not in room.open_halves:
            diagonals[cell] = Diagonal.NONE
    return with_diagonals(with_corners(room, side, area, corners), side, area, diagonals)


def set_diagonal(room: Room, cells: Iterable[Cell], side: Side, diagonal: Diagonal) -> Room:
    """Divide floors or ceilings in another way. Without a diagonal they become level if need be."""
    area = open_area(room, cells, side) & (room.flags & Flag.HALF_WALL == 0)
    corners = room.corners(side).copy()
    inner = np.max if side is Side.FLOOR else np.min
    if (flat := diagonal.flat_half) is not None:
        ends = [flat - 1, flat - 3]
        corners[..., ends] = inner(corners[..., ends], axis=2, keepdims=True)
    elif diagonal is Diagonal.NONE:
        level = inner(corners, axis=2, keepdims=True)
        corners = np.where(is_plane(corners)[..., None], corners, level)
    return with_diagonals(with_corners(room, side, area, corners), side, area, diagonal)


def set_diagonal_wall(room: Room, cells: Iterable[Cell], solid: Corner | None) -> Room:
    """Fill one half of sectors with wall, or with None take such walls away."""
    area = area_of(room, cells, *Side)
    if solid is None:
        area &= room.flags & Flag.HALF_WALL != 0
    else:
        room = with_flag(room, area, Flag.WALL, False)
    diagonal = Diagonal.NONE if solid is None else Diagonal.step(solid.opposite)
    for side, inner in ((Side.FLOOR, np.max), (Side.CEILING, np.min)):
        corners = room.corners(side)
        flat = (room.floor_diagonal - Diagonal.STEP_NW).clip(0)[..., None]
        level = np.where(
            room.flags[..., None] & Flag.HALF_WALL,
            np.take_along_axis(corners, flat, 2),
            inner(corners, axis=2, keepdims=True),
        )
        room = with_corners(room, side, area, level)
    both = frozen(np.where(area, diagonal, (room.floor_diagonal, room.ceiling_diagonal)))
    room = replace(room, floor_diagonal=both[0], ceiling_diagonal=both[1])
    return with_flag(room, area, Flag.HALF_WALL, solid is not None)

"""Edits of a room's sectors: heights, slopes, walls and flags."""

from collections.abc import Callable, Iterable

import numpy as np
import numpy.typing as npt
from msgspec.structs import replace

from engine.model.base import Id, Ints, frozen
from engine.model.heights import CLICK, Diagonal, ceiling_planes, floor_planes
from engine.model.level import Item, Level
from engine.model.room import CLIMB_FLAGS, MAX_CLICKS, NEIGHBOURS, Cell, Flag, Room, Side
from engine.terrain.room_sectors import sectors_of
from engine.terrain.sector import STEEPEST_WALKABLE, WALL

Area = npt.NDArray[np.bool_]
"""A mask over a room's cells."""


def representative_cell(room: Room, cells: Iterable[Cell]) -> Cell:
    """Return the cell that represents a selection: the first that is not a wall, if any."""
    return min(cells, key=lambda cell: (not room.has_cell(cell) or room.is_wall(cell), cell))


def move_floor(room: Room, cells: Iterable[Cell], clicks: int | Ints) -> Room:
    """Raise floors, stopping at the ceiling. Walls, and floors that are portals, stay."""
    area = open_area(room, cells, but_not=Side.FLOOR)
    highest = room.floor + _headroom(room)
    moved = np.clip(room.floor + clicks, np.minimum(room.floor, -MAX_CLICKS), highest)
    return with_corners(room, Side.FLOOR, area, _raised(room.floor_corners, moved - room.floor))


def move_ceiling(room: Room, cells: Iterable[Cell], clicks: int | Ints) -> Room:
    """Raise ceilings, stopping at the floor. Walls, and ceilings that are portals, stay."""
    area = open_area(room, cells, but_not=Side.CEILING)
    lowest = room.ceiling - _headroom(room)
    moved = np.clip(room.ceiling + clicks, lowest, np.maximum(room.ceiling, MAX_CLICKS))
    raised = _raised(room.ceiling_corners, moved - room.ceiling)
    return with_corners(room, Side.CEILING, area, raised)


def _headroom(room: Room) -> Ints:
    """Return the whole clicks between each floor's highest corner and its ceiling's lowest."""
    gaps = room.ceiling_corners.min(axis=2) - room.floor_corners.max(axis=2)
    return np.asarray(gaps.clip(0) // CLICK)


def _raised(corners: Ints, clicks: Ints) -> Ints:
    return corners + clicks[..., None] * CLICK


def with_corners(room: Room, side: Side, area: Area, corners: npt.ArrayLike) -> Room:
    """Return the room with other corner heights in an area. Diagonals stay."""
    merged = frozen(np.where(area[..., None], corners, room.corners(side)))
    return replace(room, **{f"{side}_corners": merged})


def with_diagonals(room: Room, side: Side, area: Area, diagonals: npt.ArrayLike) -> Room:
    merged = frozen(np.where(area, diagonals, room.diagonals(side)))
    return replace(room, **{f"{side}_diagonal": merged})


def with_planes(
    room: Room, side: Side, area: Area, clicks: npt.ArrayLike, slopes: npt.ArrayLike = (0, 0)
) -> Room:
    """Return the room with planes in an area, except on diagonal walls.

    A floor's height is that of its highest corner, and a ceiling's that of its lowest.
    """
    area = area & (room.flags & Flag.HALF_WALL == 0)
    planes = (floor_planes if side is Side.FLOOR else ceiling_planes)(clicks, slopes)
    return with_diagonals(with_corners(room, side, area, planes), side, area, Diagonal.NONE)


def set_height(room: Room, cells: Iterable[Cell], side: Side, height: int) -> Room:
    """Bring floors or ceilings to one height, as far as each can move."""
    if side is Side.FLOOR:
        return move_floor(room, cells, height - room.floor)
    return move_ceiling(room, cells, height - room.ceiling)


def set_wall(room: Room, cells: Iterable[Cell], is_wall: bool) -> Room:
    """Add or remove walls. A wall keeps its heights, so removing it restores the old floor."""
    area = area_of(room, cells, *Side)
    return with_flag(with_flag(room, area, Flag.HALF_WALL, False), area, Flag.WALL, is_wall)


def set_flag(room: Room, cells: Iterable[Cell], flag: Flag, is_on: bool) -> Room:
    """Set or clear a flag on those of the cells that can have it."""
    return with_flag(room, area_for_flag(room, cells, flag), flag, is_on)


def area_for_flag(room: Room, cells: Iterable[Cell], flag: Flag) -> Area:
    """Return the cells that have a solid floor, or for ladders and monkey swings any floor."""
    is_above_ground = flag in (Flag.MONKEY, *CLIMB_FLAGS)
    return open_area(room, cells, Side.WALL if is_above_ground else Side.FLOOR)


def set_slope(room: Room, cells: Iterable[Cell], side: Side, axis: int, rise: int) -> Room:
    """Set the slope along one axis. A floor keeps its highest corner, and a ceiling its lowest."""
    slopes = getattr(room, f"{side}_slope").copy()
    slopes[..., axis] = rise
    return with_planes(room, side, open_area(room, cells, side), getattr(room, side), slopes)


def ease_slopes(room: Room, cells: Iterable[Cell]) -> Room:
    """Reduce floor slopes to the steepest that the hero can walk on."""
    eased = room.floor_slope.clip(-STEEPEST_WALKABLE, STEEPEST_WALKABLE)
    return with_planes(room, Side.FLOOR, open_area(room, cells, Side.FLOOR), room.floor, eased)


def flood_select(room: Room, start: Cell) -> set[Cell]:
    """Return the connected cells with the same floor as `start`, or the connected walls."""

    def likeness(cell: Cell) -> object:
        return room.is_wall(cell) or room.floor_corners[cell].tolist()

    found = [start] if room.is_inner(start) else []
    seen = set(found)
    for x, z in found:
        for cell in ((x + i, z + k) for i, k in NEIGHBOURS):
            if cell not in seen and room.is_inner(cell) and likeness(cell) == likeness(start):
                seen.add(cell)
                found.append(cell)
    return seen


def reshape(level: Level, room: Id, change: Callable[[Room], Room]) -> Level:
    """Apply a change to a room's sectors. Items follow the floor, and boxes are regenerated."""
    old = level.rooms[room]
    new = change(old)
    if new == old:
        return level
    new = mark_reshaped(new, _changed_area(old, new))
    carried = (_follow_floor(item, old, new) for item in level.items if item.room == room)
    return replace(
        level, rooms=level.rooms.put(new), items=level.items.put(*carried), navigation=None
    )


def mark_reshaped(room: Room, area: Area) -> Room:
    """Flag sectors of an imported room so that their faces are rebuilt."""
    return room if room.mesh is None else with_flag(room, area, Flag.RESHAPED, True)


def with_flag(room: Room, area: Area, flag: Flag, is_on: bool) -> Room:
    changed = room.flags | int(flag) if is_on else room.flags & ~int(flag)
    return replace(room, flags=frozen(np.where(area, changed, room.flags)))


def _changed_area(old: Room, new: Room) -> Area:
    changed = (new.flags ^ old.flags) & (Flag.WALL | Flag.HALF_WALL) != 0
    for side in (Side.FLOOR, Side.CEILING):
        changed |= (new.corners(side) != old.corners(side)).any(axis=2)
        changed |= new.diagonals(side) != old.diagonals(side)
    return np.asarray(changed)


def _follow_floor(item: Item, old: Room, new: Room) -> Item:
    """Return the item at the new floor height, if it stood on the old floor."""
    x, y, z = item.position
    if not old.has_cell(cell := old.cell_at(x, z)):
        return item
    before, after = (sectors_of(room)[cell[0]][cell[1]].floor_at(x, z) for room in (old, new))
    return replace(item, position=(x, after, z)) if y == before and after != WALL else item


def area_of(room: Room, cells: Iterable[Cell], *portals: Side) -> Area:
    """Return a mask of the cells that are inside the border and have none of these portals."""
    area = np.zeros(room.size, bool)
    for cell in cells:
        if room.is_inner(cell) and not any(cell in room.portal_rooms[side] for side in portals):
            area[cell] = True
    return area


def open_area(room: Room, cells: Iterable[Cell], but_not: Side) -> Area:
    """Return a mask of the cells that are neither walls nor portals on the side `but_not`."""
    return np.asarray(area_of(room, cells, Side.WALL, but_not) & (room.flags & Flag.WALL == 0))

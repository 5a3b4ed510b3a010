"""Changing the shape of a room."""

from collections.abc import Callable, Iterable

import numpy as np
import numpy.typing as npt
from msgspec.structs import replace

from engine.model.base import Id, frozen
from engine.model.level import Item, Level
from engine.model.room import MAX_CLICKS, Cell, Flag, Room, Side
from engine.terrain.sector import WALL, sectors_of


def move_floor(room: Room, cells: Iterable[Cell], clicks: int) -> Room:
    """Stops at the ceiling. Walls, and floors that are portals, stay."""
    area = _open(room, cells, but_not=Side.FLOOR)
    highest = np.maximum(room.ceiling, room.floor)
    moved = np.clip(room.floor + clicks, np.minimum(room.floor, -MAX_CLICKS), highest)
    return replace(room, floor=frozen(np.where(area, moved, room.floor)))


def move_ceiling(room: Room, cells: Iterable[Cell], clicks: int) -> Room:
    """Stops at the floor. Walls, and ceilings that are portals, stay."""
    area = _open(room, cells, but_not=Side.CEILING)
    lowest = np.minimum(room.floor, room.ceiling)
    moved = np.clip(room.ceiling + clicks, lowest, np.maximum(room.ceiling, MAX_CLICKS))
    return replace(room, ceiling=frozen(np.where(area, moved, room.ceiling)))


def set_wall(room: Room, cells: Iterable[Cell], is_wall: bool) -> Room:
    """A wall remembers its heights, so taking it away gives the old floor back."""
    area = _area(room, cells, *Side)
    changed = room.flags | Flag.WALL if is_wall else room.flags & ~int(Flag.WALL)
    return replace(room, flags=frozen(np.where(area, changed, room.flags)))


def reshape(level: Level, room: Id, change: Callable[[Room], Room]) -> Level:
    """Change a room's sectors, and with them all that rests on their old shape."""
    old = level.rooms[room]
    new = change(old)
    moved = (new.floor != old.floor) | (new.ceiling != old.ceiling) | (new.flags != old.flags)
    if not moved.any():
        return level
    if new.mesh is not None:
        new = replace(new, flags=frozen(new.flags | moved * Flag.RESHAPED))
    carried = (_carried(item, old, new) for item in level.items if item.room == room)
    return replace(
        level, rooms=level.rooms.put(new), items=level.items.put(*carried), navigation=None
    )


def _carried(item: Item, old: Room, new: Room) -> Item:
    """An item that stood on the floor goes with it."""
    x, y, z = item.position
    if not old.holds(cell := old.cell_at(x, z)):
        return item
    before, after = (sectors_of(room)[cell[0]][cell[1]].floor_at(x, z) for room in (old, new))
    return replace(item, position=(x, after, z)) if y == before and after != WALL else item


def _area(room: Room, cells: Iterable[Cell], *portals: Side) -> npt.NDArray[np.bool_]:
    """The cells inside the room's border that are none of these portals."""
    area = np.zeros(room.size, bool)
    for cell in cells:
        if room.is_inner(cell) and not any(cell in room.leads_to[side] for side in portals):
            area[cell] = True
    return area


def _open(room: Room, cells: Iterable[Cell], but_not: Side) -> npt.NDArray[np.bool_]:
    return np.asarray(_area(room, cells, Side.WALL, but_not) & (room.flags & Flag.WALL == 0))

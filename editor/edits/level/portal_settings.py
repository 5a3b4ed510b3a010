"""Edits of open portals: their opacity, and sectors of which only a half is open."""

from collections.abc import Iterable
from functools import partial

import numpy as np
from msgspec.structs import replace

from editor.edits.level.portals import OPPOSITE, room_and_flip_room
from editor.edits.level.sectors import area_of, mark_reshaped, reshape, with_corners, with_diagonals
from engine.model.base import Id
from engine.model.heights import Corner, Diagonal
from engine.model.level import Level
from engine.model.room import NEIGHBOURS, Cell, Opacity, Portal, Room, Side


def portals_at(room: Room, cells: Iterable[Cell]) -> list[Portal]:
    """Return the portals in the floors and ceilings of these cells, and in the walls round them."""
    chosen = set(cells)
    near = chosen | {(x + i, z + k) for x, z in chosen for i, k in NEIGHBOURS}
    return [
        portal
        for portal in room.portals
        if not (near if portal.side is Side.WALL else chosen).isdisjoint(portal.cells)
    ]


def set_opacity(level: Level, room_id: Id, portal: Portal, opacity: Opacity) -> Level:
    """Change a portal on this room's side only, as Tomb Editor does."""

    def change(room: Room) -> Room:
        portals = (replace(it, opacity=opacity) if it == portal else it for it in room.portals)
        area = np.zeros(room.size, bool)
        area[tuple(np.transpose(portal.cells))] = True
        return mark_reshaped(replace(room, portals=tuple(portals)), area)

    return reshape(level, room_id, change)


def set_open_half(
    level: Level, room_id: Id, cells: Iterable[Cell], side: Side, half: Corner | None
) -> Level:
    """Leave only a half of floor or ceiling portals open, or with None all. Both rooms change."""
    room = level.rooms[room_id]
    beyond = {cell: name for cell in cells if (name := room.portal_rooms[side].get(cell))}
    level = reshape(level, room_id, partial(_with_half, cells=set(beyond), side=side, half=half))
    for name in set(beyond.values()):
        for other in room_and_flip_room(level, name):
            there = {other.cell_of(room, cell) for cell, to in beyond.items() if to == name}
            change = partial(_with_half, cells=there, side=OPPOSITE[side], half=half)
            level = reshape(level, other.id, change)
    return level


def _with_half(room: Room, cells: set[Cell], side: Side, half: Corner | None) -> Room:
    cells = cells & room.portal_rooms[side].keys()
    area, corners = area_of(room, cells), room.corners(side).copy()
    for cell in cells:
        corners[cell] = corners[cell][room.open_halves.get((side, cell), 0)]

    def halved(portal: Portal) -> Portal:
        halves = {cell: kept for cell, kept in portal.halves if cell not in cells}
        if half is not None:
            halves |= dict.fromkeys(cells.intersection(portal.cells), half)
        return replace(portal, halves=tuple(sorted(halves.items())))

    portals = tuple(halved(it) if it.side is side else it for it in room.portals)
    room = with_corners(replace(room, portals=portals), side, area, corners)
    return with_diagonals(room, side, area, Diagonal.NONE if half is None else Diagonal.fold(half))

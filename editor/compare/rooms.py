"""What comparing and merging both read from a room."""

from itertools import product
from typing import TypeAlias

import numpy as np

from editor.edits.placing import Move
from editor.edits.sectors import Area
from engine.model.base import Id
from engine.model.room import Cell, Flag, Paint, Room, Side, Surface

Face: TypeAlias = tuple[Cell, Surface, int]


def move_between(old: Room, new: Room) -> Move | None:
    """How a room was moved, turned or mirrored as a whole, if that is all that its shape did."""
    up = int(new.floor.min() - old.floor.min())
    before = np.dstack([old.floor + up, old.ceiling + up, old.flags & Flag.WALL])
    after = np.dstack([new.floor, new.ceiling, new.flags & Flag.WALL])
    for mirrors, quarters in product((False, True), range(4)):
        if np.array_equal(np.rot90(before[::-1] if mirrors else before, -quarters), after):
            is_moved = (old.x, old.z) != (new.x, new.z) or up or quarters or mirrors
            return Move(old, (new.x, new.z), up, quarters, mirrors) if is_moved else None
    return None


def keeps_its_cells(old: Room, new: Room) -> bool:
    """Whether a cell of the one is the same spot of the level in the other."""
    is_in_place = (old.x, old.z, old.size) == (new.x, new.z, new.size)
    return old is new or (is_in_place and move_between(old, new) is None)


def openings_of(room: Room) -> dict[tuple[Side, Cell], Id]:
    return {(it.side, cell): it.room for it in room.portals for cell in it.cells}


def paints_of(room: Room) -> dict[Face, Paint]:
    return {(paint.cell, paint.surface, paint.height): paint for paint in room.paints}


def cells_of(area: Area) -> list[Cell]:
    return [(x, z) for x, z in np.argwhere(area).tolist()]

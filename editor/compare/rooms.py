"""Room queries for diff and merge: moves, portals, paints, and items left off their floor."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import TypeAlias

import numpy as np
from msgspec.structs import replace

from editor.edits.level.sectors import Area
from editor.edits.level.transform import RoomTransform
from engine.model.base import Ints, frozen
from engine.model.level import Item, Level
from engine.model.room import Cell, Flag, Paint, Room, Side, Surface, WallSplit
from engine.terrain.rooms import RoomTerrain
from engine.terrain.sector import WALL

Face: TypeAlias = tuple[Cell, Surface, int | None, int | None, int]

_MIN_FIT_RATIO = 4
"""How many times better a rotation or a lift must fit than none. Moving also shuts doorways."""


def move_between(old: Room, new: Room) -> RoomTransform | None:
    """Return the move, rotation or mirroring that explains a room's new shape, or None."""
    after, mismatches = _shape(new, 0), {}
    lift = int(np.median(new.floor) - np.median(old.floor))
    for up, mirrors, quarters in product(dict.fromkeys((0, lift)), (False, True), range(4)):
        before = np.rot90(_shape(old, up)[:: -1 if mirrors else 1], -quarters)
        if before.shape == after.shape:
            mismatches[up, quarters, mirrors] = int((before != after).any(axis=2).sum())
    unturned = 0, 0, False
    best = min(mismatches, key=mismatches.__getitem__, default=unturned)
    if best != unturned and mismatches[best] * _MIN_FIT_RATIO < mismatches.get(
        unturned, new.floor.size
    ):
        return RoomTransform(old, (new.x, new.z), *best)
    is_shifted = old.size == new.size and (old.x, old.z) != (new.x, new.z)
    return RoomTransform(old, (new.x, new.z)) if is_shifted else None


def keeps_its_cells(old: Room, new: Room) -> bool:
    """Return whether each cell is at the same place in the level in both versions."""
    is_in_place = (old.x, old.z, old.size) == (new.x, new.z, new.size)
    return old is new or (is_in_place and move_between(old, new) is None)


def splits_of(room: Room) -> dict[tuple[Side, Cell], tuple[WallSplit, ...]]:
    """Return the wall splits of each floor and ceiling."""
    found: dict[tuple[Side, Cell], tuple[WallSplit, ...]] = {}
    for it in room.splits or ():
        found[it.side, it.cell] = (*found.get((it.side, it.cell), ()), it)
    return found


def paints_of(room: Room) -> dict[Face, Paint]:
    return {paint.face: paint for paint in room.paints}


def cells_of(area: Area) -> list[Cell]:
    return [(x, z) for x, z in np.argwhere(area).tolist()]


def _shape(room: Room, up: int) -> Ints:
    is_open = room.flags & Flag.WALL == 0
    return frozen(np.dstack([is_open, (room.floor + up) * is_open, (room.ceiling + up) * is_open]))


def stranded_items(merged: Level, sides: Sequence[Level]) -> Iterator[Item]:
    """Yield each item that only the merge has left off the floor, put back onto it."""
    now, before = RoomTerrain(merged.layout()), [RoomTerrain(it.layout()) for it in sides]
    for item in merged.items:
        x, y, z = item.position
        floors = [
            terrain.floor_at(x, y, z, item.room)
            for side, terrain in zip(sides, before, strict=True)
            if (own := side.items.get(item.id)) and own.position == item.position
        ]
        if y in floors and (floor := now.floor_at(x, y, z, item.room)) not in (WALL, *floors):
            yield replace(item, position=(x, floor, z))

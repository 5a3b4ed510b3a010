"""Keeping the probes that an edit has not touched, so that a search repeats only the rest."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from msgspec.structs import replace

from engine.model.base import Id
from engine.model.heights import SECTOR
from engine.model.level import Level
from engine.model.project import Project
from engine.model.room import GRIDS, Cell, Room
from engine.reach.edges import Probe
from engine.reach.graph import Memory

_SHAPE = ("x", "z", "portals", "water", "quicksand", "alternate", "flip_group", "props")
"""The fields of a room, other than its grids, that moves depend on."""
_TRAVELLERS = ("boulder", "sliding pillar", "hammer")
"""The behaviours that a trigger sends off, so that they may meet an edit anywhere."""


def memory_after_edit(memory: Memory, before: Project, after: Project, level: Id) -> Memory:
    """Return the probes of a level that hold in the edited project too."""
    old, new = before.levels.get(level), after.levels.get(level)
    shared = [(it.rules, it.game, it.objects, it.scenery) for it in (before, after)]
    if old is None or new is None or shared[0] != shared[1] or old.viewpoints != new.viewpoints:
        return {}
    if replace(old, meant_soft_locks=new.meant_soft_locks) == new:
        return memory
    edited = set(edited_sectors(old, new))

    is_rewired = (old.items, old.triggers) != (new.items, new.triggers)
    rolling = {obj.id for obj in after.objects if obj.behaviour in _TRAVELLERS}
    travellers = {item.id for item in new.items if item.object in rolling}

    def still_holds(probe: Probe) -> bool:
        if is_rewired and (probe.keys or any(edge.used for edge in probe.edges)):
            return False
        return edited.isdisjoint(probe.sectors) and travellers.isdisjoint(probe.keys)

    return {fan: [it for it in found if still_holds(it.probe)] for fan, found in memory.items()}


def edited_sectors(old: Level, new: Level) -> Iterator[Cell]:
    for name in new.rooms.differing(old.rooms):
        yield from _edited_in_room(old.rooms.get(name), new.rooms.get(name))
    for level in (old, new):
        for name in new.items.differing(old.items):
            if (item := level.items.get(name)) and old.items.get(name) != new.items.get(name):
                column, row = item.position[0] // SECTOR, item.position[2] // SECTOR
                yield from product(range(column - 2, column + 3), range(row - 2, row + 3))
        for name in new.triggers.differing(old.triggers):
            if (trigger := level.triggers.get(name)) and (room := level.rooms.get(trigger.room)):
                yield from [(room.x + x, room.z + z) for x, z in trigger.cells]


def _edited_in_room(old: Room | None, new: Room | None) -> Iterator[Cell]:
    if (
        old
        and new
        and old.size == new.size
        and all(getattr(old, it) == getattr(new, it) for it in _SHAPE)
    ):
        for grid in GRIDS:
            differs = getattr(old, grid) != getattr(new, grid)
            yield from [(new.x + x, new.z + z) for x, z, *_ in np.argwhere(differs).tolist()]
        return
    for room in filter(None, (old, new)):
        yield from product(
            range(room.x, room.x + room.size[0]), range(room.z, room.z + room.size[1])
        )

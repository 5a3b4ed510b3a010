"""Resolving a level's triggers to one for each solid floor sector, as the game needs."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from engine.model.base import Id
from engine.model.cache import identity_cache
from engine.model.incremental import latest
from engine.model.level import Level
from engine.model.room import Cell, Room, Side
from engine.model.trigger import Trigger

Place: TypeAlias = tuple[Id, Cell]


class TriggerMap(NamedTuple):
    """The trigger of each sector, and the triggers that were merged or that conflict."""

    on: dict[Place, Trigger]
    """Each sector's trigger. Those that differ only in actions are merged under the first's id."""
    conflicts: dict[tuple[Id, Id], list[Place]]
    """Where the first of two triggers keeps the second from ever firing."""
    merged: dict[Place, list[Id]]
    """The ids of the other triggers that fire along with a sector's trigger."""


@identity_cache(keep=4)
def trigger_map(level: Level) -> TriggerMap:
    """Return the trigger of each sector of a level. Edits to heights leave it the same object."""
    rooms = [(room.id, room.x, room.z, room.portals, room.alternate) for room in level.rooms]
    return latest(level, _resolve, (level.triggers, rooms), lambda: _resolve(level))


def _resolve(level: Level) -> TriggerMap:
    found = TriggerMap({}, defaultdict(list), {})
    for trigger in level.triggers.by_id():
        for place in places_of(level, trigger):
            first = found.on.setdefault(place, trigger)
            if _conditions(first) != _conditions(trigger):
                found.conflicts[first.id, trigger.id].append(place)
            elif first is not trigger:
                actions = tuple(dict.fromkeys(first.actions + trigger.actions))
                found.on[place] = replace(first, actions=actions)
                found.merged.setdefault(place, []).append(trigger.id)
    return found


def places_of(level: Level, trigger: Trigger) -> list[Place]:
    """Return the solid floor sectors under a trigger's cells, in each flip state with its room."""
    room = level.rooms.get(trigger.room)
    if room is None or not (trigger.reaches_down and room.portal_rooms[Side.FLOOR]):
        return [(trigger.room, cell) for cell in trigger.cells]
    states = [room.id in level.alternates] if room.id in level.flip_partners else [False, True]
    places = (floor_under(room, c, level.layout(state)) for state in states for c in trigger.cells)
    return list(dict.fromkeys(places))


def floor_under(room: Room, cell: Cell, layout: Mapping[Id, Room]) -> Place:
    """Return the room and cell with the solid floor under a cell, through floor portals.

    A floor that is only half a portal counts as solid.
    """
    for _ in layout:  # No more than that, even if portals lead in a circle.
        below = layout.get(room.portal_rooms[Side.FLOOR].get(cell, ""))
        if below is None or (Side.FLOOR, cell) in room.open_halves:
            break
        room, cell = below, below.cell_of(room, cell)
    return room.id, cell


def _conditions(trigger: Trigger) -> object:
    return trigger.kind, trigger.source, trigger.timer, trigger.bits, trigger.once

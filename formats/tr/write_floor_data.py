"""Writing the floor data table. Unchanged sectors keep their words and their order."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

import numpy as np
from msgspec.structs import replace

from engine.model.base import Id
from engine.model.cache import room_cache
from engine.model.incremental import PerRoom, Steps, finish, latest
from engine.model.level import Level
from engine.model.room import Cell, Flag, Room, Side
from engine.model.trigger import Trigger
from engine.terrain.rims import rim_of
from engine.terrain.trigger_map import Place, trigger_map
from formats.errors import Unstorable
from formats.tr import floor_data
from formats.tr.container import Sections
from formats.tr.floor_data import FloorData
from formats.tr.ids import SavedNumbers
from formats.tr.layout import U16
from formats.tr.limits import FLOOR_DATA

_Run: TypeAlias = tuple[int, ...]
_NONE = FloorData()


class _RoomEntries(NamedTuple):
    by_cell: dict[Cell, FloorData]
    """The floor data of each sector that has any."""
    lengths: dict[FloorData, int]


def write_floor_data(
    sections: Sections, before: Level, after: Level, numbers: SavedNumbers
) -> None:
    """Rebuild the floor data if any sector's has changed.

    `sections.rooms` must be those of `after`, each sector still pointing where it did when read.
    """
    for pair, places in trigger_map(after).conflicts.items():
        if pair not in trigger_map(before).conflicts:
            name = after.rooms[places[0][0]].name
            raise Unstorable(f"two triggers that cannot be merged share a sector of {name}")

    words, old_numbers = sections.floor_data.tolist(), SavedNumbers(before)
    users: dict[tuple[int, _Run], list[tuple[Sections, int]]] = defaultdict(list)
    changed, old_entries, new_entries = (
        False,
        finish(_entries_of(before)),
        finish(_entries_of(after)),
    )
    for raw, room in zip(sections.rooms, after.rooms.by_id(), strict=True):
        old, now = before.rooms.get(room.id), new_entries[room.id].by_cell
        was = old_entries[room.id].by_cell if old and old.size == room.size else None
        starts = raw.sectors["floor_data"].tolist()
        for sector, (x, z) in enumerate(np.ndindex(*room.size)):
            entries, start = now.get((x, z), _NONE), starts[sector]
            is_same = was is not None and was.get((x, z), _NONE) == entries
            if is_same and _numbers_in(entries, old_numbers) == _numbers_in(entries, numbers):
                run = words[start : floor_data.decode(words, start)[1]]
            else:
                run, changed = _encoded(entries, numbers, room), True
            users[start or len(words), tuple(run)].append((raw, sector))
    if changed:
        sections.floor_data = np.array(_pack_runs(words[:1] or [0], users), U16)


def floor_data_length(level: Level) -> Steps[int]:
    """Return the floor data's length in words, with equal runs written once."""
    of_room = [it.lengths for it in (yield from _entries_of(level)).values()]
    return latest(level, _distinct_length, (of_room,), lambda: 1 + _distinct_length(of_room))


def _distinct_length(of_room: list[dict[FloorData, int]]) -> int:
    distinct: dict[FloorData, int] = {}
    for lengths in of_room:
        distinct |= lengths
    return sum(distinct.values())


def _pack_runs(
    packed: list[int], users: dict[tuple[int, _Run], list[tuple[Sections, int]]]
) -> list[int]:
    """Append the runs and point their sectors at them. Equal runs are shared only if need be."""
    must_share = len(packed) + sum(len(run) for _, run in users) > FLOOR_DATA.most
    starts: dict[object, int] = {}
    places = {key: key[1] if must_share else key for key in sorted(users)}
    for (_, run), place in places.items():
        if place not in starts:
            starts[place] = len(packed) if run else 0
            packed += run
    FLOOR_DATA.require(len(packed))
    for key, place in places.items():
        for raw, sector in users[key]:
            raw.sectors["floor_data"][sector] = starts[place]
    return packed


def _numbers_in(entries: FloorData, numbers: SavedNumbers) -> list[int]:
    """Return the room, item and camera numbers that a sector's floor data names."""
    named = [numbers.rooms[entries.portal]] if entries.portal else []
    if trigger := entries.trigger:
        named += [numbers.items[trigger.source]] if trigger.source else []
        named += map(numbers.argument, trigger.actions)
    return named


def _encoded(entries: FloorData, numbers: SavedNumbers, room: Room) -> list[int]:
    try:
        return floor_data.encode(entries, numbers)
    except Unstorable as error:
        raise Unstorable(f"in {room.name}, {error}") from None


def _entries_of(level: Level) -> Steps[Mapping[Id, _RoomEntries]]:
    """Return the floor data of each room."""
    on = trigger_map(level).on
    return _room_entries.steps(level, latest(level, _by_room, (on,), lambda: _by_room(on)))


def _by_room(triggers: Mapping[Place, Trigger]) -> dict[Id, dict[Cell, Trigger]]:
    """Return each room's triggers by cell, with only what floor data stores of them."""
    found: dict[Id, dict[Cell, Trigger]] = defaultdict(dict)
    for (room, cell), trigger in triggers.items():
        source = trigger.source if trigger.kind.has_source else ""
        found[room][cell] = replace(trigger, id="", room="", cells=(), source=source)
    return found


@PerRoom
def _room_entries(
    room: Room, level: Level, triggers: Mapping[Id, dict[Cell, Trigger]]
) -> _RoomEntries:
    rim = rim_of(room, level.layout_containing(room.id))
    found = _without_triggers(room) | {cell: FloorData(above) for cell, above in rim.items()}
    for cell, trigger in triggers.get(room.id, {}).items():
        if room.has_cell(cell):
            found[cell] = found.get(cell, _NONE)._replace(trigger=trigger)
    return _RoomEntries(found, {it: floor_data.length(it) for it in set(found.values())})


@room_cache
def _without_triggers(room: Room) -> dict[Cell, FloorData]:
    """Return a room's portals, slopes and lava as floor data, by cell."""
    portals, is_lava = room.portal_rooms[Side.WALL], room.flags & Flag.LAVA != 0
    has_any = room.floor_slope.any(axis=2) | room.ceiling_slope.any(axis=2) | is_lava
    floors, ceilings = room.floor_slope.tolist(), room.ceiling_slope.tolist()
    lava = is_lava.tolist()
    return {
        (x, z): FloorData(
            portals.get((x, z), ""), tuple(floors[x][z]), tuple(ceilings[x][z]), lava[x][z]
        )
        for x, z in (*np.argwhere(has_any).tolist(), *portals)
    }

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
from formats.tr.games import Game
from formats.tr.ids import SavedNumbers
from formats.tr.layout import U16
from formats.tr.limits import FLOOR_DATA
from formats.tr.surfaces import Words, surfaces_of, unchanged_surfaces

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
    old_entries, new_entries = (finish(_entries_of(it, sections.game)) for it in (before, after))
    changed = False
    for raw, room in zip(sections.rooms, after.rooms.by_id(), strict=True):
        old, now = before.rooms.get(room.id), new_entries[room.id].by_cell
        was = old_entries[room.id].by_cell if old and old.size == room.size else None
        floors, ceilings = (it.ravel().tolist() for it in unchanged_surfaces(old, room).values())
        starts = raw.sectors["floor_data"].tolist()
        for sector, (x, z) in enumerate(np.ndindex(*room.size)):
            entries, start = now.get((x, z), _NONE), starts[sector]
            same = ["floor"] * floors[sector] + ["ceiling"] * ceilings[sector]
            if was is not None:
                same += _same_fields(was.get((x, z), _NONE), old_numbers, entries, numbers)
            run = as_read = words[start : floor_data.decode(words, start)[1]] if start else []
            if len(same) < len(entries):
                stored = floor_data.functions_by_field(words, start)
                run = _encoded(entries, numbers, {field: stored[field] for field in same}, room)
                changed |= run != as_read or was is None
            users[start or len(words), tuple(run)].append((raw, sector))
    if changed:
        sections.floor_data = np.array(_pack_runs(words[:1] or [0], users), U16)


def floor_data_length(level: Level, game: Game = Game.TR1) -> Steps[int]:
    """Return the floor data's length in words, with equal runs written once."""
    of_room = [it.lengths for it in (yield from _entries_of(level, game)).values()]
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


def _same_fields(
    was: FloorData, old_numbers: SavedNumbers, now: FloorData, numbers: SavedNumbers
) -> list[str]:
    """Return which of a sector's portal, flags and trigger would get the same words as before."""
    same = ["flags"] if was.flags == now.flags else []
    if was.portal == now.portal and (
        not now.portal or old_numbers.rooms[was.portal] == numbers.rooms[now.portal]
    ):
        same.append("portal")
    if was.trigger == now.trigger and (
        not now.trigger
        or _numbers_in(now.trigger, old_numbers) == _numbers_in(now.trigger, numbers)
    ):
        same.append("trigger")
    return same


def _numbers_in(trigger: Trigger, numbers: SavedNumbers) -> list[int]:
    """Return the item and camera numbers that a trigger names."""
    source = [numbers.items[trigger.source]] if trigger.source else []
    return [*source, *map(numbers.argument, trigger.actions)]


def _encoded(
    entries: FloorData, numbers: SavedNumbers, kept: dict[str, list[Words]], room: Room
) -> list[int]:
    try:
        return floor_data.encode(entries, numbers, kept)
    except Unstorable as error:
        raise Unstorable(f"in {room.name}, {error}") from None


def _entries_of(level: Level, game: Game) -> Steps[Mapping[Id, _RoomEntries]]:
    """Return the floor data of each room."""
    on = trigger_map(level).on
    return _room_entries.steps(level, latest(level, _by_room, (on,), lambda: _by_room(on)), game)


def _by_room(triggers: Mapping[Place, Trigger]) -> dict[Id, dict[Cell, Trigger]]:
    """Return each room's triggers by cell, with only what floor data stores of them."""
    found: dict[Id, dict[Cell, Trigger]] = defaultdict(dict)
    for (room, cell), trigger in triggers.items():
        source = trigger.source if trigger.kind.has_source else ""
        bare = replace(trigger, id="", room="", cells=(), reaches_down=True)
        found[room][cell] = replace(bare, source=source)
    return found


@PerRoom
def _room_entries(
    room: Room, level: Level, triggers: Mapping[Id, dict[Cell, Trigger]], game: Game
) -> _RoomEntries:
    rim = rim_of(room, level.layout_containing(room.id))
    found = _without_triggers(room, game) | {cell: FloorData(portal=it) for cell, it in rim.items()}
    for cell, trigger in triggers.get(room.id, {}).items():
        if room.has_cell(cell):
            found[cell] = found.get(cell, _NONE)._replace(trigger=trigger)
    return _RoomEntries(found, {it: floor_data.length(it) for it in set(found.values())})


@room_cache
def _without_triggers(room: Room, game: Game) -> dict[Cell, FloorData]:
    """Return a room's slopes, portals and flags as a game's floor data, by cell."""
    portals, shaped = room.portal_rooms[Side.WALL], surfaces_of(room).shaped
    flags = room.flags & floor_data.flags_in(game)
    flags[room.flags & Flag.WALL != 0] = 0

    def entries(cell: Cell) -> FloorData:
        sides = [
            it.fold if it.fold and game is Game.TR3 else it.slant for it in shaped.get(cell, ())
        ]
        floor, ceiling = sides or ((), ())
        return FloorData(floor, ceiling, portals.get(cell, ""), flags.item(cell))

    return {(x, z): entries((x, z)) for x, z in (*np.argwhere(flags).tolist(), *shaped, *portals)}

"""Every sector's run of floor data. Those that still mean the same keep their words and order."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from msgspec.structs import replace

from engine.model.level import Level
from engine.model.room import Flag, Room, Side
from engine.model.trigger import Trigger
from engine.terrain.trigger_map import Place, trigger_map
from formats.source import Unstorable
from formats.tr1 import floor_data
from formats.tr1.container import Sections
from formats.tr1.ids import Numbers
from formats.tr1.layout import U16

MOST_FLOOR_DATA = 1 << 16


def write_floor_data(sections: Sections, before: Level, after: Level, numbers: Numbers) -> None:
    """`sections.rooms` are those of `after`, each sector still pointing where it did when read."""
    words, old_numbers = sections.floor_data.tolist(), Numbers()
    old_triggers, new_triggers = _bare_triggers(before), _bare_triggers(after)
    for pair, places in trigger_map(after).clashes.items():
        if pair not in trigger_map(before).clashes:
            name = after.rooms[places[0][0]].name
            raise Unstorable(f"two triggers that cannot be merged share a sector of {name}")

    users: dict[tuple[int, tuple[int, ...]], list[tuple[Sections, int]]] = defaultdict(list)
    changed = False
    for raw, room in zip(sections.rooms, after.rooms.by_id(), strict=True):
        old = before.rooms.get(room.id)
        was = (
            list(_entries(old, old_triggers, old_numbers)) if old and old.size == room.size else []
        )
        starts = raw.sectors["floor_data"].tolist()
        for sector, entries in enumerate(_entries(room, new_triggers, numbers)):
            if was and _is_same(was[sector], old_numbers, entries, numbers):
                run = words[starts[sector] : floor_data.decode(words, starts[sector])[1]]
            else:
                run, changed = _encoded(entries, numbers, room), True
            users[starts[sector] or len(words), tuple(run)].append((raw, sector))
    if not changed:
        return

    packed = words[:1] or [0]
    for key in sorted(users):
        if len(packed) + len(key[1]) > MOST_FLOOR_DATA:
            raise Unstorable(f"it needs more than {MOST_FLOOR_DATA} words of floor data")
        for raw, sector in users[key]:
            raw.sectors["floor_data"][sector] = len(packed) if key[1] else 0
        packed.extend(key[1])
    sections.floor_data = np.array(packed, U16)


def _is_same(old: floor_data.Entries, was: Numbers, new: floor_data.Entries, now: Numbers) -> bool:
    named = [new.trigger.source, *(a.target for a in new.trigger.actions)] if new.trigger else []
    return old == new and all(was[name] == now[name] for name in named if name)


def _encoded(entries: floor_data.Entries, numbers: Numbers, room: Room) -> Sequence[int]:
    try:
        return floor_data.encode(entries, numbers.__getitem__)
    except Unstorable as error:
        raise Unstorable(f"in {room.name}, {error}") from None


def _bare_triggers(level: Level) -> dict[Place, Trigger]:
    return {at: replace(t, id="", room="", cells=()) for at, t in trigger_map(level).on.items()}


def _entries(
    room: Room, triggers: dict[Place, Trigger], numbers: Numbers
) -> Iterator[floor_data.Entries]:
    floors, ceilings = room.floor_slope.tolist(), room.ceiling_slope.tolist()
    lava = (room.flags & Flag.LAVA != 0).tolist()
    for x, z in np.ndindex(*room.size):
        portal = room.leads_to[Side.WALL].get((x, z))
        yield floor_data.Entries(
            numbers[portal] if portal else None,
            tuple(floors[x][z]),
            tuple(ceilings[x][z]),
            lava[x][z],
            triggers.get((room.id, (x, z))),
        )

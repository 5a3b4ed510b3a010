"""Updating the ids in recordings after a save renumbers a level's rooms, items and triggers."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from engine.model.base import Id, Row, Table
from engine.model.level import Level
from engine.model.recording import Defeats, Fires, Mark, Opens, Recording
from engine.terrain.trigger_map import places_of, trigger_map

_DELETED = "deleted-"


def renumbered(
    recordings: Iterable[Recording],
    level: Level,
    saved: Level,
    known: Mapping[Id, Id] | None = None,
) -> Iterator[Recording]:
    """Yield the recordings with the ids of `saved`, which is `level` saved and read again.

    A deleted item or trigger gets an unused id, since its number now belongs to another.
    `known` has the new id of each room and item, if a format does not number them in order.
    """
    ids = dict(known or _new_ids(level.rooms, saved.rooms) | _new_ids(level.items, saved.items))
    before, on_floors = trigger_map(level), trigger_map(saved).on
    for trigger in level.triggers:
        # Where another trigger overrides it, the saved sector has that other one.
        places = (
            (ids.get(room, room), cell)
            for room, cell in places_of(level, trigger)
            if trigger.id in (before.on[room, cell].id, *before.merged.get((room, cell), ()))
        )
        if found := next(filter(None, map(on_floors.get, places)), None):
            ids[trigger.id] = found.id

    def new_id(old: Id) -> Id:
        return ids.get(old) or _DELETED + old.removeprefix(_DELETED)

    def follow(mark: Mark) -> Mark:
        if isinstance(mark, Opens | Defeats):
            return replace(mark, item=new_id(mark.item))
        return replace(mark, trigger=new_id(mark.trigger)) if isinstance(mark, Fires) else mark

    for recording in recordings:
        setup, build = recording.setup, recording.build
        if setup.level != level.id:
            yield recording
            continue
        start = setup.start and replace(setup.start, room=new_id(setup.start.room))
        if build and build.level_name == level.name:
            build = replace(build, level_name=saved.name)
        setup = replace(setup, level=saved.id, start=start)
        yield replace(
            recording, setup=setup, marks=tuple(map(follow, recording.marks)), build=build
        )


def _new_ids(before: Table[Row], after: Table[Row]) -> dict[Id, Id]:
    """Return each row's new id by its old one. A save numbers rows in the order of their ids."""
    return {old.id: new.id for old, new in zip(before.by_id(), after.by_id(), strict=False)}

"""Edits of a level's objects ("things"): items, cameras, sinks, sounds, lights, static meshes."""

import re
from collections.abc import Callable, Collection, Container, Iterable
from functools import partial
from itertools import count
from typing import Any, NamedTuple, TypeAlias

from msgspec.structs import replace

from engine.model.angles import wrap
from engine.model.base import Id, Point, Table
from engine.model.cache import identity_cache
from engine.model.heights import CLICK
from engine.model.incremental import latest
from engine.model.level import Item, Level, SoundSource, Viewpoint, room_at
from engine.model.lights import Light
from engine.model.room import Cell, Prop, Room
from engine.model.trigger import Trigger
from engine.terrain.lighting import relight
from engine.terrain.room_sectors import sectors_of
from engine.terrain.sector import WALL
from engine.terrain.trigger_map import floor_under

Thing: TypeAlias = Item | Viewpoint | SoundSource | Light | Prop

_IN_LEVEL = {Item: "items", Viewpoint: "viewpoints", SoundSource: "sound_sources"}
_IN_ROOM = {Light: "lights", Prop: "props"}


class Placed(NamedTuple):
    """A thing and the room that it is in."""

    thing: Thing
    room: Id
    """Empty for a sink or a sound source that is outside every room."""


@identity_cache(keep=4)
def things_of(level: Level) -> dict[Id, Placed]:
    """Return every thing in a level, by id."""
    things = dict(latest(level, _placed_items, (level.items,), partial(_placed_items, level)))
    for viewpoint in level.viewpoints:
        things[viewpoint.id] = Placed(
            viewpoint, viewpoint.room or room_at(level, viewpoint.position)
        )
    things |= {it.id: Placed(it, room_at(level, it.position)) for it in level.sound_sources}
    rooms = [(room.id, room.lights, room.props) for room in level.rooms]
    return things | latest(level, _placed_in_rooms, (rooms,), partial(_placed_in_rooms, level))


def things_in(level: Level, room: Id) -> list[Thing]:
    return [placed.thing for placed in things_of(level).values() if placed.room == room]


def stands_on(thing: Thing, room: Room, cells: Container[Cell]) -> bool:
    return room.cell_at(thing.position[0], thing.position[2]) in cells


def standing_point(level: Level, room: Room, x: int, z: int) -> tuple[Id, Point]:
    """Return the room and position of the solid floor under a point, through floor portals."""
    name, (column, row) = floor_under(room, room.cell_at(x, z), level.layout_containing(room.id))
    below = level.rooms[name]
    height = (
        sectors_of(below)[column][row].floor_at(x, z) if below.has_cell((column, row)) else WALL
    )
    return name, (x, below.heights[0] * CLICK if height == WALL else height, z)


def put_things(level: Level, placed: Iterable[Placed]) -> Level:
    """Add things, or replace those with the same ids. Each goes into the room named with it."""
    known = things_of(level)
    for thing, room in placed:
        if isinstance(thing, Light | Prop):
            if thing.id in known and known[thing.id].room != room:
                level = _replace_in_room(level, known[thing.id], None)
            level = _replace_in_room(level, Placed(thing, room), thing)
            continue
        if isinstance(thing, Item) or (isinstance(thing, Viewpoint) and thing.room):
            thing = replace(thing, room=level.base_room_id(room))
        table: Table[Any] = getattr(level, _IN_LEVEL[type(thing)])
        if (changed := table.put(thing)) is not table:
            level = replace(level, **{_IN_LEVEL[type(thing)]: changed})
    return level


def change_things(level: Level, names: Iterable[Id], change: Callable[[Any], Thing]) -> Level:
    """Apply a change to each of the things with these ids."""
    known = things_of(level)
    return put_things(level, [Placed(change(known[n].thing), known[n].room) for n in sorted(names)])


def remove_things(level: Level, names: Collection[Id]) -> Level:
    """Delete things, and remove them from triggers."""
    known = things_of(level)
    for name in names:
        if isinstance(known[name].thing, Light | Prop):
            level = _replace_in_room(level, known[name], None)
    tables = {field: getattr(level, field).without(*names) for field in _IN_LEVEL.values()}
    return without_targets(replace(level, **tables), names)


def without_targets(level: Level, gone: Collection[Id]) -> Level:
    """Remove ids from triggers, and delete triggers that lose their source or last action."""
    left = (_without_targets(trigger, gone) for trigger in level.triggers)
    return replace(level, triggers=Table(filter(None, left))) if gone else level


def move_things(level: Level, names: Iterable[Id], along_x: int, along_z: int, into: Room) -> Level:
    """Move things, keeping their height above the floor. One outside `into` changes room."""
    known, moved = things_of(level), []
    for thing, room in (known[name] for name in sorted(names)):
        x, y, z = thing.position
        above = (
            y - standing_point(level, level.rooms[room], x, z)[1][1] if room in level.rooms else 0
        )
        x, z = x + along_x, z + along_z
        home = (
            into
            if into.is_inner(into.cell_at(x, z))
            else level.rooms.get(room_at(level, (x, y, z)))
        )
        if home is None:
            return level
        lower, (_, floor, _) = standing_point(level, home, x, z)
        is_aloft = floor + above > home.floor[home.cell_at(x, z)] * CLICK
        moved.append(
            Placed(replace(thing, position=(x, floor + above, z)), home.id if is_aloft else lower)
        )
    return put_things(level, moved)


def rotated(thing: Thing, by: int) -> Thing:
    return replace(thing, yaw=wrap(thing.yaw + by)) if isinstance(thing, Item | Prop) else thing


def shifted(thing: Thing, x: int, y: int, z: int) -> Thing:
    at = thing.position
    return replace(thing, position=(at[0] + x, at[1] + y, at[2] + z))


def free_name(stem: str, taken: Iterable[str]) -> str:
    """Return `stem` with the lowest number that is not taken, such as "Wolf 2"."""
    stem, names = re.sub(r" [0-9]+$", "", stem), set(taken)
    return next(name for number in count(1) if (name := f"{stem} {number}") not in names)


def _placed_items(level: Level) -> dict[Id, Placed]:
    return {item.id: Placed(item, item.room) for item in level.items}


def _placed_in_rooms(level: Level) -> dict[Id, Placed]:
    """Return the lights and static meshes."""
    return {it.id: Placed(it, room.id) for room in level.rooms for it in room.lights + room.props}


def _replace_in_room(level: Level, old: Placed, new: Light | Prop | None) -> Level:
    """Replace a light or static mesh, or remove it if `new` is None, and relight its room."""
    room, field = level.rooms[old.room], _IN_ROOM[type(old.thing)]
    table: Table[Any] = Table(getattr(room, field))
    table = table.without(old.thing.id) if new is None else table.put(new)
    changed = level.rooms.put(relight(room, replace(room, **{field: tuple(table)})))
    return level if changed is level.rooms else replace(level, rooms=changed)


def _without_targets(trigger: Trigger, gone: Collection[Id]) -> Trigger | None:
    actions = tuple(action for action in trigger.actions if action.target not in gone)
    if trigger.source in gone or (trigger.actions and not actions):
        return None
    return trigger if actions == trigger.actions else replace(trigger, actions=actions)

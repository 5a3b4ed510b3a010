"""Finding what a save does not keep, by comparing the level with its file as that is read again."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
from msgspec.structs import replace

from engine.model.angles import wrap
from engine.model.base import Id
from engine.model.level import Level
from engine.model.project import Project
from engine.model.references import references_in
from engine.model.room import Cell, Flag, Room, Side
from engine.model.trigger import ActionKind, Trigger
from engine.terrain.trigger_map import trigger_map
from formats.phrases import counted, first_few
from formats.prj2.triggers import can_fire
from formats.prj2.write_triggers import behaviour_of

_MAX_NAMED = 6
_COMPARED_FLAGS = 0xFFFF & ~int(Flag.RESHAPED | Flag.UNDER_PORTAL)


def level_losses(before: Level, level: Level, saved: Level, ids: Mapping[Id, Id]) -> Iterator[str]:
    """Yield a sentence for each kind of difference. `ids` gives the ids that `saved` has."""

    def new_id(name: Id) -> Id:
        return ids.get(name, name)

    def portals_differ(room: Room, copy: Room) -> bool:
        # A compiled level has one-way portals round an open ceiling, which compiling makes again.
        wanted, found = _openings(room, new_id), _openings(copy, str)
        lost = (it for it in wanted - found if it[0] is not Side.WALL or room.is_wall(it[1]))
        return bool(found - wanted) or any(lost)

    room_checks: dict[str, Callable[[Room, Room], bool]] = {
        "Tomb Editor opens each half of a floor portal exactly where it meets the ceiling below in "
        "every flip state, so the portals differ": portals_differ,
        "Some sectors are saved in the nearest shape that Tomb Editor has": _sectors_differ,
        "A room cannot be both water and quicksand, so there is only water": (
            lambda a, b: a.quicksand != b.quicksand
        ),
        "The flip group is not stored as it was set": (
            lambda a, b: bool(a.alternate) and a.flip_group != b.flip_group
        ),
        "Sprites that no library has are left out": lambda a, b: len(a.decals) != len(b.decals),
        "Markers that are not from this file are left out": (
            lambda a, b: len(a.markers) > len(b.markers)
        ),
        "Lights fade in a straight line in Tomb Editor, so they look a little different": (
            lambda a, b: any(it.inner_reach is None for it in a.lights)
        ),
    }
    for sentence, differs in room_checks.items():
        if names := [it.name for it in level.rooms if differs(it, saved.rooms[new_id(it.id)])]:
            yield f"{sentence} in {first_few(names, _MAX_NAMED)}."
    yield from _thing_losses(level, saved, new_id)
    yield from _trigger_losses(level, saved, new_id)
    kept = {marker.id for room in level.rooms for marker in room.markers}
    if gone := [it.name for room in before.rooms for it in room.markers if it.id not in kept]:
        yield f"These were deleted with their part of a room: {first_few(gone, _MAX_NAMED)}."


def texture_losses(before: Project, after: Project) -> Iterator[str]:
    """Yield what is not saved of the textures, of which the file knows only those on faces."""
    if after.tiles is before.tiles and after.assets is before.assets:
        return
    on_faces = {it.id for it in references_in(tuple(after.levels))}
    used = on_faces | {it.id for it in references_in((*after.objects, *after.scenery))}
    added = [it for it in after.tiles if it.id not in before.tiles and it.image]
    if unused := [it for it in added if it.id not in used and not it.next]:
        yield f"Textures that are on no face are not saved: {counted(len(unused), 'tile')}."
    sheets = {it.image for it in before.tiles if it.id in on_faces}
    replaced = before.assets.differing(after.assets) & sheets
    if names := [it for it in sorted(replaced) if before.assets.get(it) != after.assets.get(it)]:
        yield f"A save does not change the files of textures: {first_few(names, _MAX_NAMED)}."


def _openings(room: Room, rename: Callable[[Id], Id]) -> set[tuple[Side, Cell, object]]:
    found: set[tuple[Side, Cell, object]] = set()
    for it in room.portals:
        halves = dict(it.halves)
        found |= {(it.side, c, (rename(it.room), halves.get(c), it.opacity)) for c in it.cells}
    return found


def _sectors_differ(room: Room, saved: Room) -> bool:
    is_open = room.flags & Flag.WALL == 0
    return bool(
        ((room.flags ^ saved.flags) & _COMPARED_FLAGS)[1:-1, 1:-1].any()
        or not np.array_equal(room.floor_corners[is_open], saved.floor_corners[is_open])
        or not np.array_equal(room.ceiling_corners[is_open], saved.ceiling_corners[is_open])
    )


def _thing_losses(level: Level, saved: Level, new_id: Callable[[Id], Id]) -> Iterator[str]:
    def differing(field: str, key: Callable[[Any], object]) -> list[Any]:
        pairs = ((it, getattr(saved, field).get(new_id(it.id))) for it in getattr(level, field))
        return [it for it, copy in pairs if copy is None or key(it) != key(copy)]

    items = differing("items", lambda it: (it.position, wrap(it.yaw), it.bits, it.light, it.ocb))
    cameras = differing("viewpoints", lambda it: (it.position, it.strength))
    if names := [it.name for it in (*items, *cameras)]:
        yield f"Not all the settings of these can be stored: {first_few(names, _MAX_NAMED)}."
    if silent := differing("sound_sources", lambda it: (it.when_normal, it.when_flipped)):
        yield (
            f"{counted(len(silent), 'sound source')} cannot be stored as set. One must play in "
            "some flip state, and name one of the game's sounds by its number."
        )


def _trigger_losses(level: Level, saved: Level, new_id: Callable[[Id], Id]) -> Iterator[str]:
    def behaviour(trigger: Trigger | None, rename: Callable[[Id], Id]) -> object:
        if trigger is None or not (trigger.actions or trigger.source):
            return None
        actions = tuple(
            replace(it, target=rename(it.target), number=it.number * _has_number(it.kind))
            for it in trigger.actions
        )
        return behaviour_of(replace(trigger, actions=actions, source=rename(trigger.source)))

    wanted, found = trigger_map(level), trigger_map(saved).on
    rooms = dict.fromkeys(
        level.rooms[room].name
        for (room, cell), trigger in wanted.on.items()
        if room in level.rooms
        and can_fire(level, room, cell)
        and behaviour(trigger, new_id) != behaviour(found.get((new_id(room), cell)), str)
    )
    if rooms:
        yield (
            f"Some triggers act differently as saved, in {first_few(rooms, _MAX_NAMED)}. In Tomb "
            "Editor a camera has one glide speed, a switch or key trigger needs its switch or "
            "key, and each game has only its own trigger types."
        )
    if wanted.conflicts:
        yield "Where two triggers conflict on a sector, only the one that fires is saved."
    if empty := [it for it in level.triggers if not (it.actions or it.source)]:
        yield f"{counted(len(empty), 'trigger')} without actions cannot be stored."


def _has_number(kind: ActionKind) -> bool:
    """Return whether an action's number means something, and so must be the same when read."""
    return not (kind.aims_at_item or kind.aims_at_viewpoint or kind is ActionKind.OTHER)

"""Matching rows between versions of a game file, whose ids are only positions in the file.

Deleting one item of a level gives every later one another id and name. So rows are paired by
content: first those that are equal, and then by ever looser keys.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from operator import attrgetter
from typing import Any, TypeAlias

from msgspec.structs import replace

from editor.compare.source_text import with_text_of
from editor.compare.values import with_ids
from engine.model.base import Id, Table
from engine.model.level import Level
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.room import Room
from engine.model.soft_lock_keys import renumbered_keys, split_key
from engine.model.stage import Stage

Key: TypeAlias = Callable[[Any], object]
"""Returns a row's matching key, or None for no key. Rows with equal keys are paired."""


def _content(row: Any) -> object:
    fields = (field for field in row.__struct_fields__ if field not in ("id", "name"))
    return type(row), *(getattr(row, field) for field in fields)


def _shape(room: Room) -> Hashable:
    return room.size, room.floor.tobytes(), room.ceiling.tobytes()


def _own_name(row: Any) -> Hashable:
    return None if _split_number(row.name) else row.name


_by = attrgetter
_ROOMS: list[Key] = [
    lambda room: (room.x, room.z, _shape(room)),
    _own_name,
    _by("x", "z", "size", "heights"),
    lambda room: (room.x, room.z, room.size, room.heights[1]),
    _by("x", "z", "size"),
    _shape,
    # Resizing leaves a corner where it was, unless opposite sides were moved.
    _by("x", "z"),
    lambda room: (room.x + room.size[0], room.z + room.size[1]),
    lambda room: (room.x, room.z + room.size[1]),
    lambda room: (room.x + room.size[0], room.z),
    lambda room: (room.id, *sorted(room.size)),
]
_IN_LEVEL: dict[str, list[Key]] = {
    "rooms": _ROOMS,
    "items": [
        _content,
        _by("object", "position"),
        _own_name,
        _by("object", "room"),
        _by("position"),
        _by("object", "id"),
    ],
    "viewpoints": [_content, _by("position"), _own_name, _by("room", "strength")],
    "sound_sources": [_content, _by("position"), _by("sound")],
    "triggers": [_content, _by("room", "cells"), _by("room", "kind", "actions"), _by("id")],
}
_IN_ROOM: dict[str, list[Key]] = {
    "lights": [_content, _by("position"), _by("strength", "reach")],
    "props": [_content, _by("position"), _by("scenery")],
}
_PATCHES: list[Key] = [_content, _by("x", "z"), _by("near_right", "far_right", "depth"), _by("id")]
_IN_STAGE: dict[str, list[Key]] = {
    "walls": _PATCHES,
    "holes": _PATCHES,
    "entries": [
        _content,
        lambda entry: (type(entry), getattr(entry, "object", ""), entry.at),
        lambda entry: (type(entry), getattr(entry, "object", "")),
        lambda entry: (type(entry), entry.at),
    ],
}
_ANIMATIONS: list[Key] = [
    lambda it: (it.state, it.frames, it.keyframes and it.keyframes.angles.tobytes()),
    lambda it: it.keyframes and it.keyframes.angles.tobytes(),
    _by("state", "id"),
    _by("state"),
]
_ASSETS: list[Key] = [lambda it: (it.id, it.read()), lambda it: it.read(), _by("id")]
_TILES: list[Key] = [_by("id", "image", "corners"), _by("image", "corners", "colour"), _by("id")]


def renumbered(versions: Sequence[Project], like: Project) -> list[Project]:
    """Return versions that share their ids, renumbered to `like`'s by matching the first."""
    first = versions[0]
    if like.levels:  # A module's images and sounds have names of their own.
        versions = _renumber_table(
            _renumber_table(versions, like, "assets", _ASSETS), like, "tiles", _TILES
        )
    if first.module and like.module:  # Files that came or went are among the assets.
        versions = [replace(each, module=like.module) for each in versions]
    # A file is named by its path, which is no part of it.
    names = {first.name: like.name}
    renumberers: dict[str, Callable[[list[Any], Any], list[Any]]] = {
        "levels": lambda levels, new: _renumber_level([_renamed(it, names) for it in levels], new),
        "stages": _renumber_stage,
        "objects": _renumber_object,
    }
    earlier = versions
    for field, renumber in renumberers.items():
        versions = _renumber_in_rows(versions, like, field, renumber)
    return [_renamed(each, names) for each in map(_renumber_recordings, earlier, versions)]


def _renumber_recordings(old: Project, new: Project) -> Project:
    """Return `new`, with its recordings in the ids that its rooms, items and triggers have got."""
    recordings = new.recordings
    for before, after in zip(old.levels, new.levels, strict=True):
        ids = {
            was.id: now.id
            for field in ("rooms", "items", "triggers")
            for was, now in zip(getattr(before, field), getattr(after, field), strict=True)
        }
        runs = (it for it in new.recordings if it.setup.level == before.id)
        recordings = recordings.put(*(with_ids(it, ids) for it in runs))
    return replace(new, recordings=recordings)


def _renumber_level(levels: list[Level], like: Level) -> list[Level]:
    def renumber_room(rooms: list[Room], new: Room) -> list[Room]:
        for field, keys in _IN_ROOM.items():
            rooms = _renumber_table(rooms, new, field, keys)
        return rooms

    for field, keys in _IN_LEVEL.items():
        levels = _renumber_table(levels, like, field, keys)
    return _renumber_in_rows(levels, like, "rooms", renumber_room)


def _renumber_stage(stages: list[Stage], like: Stage) -> list[Stage]:
    for field, keys in _IN_STAGE.items():
        stages = _renumber_table(stages, like, field, keys)
    return with_text_of(stages, like)


def _renumber_object(objects: list[Object], like: Object) -> list[Object]:
    """Renumber an object's animations. Sprite animations already match by name."""
    if like.bones:
        return _renumber_table(objects, like, "animations", _ANIMATIONS)
    # A copy has its original's `file` until it has been saved and read again.
    filed = [replace(it, file=like.file) if it.file == objects[0].file else it for it in objects]
    return _renumber_in_rows(with_text_of(filed, like), like, "animations", with_text_of)


def _renumber_in_rows(
    owners: Sequence[Any], like: Any, field: str, renumber: Callable[[list[Any], Any], list[Any]]
) -> list[Any]:
    """Apply `renumber` to the versions of each row of a table that `like` has too."""
    tables = [{row.id: row for row in getattr(owner, field)} for owner in owners]
    for new in getattr(like, field):
        if new.id in tables[0]:
            holders = [table for table in tables if new.id in table]
            rows = renumber([table[new.id] for table in holders], new)
            for table, row in zip(holders, rows, strict=True):
                table[new.id] = row
    return [
        replace(owner, **{field: Table(table.values())})
        for owner, table in zip(owners, tables, strict=True)
    ]


def _renumber_table(owners: Sequence[Any], like: Any, field: str, keys: Iterable[Key]) -> list[Any]:
    """Give the rows of each owner's table `field` the ids of their matches in `like`."""
    old, new = list(getattr(owners[0], field)), list(getattr(like, field))
    pairs, taken = _pair_rows(old, new, keys), {row.id for row in new}
    ids = {
        row.id: f"{row.id} (old)"
        for owner in owners
        for row in getattr(owner, field)
        if row.id in taken
    }
    ids |= {a.id: b.id for a, b in pairs}
    ids = {was: now for was, now in ids.items() if was != now}
    names = _renumbered_names(pairs, old, new) if old and hasattr(old[0], "name") else {}

    def with_new_ids(owner: Any) -> Any:
        if names:
            rows = (_renamed(row, names.get(row.id, {})) for row in getattr(owner, field))
            owner = replace(owner, **{field: Table(rows)})
        renumbered = with_ids(owner, ids)
        if isinstance(owner, Level) and (meant := owner.meant_soft_locks):
            unchanged = {name: name for name, _ in map(split_key, meant)}
            return replace(renumbered, meant_soft_locks=renumbered_keys(meant, unchanged | ids))
        return renumbered

    return list(map(with_new_ids, owners))


def _pair_rows(old: list[Any], new: list[Any], keys: Iterable[Key]) -> list[tuple[Any, Any]]:
    pairs = []
    for key in keys:
        waiting = defaultdict(list)
        for row in new:
            waiting[key(row)].append(row)
        waiting.pop(None, None)
        found = [(row, alike.pop(0)) for row in old if (alike := waiting.get(key(row)))]
        was, now = {a.id for a, _ in found}, {b.id for _, b in found}
        old, new = [r for r in old if r.id not in was], [r for r in new if r.id not in now]
        pairs += found
    return pairs


def _renumbered_names(
    pairs: list[tuple[Any, Any]], old: list[Any], new: list[Any]
) -> dict[Id, dict[str, str]]:
    """Return the renames that are only renumbering, as of "Wolf 2" when Wolf 1 is deleted."""
    before, after, names = _positions(old), _positions(new), {}
    for a, b in pairs:
        was, now = _split_number(a.name), _split_number(b.name)
        if was and now and was[0] == now[0] and was != now:
            shifts = (y - x for x, y in zip(before[a.id], after[b.id], strict=True))
            if now[1] - was[1] in shifts:
                names[a.id] = {a.name: b.name}
    return names


def _positions(rows: list[Any]) -> dict[Id, tuple[int, int]]:
    """Return each row's position among all rows, and among those with the same base name."""
    seen, counts = Counter[str](), {}
    for place, row in enumerate(rows):
        stem, _ = _split_number(row.name) or (row.name, 0)
        seen[stem] += 1
        counts[row.id] = place, seen[stem]
    return counts


def _split_number(name: str) -> tuple[str, int] | None:
    """Split a name such as "Wolf 2" into its base and number, or return None."""
    found = re.fullmatch(r"(.*) ([0-9]{1,9})", name)
    return (found[1], int(found[2])) if found else None


def _renamed(row: Any, names: dict[str, str]) -> Any:
    return replace(row, name=names[row.name]) if row.name in names else row

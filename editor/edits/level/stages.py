"""A stage's walls, holes and entries."""

from collections.abc import Collection, Mapping
from typing import TypeAlias

from msgspec.structs import replace

from engine.model.base import Id
from engine.model.stage import Entry, Patch, Spawn, Stage

Part: TypeAlias = Patch | Entry

_ASIDE = 24


def part_of(stage: Stage, name: Id) -> Part | None:
    return (
        stage.walls.get(name)
        or stage.holes.get(name)
        or next((e for e in stage.entries if e.id == name), None)
    )


def add_patch(stage: Stage, name: Id, x: int, is_wall: bool) -> Stage:
    """Across the nearer half of the street."""
    depth = (stage.near - stage.far) // 2
    patch = Patch(x, stage.near, 12, 0, 72, 60, depth, 40 * is_wall, name)
    return (
        replace(stage, walls=stage.walls.put(patch))
        if is_wall
        else replace(stage, holes=stage.holes.put(patch))
    )


def add_entry(stage: Stage, entry: Entry) -> Stage:
    """Entries fire in their order, so it goes after the last one that is due no later."""
    place = max((n for n, each in enumerate(stage.entries, 1) if each.at <= entry.at), default=0)
    return replace(stage, entries=(*stage.entries[:place], entry, *stage.entries[place:]))


def change_part(stage: Stage, name: Id, fields: Mapping[str, object]) -> Stage:
    old = part_of(stage, name)
    if old is None or (new := replace(old, **fields)) == old:
        return stage
    if isinstance(new, Patch):
        field = "walls" if name in stage.walls else "holes"
        return replace(stage, **{field: getattr(stage, field).put(new)})
    place = [each.id for each in stage.entries].index(name)
    before, after = stage.entries[:place], stage.entries[place + 1 :]
    is_in_order = all(e.at <= new.at for e in before[-1:]) and all(
        new.at <= e.at for e in after[:1]
    )
    if is_in_order or "at" not in fields:
        return replace(stage, entries=(*before, new, *after))
    return add_entry(replace(stage, entries=before + after), new)


def copy_part(stage: Stage, name: Id, copy: Id) -> Stage:
    """A little to the right, where it does not hide the first."""
    match part_of(stage, name):
        case None:
            return stage
        case Patch() as patch:
            field = "walls" if name in stage.walls else "holes"
            beside = replace(patch, id=copy, x=patch.x + _ASIDE)
            return replace(stage, **{field: getattr(stage, field).put(beside)})
        case entry:
            moved = {"x": entry.x + _ASIDE} if isinstance(entry, Spawn) else {}
            # Straight after it, so that the same group holds it back.
            place, twin = stage.entries.index(entry) + 1, replace(entry, id=copy, **moved)
            return replace(stage, entries=(*stage.entries[:place], twin, *stage.entries[place:]))


def remove_parts(stage: Stage, names: Collection[Id]) -> Stage:
    entries = tuple(each for each in stage.entries if each.id not in names)
    return replace(
        stage, walls=stage.walls.without(*names), holes=stage.holes.without(*names), entries=entries
    )

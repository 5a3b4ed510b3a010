"""Edits of a stage's walls, holes and entries (spawn, wait, group and scroll limits)."""

from collections.abc import Collection, Mapping, Sequence
from typing import TypeAlias

from msgspec.structs import replace

from engine.model.base import Id
from engine.model.stage import Entry, Group, Patch, Spawn, Stage, Wait

StagePart: TypeAlias = Patch | Entry

_COPY_OFFSET = 24
_SMALL_MOVE = 32
"""An entry leaves its wait or group only when it goes more pixels than this past it."""


def part_of(stage: Stage, name: Id) -> StagePart | None:
    """Return the wall, hole or entry with an id, or None."""
    return (
        stage.walls.get(name)
        or stage.holes.get(name)
        or next((e for e in stage.entries if e.id == name), None)
    )


def add_wall_or_hole(stage: Stage, name: Id, x: int, is_wall: bool) -> Stage:
    """Add a wall or a hole at `x`, across the nearer half of the walkable depth."""
    depth = (stage.near - stage.far) // 2
    patch = Patch(x, stage.near, 12, 0, 72, 60, depth, 40 * is_wall, name)
    return _put_patch(stage, patch, is_wall)


def _put_patch(stage: Stage, patch: Patch, is_wall: bool) -> Stage:
    field = "walls" if is_wall else "holes"
    return replace(stage, **{field: getattr(stage, field).put(patch)})


def add_entry(stage: Stage, entry: Entry) -> Stage:
    """Insert an entry after the last one whose `at` is not greater, as entries run in order."""
    place = max((n for n, each in enumerate(stage.entries, 1) if each.at <= entry.at), default=0)
    return replace(stage, entries=(*stage.entries[:place], entry, *stage.entries[place:]))


def change_part(stage: Stage, name: Id, fields: Mapping[str, object]) -> Stage:
    """Set a part's fields. An entry whose `at` changes may move in the list."""
    old = part_of(stage, name)
    if old is None or (new := replace(old, **fields)) == old:
        return stage
    if isinstance(new, Patch):
        return _put_patch(stage, new, name in stage.walls)
    place = [each.id for each in stage.entries].index(name)
    entries = list(stage.entries)
    del entries[place]
    entries.insert(_index_for(stage.entries, place, new.at), new)
    return replace(stage, entries=tuple(entries))


def snapped_at(stage: Stage, entry: Entry, at: int) -> int:
    """Return the `at` for a dragged spawn, which sticks to a wait or group that it just passes.

    One pixel later, the spawn would come only after that wait, and hold back the entries behind it.
    """
    stops = (it.at for it in stage.entries if isinstance(it, Wait | Group))
    near = [stop for stop in stops if entry.at <= stop < at <= stop + _SMALL_MOVE]
    return min(near, default=at) if isinstance(entry, Spawn) else at


def _index_for(entries: Sequence[Entry], place: int, at: int) -> int:
    """Return where in the list an entry belongs once it is due at `at`.

    Entries fire in list order, and real files are not sorted by `at`. So an entry only passes those
    whose `at` lies between its old one and its new one.
    """
    moved = entries[place]
    step = 1 if at > moved.at else -1
    ahead = range(place + 1, len(entries)) if step > 0 else range(place - 1, -1, -1)

    def is_barrier(other: Entry) -> bool:
        return isinstance(other, Wait | Group) or isinstance(moved, Wait | Group)

    def is_passed(other: Entry) -> bool:
        margin = _SMALL_MOVE if is_barrier(other) else 0
        return step * moved.at <= step * other.at < step * at - margin

    passed = [n for n in ahead if is_barrier(entries[n]) and is_passed(entries[n])]
    target = passed[-1] if passed else place
    # Spawns behind a later wait or group all come when it does, whatever their own `at`.
    held_until = max((it.at for it in entries[:target] if isinstance(it, Wait | Group)), default=0)
    while (following := target + step) in ahead and max(at, moved.at) > held_until:
        if is_barrier(entries[following]) or not is_passed(entries[following]):
            break
        target = following
    return target


def copy_part(stage: Stage, name: Id, copy: Id) -> Stage:
    """Duplicate a part, a little to the right so that it does not hide the original."""
    match part_of(stage, name):
        case None:
            return stage
        case Patch() as patch:
            beside = replace(patch, id=copy, x=patch.x + _COPY_OFFSET)
            return _put_patch(stage, beside, name in stage.walls)
        case entry:
            moved = {"x": entry.x + _COPY_OFFSET} if isinstance(entry, Spawn) else {}
            # Straight after it, so that the same group holds it back.
            place, twin = stage.entries.index(entry) + 1, replace(entry, id=copy, **moved)
            return replace(stage, entries=(*stage.entries[:place], twin, *stage.entries[place:]))


def remove_parts(stage: Stage, part_ids: Collection[Id]) -> Stage:
    entries = tuple(each for each in stage.entries if each.id not in part_ids)
    return replace(
        stage,
        walls=stage.walls.without(*part_ids),
        holes=stage.holes.without(*part_ids),
        entries=entries,
    )

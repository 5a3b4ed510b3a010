"""The diff of two projects, as sentences.

A generic walk covers every value, so no field is missed. Rooms, items, triggers and frames have
their own wording.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import groupby
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from editor.compare import room_differences
from editor.compare.aligning import align, frame_traits, traits_of, with_frames
from editor.compare.places import ChangeKind, Difference, Place
from editor.compare.room_differences import describe_move, describe_offset, sector_differences
from editor.compare.rooms import keeps_its_cells, move_between
from editor.compare.source_text import describe_change
from editor.compare.values import has_ids, is_list, same
from editor.edits.level.transform import cropped
from engine.model.angles import wrap
from engine.model.animation import Animation, Link, Pose
from engine.model.art import Tile
from engine.model.base import FULL_TURN, FrozenArrays, Table
from engine.model.commands import Command
from engine.model.heights import CLICK, SECTOR
from engine.model.level import Item, Level, SoundSource, Viewpoint
from engine.model.lights import Light
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.room import Prop, Room, cells_in
from engine.model.soft_lock_keys import split_key
from engine.model.stage import Stage
from engine.model.trigger import Trigger
from engine.nav.fingerprint import ground_fingerprint
from formats.phrases import counted, plural

_MAX_TILES_NAMED = 4

_TOP_LEVEL_NOUNS: dict[type, str] = {Level: "level", Stage: "stage", Object: "object"}


def differences(old: Project, new: Project) -> list[Difference]:
    """Return the differences, grouped by heading. The list is empty only for equal projects."""
    grouped = defaultdict(list)
    for difference in _diff_fields(old, new, Place.top(old, new)):
        grouped[difference.heading].append(difference)
    return [each for group in grouped.values() for each in group]


def as_lines(found: Iterable[Difference]) -> list[str]:
    """Return a line for each heading, such as "Crypt: 6 floors raised; Wolf 2 removed"."""
    return [
        f"{heading}: {'; '.join(each.text for each in group)}"
        for heading, group in groupby(found, lambda each: each.heading)
    ]


def _diff_struct(old: Any, new: Any, place: Place) -> list[Difference]:
    if same(old, new):
        return []
    if type(old) is not type(new) or not isinstance(new, Struct) or isinstance(new, Command):
        return [_diff_value(old, new, place)]
    ways = (_DIFF_BY_TYPE[it] for it in type(new).__mro__ if it in _DIFF_BY_TYPE)
    found = list(next(ways, _diff_fields)(old, new, place))
    return found or [place.difference("changed in a way that does not show")]


def _diff_fields(
    old: Any, new: Any, place: Place, but: Collection[str] = ()
) -> Iterator[Difference]:
    for field in new.__struct_fields__:
        if field not in but:
            yield from _diff_field(getattr(old, field), getattr(new, field), place, field)


def _diff_field(old: Any, new: Any, place: Place, field: str) -> Iterator[Difference]:
    if old is new:
        return
    if isinstance(new, Table):  # Not compared whole first, which would read every asset twice.
        yield from _diff_rows(old, new, place, field)
    elif same(old, new):
        return
    elif field == "name":
        yield place.difference(f"renamed from {old}")
    elif field == "source" and isinstance(new, tuple):
        yield place.difference(describe_change(old, new))
    elif isinstance(new, dict):
        for key in old | new:
            yield from _diff_struct(old.get(key), new.get(key), place.field(field).at(str(key)))
    elif isinstance(old, tuple) and isinstance(new, tuple) and is_list(old, new):
        yield from _diff_list(old, new, place, field)
    elif isinstance(new, Struct) and not isinstance(new, FrozenArrays | Link):
        yield from _diff_struct(old, new, place.field(field))
    else:
        yield _diff_value(old, new, place.field(field), field)


def _diff_value(old: Any, new: Any, place: Place, field: str = "") -> Difference:
    before, after = place.show(old, field), place.show(new, field)
    if isinstance(new, bool):
        return place.difference(f"turned {after}")
    if old is None and isinstance(new, Struct | tuple):
        return place.difference(f"added{_in_brackets(after)}", ChangeKind.ADDED)
    if new is None and isinstance(old, Struct):
        return place.difference("removed", ChangeKind.REMOVED)
    can_show = before and after and before != after
    return place.difference(f"changed from {before} to {after}" if can_show else "changed")


def _in_brackets(words: str) -> str:
    return f" ({words})" if words else ""


def _diff_rows(old: Table[Any], new: Table[Any], place: Place, field: str) -> Iterator[Difference]:
    found = []
    for row in new:
        if row.id not in old:
            found.append(_added_or_removed(row, place.row(row, field), ChangeKind.ADDED))
        elif not same(old[row.id], row):
            found += _diff_struct(old[row.id], row, place.row(row, field))
    gone = (row for row in old if row.id not in new)
    found += (_added_or_removed(row, place.row(row, field), ChangeKind.REMOVED) for row in gone)
    if isinstance(new.first(), Tile) and len(found) > _MAX_TILES_NAMED:
        added = sum(row.id not in old for row in new)
        changed = sum(old.get(row.id) not in (None, row) for row in new)
        counts = {ChangeKind.ADDED: added, ChangeKind.CHANGED: changed}
        counts[ChangeKind.REMOVED] = len(old) + added - len(new)
        texts = {kind: f"{counted(n, 'texture')} {kind}" for kind, n in counts.items() if n}
        found = [found[0]._replace(text=text, kind=kind) for kind, text in texts.items()]
    yield from found


def _added_or_removed(row: Any, place: Place, kind: ChangeKind) -> Difference:
    if isinstance(row, Room):
        width, depth = row.size[0] - 2, row.size[1] - 2
        inside = place.cells(row, cells_in((1, 1, width, depth)))
        return inside.difference(f"room {kind} ({width} by {depth})", kind)
    if isinstance(row, Trigger):
        return place.difference(f"{kind} ({place.describe_actions(row)})", kind)
    return place.difference(kind if place.words else f"{_TOP_LEVEL_NOUNS[type(row)]} {kind}", kind)


def _diff_list(
    old: tuple[Any, ...], new: tuple[Any, ...], place: Place, field: str
) -> Iterator[Difference]:
    kept: list[int]
    if has_ids(old, new):
        yield from _diff_rows(Table(old), Table(new), place, field)
        places = {row.id: number for number, row in enumerate(old)}
        kept = [places[row.id] for row in new if row.id in places]
    else:
        origins = align(traits_of(old), traits_of(new))
        for number, (was, element) in enumerate(zip(origins, new, strict=True)):
            before = None if was is None else old[was]
            yield from _diff_struct(before, element, place.element(field, number))
        for was in sorted(set(range(len(old))).difference(origins)):
            removed = f"removed{_in_brackets(place.show(old[was]))}"
            yield place.element(field, was).difference(removed, ChangeKind.REMOVED)
        kept = [was for was in origins if was is not None]
    if kept != sorted(kept):
        yield place.field(field).difference("put in another order")


def _diff_level(old: Level, new: Level, place: Place) -> Iterator[Difference]:
    apart = ["navigation", "meant_soft_locks"]
    yield from _diff_fields(_moved_with_rooms(old, new), new, place, but=apart)
    for key in sorted({*old.meant_soft_locks} ^ {*new.meant_soft_locks}):
        is_new = key in new.meant_soft_locks
        what = _describe_soft_lock(new if is_new else old, key)
        yield place.difference(f"{what} {'marked' if is_new else 'no longer marked'} as meant")
    # Boxes always change with the floor, so that is not reported.
    if ground_fingerprint(old) == ground_fingerprint(new) and old.navigation != new.navigation:
        yield place.difference(
            "boxes and zones changed" if new.navigation else "boxes and zones rebuilt"
        )


def _describe_soft_lock(level: Level, key: str) -> str:
    name, cell = split_key(key)
    row = level.rooms.get(name) if cell else level.items.get(name)
    name = row.name if row else name
    return f"soft lock in {name} at {cell}" if cell else f"soft lock of {name}"


def _moved_with_rooms(old: Level, new: Level) -> Level:
    """Return `old` with items and triggers moved along with their moved or resized rooms."""
    items, triggers = old.items, old.triggers
    for room in new.rooms:
        was = old.rooms.get(room.id)
        if was and not keeps_its_cells(was, room):
            move = move_between(was, room)
            renamed = move.cell if move else partial(room.cell_of, was)
            triggers = triggers.put(
                *(
                    replace(each, cells=tuple(sorted(map(renamed, each.cells))))
                    for each in triggers
                    if each.room == room.id and each.id in new.triggers
                )
            )
            staying = (it for it in items if it.room == room.id and it.id in new.items)
            items = items.put(*map(move.thing, staying)) if move else items
    return replace(old, items=items, triggers=triggers)


def _diff_room(old: Room, new: Room, place: Place) -> Iterator[Difference]:
    width, depth = new.size[0] - 2, new.size[1] - 2
    whole = place.cells(new, cells_in((1, 1, width, depth)))
    if move := move_between(old, new):
        yield whole.difference(f"room {describe_move(move)}")
        old = move.moved_room()
    elif old.size != new.size:
        yield whole.difference(
            f"room resized from {old.size[0] - 2} by {old.size[1] - 2} to {width} by {depth}"
        )
        if min(*old.size, *new.size) < 3:
            return
        (west, south), (east, north) = old.cell_of(new, (1, 1)), old.cell_of(new, (width, depth))
        furnishings = {it: getattr(old, it) for it in ("lights", "props", "decals", "markers")}
        old = replace(cropped(old, (west, south, east, north)), mesh=new.mesh, **furnishings)
    yield from sector_differences(old, new, place)
    yield from _diff_fields(old, new, place, but=["x", "z", *room_differences.SECTOR_FIELDS])


def _diff_placed(old: Any, new: Any, place: Place) -> Iterator[Difference]:
    east, up, north = (b - a for a, b in zip(old.position, new.position, strict=True))
    if getattr(old, "room", "") != getattr(new, "room", ""):
        yield place.difference(f"moved here from {place.name_of(old.room) or 'no room'}")
    elif offset := describe_offset(east / SECTOR, up / CLICK, north / SECTOR):
        yield place.difference(f"moved {offset}")
    if turn := wrap(getattr(new, "yaw", 0) - getattr(old, "yaw", 0)) * 360 / FULL_TURN:
        yield place.difference(f"turned {abs(turn):.3g} degrees {'right' if turn > 0 else 'left'}")
    yield from _diff_fields(old, new, place, but=["position", "room", "yaw"])


def _diff_trigger(old: Trigger, new: Trigger, place: Place) -> Iterator[Difference]:
    described = ["cells"]
    if (before := place.describe_actions(old)) != (after := place.describe_actions(new)):
        yield place.difference(f"now {after} (was: {before})")
        described += "actions", "timer", "once"
    if len(old.cells) != len(new.cells):
        yield place.difference(
            f"now covers {counted(len(new.cells), 'sector')} (was: {len(old.cells)})"
        )
    elif set(old.cells) != set(new.cells):
        is_moved = min(old.cells) != min(new.cells)
        yield place.difference(
            f"moved from {min(old.cells)}" if is_moved else "now covers other sectors"
        )
    yield from _diff_fields(old, new, place, but=described)


def _diff_object(old: Object, new: Object, place: Place) -> Iterator[Difference]:
    """Yield an object's differences, frames first: a marker that follows its frame is unchanged."""
    for animation in new.animations:
        before = old.animations.get(animation.id)
        if before and before is not animation and before.frames != animation.frames:
            origins = align(frame_traits(before), frame_traits(animation))
            yield from _diff_frames(before, animation, origins, place.row(animation))
            old = with_frames(old, animation.id, animation.frames, origins)
            if origins != list(range(len(before.frames))) and len(old.bones) == len(new.bones):
                posed = replace(old.animations[animation.id], keyframes=animation.keyframes)
                old = replace(old, animations=old.animations.put(posed))
    yield from _diff_fields(old, new, place)


def _diff_frames(
    old: Animation, new: Animation, origins: list[int | None], place: Place
) -> Iterator[Difference]:
    """Yield the frames' differences, with one entry for the same change to several frames."""
    changes: dict[tuple[str, ChangeKind], list[int]] = defaultdict(list)
    bare, before, after = (
        Place(place.known, where=place.where),
        frame_traits(old),
        frame_traits(new),
    )
    for number, (was, frame) in enumerate(zip(origins, new.frames, strict=True)):
        if was is None:
            changes["added", ChangeKind.ADDED].append(number)
            continue
        is_posed = isinstance(frame.picture, Pose) and isinstance(old.frames[was].picture, Pose)
        if is_posed and before[was][0] != after[number][0]:
            changes["posed differently", ChangeKind.CHANGED].append(number)
        for each in _diff_fields(old.frames[was], frame, bare, but=["picture"] * is_posed):
            changes[each.text, each.kind].append(number)
    changes["removed", ChangeKind.REMOVED] += sorted(
        set(range(len(old.frames))).difference(origins)
    )
    for (change, kind), numbers in changes.items():
        if numbers:
            yield place.at(_describe_frames(numbers), frame=numbers[0]).difference(change, kind)
    if (kept := [was for was in origins if was is not None]) != sorted(kept):
        yield place.difference("frames put in another order")


def _describe_frames(numbers: list[int]) -> str:
    """Describe frame numbers, such as "frames 0 to 3, 7"."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])]
    spans = (f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return f"{plural('frame', len(numbers))} {', '.join(spans)}"


_DIFF_BY_TYPE: dict[type, Callable[[Any, Any, Place], Iterator[Difference]]] = {
    Level: _diff_level,
    Room: _diff_room,
    Trigger: _diff_trigger,
    Object: _diff_object,
    **dict.fromkeys((Item, Viewpoint, SoundSource, Light, Prop), _diff_placed),
}

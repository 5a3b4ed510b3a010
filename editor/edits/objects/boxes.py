"""Edits the body boxes and attack boxes of frames."""

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from msgspec.structs import replace

from editor.edits.objects.frames import change_frames, frame_run
from editor.edits.paths import with_changed
from engine.model.animation import EDGES, Animation, Attack, Box, Frame, Sprite
from engine.model.bone_boxes import as_posed, attach_to_bone
from engine.model.objects import Object


class BoxKind(StrEnum):
    """Whether a frame's box receives hits (a bbox) or deals them (an attack box)."""

    BODY = "body"
    ATTACK = "attack"


class BoxSlot(NamedTuple):
    """Identifies one of a frame's boxes, by kind and index."""

    kind: BoxKind
    position: int


def boxes_of(frame: Frame, kind: BoxKind) -> tuple[Box, ...]:
    return frame.bodies if kind is BoxKind.BODY else tuple(each.box for each in frame.attacks)


def box_in(frame: Frame, slot: BoxSlot) -> Box | None:
    boxes = boxes_of(frame, slot.kind)
    return boxes[slot.position] if slot.position < len(boxes) else None


def box_run(animation: Animation, frame: int, slot: BoxSlot) -> range:
    """Return the run of frames around `frame` with the same box, by entity or image position."""

    def is_same(one: Frame, other: Frame) -> bool:
        return _part_in(one, slot) == _part_in(other, slot) or (
            _in_image_pixels(one, slot) == _in_image_pixels(other, slot)
        )

    return frame_run(animation, frame, is_same)


def add_box(
    animation: Animation, frames: Iterable[int], kind: BoxKind, box: Box, damage: int
) -> Animation:
    def add(old: Frame) -> Frame:
        slot = BoxSlot(kind, len(boxes_of(old, kind)))
        return _with_part(old, slot, box if kind is BoxKind.BODY else Attack(box, damage))

    return change_frames(animation, frames, add)


def remove_box(animation: Animation, frames: Iterable[int], slot: BoxSlot) -> Animation:
    return change_frames(animation, frames, lambda old: _with_part(old, slot, None))


def copy_box(animation: Animation, frame: int, slot: BoxSlot, onto: Iterable[int]) -> Animation:
    """Copy a frame's box to the same slot of the frames `onto`."""
    part = _part_in(animation.frames[frame], slot)
    return change_frames(animation, onto, lambda old: _with_part(old, slot, part))


def extend_box(animation: Animation, slot: BoxSlot, run: range, onto: range) -> Animation:
    """Extend or shorten a box from the frames of `run` to those of `onto`."""
    for end, beyond in ((run[0], range(onto[0], run[0])), (run[-1], range(run.stop, onto.stop))):
        animation = copy_box(animation, end, slot, {*beyond} & {*onto})
    return remove_box(animation, {*run} - {*onto}, slot)


def fit_bodies(animation: Animation, position: int, outlines: Mapping[int, Box]) -> Animation:
    """Set a body box of each frame to its outline. A flat outline keeps the box's depth."""
    frames, slot = list(animation.frames), BoxSlot(BoxKind.BODY, position)
    for number, box in outlines.items():
        if (old := box_in(frames[number], slot)) and box.left == box.right:
            box = replace(box, left=old.left, right=old.right)
        frames[number] = _with_part(frames[number], slot, box)
    return replace(animation, frames=tuple(frames))


def move_edges(
    animation: Animation, frames: Iterable[int], slot: BoxSlot, by: Mapping[str, int]
) -> Animation:
    """Shift some edges of a box. Edges that pass each other change places."""
    return change_frames(
        animation, frames, lambda old: _with_box(old, slot, lambda it: _with_edges_moved(it, by))
    )


def shifts_as_stored(
    obj: Object, animation: Animation, frame: Frame, slot: BoxSlot, by: Mapping[str, int]
) -> Mapping[str, int]:
    """Convert edge shifts as posed to those for `move_edges`, for a box on a bone."""
    stored, seen = box_in(frame, slot), box_in(as_posed(obj, animation, frame), slot)
    if not (stored and seen and stored.bone and any(by.values())):
        return by
    wanted = attach_to_bone(obj, animation, frame, _with_edges_moved(seen, by), stored.bone)
    return {edge: getattr(wanted, edge) - getattr(stored, edge) for edge in EDGES}


def attach_box_to_bone(
    animation: Animation, obj: Object, frame: int, frames: Iterable[int], slot: BoxSlot, bone: str
) -> Animation:
    """Attach a box to a bone, keeping its place on `frame`. "" detaches it where it is."""

    def seen_on(each: Frame) -> Box:
        return boxes_of(as_posed(obj, animation, each), slot.kind)[slot.position]

    def change(old: Frame) -> Frame:
        box = attach_to_bone(obj, animation, shown, seen_on(shown), bone) if bone else seen_on(old)
        return _with_box(old, slot, lambda _: box)

    shown = animation.frames[frame]
    return change_frames(animation, frames, change)


def change_attack(
    animation: Animation, frames: Iterable[int], slot: BoxSlot, change: Callable[[Attack], Attack]
) -> Animation:
    def apply(old: Frame) -> Frame:
        return replace(old, attacks=with_changed(old.attacks, slot.position, change))

    return change_frames(animation, frames, apply)


def _with_edges_moved(box: Box, by: Mapping[str, int]) -> Box:
    edges = [getattr(box, edge) + by.get(edge, 0) for edge in EDGES]
    ordered = (edge for pair in zip(edges[::2], edges[1::2], strict=True) for edge in sorted(pair))
    return replace(box, **dict(zip(EDGES, ordered, strict=True)))


def _part_in(frame: Frame, slot: BoxSlot) -> Box | Attack | None:
    parts = frame.bodies if slot.kind is BoxKind.BODY else frame.attacks
    return parts[slot.position] if slot.position < len(parts) else None


def _with_part(frame: Frame, slot: BoxSlot, part: Box | Attack | None) -> Frame:
    """Set or, with None, remove a frame's box. A slot past the last box appends."""
    field = "bodies" if slot.kind is BoxKind.BODY else "attacks"
    parts = list(getattr(frame, field))
    parts[slot.position : slot.position + 1] = [part] if part else []
    return replace(frame, **{field: tuple(parts)})


def _with_box(frame: Frame, slot: BoxSlot, change: Callable[[Box], Box]) -> Frame:
    part = _part_in(frame, slot)
    if isinstance(part, Attack):
        return _with_part(frame, slot, replace(part, box=change(part.box)))
    return _with_part(frame, slot, part and change(part))


def _in_image_pixels(frame: Frame, slot: BoxSlot) -> Box | Attack | None:
    if isinstance(sprite := frame.picture, Sprite):
        by = {"back": sprite.x, "front": sprite.x, "bottom": -sprite.y, "top": -sprite.y}
        frame = _with_box(frame, slot, lambda box: _with_edges_moved(box, by))
    return _part_in(frame, slot)

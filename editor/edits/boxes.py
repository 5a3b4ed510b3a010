"""Body and attack boxes on frames."""

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from msgspec.structs import replace

from editor.edits.frames import change_frames
from editor.edits.paths import with_changed, without
from engine.model.animation import Animation, Attack, Box, Frame, Sprite


class BoxKind(StrEnum):
    BODY = "body"
    ATTACK = "attack"


class Slot(NamedTuple):
    """One of a frame's boxes."""

    kind: BoxKind
    position: int


def boxes_of(frame: Frame, kind: BoxKind) -> tuple[Box, ...]:
    return frame.bodies if kind is BoxKind.BODY else tuple(each.box for each in frame.attacks)


def box_in(frame: Frame, slot: Slot) -> Box | None:
    boxes = boxes_of(frame, slot.kind)
    return boxes[slot.position] if slot.position < len(boxes) else None


def run_of(animation: Animation, frame: int, slot: Slot) -> range:
    """The frames round this one that hold the same box, on the same place of their pictures."""
    frames = animation.frames
    same = _as_drawn(frames[frame], slot)
    first = last = frame
    while first > 0 and _as_drawn(frames[first - 1], slot) == same:
        first -= 1
    while last + 1 < len(frames) and _as_drawn(frames[last + 1], slot) == same:
        last += 1
    return range(first, last + 1)


def add_box(animation: Animation, frame: int, kind: BoxKind, box: Box, damage: int) -> Animation:
    def add(old: Frame) -> Frame:
        if kind is BoxKind.BODY:
            return replace(old, bodies=(*old.bodies, box))
        return replace(old, attacks=(*old.attacks, Attack(box, damage)))

    return change_frames(animation, [frame], add)


def remove_box(animation: Animation, frames: Iterable[int], slot: Slot) -> Animation:
    field = "bodies" if slot.kind is BoxKind.BODY else "attacks"

    def remove(old: Frame) -> Frame:
        return replace(old, **{field: without(getattr(old, field), slot.position)})

    return change_frames(animation, frames, remove)


def move_edges(
    animation: Animation, frames: Iterable[int], slot: Slot, by: Mapping[str, int]
) -> Animation:
    """Shift some edges of a box. Edges that pass each other change places."""

    def moved(box: Box) -> Box:
        box = replace(box, **{edge: getattr(box, edge) + shift for edge, shift in by.items()})
        pairs = ((box.back, box.front), (box.bottom, box.top), (box.left, box.right))
        return Box(*(edge for pair in pairs for edge in sorted(pair)))

    if slot.kind is BoxKind.ATTACK:
        return change_attack(animation, frames, slot, lambda a: replace(a, box=moved(a.box)))
    return change_frames(
        animation, frames, lambda f: replace(f, bodies=with_changed(f.bodies, slot.position, moved))
    )


def change_attack(
    animation: Animation, frames: Iterable[int], slot: Slot, change: Callable[[Attack], Attack]
) -> Animation:
    def apply(old: Frame) -> Frame:
        return replace(old, attacks=with_changed(old.attacks, slot.position, change))

    return change_frames(animation, frames, apply)


def _as_drawn(frame: Frame, slot: Slot) -> object:
    box = box_in(frame, slot)
    if box is None:
        return None
    if isinstance(sprite := frame.picture, Sprite):
        back, front = box.back + sprite.x, box.front + sprite.x
        box = Box(back, front, box.bottom - sprite.y, box.top - sprite.y, box.left, box.right)
    return box if slot.kind is BoxKind.BODY else replace(frame.attacks[slot.position], box=box)

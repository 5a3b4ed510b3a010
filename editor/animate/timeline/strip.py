"""Picking, reordering and retiming frames by mouse, in the row of their pictures."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, Qt

from editor.animate.context import AnimateContext
from editor.animate.timeline.scale import Scale
from editor.edits.objects import sequences
from editor.widgets.drags import Drag, one_step

_EDGE = 4
"""How near, in pixels, a press must be to the end of a frame to take hold of it."""


def stretched_at(desk: AnimateContext, scale: Scale, at: QPointF) -> tuple[int, ...]:
    """The frames that a drag from here would retime: the picked ones, or one sprite."""
    animation, picked = desk.document.animation, desk.document.selection.frames
    if animation is None:
        return ()
    frame = scale.frame_at(at - QPointF(_EDGE, 0))
    end = scale.x(frame + 1)
    if abs(end - at.x()) > min(_EDGE, (end - scale.x(frame)) / 3 + 1):
        return ()
    if len(picked) > 1 and frame == picked[-1]:
        return picked
    if sequences.is_resampled(animation):
        return (
            desk.picked_or_all() if len(picked) == 1 and frame == scale.count_of_frames - 1 else ()
        )
    return (frame,) if animation.frames[frame].delay >= 0 else ()


def pressing(
    desk: AnimateContext, scale: Callable[[], Scale], at: QPointF, held: Qt.KeyboardModifier
) -> Drag:
    selection, frame = desk.document.selection, scale().frame_at(at)
    desk.document.select(box=None, transition=None)
    if held & Qt.KeyboardModifier.ControlModifier:
        desk.pick({*selection.frames} ^ {frame}, frame)
    elif held & Qt.KeyboardModifier.ShiftModifier:
        first, last = selection.frames[0], selection.frames[-1]
        yield from _sweeping(desk, scale, last if frame < first else first, frame)
    elif numbers := stretched_at(desk, scale(), at):
        yield from _stretching(desk, scale(), numbers, at)
    elif selection.picked and frame in selection.frames:
        yield from _reordering(desk, scale(), frame)
    else:
        yield from _sweeping(desk, scale, frame, frame)


def _sweeping(desk: AnimateContext, scale: Callable[[], Scale], anchor: int, frame: int) -> Drag:
    while True:
        desk.pick(range(min(anchor, frame), max(anchor, frame) + 1), frame)
        if (at := (yield)) is None:
            return
        frame = scale().frame_at(at)


def _reordering(desk: AnimateContext, scale: Scale, held: int) -> Drag:
    """`scale` is that of before the drag, so that frames do not slide away under the mouse."""
    numbers, has_moved = desk.document.selection.frames, False
    move = partial(desk.rearranging, sequences.move_frames, numbers=numbers)
    grip = numbers.index(held)
    with one_step(desk.document, "Move frames") as gesture:
        while (at := (yield)) is not None:
            if has_moved := has_moved or scale.frame_at(at) != held:
                to = min(max(scale.frame_at(at) - grip, 0), scale.count_of_frames - len(numbers))
                gesture.update(move(to=to))
                desk.pick(range(to, to + len(numbers)), to + grip)
    if not has_moved:
        desk.pick([held])


def _stretching(
    desk: AnimateContext, scale: Scale, numbers: tuple[int, ...], start: QPointF
) -> Drag:
    animation, was_picked = desk.document.animation, desk.document.selection.frames == numbers
    assert animation
    length = sequences.length_of(animation, numbers)
    is_resampled = sequences.is_resampled(animation)
    retime = partial(desk.rearranging, sequences.retime, numbers=numbers)
    with one_step(desk.document, "Retime frames") as gesture:
        while (at := (yield)) is not None:
            ticks = max(length + round((at.x() - start.x()) / scale.tick), 1)
            gesture.update(retime(ticks=ticks))
            if was_picked and is_resampled:
                desk.pick(range(numbers[0], numbers[0] + ticks))

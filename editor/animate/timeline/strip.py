"""Mouse drags on the thumbnail strip, which select, reorder and retime frames."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, Qt

from editor.animate.context import AnimateContext
from editor.animate.timeline.scale import TimeScale
from editor.edits.objects import sequences
from editor.widgets.drags import Drag, undo_step

_EDGE = 4
"""How near a press must be to a frame's right edge to drag it, in pixels."""


def frames_to_retime(context: AnimateContext, scale: TimeScale, at: QPointF) -> tuple[int, ...]:
    """Return the frames that a drag from this pixel would retime, if any."""
    animation, picked = context.document.animation, context.document.selection.frames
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
            context.selected_or_all_frames()
            if len(picked) == 1 and frame == scale.frame_count - 1
            else ()
        )
    return (frame,) if animation.frames[frame].delay >= 0 else ()


def drag_on_strip(
    context: AnimateContext, scale: Callable[[], TimeScale], at: QPointF, held: Qt.KeyboardModifier
) -> Drag:
    """Run the drag that a press on the strip starts: select, retime or reorder."""
    selection, frame = context.document.selection, scale().frame_at(at)
    context.document.select(box=None, transition=None)
    if held & Qt.KeyboardModifier.ControlModifier:
        context.select_frames({*selection.frames} ^ {frame}, frame)
    elif held & Qt.KeyboardModifier.ShiftModifier:
        first, last = selection.frames[0], selection.frames[-1]
        yield from _drag_selection(context, scale, last if frame < first else first, frame)
    elif numbers := frames_to_retime(context, scale(), at):
        yield from _drag_retime(context, scale(), numbers, at)
    elif selection.picked and frame in selection.frames:
        yield from _drag_reorder(context, scale(), frame)
    else:
        yield from _drag_selection(context, scale, frame, frame)


def _drag_selection(
    context: AnimateContext, scale: Callable[[], TimeScale], anchor: int, frame: int
) -> Drag:
    while True:
        context.select_frames(range(min(anchor, frame), max(anchor, frame) + 1), frame)
        if (at := (yield)) is None:
            return
        frame = scale().frame_at(at)


def _drag_reorder(context: AnimateContext, scale: TimeScale, held: int) -> Drag:
    """Move the selected frames. `scale` is from before the drag, so targets stay put."""
    numbers, has_moved = context.document.selection.frames, False
    move = partial(context.object_edit, sequences.move_frames, numbers=numbers)
    grip = numbers.index(held)
    with undo_step(context.document, "Move frames") as gesture:
        while (at := (yield)) is not None:
            if has_moved := has_moved or scale.frame_at(at) != held:
                to = min(max(scale.frame_at(at) - grip, 0), scale.frame_count - len(numbers))
                gesture.update(move(to=to))
                context.select_frames(range(to, to + len(numbers)), to + grip)
    if not has_moved:
        context.select_frames([held])


def _drag_retime(
    context: AnimateContext, scale: TimeScale, numbers: tuple[int, ...], start: QPointF
) -> Drag:
    animation, was_picked = context.document.animation, context.document.selection.frames == numbers
    assert animation
    length = sequences.length_of(animation, numbers)
    is_resampled = sequences.is_resampled(animation)
    retime = partial(context.object_edit, sequences.retime, numbers=numbers)
    with undo_step(context.document, "Retime frames") as gesture:
        while (at := (yield)) is not None:
            ticks = max(length + round((at.x() - start.x()) / scale.tick), 1)
            gesture.update(retime(ticks=ticks))
            if was_picked and is_resampled:
                context.select_frames(range(numbers[0], numbers[0] + ticks))

"""Mouse drags on the timeline's tracks. The playhead follows the mouse."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF

from editor.animate.context import AnimateContext
from editor.edits.objects.frames import MarkerKind, move_commands, place_marker
from editor.edits.paths import Edit
from editor.widgets.drags import Drag, undo_step

FrameAt = Callable[[QPointF], int]


def drag_playhead(context: AnimateContext, frame: int, frame_at: FrameAt) -> Drag:
    """Move the playhead with the mouse. It is a gesture, so that slow refreshes wait for it."""
    context.document.select(frame=frame, transition=None)
    with undo_step(context.document, "Scrub"):
        while (at := (yield)) is not None:
            context.document.select(frame=frame_at(at))


def drag_marker(context: AnimateContext, kind: MarkerKind, frame: int, frame_at: FrameAt) -> Drag:
    """Place a jump marker on the frame under the mouse."""
    place = partial(place_marker, kind=kind, rise=context.new_launch_speed())
    with undo_step(context.document, f"Place {kind}") as gesture:
        while True:
            gesture.update(context.edit(partial(place, frame=frame)))
            context.document.select(frame=frame, box=None, transition=None)
            if (at := (yield)) is None:
                return
            frame = frame_at(at)


def drag_range(
    context: AnimateContext,
    label: str,
    span: tuple[int, int],
    pressed: int,
    frame_at: FrameAt,
    set_range: Callable[[int, int], Edit],
    from_start: bool = False,
) -> Drag:
    """Drag the nearer end of a frame range, or the whole range by its middle third.

    With `from_start`, only the first frame moves, and it moves on the press.
    """
    document, (first, last), frame = context.document, span, pressed
    end = len(document.animation.frames) - 1 if document.animation else 0
    box = document.selection.box
    seen = min(last, end)
    third, has_moved = (seen - first + 1) // 3, from_start
    is_middle = third > 0 and first + third <= pressed <= seen - third
    fixed = last if from_start or abs(pressed - first) < abs(pressed - seen) else first
    with undo_step(document, label) as gesture:
        while True:
            has_moved = has_moved or frame != pressed
            if has_moved and is_middle and not from_start:
                by = min(max(frame - pressed, -first), max(end - last, 0))
                gesture.update(set_range(first + by, last + by))
            elif has_moved:
                gesture.update(set_range(min(fixed, frame), max(fixed, frame)))
            document.select(frame=frame, box=box)
            if (at := (yield)) is None:
                return
            frame = frame_at(at)


def drag_commands(context: AnimateContext, source: int, frame_at: FrameAt) -> Drag:
    """Drag a frame's commands to another frame."""
    document = context.document
    document.select(frame=source, box=None, transition=None)
    move = partial(move_commands, source=source, conventions=document.conventions)
    with undo_step(document, "Move commands") as gesture:
        while (at := (yield)) is not None:
            gesture.update(context.edit(partial(move, target=frame_at(at))))
            document.select(frame=frame_at(at))

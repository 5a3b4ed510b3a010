"""Drags along a track. The playhead goes with them, to show the picture under the mouse."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF

from editor.animate.context import AnimateContext
from editor.edits.objects.frames import MarkerKind, move_commands, place_marker
from editor.edits.paths import Edit
from editor.widgets.drags import Drag, one_step

FrameAt = Callable[[QPointF], int]


def scrubbing(desk: AnimateContext, frame: int, frame_at: FrameAt) -> Drag:
    """It edits nothing, but is a gesture so that what is slow to refresh waits for its end."""
    desk.document.select(frame=frame, transition=None)
    with one_step(desk.document, "Scrub"):
        while (at := (yield)) is not None:
            desk.document.select(frame=frame_at(at))


def placing(desk: AnimateContext, kind: MarkerKind, frame: int, frame_at: FrameAt) -> Drag:
    place = partial(place_marker, kind=kind, rise=desk.new_launch_speed())
    with one_step(desk.document, f"Place {kind}") as gesture:
        while True:
            gesture.update(desk.edit(partial(place, frame=frame)))
            desk.document.select(frame=frame, box=None, transition=None)
            if (at := (yield)) is None:
                return
            frame = frame_at(at)


def spanning(
    desk: AnimateContext,
    label: str,
    span: tuple[int, int],
    pressed: int,
    frame_at: FrameAt,
    respan: Callable[[int, int], Edit],
    from_start: bool = False,
) -> Drag:
    """Drags the nearer end of a range, or by its middle third all of it.

    With `from_start` only its first frame moves, and does so at once.
    """
    document, (first, last), frame = desk.document, span, pressed
    end = len(document.animation.frames) - 1 if document.animation else 0
    box = document.selection.box
    seen = min(last, end)
    third, has_moved = (seen - first + 1) // 3, from_start
    is_middle = third > 0 and first + third <= pressed <= seen - third
    fixed = last if from_start or abs(pressed - first) < abs(pressed - seen) else first
    with one_step(document, label) as gesture:
        while True:
            has_moved = has_moved or frame != pressed
            if has_moved and is_middle and not from_start:
                by = min(max(frame - pressed, -first), max(end - last, 0))
                gesture.update(respan(first + by, last + by))
            elif has_moved:
                gesture.update(respan(min(fixed, frame), max(fixed, frame)))
            document.select(frame=frame, box=box)
            if (at := (yield)) is None:
                return
            frame = frame_at(at)


def moving_commands(desk: AnimateContext, source: int, frame_at: FrameAt) -> Drag:
    document = desk.document
    document.select(frame=source, box=None, transition=None)
    move = partial(move_commands, source=source, conventions=document.conventions)
    with one_step(document, "Move commands") as gesture:
        while (at := (yield)) is not None:
            gesture.update(desk.edit(partial(move, target=frame_at(at))))
            document.select(frame=frame_at(at))

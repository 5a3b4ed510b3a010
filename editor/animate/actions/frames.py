"""Selecting, adding, removing and rearranging frames."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QInputDialog, QWidget

from editor.animate.actions.tools import has_platform
from editor.animate.context import AnimateContext
from editor.edits.objects import sequences
from editor.widgets.actions import ActionSpec
from engine.model.objects import Object

LONGEST = 9999
"""In ticks."""


def picking_acts(desk: AnimateContext) -> Iterator[ActionSpec]:
    document = desk.document

    def mark(is_start: bool) -> None:
        span, frame = desk.picked_or_all(at_least=1), document.selection.frame
        desk.pick(range(frame, span[-1] + 1) if is_start else range(span[0], frame + 1))

    def extend(by: int) -> None:
        """From the end that the playhead is not on."""
        picked, frame = document.selection.frames, document.selection.frame
        anchor = picked[-1] if frame == picked[0] else picked[0]
        frame = min(max(frame + by, 0), _count(desk) - 1)
        desk.pick(range(min(anchor, frame), max(anchor, frame) + 1), frame)

    act = partial(ActionSpec, menu="Animate/Select Frames", disabled_reason=desk.why_no_frame)
    yield act(
        "all-frames",
        "All Frames",
        lambda: desk.pick(range(_count(desk))),
        keys=("Ctrl+A",),
        hint="Select every frame of this animation.",
    )
    yield act(
        "no-frames",
        "Nothing",
        partial(document.select, picked=None, box=None, transition=None),
        keys=("Esc",),
        hint="Let go of the selected frames, box and transition.",
    )
    for is_start, title, key in ((True, "Mark In", "I"), (False, "Mark Out", "O")):
        hint = f"Make this the {'first' if is_start else 'last'} of the selected frames."
        yield act(
            title.lower().replace(" ", "-"), title, partial(mark, is_start), keys=(key,), hint=hint
        )
    for by, way in ((-1, "Left"), (1, "Right")):
        hint = "Take the selection one frame further."
        yield act(
            f"extend-{way.lower()}",
            f"Extend {way}",
            partial(extend, by),
            keys=(f"Shift+{way}",),
            hint=hint,
        )


def frame_acts(desk: AnimateContext, parent: QWidget) -> Iterator[ActionSpec]:
    document = desk.document

    def insert() -> None:
        numbers = document.selection.frames
        _rearrange(desk, "Insert frames", sequences.insert_copies, numbers=numbers)
        start = numbers[-1] + 1
        desk.pick(range(start, start + len(numbers)) if len(numbers) > 1 else (), start)

    def reverse() -> None:
        _rearrange(desk, "Reverse frames", sequences.reverse_frames, numbers=desk.picked_or_all())

    def ask_length() -> None:
        obj, animation, numbers = document.object, document.animation, desk.picked_or_all(1)
        assert obj and animation
        desk.stop()
        which = f"frames {numbers[0]} to {numbers[-1]}" if numbers[1:] else f"frame {numbers[0]}"
        label = f"Length of {which}, in 1/{obj.tick_rate} s:"
        length = sequences.length_of(animation, numbers)
        ticks, is_accepted = QInputDialog.getInt(parent, "Retime", label, length, 1, LONGEST)
        if is_accepted:
            retime(desk, numbers, ticks)

    def shift(by: int) -> None:
        numbers = document.selection.frames
        to = min(max(numbers[0] + by, 0), _count(desk) - len(numbers))
        _rearrange(desk, "Move frames", sequences.move_frames, numbers=numbers, to=to)
        desk.pick(range(to, to + len(numbers)))

    def why_no_part() -> str:
        selection = document.selection
        if selection.box or selection.transition is not None or has_platform(desk):
            return ""
        return why_no_deleting(desk) if selection.picked else "Select something first."

    def delete_part() -> None:
        if document.selection.box or document.selection.transition is not None:
            desk.delete_selected()
        elif has_platform(desk):
            desk.delete_platform()
        else:
            delete_frames(desk)

    act = partial(ActionSpec, menu="Animate/Frames", disabled_reason=desk.why_no_frame)
    yield act(
        "insert-frame",
        "Insert Frames",
        insert,
        keys=("Ins",),
        hint="Put copies of the selected frames after them. Markers stay on their frames.",
    )
    yield act(
        "delete-frame",
        "Delete Frames",
        partial(delete_frames, desk),
        keys=("Shift+Del",),
        hint="Markers on them go to the next frame that is left.",
        disabled_reason=partial(why_no_deleting, desk),
    )
    yield act(
        "reverse-frames",
        "Reverse Frames",
        reverse,
        keys=("Ctrl+R",),
        hint="Play the selected frames, or else all, backwards.",
    )
    yield act(
        "retime-frames",
        "Retime Frames…",
        ask_length,
        keys=("Ctrl+T",),
        hint="Make the selected frames, or else all, last longer or less long.",
    )
    for by, title, key in ((-1, "Earlier", "Alt+Left"), (1, "Later", "Alt+Right")):
        hint = f"Move the selected frames one place {title.lower()}."
        yield act(
            f"frames-{title.lower()}", f"Move {title}", partial(shift, by), keys=(key,), hint=hint
        )
    yield ActionSpec(
        "delete-part",
        "Delete Selected",
        delete_part,
        "Animate",
        ("Del",),
        hint="Delete the selected box, transition, platform or frames.",
        disabled_reason=why_no_part,
    )


def retime(desk: AnimateContext, numbers: tuple[int, ...], ticks: int) -> None:
    count, was_picked = _count(desk), desk.document.selection.picked
    _rearrange(desk, "Retime frames", sequences.retime, numbers=numbers, ticks=ticks)
    if was_picked and _count(desk) != count:
        desk.pick(range(numbers[0], numbers[0] + ticks))


def why_no_deleting(desk: AnimateContext) -> str:
    is_all = len(desk.document.selection.frames) == _count(desk)
    return "An animation needs at least one frame." if is_all else desk.why_no_frame()


def delete_frames(desk: AnimateContext, label: str = "Delete frames") -> None:
    numbers = desk.document.selection.frames
    _rearrange(desk, label, sequences.delete_frames, numbers=numbers)
    desk.pick((), numbers[0])


def _count(desk: AnimateContext) -> int:
    return len(desk.document.animation.frames) if desk.document.animation else 0


def _rearrange(
    desk: AnimateContext, label: str, change: Callable[..., Object], **arguments: object
) -> None:
    desk.stop()
    desk.document.apply(label, desk.rearranging(change, **arguments))

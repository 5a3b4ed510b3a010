"""Actions that select, insert, delete, move and retime frames, and mirror and blend poses."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QInputDialog, QWidget

from editor.animate.actions.tools import is_editing_platform
from editor.animate.context import AnimateContext, Tool
from editor.edits.objects import poses, sequences
from editor.widgets.actions import ActionSpec
from engine.model.objects import Object

MAX_TICKS = 9999
"""The longest that frames can be retimed to, in ticks."""


def frame_selection_actions(context: AnimateContext) -> Iterator[ActionSpec]:
    document = context.document

    def mark(is_start: bool) -> None:
        span, frame = context.selected_or_all_frames(at_least=1), document.selection.frame
        context.select_frames(range(frame, span[-1] + 1) if is_start else range(span[0], frame + 1))

    def extend(by: int) -> None:
        """Extend or shrink the selection at the playhead's end."""
        picked, frame = document.selection.frames, document.selection.frame
        anchor = picked[-1] if frame == picked[0] else picked[0]
        frame = min(max(frame + by, 0), _frame_count(context) - 1)
        context.select_frames(range(min(anchor, frame), max(anchor, frame) + 1), frame)

    spec = partial(
        ActionSpec, menu="Animate/Select Frames", disabled_reason=context.frame_disabled_reason
    )
    yield spec(
        "all-frames",
        "All Frames",
        lambda: context.select_frames(range(_frame_count(context))),
        keys=("Ctrl+A",),
        hint="Select every frame of this animation.",
    )
    yield spec(
        "no-frames",
        "Nothing",
        partial(document.select, picked=None, box=None, transition=None),
        keys=("Esc",),
        hint="Deselect the frames, box and transition.",
    )
    for is_start, title, key in ((True, "Mark In", "I"), (False, "Mark Out", "O")):
        hint = f"Make this the {'first' if is_start else 'last'} of the selected frames."
        yield spec(
            title.lower().replace(" ", "-"), title, partial(mark, is_start), keys=(key,), hint=hint
        )
    for by, side in ((-1, "Left"), (1, "Right")):
        hint = "Extend the selection by one frame."
        yield spec(
            f"extend-{side.lower()}",
            f"Extend {side}",
            partial(extend, by),
            keys=(f"Shift+{side}",),
            hint=hint,
        )


def frame_actions(context: AnimateContext, parent: QWidget) -> Iterator[ActionSpec]:
    document = context.document

    def insert() -> None:
        numbers = document.selection.frames
        _rearrange(context, "Insert frames", sequences.insert_copies, numbers=numbers)
        start = numbers[-1] + 1
        context.select_frames(range(start, start + len(numbers)) if len(numbers) > 1 else (), start)

    def reverse() -> None:
        _rearrange(
            context,
            "Reverse frames",
            sequences.reverse_frames,
            numbers=context.selected_or_all_frames(),
        )

    def ask_length() -> None:
        obj, animation, numbers = (
            document.object,
            document.animation,
            context.selected_or_all_frames(1),
        )
        assert obj and animation
        context.stop()
        which = f"frames {numbers[0]} to {numbers[-1]}" if numbers[1:] else f"frame {numbers[0]}"
        label = f"Length of {which}, in 1/{obj.tick_rate} s:"
        length = sequences.length_of(animation, numbers)
        ticks, is_accepted = QInputDialog.getInt(parent, "Retime", label, length, 1, MAX_TICKS)
        if is_accepted:
            retime(context, numbers, ticks)

    def shift(by: int) -> None:
        numbers = document.selection.frames
        to = min(max(numbers[0] + by, 0), _frame_count(context) - len(numbers))
        _rearrange(context, "Move frames", sequences.move_frames, numbers=numbers, to=to)
        context.select_frames(range(to, to + len(numbers)))

    def delete_reason() -> str:
        selection = document.selection
        if selection.box or selection.transition is not None or is_editing_platform(context):
            return ""
        return delete_disabled_reason(context) if selection.picked else "Select something first."

    def delete_selection() -> None:
        if document.selection.box or document.selection.transition is not None:
            context.delete_selected()
        elif is_editing_platform(context):
            context.delete_platform()
        else:
            delete_frames(context)

    spec = partial(ActionSpec, menu="Animate/Frames", disabled_reason=context.frame_disabled_reason)
    yield spec(
        "insert-frame",
        "Insert Frames",
        insert,
        keys=("Ins",),
        hint="Put copies of the selected frames after them. Markers stay on their frames.",
    )
    yield spec(
        "delete-frame",
        "Delete Frames",
        partial(delete_frames, context),
        keys=("Shift+Del",),
        hint="Delete the selected frames. Their markers move to the next frame.",
        disabled_reason=partial(delete_disabled_reason, context),
    )
    yield spec(
        "reverse-frames",
        "Reverse Frames",
        reverse,
        keys=("Ctrl+R",),
        hint="Reverse the selected frames, or all if none are selected.",
    )
    yield spec(
        "retime-frames",
        "Retime Frames…",
        ask_length,
        keys=("Ctrl+T",),
        hint="Change the length of the selected frames, or of all if none are selected.",
    )
    for by, title, key in ((-1, "Earlier", "Alt+Left"), (1, "Later", "Alt+Right")):
        hint = f"Move the selected frames one place {title.lower()}."
        yield spec(
            f"frames-{title.lower()}", f"Move {title}", partial(shift, by), keys=(key,), hint=hint
        )
    yield ActionSpec(
        "delete-part",
        "Delete Selected",
        delete_selection,
        "Animate",
        ("Del",),
        hint="Delete the selected box, transition, platform or frames.",
        disabled_reason=delete_reason,
    )


def retime(context: AnimateContext, numbers: tuple[int, ...], ticks: int) -> None:
    """Make the frames last `ticks` in total, and keep them selected."""
    count, was_picked = _frame_count(context), context.document.selection.picked
    _rearrange(context, "Retime frames", sequences.retime, numbers=numbers, ticks=ticks)
    if was_picked and _frame_count(context) != count:
        context.select_frames(range(numbers[0], numbers[0] + ticks))


def delete_disabled_reason(context: AnimateContext) -> str:
    is_all = len(context.document.selection.frames) == _frame_count(context)
    return "An animation needs at least one frame." if is_all else context.frame_disabled_reason()


def delete_frames(context: AnimateContext, label: str = "Delete frames") -> None:
    numbers = context.document.selection.frames
    _rearrange(context, label, sequences.delete_frames, numbers=numbers)
    context.select_frames((), numbers[0])


def _frame_count(context: AnimateContext) -> int:
    return len(context.document.animation.frames) if context.document.animation else 0


def _rearrange(
    context: AnimateContext, label: str, change: Callable[..., Object], **arguments: object
) -> None:
    context.stop()
    context.document.apply(label, context.object_edit(change, **arguments))


def pose_actions(context: AnimateContext) -> Iterator[ActionSpec]:
    document = context.document

    def keys() -> list[int]:
        animation = document.animation
        return poses.nearest_keyframes(animation, document.selection.frames) if animation else []

    def interpolate_disabled_reason() -> str:
        is_wide = (found := keys()) and found[-1] - found[0] > 1
        too_few = "Select frames from one keyframe to another, with at least one more between."
        return context.tool_disabled_reason(Tool.POSE) or ("" if is_wide else too_few)

    def interpolate() -> None:
        assert document.object
        first, *_, last = keys()
        change = partial(poses.interpolate, obj=document.object, first=first, last=last)
        context.apply("Interpolate poses", change)

    def mirror() -> None:
        assert document.object
        numbers = context.selected_or_all_frames(at_least=1)
        context.apply("Mirror poses", partial(poses.mirror, obj=document.object, numbers=numbers))

    spec = partial(ActionSpec, menu="Animate/Frames", is_shown=lambda: context.is_skeletal)
    yield spec(
        "mirror-poses",
        "Mirror Poses",
        mirror,
        keys=("M",),
        hint="Swap left and right on the selected frames, or else on all.",
        disabled_reason=partial(context.tool_disabled_reason, Tool.POSE),
        starts_group=True,
    )
    yield spec(
        "interpolate-poses",
        "Interpolate Poses",
        interpolate,
        keys=("Ctrl+I",),
        hint="Interpolate the keyframes between the first and last selected ones.",
        disabled_reason=interpolate_disabled_reason,
    )

"""Actions that mirror and interpolate a skeleton's poses."""

from collections.abc import Iterator
from functools import partial

from editor.animate.context import AnimateContext, Tool
from editor.edits.objects import poses
from editor.widgets.actions import ActionSpec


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

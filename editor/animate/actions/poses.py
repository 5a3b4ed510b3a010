"""Changing many of a skeleton's poses at once."""

from collections.abc import Iterator
from functools import partial

from editor.animate.context import AnimateContext, Tool
from editor.edits.objects import poses
from editor.widgets.actions import ActionSpec


def pose_acts(desk: AnimateContext) -> Iterator[ActionSpec]:
    document = desk.document

    def keys() -> list[int]:
        animation = document.animation
        return poses.keys_of(animation, document.selection.frames) if animation else []

    def why_no_interpolating() -> str:
        is_wide = (found := keys()) and found[-1] - found[0] > 1
        too_few = "Select frames from one keyframe to another, with at least one more between."
        return desk.why_not(Tool.POSE) or ("" if is_wide else too_few)

    def interpolate() -> None:
        assert document.object
        first, *_, last = keys()
        change = partial(poses.interpolate, obj=document.object, first=first, last=last)
        desk.apply("Interpolate poses", change)

    def mirror() -> None:
        assert document.object
        numbers = desk.picked_or_all(at_least=1)
        desk.apply("Mirror poses", partial(poses.mirror, obj=document.object, numbers=numbers))

    act = partial(ActionSpec, menu="Animate/Frames", is_shown=lambda: desk.is_skeletal)
    yield act(
        "mirror-poses",
        "Mirror Poses",
        mirror,
        keys=("M",),
        hint="Swap left and right on the selected frames, or else on all.",
        disabled_reason=partial(desk.why_not, Tool.POSE),
        starts_group=True,
    )
    yield act(
        "interpolate-poses",
        "Interpolate Poses",
        interpolate,
        keys=("Ctrl+I",),
        hint="Make the selected keyframes go evenly from the first to the last.",
        disabled_reason=why_no_interpolating,
    )

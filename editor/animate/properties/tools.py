"""Inspector fields for the current tool: a platform, a pose or bone, or several frames."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from editor.animate.actions.frames import MAX_TICKS, retime
from editor.animate.canvas.bones import go_to_keyframe
from editor.animate.context import AnimateContext, Tool
from editor.edits.objects import boxes, poses
from editor.edits.objects.boxes import BoxSlot
from editor.edits.objects.platforms import reshape_platform
from editor.edits.objects.sequences import length_of
from editor.widgets.fields import Button, Choice, Field, Heading, Note, Number, Toggle
from engine.model.animation import Animation, Frame, Keyframes, Platform
from engine.model.base import FULL_TURN
from engine.model.objects import Object

_PLATFORM_LABELS = {
    "height": "Platform height",
    "depth": "Platform depth",
    "x": "Platform x",
    "z": "Near edge",
    "near_left": "Near left",
    "near_right": "Near right",
    "far_left": "Far left",
    "far_right": "Far right",
}
_DEGREE = FULL_TURN / 360


def tool_fields(
    context: AnimateContext, obj: Object, animation: Animation, frame: Frame
) -> Iterator[Field]:
    selection = context.document.selection
    if context.tool is Tool.PLATFORM:
        yield from _platform_fields(context, frame.platform)
    elif context.tool is Tool.POSE and animation.keyframes:
        yield from _pose_fields(context, obj, animation, animation.keyframes)
    if len(numbers := selection.frames) > 1 and not selection.box:
        yield Heading("Selected frames")
        yield Number(
            "Length",
            value=length_of(animation, numbers),
            set=partial(retime, context, numbers),
            hint="The total delay. The frames keep their proportions.",
            low=1,
            high=MAX_TICKS,
            unit=f"/ {obj.tick_rate} s",
        )


def one_frame_field(context: AnimateContext) -> Field:
    """Return the toggle that limits box and platform edits to the current frame."""

    def set_one_frame(only_this: bool) -> None:
        context.one_frame_only = only_this
        context.changed.emit()

    return Toggle("Only this frame", value=context.one_frame_only, set=set_one_frame)


def bone_attachment_fields(context: AnimateContext, frame: Frame, slot: BoxSlot) -> Iterator[Field]:
    """Yield the choice of the bone that a box is attached to, if the object has bones."""
    obj = context.document.object

    def attach(bone: str) -> None:
        assert obj
        number, span = context.document.selection.frame, context.frames_of_box(slot)
        change = partial(
            boxes.attach_box_to_bone, obj=obj, frame=number, frames=span, slot=slot, bone=bone
        )
        context.apply("Attach box to bone", change)

    if obj and obj.bones and (box := boxes.box_in(frame, slot)):
        yield Choice(
            "Follows bone",
            value=box.bone,
            options={"": "None"} | {bone.name: bone.name for bone in obj.bones},
            set=attach,
            hint="The box moves with this bone, and its edges are measured from it.",
        )


def _platform_fields(context: AnimateContext, platform: Platform | None) -> Iterator[Field]:
    def change(name: str, to: float) -> None:
        span, by = context.frames_of_platform(), {name: to - getattr(platform, name)}
        context.apply("Change platform", partial(reshape_platform, frames=span, by=by))

    yield Heading("Platform")
    if platform is None:
        yield Note("This frame has no platform. Drag on the canvas to draw one.")
        return
    yield one_frame_field(context)
    for name, label in _PLATFORM_LABELS.items():
        yield Number(
            label, value=getattr(platform, name), set=partial(change, name), keyword="platform"
        )
    yield Button("Delete platform", context.delete_platform)


def _pose_fields(
    context: AnimateContext, obj: Object, animation: Animation, keyframes: Keyframes
) -> Iterator[Field]:
    document, bone = context.document, context.document.selection.bone or 0
    (key,) = poses.nearest_keyframes(animation, [document.selection.frame])

    def turn(axis: int, degrees: float) -> None:
        def change(old: Animation) -> Animation:
            assert old.keyframes
            by = np.eye(3)[axis] * (degrees * _DEGREE - old.keyframes.angles[key, bone, axis])
            return poses.add_to_angles(old, obj, keys, bone, by)

        keys = go_to_keyframe(context, bone)
        context.apply("Turn bone", change)

    def move(axis: int, to: int) -> None:
        def change(old: Animation) -> Animation:
            assert old.keyframes
            by = np.eye(3)[axis] * (to - old.keyframes.roots[key, axis])
            return poses.move_root(old, obj, keys, by)

        keys = go_to_keyframe(context, bone)
        context.apply("Move pose", change)

    def set_spacing(ticks: int) -> None:
        context.apply("Space keyframes", partial(poses.space_keyframes, obj=obj, spacing=ticks))

    yield Heading("Pose")
    names = dict(enumerate(each.name for each in obj.bones))
    yield Choice("Bone", value=bone, options=names, set=lambda it: document.select(bone=it))
    for axis, label in enumerate(("Pitch", "Yaw", "Roll")):
        degrees = (keyframes.angles[key, bone, axis] / _DEGREE + 180) % 360 - 180
        yield Number(
            label, value=round(degrees), set=partial(turn, axis), low=-360, high=360, unit="°"
        )
    for axis, label in enumerate(("Root right", "Root up", "Root forward")):
        yield Number(label, value=int(keyframes.roots[key, axis]), set=partial(move, axis))
    yield Number(
        "Keyframe spacing",
        value=keyframes.spacing,
        set=set_spacing,
        hint="Frames from one keyframe to the next. Fewer keyframes lose detail.",
        low=1,
        high=255,
    )

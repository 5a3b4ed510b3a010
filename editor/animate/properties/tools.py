"""The inspector's fields for what is in hand: several frames, a platform, a pose or a bone."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from editor.animate.actions.frames import LONGEST, retime
from editor.animate.canvas.bones import go_to_keyframe
from editor.animate.context import AnimateContext, Tool
from editor.edits.objects import boxes, poses
from editor.edits.objects.boxes import Slot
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
    desk: AnimateContext, obj: Object, animation: Animation, frame: Frame
) -> Iterator[Field]:
    selection = desk.document.selection
    if desk.tool is Tool.PLATFORM:
        yield from _platform_fields(desk, frame.platform)
    elif desk.tool is Tool.POSE and animation.keyframes:
        yield from _pose_fields(desk, obj, animation, animation.keyframes)
    if len(numbers := selection.frames) > 1 and not selection.box:
        yield Heading("Selected frames")
        yield Number(
            "Length",
            value=length_of(animation, numbers),
            set=partial(retime, desk, numbers),
            hint="They share it as they do now.",
            low=1,
            high=LONGEST,
            unit=f"/ {obj.tick_rate} s",
        )


def one_frame_field(desk: AnimateContext) -> Field:
    def narrow(only_this: bool) -> None:
        desk.one_frame_only = only_this
        desk.changed.emit()

    return Toggle("Only this frame", value=desk.one_frame_only, set=narrow)


def riding_fields(desk: AnimateContext, frame: Frame, slot: Slot) -> Iterator[Field]:
    obj = desk.document.object

    def ride(bone: str) -> None:
        assert obj
        number, span = desk.document.selection.frame, desk.frames_of(slot)
        change = partial(boxes.ride_bone, obj=obj, frame=number, frames=span, slot=slot, bone=bone)
        desk.apply("Change what a box rides", change)

    if obj and obj.bones and (box := boxes.box_in(frame, slot)):
        yield Choice(
            "Rides",
            value=box.bone,
            options={"": "no bone"} | {bone.name: bone.name for bone in obj.bones},
            set=ride,
            hint="The box goes along with this bone, and its edges are measured from it.",
        )


def _platform_fields(desk: AnimateContext, area: Platform | None) -> Iterator[Field]:
    def change(name: str, to: float) -> None:
        span, by = desk.frames_of_platform(), {name: to - getattr(area, name)}
        desk.apply("Change platform", partial(reshape_platform, frames=span, by=by))

    yield Heading("Platform")
    if area is None:
        yield Note("This frame has none. Drag on the canvas to draw one.")
        return
    yield one_frame_field(desk)
    for name, label in _PLATFORM_LABELS.items():
        yield Number(label, value=getattr(area, name), set=partial(change, name))
    yield Button("Delete platform", desk.delete_platform)


def _pose_fields(
    desk: AnimateContext, obj: Object, animation: Animation, keyframes: Keyframes
) -> Iterator[Field]:
    document, bone = desk.document, desk.document.selection.bone or 0
    (key,) = poses.keys_of(animation, [document.selection.frame])

    def turn(axis: int, degrees: float) -> None:
        def change(old: Animation) -> Animation:
            assert old.keyframes
            by = np.eye(3)[axis] * (degrees * _DEGREE - old.keyframes.angles[key, bone, axis])
            return poses.add_to_angles(old, obj, keys, bone, by)

        keys = go_to_keyframe(desk, bone)
        desk.apply("Turn bone", change)

    def move(axis: int, to: int) -> None:
        def change(old: Animation) -> Animation:
            assert old.keyframes
            by = np.eye(3)[axis] * (to - old.keyframes.roots[key, axis])
            return poses.move_root(old, obj, keys, by)

        keys = go_to_keyframe(desk, bone)
        desk.apply("Move pose", change)

    def space(ticks: int) -> None:
        desk.apply("Space keyframes", partial(poses.space_keyframes, obj=obj, spacing=ticks))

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
        "Key spacing",
        value=keyframes.spacing,
        set=space,
        hint="Frames from one keyframe to the next. Fewer keyframes lose detail.",
        low=1,
        high=255,
    )

"""Actions that choose a canvas tool, and that fit, copy and nudge boxes."""

from collections.abc import Callable, Iterator
from functools import partial

from editor.animate.canvas.painting import frame_bounds
from editor.animate.context import AnimateContext, Tool
from editor.edits.objects import boxes
from editor.edits.objects.boxes import BoxKind, BoxSlot
from editor.edits.objects.frames import change_frames
from editor.edits.objects.offsets import slide_sprites
from editor.edits.paths import setting
from editor.widgets.actions import ActionSpec
from formats.source import Feature

TOOL_HINTS = {
    Tool.SELECT: "Drag a box or its handles. On the timeline, drag frames, their ends, markers "
    "and bars. Space plays.",
    Tool.BODY: "Drag on the canvas to draw a new body box on the selected frames.",
    Tool.ATTACK: "Drag on the canvas to draw a new attack box on the selected frames.",
    Tool.PLATFORM: "Drag to draw a platform. Its handles move its corners, its depth and its top.",
    Tool.OFFSET: "Drag the sprite until its feet are on the cross. Ctrl+arrows move it a pixel.",
    Tool.POSE: "Drag a knob to turn its bone on the nearest keyframe, or the square to move the "
    "model. Drag the background to orbit.",
}
_TOOLS = {
    Tool.SELECT: ("Select", "cursor-default-outline"),
    Tool.BODY: ("Body Box", "human-handsdown"),
    Tool.ATTACK: ("Attack Box", "sword"),
    Tool.PLATFORM: ("Platform", "cube-outline"),
    Tool.OFFSET: ("Offset", "crosshairs"),
    Tool.POSE: ("Pose", "bone"),
}
_NUDGES = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, 1), "Down": (0, -1)}


def tool_actions(context: AnimateContext) -> Iterator[ActionSpec]:
    def is_shown(tool: Tool) -> bool:
        return tool is not (Tool.OFFSET if context.is_skeletal else Tool.POSE)

    for key, (tool, (title, icon)) in enumerate(_TOOLS.items(), 1):
        yield ActionSpec(
            f"canvas-{tool}",
            title,
            partial(context.set_tool, tool),
            "Animate",
            (str(key),),
            icon,
            TOOL_HINTS[tool],
            partial(context.tool_disabled_reason, tool),
            is_checked=partial(lambda each: context.tool is each, tool),
            is_shown=partial(is_shown, tool),
            starts_group=tool is Tool.SELECT,
        )


def box_actions(context: AnimateContext, faces_left: Callable[[], bool]) -> Iterator[ActionSpec]:
    document = context.document

    def nudge_disabled_reason() -> str:
        return "" if document.selection.box else context.tool_disabled_reason(Tool.OFFSET)

    def nudge(across: int, up: int) -> None:
        forward = -across if faces_left() else across
        if slot := document.selection.box:
            by = {"back": forward, "front": forward, "bottom": up, "top": up}
            move = partial(boxes.move_edges, frames=context.frames_of_box(slot), slot=slot, by=by)
            context.apply(f"Move {slot.kind} box", move)
        else:
            frames = document.selection.frames
            slide = partial(slide_sprites, frames=frames, forward=forward, up=up, is_nudge=True)
            context.apply("Change offset", slide)

    spec = partial(ActionSpec, menu="Animate/Boxes")
    yield spec(
        "fit-body",
        "Fit Body Box",
        partial(_fit_body, context),
        keys=("B",),
        hint="Give each selected frame a body box that fits its sprite or pose.",
        disabled_reason=partial(context.frame_disabled_reason, Feature.BOXES),
    )
    yield spec(
        "carry",
        "Copy Box to Frames",
        partial(_copy_to_frames, context),
        keys=("C",),
        hint="Copy the selected box, or the platform, to the selected frames, or else to all that "
        "follow.",
        disabled_reason=lambda: (
            context.frame_disabled_reason(Feature.BOXES)
            or (
                ""
                if document.selection.box or is_editing_platform(context)
                else "Select a box first."
            )
        ),
    )
    for arrow, step in _NUDGES.items():
        yield spec(
            f"nudge-figure-{arrow.lower()}",
            f"Nudge {arrow}",
            partial(nudge, *step),
            keys=(f"Ctrl+{arrow}",),
            hint="Move the selected box by one unit, or else the sprite.",
            disabled_reason=nudge_disabled_reason,
            starts_group=arrow == "Left",
        )


def is_editing_platform(context: AnimateContext) -> bool:
    """Return whether the Platform tool is active on a frame that has a platform."""
    frame = context.document.frame
    return context.tool is Tool.PLATFORM and frame is not None and frame.platform is not None


def _fit_body(context: AnimateContext) -> None:
    document, selection = context.document, context.document.selection
    obj, animation, slot = document.object, document.animation, selection.box
    assert obj and animation
    slot = slot if slot and slot.kind is BoxKind.BODY else BoxSlot(BoxKind.BODY, 0)
    outlines = {
        number: box
        for number in selection.frames
        if (box := frame_bounds(document.project, obj, animation, animation.frames[number]))
    }
    if not outlines:
        document.status_message.emit("There is no sprite to fit a box to.")
    context.apply(
        "Fit body box", partial(boxes.fit_bodies, position=slot.position, outlines=outlines)
    )
    document.select(box=slot, transition=None)


def _copy_to_frames(context: AnimateContext) -> None:
    selection, frame = context.document.selection, context.document.frame
    assert frame
    span = context.selected_or_all_frames()
    onto = span if len(selection.frames) > 1 else span[selection.frame :]
    if slot := selection.box:
        carry = partial(boxes.copy_box, frame=selection.frame, slot=slot, onto=onto)
        context.apply(f"Copy {slot.kind} box", carry)
    else:
        change = setting(platform=frame.platform)
        context.apply("Copy platform", partial(change_frames, frames=onto, change=change))

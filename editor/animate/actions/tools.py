"""What a drag on the canvas does, and the edits that go with those tools."""

from collections.abc import Callable, Iterator
from functools import partial

from editor.animate.canvas.figures import outline_of
from editor.animate.context import AnimateContext, Tool
from editor.edits.objects import boxes
from editor.edits.objects.boxes import BoxKind, Slot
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
    Tool.OFFSET: "Drag the picture until its feet are on the cross. Ctrl+arrows move it a pixel.",
    Tool.POSE: "Drag a knob to turn its bone on the nearest keyframe, or the square to move the "
    "figure. Drag the background to look round.",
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


def tool_acts(desk: AnimateContext) -> Iterator[ActionSpec]:
    def is_shown(tool: Tool) -> bool:
        return tool is not (Tool.OFFSET if desk.is_skeletal else Tool.POSE)

    for key, (tool, (title, icon)) in enumerate(_TOOLS.items(), 1):
        yield ActionSpec(
            f"canvas-{tool}",
            title,
            partial(desk.set_tool, tool),
            "Animate",
            (str(key),),
            icon,
            TOOL_HINTS[tool],
            partial(desk.why_not, tool),
            is_on=partial(lambda each: desk.tool is each, tool),
            is_shown=partial(is_shown, tool),
            starts_group=tool is Tool.SELECT,
        )


def box_acts(desk: AnimateContext, faces_left: Callable[[], bool]) -> Iterator[ActionSpec]:
    document = desk.document

    def why_no_nudging() -> str:
        return "" if document.selection.box else desk.why_not(Tool.OFFSET)

    def nudge(across: int, up: int) -> None:
        forward = -across if faces_left() else across
        if slot := document.selection.box:
            by = {"back": forward, "front": forward, "bottom": up, "top": up}
            move = partial(boxes.move_edges, frames=desk.frames_of(slot), slot=slot, by=by)
            desk.apply(f"Move {slot.kind} box", move)
        else:
            frames = document.selection.frames
            slide = partial(slide_sprites, frames=frames, forward=forward, up=up, is_nudge=True)
            desk.apply("Change offset", slide)

    act = partial(ActionSpec, menu="Animate/Boxes")
    yield act(
        "fit-body",
        "Fit Body Box",
        partial(_fit_body, desk),
        keys=("B",),
        hint="Give each selected frame a body box that just holds its picture.",
        disabled_reason=partial(desk.why_no_frame, Feature.BOXES),
    )
    yield act(
        "carry",
        "Carry Over Frames",
        partial(_carry, desk),
        keys=("C",),
        hint="Copy the selected box, or the platform, to the selected frames, or else to all that "
        "follow.",
        disabled_reason=lambda: (
            desk.why_no_frame(Feature.BOXES)
            or ("" if document.selection.box or has_platform(desk) else "Select a box first.")
        ),
    )
    for arrow, step in _NUDGES.items():
        yield act(
            f"nudge-figure-{arrow.lower()}",
            f"Nudge {arrow}",
            partial(nudge, *step),
            keys=(f"Ctrl+{arrow}",),
            hint="Move the selected box by one unit, or else the picture.",
            disabled_reason=why_no_nudging,
            starts_group=arrow == "Left",
        )


def has_platform(desk: AnimateContext) -> bool:
    """Whether a platform is what the user is working on."""
    frame = desk.document.frame
    return desk.tool is Tool.PLATFORM and frame is not None and frame.platform is not None


def _fit_body(desk: AnimateContext) -> None:
    document, selection = desk.document, desk.document.selection
    obj, animation, slot = document.object, document.animation, selection.box
    assert obj and animation
    slot = slot if slot and slot.kind is BoxKind.BODY else Slot(BoxKind.BODY, 0)
    outlines = {
        number: box
        for number in selection.frames
        if (box := outline_of(document.project, obj, animation, animation.frames[number]))
    }
    if not outlines:
        document.noted.emit("There is no picture to fit a box to.")
    desk.apply("Fit body box", partial(boxes.fit_bodies, position=slot.position, outlines=outlines))
    document.select(box=slot, transition=None)


def _carry(desk: AnimateContext) -> None:
    selection, frame = desk.document.selection, desk.document.frame
    assert frame
    span = desk.picked_or_all()
    onto = span if len(selection.frames) > 1 else span[selection.frame :]
    if slot := selection.box:
        carry = partial(boxes.carry_box, frame=selection.frame, slot=slot, onto=onto)
        desk.apply(f"Carry {slot.kind} box", carry)
    else:
        change = setting(platform=frame.platform)
        desk.apply("Carry platform", partial(change_frames, frames=onto, change=change))

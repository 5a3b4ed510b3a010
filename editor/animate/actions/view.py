"""Actions for the view of the canvas and the zoom of the timeline."""

from collections.abc import Iterator
from functools import partial

from editor.animate.canvas.camera import FRONT, SIDE, TOP
from editor.animate.canvas.view import Canvas
from editor.animate.context import AnimateContext
from editor.animate.timeline.view import Timeline
from editor.widgets.actions import ActionSpec


def view_actions(
    context: AnimateContext, canvas: Canvas, timeline: Timeline
) -> Iterator[ActionSpec]:
    def remaps() -> int:
        return len(context.document.object.remaps) if context.document.object else 0

    spec = partial(ActionSpec, menu="View/Animation")
    yield spec(
        "side-view",
        "Side View",
        partial(canvas.look_from, SIDE),
        keys=("F",),
        hint="Look from the side, and zoom to fit.",
    )
    for title, angles, key in (("Front", FRONT, "Shift+F"), ("Top", TOP, "Ctrl+Shift+F")):
        yield spec(
            f"{title.lower()}-view",
            f"{title} View",
            partial(canvas.look_from, angles),
            keys=(key,),
            hint="From here, boxes and bones can be dragged to the left and right.",
            is_shown=lambda: context.is_skeletal,
        )
    yield spec(
        "onion-skin",
        "Onion Skin",
        lambda: setattr(canvas, "shows_onion_skin", not canvas.shows_onion_skin),
        keys=("N",),
        hint="Show the frame before in orange, and the frame after in blue.",
        is_checked=lambda: canvas.shows_onion_skin,
        starts_group=True,
    )
    yield spec(
        "face-left",
        "Face Left",
        canvas.camera.flip_facing,
        keys=("X",),
        hint="Show the object facing left. This only changes the view.",
        is_checked=lambda: canvas.camera.faces_left,
    )
    yield spec(
        "next-palette",
        "Next Palette",
        lambda: setattr(canvas, "remap", (canvas.remap + 1) % (remaps() + 1)),
        keys=("R",),
        hint="Show the sprite in the next of its remaps.",
        disabled_reason=lambda: "" if remaps() else "It has no remaps.",
    )
    for direction, step, keys in (("In", 1, ("+", "=")), ("Out", -1, ("-",))):
        yield spec(
            f"canvas-{direction.lower()}",
            f"Zoom Canvas {direction}",
            partial(canvas.zoom_by, step),
            keys=tuple(f"Ctrl+{key}" for key in keys),
            hint="The wheel does this too.",
            starts_group=step > 0,
        )
        yield spec(
            f"timeline-{direction.lower()}",
            f"Zoom Timeline {direction}",
            partial(timeline.zoom_by, 1.5**step),
            keys=keys,
            hint="The wheel does this too, over the frames or with Ctrl.",
            disabled_reason=context.frame_disabled_reason,
        )

"""How the canvas shows the figure, and how much the timeline shows."""

from collections.abc import Iterator
from functools import partial

from editor.animate.canvas.camera import FRONT, SIDE, TOP
from editor.animate.canvas.view import Canvas
from editor.animate.context import AnimateContext
from editor.animate.timeline.view import Timeline
from editor.widgets.actions import ActionSpec


def view_acts(desk: AnimateContext, canvas: Canvas, timeline: Timeline) -> Iterator[ActionSpec]:
    def remaps() -> int:
        return len(desk.document.object.remaps) if desk.document.object else 0

    act = partial(ActionSpec, menu="View/Animation")
    yield act(
        "side-view",
        "Side View",
        partial(canvas.look_from, SIDE),
        keys=("F",),
        hint="Fit the figure into the canvas, seen from its side.",
    )
    for title, angles, key in (("Front", FRONT, "Shift+F"), ("Top", TOP, "Ctrl+Shift+F")):
        yield act(
            f"{title.lower()}-view",
            f"{title} View",
            partial(canvas.look_from, angles),
            keys=(key,),
            hint="From here, boxes and bones can be dragged to the left and right.",
            is_shown=lambda: desk.is_skeletal,
        )
    yield act(
        "onion-skin",
        "Onion Skin",
        lambda: setattr(canvas, "shows_onion_skin", not canvas.shows_onion_skin),
        keys=("N",),
        hint="Show the frame before in orange, and the frame after in blue.",
        is_on=lambda: canvas.shows_onion_skin,
        starts_group=True,
    )
    yield act(
        "face-left",
        "Face Left",
        canvas.camera.turn_round,
        keys=("X",),
        hint="Show the figure turned round. This changes nothing in it.",
        is_on=lambda: canvas.camera.faces_left,
    )
    yield act(
        "next-palette",
        "Next Palette",
        lambda: setattr(canvas, "remap", (canvas.remap + 1) % (remaps() + 1)),
        keys=("R",),
        hint="Show the figure in the next of its remaps.",
        disabled_reason=lambda: "" if remaps() else "It has no remaps.",
    )
    for way, step, keys in (("In", 1, ("+", "=")), ("Out", -1, ("-",))):
        yield act(
            f"canvas-{way.lower()}",
            f"Zoom Canvas {way}",
            partial(canvas.zoom_by, step),
            keys=tuple(f"Ctrl+{key}" for key in keys),
            hint="The wheel does this too.",
            starts_group=step > 0,
        )
        yield act(
            f"timeline-{way.lower()}",
            f"Zoom Timeline {way}",
            partial(timeline.zoom_by, 1.5**step),
            keys=keys,
            hint="The wheel does this too, over the frames or with Ctrl.",
            disabled_reason=desk.why_no_frame,
        )

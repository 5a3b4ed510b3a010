"""What a drag on the canvas does."""

from collections.abc import Iterator
from functools import partial

from editor.animate.desk import Desk
from editor.edits.boxes import BoxKind
from editor.shell.actions import Act
from formats.source import Feature

_SELECTING = (
    "Drag a box or its handles. On the timeline, drag to scrub, or drag a marker. Space plays."
)
_TOOLS = (
    (None, "Select", "1", "cursor-default-outline"),
    (BoxKind.BODY, "Body Box", "2", "human-handsdown"),
    (BoxKind.ATTACK, "Attack Box", "3", "sword"),
)


def tool_acts(desk: Desk) -> Iterator[Act]:
    for kind, title, key, icon in _TOOLS:
        yield Act(
            f"draw-{kind or 'nothing'}",
            title,
            partial(desk.take, kind),
            "Animate",
            (key,),
            icon,
            tool_hint(kind),
            partial(desk.why_no_frame, Feature.BOXES) if kind else str,
            is_on=partial(lambda each: desk.drawing is each, kind),
        )


def tool_hint(drawing: BoxKind | None) -> str:
    return (
        f"Drag on the canvas to draw a new {drawing} box on this frame." if drawing else _SELECTING
    )

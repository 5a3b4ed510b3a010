"""How the canvas shows the figure."""

from collections.abc import Iterator

from editor.animate.canvas import Canvas
from editor.shell.actions import Act


def view_acts(canvas: Canvas) -> Iterator[Act]:
    yield Act(
        "side-view",
        "Side View",
        canvas.frame_figure,
        "View",
        ("F",),
        "image-filter-center-focus",
        "Fit the figure into the canvas, seen from its side.",
    )

"""The Offset tool: drag a sprite relative to its origin."""

from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from editor.animate.canvas.projection import FORWARD, UP, Projection
from editor.animate.context import AnimateContext, Tool
from editor.edits.objects.offsets import slide_sprites
from editor.widgets import theme
from editor.widgets.drags import Drag, undo_step

_ARM = QPointF(9, 0), QPointF(0, 9)


class OffsetLayer:
    def __init__(self, context: AnimateContext) -> None:
        self._context = context

    def paint(self, painter: QPainter, view: Projection) -> None:
        if self._context.tool is Tool.OFFSET:
            painter.setPen(theme.on_backdrop())
            for arm in _ARM:
                painter.drawLine(view.origin - arm, view.origin + arm)

    def press(self, at: QPointF, view: Projection) -> Drag | None:
        return self._drag_offset(at, view) if self._context.tool is Tool.OFFSET else None

    def _drag_offset(self, start: QPointF, view: Projection) -> Drag:
        context, frames = self._context, self._context.document.selection.frames
        with undo_step(context.document, "Change offset") as gesture:
            while (at := (yield)) is not None:
                by = view.unproject(at - start, (UP, FORWARD))
                slide = partial(slide_sprites, frames=frames, forward=by[FORWARD], up=by[UP])
                gesture.update(context.edit(slide))

"""Dragging a sprite over the spot that it stands on."""

from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from editor.animate.canvas.projection import FORWARD, UP, Projection
from editor.animate.context import AnimateContext, Tool
from editor.edits.objects.offsets import slide_sprites
from editor.widgets import theme
from editor.widgets.drags import Drag, one_step

_ARM = QPointF(9, 0), QPointF(0, 9)


class OffsetLayer:
    def __init__(self, desk: AnimateContext) -> None:
        self._desk = desk

    def paint(self, painter: QPainter, lens: Projection) -> None:
        if self._desk.tool is Tool.OFFSET:
            painter.setPen(theme.on_backdrop())
            for arm in _ARM:
                painter.drawLine(lens.origin - arm, lens.origin + arm)

    def press(self, at: QPointF, lens: Projection) -> Drag | None:
        return self._sliding(at, lens) if self._desk.tool is Tool.OFFSET else None

    def _sliding(self, start: QPointF, lens: Projection) -> Drag:
        desk, frames = self._desk, self._desk.document.selection.frames
        with one_step(desk.document, "Change offset") as gesture:
            while (at := (yield)) is not None:
                by = lens.shift(at - start, (UP, FORWARD))
                slide = partial(slide_sprites, frames=frames, forward=by[FORWARD], up=by[UP])
                gesture.update(desk.edit(slide))

"""Paints the canvas's background: the ground, the facing arrow and the pixel grid."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRect
from PySide6.QtGui import QPainter

from editor.animate.canvas.camera import CanvasCamera
from editor.animate.canvas.projection import Projection
from editor.widgets import theme

_FLOOR = np.linspace(-512, 512, 5)
_GRID_FROM = 8
"""The least zoom at which the pixel grid is shown."""


def paint_ground(painter: QPainter, area: QRect, view: Projection, camera: CanvasCamera) -> None:
    origin, is_level = view.origin, camera.is_flat or not camera.orbit.pitch
    if camera.is_flat:
        # Blended sprites need an opaque background.
        painter.fillRect(area, theme.backdrop())
        painter.setPen(theme.faint_on_backdrop(30))
        painter.drawLine(QLineF(origin.x(), 0, origin.x(), area.height()))
    if is_level:
        if (below := area.adjusted(0, round(origin.y()), 0, 0)).isValid():
            painter.fillRect(below, theme.faint_on_backdrop(14))
        painter.setPen(theme.faint_on_backdrop(150))
        painter.drawLine(QLineF(0, origin.y(), area.width(), origin.y()))
    else:
        painter.setPen(theme.faint_on_backdrop(60))
        for at in _FLOOR:
            painter.drawPolyline(view.polygon([(at, 0, _FLOOR[0]), (at, 0, _FLOOR[-1])]))
            painter.drawPolyline(view.polygon([(_FLOOR[0], 0, at), (_FLOOR[-1], 0, at)]))
    _paint_facing(painter, view, is_level)


def paint_pixel_grid(
    painter: QPainter, area: QRect, view: Projection, camera: CanvasCamera
) -> None:
    if camera.zoom >= _GRID_FROM:
        painter.setPen(theme.backdrop(50))
        for x in np.arange(view.origin.x() % view.scale, area.width(), view.scale):
            painter.drawLine(QLineF(x, 0, x, area.height()))
        for y in np.arange(view.origin.y() % view.scale, area.height(), view.scale):
            painter.drawLine(QLineF(0, y, area.width(), y))


def _paint_facing(painter: QPainter, view: Projection, is_level: bool) -> None:
    """Paint an arrow that points forward from the origin, below the ground in a side view."""
    side, drop = np.array((0, 3, 0) if is_level else (3, 0, 0)), QPointF(0, 9 * is_level)
    tip, neck = np.array((0, 0, 22)), np.array((0, 0, 16))
    arrow = np.array([(0, 0, 0), tip, neck + side, tip, neck - side]) / view.scale
    painter.setPen(theme.faint_on_backdrop())
    painter.drawPolyline(view.polygon(arrow).translated(drop))
    painter.drawLine(view.origin, view.origin + drop)

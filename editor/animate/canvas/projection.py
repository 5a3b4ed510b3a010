"""Projects an object's own space, (right, up, forward), onto the canvas."""

from typing import NamedTuple

import numpy as np
import numpy.typing as npt
from PySide6.QtCore import QPointF, QSizeF
from PySide6.QtGui import QPolygonF, QTransform

from editor.render.camera import Orbit
from engine.model.posing import Floats

RIGHT, UP, FORWARD = range(3)

_EDGE_ON = 0.05
"""An axis foreshortened below this fraction points at the viewer, and cannot be dragged."""


class Projection(NamedTuple):
    """An orthographic projection from (right, up, forward) to pixels."""

    axes: Floats
    """A 2x3 matrix: the pixels across and down for one unit along each axis."""
    origin: QPointF
    scale: float

    @property
    def visible_axes(self) -> tuple[int, ...]:
        """Return the two axes that face the viewer most. A sprite's depth is never one."""
        hidden = np.argmin(np.linalg.norm(self.axes, axis=0).round(6))
        return tuple(axis for axis in range(3) if axis != hidden)

    def pixel(self, point: npt.ArrayLike) -> QPointF:
        return self.origin + QPointF(*(self.axes @ np.asarray(point)).tolist())

    def polygon(self, points: npt.ArrayLike) -> QPolygonF:
        pixels = np.asarray(points) @ self.axes.T + self.origin.toTuple()
        return QPolygonF([QPointF(x, y) for x, y in pixels.tolist()])

    def unproject(self, pixels: QPointF, along: tuple[int, ...]) -> list[int]:
        """Return the 3D move along the given axes that best matches a move in pixels."""
        free = [it for it in along if np.linalg.norm(self.axes[:, it]) > _EDGE_ON * self.scale]
        moved = np.zeros(3)
        if free:
            moved[free] = np.linalg.lstsq(self.axes[:, free], (pixels.x(), pixels.y()))[0]
        return [round(each) for each in moved]

    def plane(self) -> QTransform:
        """Return the transform from (forward, up) to pixels."""
        (_, up_x, forward_x), (_, up_y, forward_y) = self.axes.tolist()
        return QTransform(forward_x, forward_y, up_x, up_y, self.origin.x(), self.origin.y())


def sprite_projection(zoom: float, origin: QPointF, faces_left: bool) -> Projection:
    """Return the projection that a stage uses, in which nearer points are lower."""
    return Projection(
        np.array([[0, 0, -zoom if faces_left else zoom], [zoom, -zoom, 0]]), origin, zoom
    )


def orbit_projection(orbit: Orbit, size: QSizeF) -> Projection:
    scale = size.height() / orbit.distance
    axes = (orbit.view().axes()[:2] * ((scale,), (-scale,))).round(9)
    x, y = (-axes @ orbit.target).tolist()
    return Projection(axes, QPointF(x + size.width() / 2, y + size.height() / 2), scale)

"""How the canvas shows an object's own space. Points in it are (right, up, forward)."""

from typing import NamedTuple

import numpy as np
import numpy.typing as npt
from PySide6.QtCore import QPointF, QSizeF
from PySide6.QtGui import QPolygonF, QTransform

from editor.render.camera import Orbit
from engine.model.posing import Floats

RIGHT, UP, FORWARD = range(3)

_EDGE_ON = 0.05
"""An axis that looks so much shorter than it is points at the eye: no drag goes along it."""


class Projection(NamedTuple):
    axes: Floats
    """Two rows: how far across and how far down a step along each axis goes, in pixels."""
    origin: QPointF
    scale: float

    @property
    def seen_axes(self) -> tuple[int, ...]:
        """All but the one that is seen least. A sprite's depth is drawn, but counts as that one."""
        hidden = np.argmin(np.linalg.norm(self.axes, axis=0).round(6))
        return tuple(axis for axis in range(3) if axis != hidden)

    def pixel(self, point: npt.ArrayLike) -> QPointF:
        return self.origin + QPointF(*(self.axes @ np.asarray(point)).tolist())

    def polygon(self, points: npt.ArrayLike) -> QPolygonF:
        pixels = np.asarray(points) @ self.axes.T + self.origin.toTuple()
        return QPolygonF([QPointF(x, y) for x, y in pixels.tolist()])

    def shift(self, pixels: QPointF, along: tuple[int, ...]) -> list[int]:
        """The move along these axes alone that comes nearest to going so many pixels."""
        free = [it for it in along if np.linalg.norm(self.axes[:, it]) > _EDGE_ON * self.scale]
        moved = np.zeros(3)
        if free:
            moved[free] = np.linalg.lstsq(self.axes[:, free], (pixels.x(), pixels.y()))[0]
        return [round(each) for each in moved]

    def plane(self) -> QTransform:
        """From (forward, up) to pixels."""
        (_, up_x, forward_x), (_, up_y, forward_y) = self.axes.tolist()
        return QTransform(forward_x, forward_y, up_x, up_y, self.origin.x(), self.origin.y())


def sprite_lens(zoom: float, origin: QPointF, faces_left: bool) -> Projection:
    """As the game shows a stage: what is nearer is lower."""
    return Projection(
        np.array([[0, 0, -zoom if faces_left else zoom], [zoom, -zoom, 0]]), origin, zoom
    )


def orbit_lens(orbit: Orbit, size: QSizeF) -> Projection:
    scale = size.height() / orbit.distance
    axes = (orbit.view().axes()[:2] * ((scale,), (-scale,))).round(9)
    x, y = (-axes @ orbit.target).tolist()
    return Projection(axes, QPointF(x + size.width() / 2, y + size.height() / 2), scale)

"""The canvas's camera. It orbits a skeleton, and zooms a sprite by whole pixels."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtWidgets import QWidget

from editor.animate.canvas.projection import Projection, orbit_projection, sprite_projection
from editor.render.camera import Orbit
from editor.widgets.camera_2d import Camera2D, scale_to_fit
from engine.model.animation import Box

SIDE, FRONT, TOP = (-90, 0), (180, 0), (-90, 89)
"""Yaw and pitch."""

_ZOOMS = (0.125, 0.25, 0.5, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32)
"""Screen pixels per sprite pixel."""
_MARGIN = QSizeF(40, 64)
_MIN_FILL = 0.45


class CanvasCamera:
    """The canvas's view: a 2D camera for sprites, and an orbit for skeletons."""

    def __init__(self, widget: QWidget) -> None:
        self._widget = widget
        self.is_flat = False
        """Whether the frame is a sprite."""
        self.faces_left = False
        self.orbit = Orbit(yaw=SIDE[0], pitch=SIDE[1], is_flat=True)
        self.zoom: float = 1
        self._sprite = Camera2D(widget, (0, _ZOOMS[-1]))
        """The camera for sprites, in (forward, up)."""

    def projection(self) -> Projection:
        """Return the mapping between the object's coordinates and the canvas's pixels."""
        if not self.is_flat:
            return orbit_projection(self.orbit, QSizeF(self._widget.size()))
        ratio = self._widget.devicePixelRatioF()
        self._sprite.scale = self.zoom / ratio
        origin = (self._sprite.to_pixels().map(QPointF()) * ratio).toPoint()
        return sprite_projection(self._sprite.scale, QPointF(origin) / ratio, self.faces_left)

    def look_from(self, angles: tuple[int, int]) -> None:
        self.orbit.yaw, self.orbit.pitch = angles[0] + 180 * self.faces_left, angles[1]

    def flip_facing(self) -> None:
        self.faces_left = not self.faces_left
        self._sprite.is_mirrored = self.faces_left
        self.orbit.turn(180, 0)

    def frames_well(self, boxes: Sequence[Box]) -> bool:
        """Return whether the boxes are all visible, and fill enough of the view."""
        seen, whole = (
            self.projection().plane().mapRect(_side_bounds(boxes)),
            QRectF(self._widget.rect()),
        )
        share = max(seen.width() / whole.width(), seen.height() / whole.height())
        return whole.contains(seen) and (self.is_flat or share > _MIN_FILL)

    def fit(self, boxes: Sequence[Box]) -> None:
        """Frame the boxes and the ground under them, with a margin for wider moves."""
        side, available = (
            _side_bounds(boxes),
            (QSizeF(self._widget.size()) - _MARGIN).expandedTo(_MARGIN),
        )
        scale = scale_to_fit(side.size().expandedTo(QSizeF(16, 16)), available)
        self._sprite.centre = side.center()
        most = scale * 0.85 * self._widget.devicePixelRatioF()
        self.zoom = max((each for each in _ZOOMS if each <= min(most, 8)), default=_ZOOMS[0])
        self.orbit.target = (0, side.center().y(), side.center().x())
        self.orbit.distance = self._widget.height() / (scale * 0.9)

    def pan(self, pixels: QPointF) -> None:
        if self.is_flat:
            self._sprite.pan(pixels)
        else:
            self.orbit.pan(-pixels.x() / self._widget.height(), pixels.y() / self._widget.height())

    def zoom_by(self, steps: int, about: QPointF) -> None:
        before = self.projection()
        if self.is_flat:
            self.zoom = _ZOOMS[min(max(_ZOOMS.index(self.zoom) + steps, 0), len(_ZOOMS) - 1)]
        else:
            self.orbit.zoom(1.2**-steps)
        after = self.projection()
        self.pan(about - after.origin - (about - before.origin) * (after.scale / before.scale))


def _side_bounds(boxes: Sequence[Box]) -> QRectF:
    """Return the bounds of the boxes and the origin, in (forward, up)."""
    forwards = [0, *(edge for box in boxes for edge in (box.back, box.front))]
    ups = [0, *(edge for box in boxes for edge in (box.bottom, box.top))]
    return QRectF(QPointF(min(forwards), min(ups)), QPointF(max(forwards), max(ups)))

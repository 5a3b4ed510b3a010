"""The camera of every flat view: pan, zoom about the mouse, fit, and world to pixels."""

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QTransform
from PySide6.QtWidgets import QWidget

from editor.widgets.drags import Drag


class Camera2D:
    """Which part of a plane a widget shows. The map, canvas, graph and bench each have one."""

    def __init__(self, widget: QWidget, limits: tuple[float, float], y_up: bool = True) -> None:
        """`limits` are the least and the greatest scale that zooming reaches."""
        self.widget, self._limits, self._y_up = widget, limits, y_up
        self.centre = QPointF()
        """The point of the world that is in the middle of the widget."""
        self.scale = 1.0
        """Pixels to one unit of the world."""
        self.is_mirrored = False
        """Whether X grows to the left."""

    def to_pixels(self) -> QTransform:
        """Return the transform from the world to the widget."""
        x = -self.scale if self.is_mirrored else self.scale
        y = -self.scale if self._y_up else self.scale
        origin = QRectF(self.widget.rect()).center()
        origin -= QPointF(self.centre.x() * x, self.centre.y() * y)
        return QTransform(x, 0, 0, y, origin.x(), origin.y())

    def to_world(self, pixel: QPointF) -> QPointF:
        return self.to_pixels().inverted()[0].map(pixel)

    def visible_area(self) -> QRectF:
        return self.to_pixels().inverted()[0].mapRect(QRectF(self.widget.rect()))

    def place(self, point: QPointF, pixel: QPointF) -> None:
        """Move so that `point` of the world is shown at `pixel`."""
        self.centre = self.centre + point - self.to_world(pixel)

    def pan(self, pixels: QPointF) -> None:
        """Move the picture by `pixels`, as the user asked."""
        self.place(self.to_world(QPointF()), pixels)

    def panning(self, last: QPointF) -> Drag:
        """Return the drag that moves the picture with the mouse, from the pixel `last`."""
        while (at := (yield)) is not None:
            self.pan(at - last)
            self.widget.update()
            last = at

    def zoom(self, factor: float, about: QPointF) -> None:
        """Multiply the scale by `factor`, keeping the same point under the pixel `about`."""
        point, (least, greatest) = self.to_world(about), self._limits
        self.scale = min(max(self.scale * factor, least), greatest)
        self.place(point, about)

    def fit(self, area: QRectF) -> None:
        """Show all of `area`, centred and as large as fits."""
        self.scale = scale_to_fit(area.size(), QSizeF(self.widget.size()))
        self.centre = area.center()


def scale_to_fit(size: QSizeF, pixels: QSizeF) -> float:
    """Return the greatest scale at which `size` fits in `pixels`. It is always above zero."""
    wide = max(pixels.width(), 1) / max(size.width(), 1e-6)
    return min(wide, max(pixels.height(), 1) / max(size.height(), 1e-6))

"""Moving an orbit camera with the mouse."""

from collections.abc import Callable

from PySide6.QtCore import QPointF
from PySide6.QtGui import QWheelEvent

from editor.render.camera import Orbit
from editor.widgets.drags import Drag
from editor.widgets.viewport import Viewport

_DEGREES_PER_PIXEL = 0.4


def orbit_drag(view: Viewport, orbit: Orbit, start: QPointF) -> Drag:
    return _camera_drag(
        view, start, lambda x, y: orbit.turn(x * _DEGREES_PER_PIXEL, y * _DEGREES_PER_PIXEL)
    )


def orbit_pan_drag(view: Viewport, orbit: Orbit, start: QPointF) -> Drag:
    return _camera_drag(view, start, lambda x, y: orbit.pan(-x / view.height(), y / view.height()))


def wheel_zoom_factor(event: QWheelEvent) -> float:
    """Return the zoom factor of a wheel event, which is above 1 to zoom in."""
    return float(1.2 ** (event.angleDelta().y() / 120))


def _camera_drag(view: Viewport, last: QPointF, move: Callable[[float, float], None]) -> Drag:
    while (at := (yield)) is not None:
        move(at.x() - last.x(), at.y() - last.y())
        last = at
        view.refresh()

"""The 3D view's fly mode: hold the right button, look with the mouse and move with the keys.

The same keys edit heights at other times, so they are captured only while the button is down.
"""

from PySide6.QtCore import QElapsedTimer, QEvent, QObject, QPointF, Qt, QTimer
from PySide6.QtGui import QKeyEvent

from editor.render.camera import Orbit
from editor.widgets.drags import Drag
from editor.widgets.viewport import Viewport
from engine.model.heights import SECTOR

_SPEED, _SHIFT_FACTOR = 5 * SECTOR, 3
_DEGREES_PER_PIXEL = 0.25
_KEYS: dict[int, tuple[int, int, int]] = {
    Qt.Key.Key_W: (0, 0, 1),
    Qt.Key.Key_S: (0, 0, -1),
    Qt.Key.Key_D: (1, 0, 0),
    Qt.Key.Key_A: (-1, 0, 0),
    Qt.Key.Key_E: (0, 1, 0),
    Qt.Key.Key_Q: (0, -1, 0),
    # For keyboards on which those letters do not lie together.
    Qt.Key.Key_Up: (0, 0, 1),
    Qt.Key.Key_Down: (0, 0, -1),
    Qt.Key.Key_Right: (1, 0, 0),
    Qt.Key.Key_Left: (-1, 0, 0),
    Qt.Key.Key_PageUp: (0, 1, 0),
    Qt.Key.Key_PageDown: (0, -1, 0),
}


class _FlyController(QObject):
    def __init__(self, view: Viewport, orbit: Orbit) -> None:
        super().__init__()
        self._view, self._orbit = view, orbit
        self._held: set[int] = set()
        self.has_flown = False
        self._clock, self.timer = QElapsedTimer(), QTimer(self, interval=16)
        self._clock.start()
        self.timer.timeout.connect(self._fly)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.key() not in (*_KEYS, Qt.Key.Key_Shift):
            return False
        if not event.isAutoRepeat() and event.type() != QEvent.Type.ShortcutOverride:
            is_down = event.type() == QEvent.Type.KeyPress
            (self._held.add if is_down else self._held.discard)(event.key())
        event.accept()
        return True

    def _fly(self) -> None:
        stride = _SPEED * min(self._clock.restart() / 1000, 0.2)
        stride *= _SHIFT_FACTOR if Qt.Key.Key_Shift in self._held else 1
        if directions := [direction for key, direction in _KEYS.items() if key in self._held]:
            self.has_flown = True
            self._orbit.fly(*(stride * sum(axis) for axis in zip(*directions, strict=True)))
            self._view.refresh()


def fly_drag(view: Viewport, orbit: Orbit, last: QPointF) -> Drag:
    """Run a right-button drag: the mouse orbits until a key is pressed, then looks around."""
    controller = _FlyController(view, orbit)
    view.installEventFilter(controller)
    controller.timer.start()
    try:
        while (at := (yield)) is not None:
            moved, last = (at - last) * _DEGREES_PER_PIXEL, at
            (orbit.look_around if controller.has_flown else orbit.turn)(moved.x(), moved.y())
            view.refresh()
    finally:
        controller.timer.stop()
        view.removeEventFilter(controller)

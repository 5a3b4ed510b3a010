"""Changing a number by dragging sideways on it, or on its label."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

from editor.document.document import Document, Gesture
from editor.widgets.fields import Number

DRAG_HINT = "Drag sideways to change it: with Shift faster, with Ctrl finer."

_PIXELS_PER_STEP = 4


class NumberDrag(QObject):
    """Drags a number field as one undo step. Esc cancels, and a plain click goes to the widget."""

    ended = Signal()

    def __init__(self, document: Document, field: Callable[[], Number], *handles: QWidget) -> None:
        super().__init__(handles[0])
        self._document, self._field = document, field
        self._gesture: Gesture | None = None
        self._last_x: float | None = None
        self._start_value = self._value = self._step = 0.0
        for handle in handles:
            handle.installEventFilter(self)

    @property
    def is_dragging(self) -> bool:
        return self._gesture is not None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QMouseEvent) and isinstance(watched, QWidget):
            if kind == QEvent.Type.MouseButtonPress and not self.is_dragging:
                can_drag = event.button() == Qt.MouseButton.LeftButton and watched.isEnabled()
                self._last_x = event.globalPosition().x() if can_drag else None
            elif kind == QEvent.Type.MouseMove and event.buttons() & Qt.MouseButton.LeftButton:
                self._move(event)
                return self.is_dragging
            elif kind == QEvent.Type.MouseButtonRelease:
                self._finish()
        elif self._gesture and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()  # which also keeps the key from any shortcut
            if kind == QEvent.Type.KeyPress:
                self._set_value(self._gesture, self._start_value)
                self._finish()
            return True
        return False

    def _move(self, event: QMouseEvent) -> None:
        if self._last_x is None:
            return
        field, dx = self._field(), event.globalPosition().x() - self._last_x
        if self._gesture is None:
            if abs(dx) < QApplication.startDragDistance():
                return
            self._gesture = self._begin(field)
        self._last_x += dx
        modifiers, key = event.modifiers(), Qt.KeyboardModifier
        speed = (
            10 if modifiers & key.ShiftModifier else 0.1 if modifiers & key.ControlModifier else 1
        )
        self._value += dx / _PIXELS_PER_STEP * self._step * speed
        low, high = min(field.low, self._start_value), max(field.high, self._start_value)
        self._value = min(max(self._value, low), high)
        self._set_value(self._gesture, round(self._value, field.decimals or None))

    def _set_value(self, gesture: Gesture, value: float) -> None:
        """Set the field, even after a cancel, which does not restore a tool's own options."""
        if value == self._start_value:
            gesture.cancel()
        if value != (field := self._field()).value:
            with self._document.grouping_into(gesture):
                field.set(value)

    def _begin(self, field: Number) -> Gesture:
        self._start_value = self._value = field.value
        self._step = 0.1 if field.decimals and abs(field.value) < 20 else 1
        if application := QApplication.instance():
            application.installEventFilter(self)  # for Esc, wherever the focus is
        return self._document.begin(f"Change {field.label.lower()}")

    def _finish(self) -> None:
        gesture, self._gesture, self._last_x = self._gesture, None, None
        if gesture:
            if application := QApplication.instance():
                application.removeEventFilter(self)
            self._document.end(gesture)
            self.ended.emit()

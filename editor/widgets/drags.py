"""A drag is one generator, read top to bottom: it is sent each new position, and None at the end.

Cancelling throws `Cancelled` into it at the place where it waits.
"""

from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from typing import TypeAlias

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

from editor.document.document import Document, Gesture

Drag: TypeAlias = Generator[None, QPointF | None, None]

_TREMOR = 4
"""Pixels."""


class Cancelled(Exception):
    pass


@contextmanager
def one_step(document: Document, label: str) -> Iterator[Gesture]:
    """The edits of a drag, which are taken back if it is cancelled."""
    gesture = document.begin(label)
    try:
        yield gesture
    except Cancelled:
        gesture.cancel()
        raise
    finally:
        document.end(gesture)


def or_click(drag: Drag, anchor: Callable[[], QPointF | None], click: Callable[[], object]) -> Drag:
    """A camera's drag was only a click if the pixel of some fixed place has stayed where it was."""
    before = anchor()
    yield from drag
    after = anchor()
    if before is not None and after is not None and (after - before).manhattanLength() <= _TREMOR:
        click()


class DragRunner(QObject):
    """Feeds a widget's mouse to the drag that `begin` gives for a press. Esc cancels it."""

    def __init__(
        self,
        widget: QWidget,
        begin: Callable[[QMouseEvent], Drag | None],
        keys_from: QWidget | None = None,
    ) -> None:
        super().__init__(widget)
        self._widget, self._begin = keys_from or widget, begin
        self._drag: Drag | None = None
        self._widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._widget.installEventFilter(self)
        widget.installEventFilter(self)

    def cancel(self) -> None:
        drag, self._drag = self._drag, None
        if drag is not None:
            with suppress(Cancelled, StopIteration):
                drag.throw(Cancelled())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QMouseEvent):
            if kind in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick):
                return self._press(event)
            if self._drag is not None and kind == QEvent.Type.MouseMove:
                self._send(event.position())
            elif self._drag is not None and kind == QEvent.Type.MouseButtonRelease:
                self._send(None)
                self._drag = None
        elif self._drag and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()  # which also keeps the key from any shortcut
            if kind == QEvent.Type.KeyPress:
                self.cancel()
            return True
        elif kind == QEvent.Type.Hide:
            self.cancel()
        return False

    def _press(self, event: QMouseEvent) -> bool:
        if self._drag is None:
            self._widget.setFocus()
            self._drag = self._begin(event)
            self._send(None)
        return True

    def _send(self, position: QPointF | None) -> None:
        drag, self._drag = self._drag, None
        if drag is not None:
            with suppress(StopIteration):
                drag.send(position)
                self._drag = drag

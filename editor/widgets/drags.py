"""Mouse drags as generators: a drag is sent each new position, and None on release.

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

_CLICK_TOLERANCE = 4
"""The most pixels of movement that still count as a click."""


class Cancelled(Exception):
    """Raised inside a drag when Esc is pressed or its widget is hidden."""


@contextmanager
def undo_step(document: Document, label: str) -> Iterator[Gesture]:
    """Group a drag's edits into one undo step, and revert them if it is cancelled."""
    gesture = document.begin(label)
    try:
        yield gesture
    except Cancelled:
        gesture.cancel()
        raise
    finally:
        document.end(gesture)


def drag_or_click(
    drag: Drag, anchor: Callable[[], QPointF | None], click: Callable[[], object]
) -> Drag:
    """Run a camera drag, then call `click` if the pixel that `anchor` returns has not moved."""
    before = anchor()
    yield from drag
    after = anchor()
    if (
        before is not None
        and after is not None
        and (after - before).manhattanLength() <= _CLICK_TOLERANCE
    ):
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

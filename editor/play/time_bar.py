"""The time bar, which shows a run's events and seeks when dragged, and time formatting."""

import html
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from PySide6.QtCore import QEvent, QLineF, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QToolTip, QWidget

from editor.level.map_painting import use_small_font
from editor.play.colours import event_colour
from editor.play.panel import TimePin
from editor.play.session import Session
from editor.widgets import theme
from editor.widgets.drags import Drag, DragRunner
from engine.model.events import EventKind
from engine.replay.history import RunHistory

_MARGIN, _RULER, _TRACK, _PIN = 10, 16, 16, 14
_MIN_SECONDS, _LABEL_ROOM, _MAX_MARKS, _MAX_EDITS = 10, 64, 400, 50
_STEPS = (0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600)
"""Seconds from one label to the next."""


class TimeBar(QWidget):
    zoomed = Signal()

    def __init__(self, session: Session, more_pins: Callable[[], Iterable[TimePin]]) -> None:
        super().__init__()
        self._session, self._more_pins = session, more_pins
        self._window: tuple[float, float] | None = None
        """The range of ticks in view, or None for the whole run."""
        self.setFixedHeight(_RULER + _TRACK + 4)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        DragRunner(self, self._begin_drag)
        session.started.connect(lambda: setattr(self, "_window", None))
        session.ticked.connect(self._keep_in_view)

    def span(self) -> tuple[float, float]:
        history = self._session.history
        if history is None:
            return 0, 1
        least = _MIN_SECONDS * history.game.tick_rate
        return self._window or (0, max(history.length, least))

    def pixel_of(self, tick: float) -> QPointF:
        first, last = self.span()
        x = _MARGIN + (tick - first) / (last - first) * (self.width() - 2 * _MARGIN)
        return QPointF(x, _RULER + _TRACK / 2)

    def pins(self) -> Iterator[TimePin]:
        if history := self._session.history:
            for tick in history.edits[-_MAX_EDITS:]:
                yield TimePin(tick, "An edit", "pencil", theme.faint)
            if (divergence := self._session.divergence_tick) is not None:
                yield TimePin(
                    divergence, "First difference from the ghost", "call-split", theme.bad
                )
            yield from self._more_pins()

    def seek_drag(self, tick_at: Callable[[QPointF], float], at: QPointF | None) -> Drag:
        """Seek as the mouse drags. Ticks not yet simulated wait until the button is released."""
        tick = 0
        while at is not None and (history := self._session.history):
            tick = round(tick_at(at))
            self._session.seek(min(tick, history.reached))
            at = yield
        self._session.seek(tick)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            pin = self._pin_at(QPointF(event.pos()))
            text = pin.text if pin else "Drag to rewind, and scroll to zoom."
            QToolTip.showText(event.globalPos(), f"<qt>{html.escape(text)}</qt>", self)
            return True
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if history := self._session.history:
            (first, last), at = self.span(), self._tick_at(event.position())
            least = history.game.tick_rate
            width = max((last - first) * 0.998 ** event.angleDelta().y(), least)
            first = at - (at - first) * width / (last - first)
            first = max(min(first, history.length - width), 0)
            self._window = (first, first + width) if width < history.length else None
            self.update()
            self.zoomed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.panel())
            track = QRectF(_MARGIN, _RULER, self.width() - 2 * _MARGIN, _TRACK)
            painter.fillRect(track, theme.field())
            if history := self._session.history:
                self._paint_ruler(painter, history.game.tick_rate)
                self._paint_run(painter, history, track)
                for pin in self.pins():
                    theme.icon(pin.icon, pin.colour).paint(painter, self._pin_rect(pin))
                x = self.pixel_of(history.tick).x()
                painter.fillRect(QRectF(x - 1, _RULER - 3, 2, _TRACK + 6), theme.text())

    def _paint_ruler(self, painter: QPainter, tick_rate: int) -> None:
        first, last = (tick / tick_rate for tick in self.span())
        least = (last - first) * _LABEL_ROOM / self.width()
        step = next((each for each in _STEPS if each >= least), _STEPS[-1])
        use_small_font(painter)
        for number in range(math.ceil(first / step), int(last / step) + 1):
            x = self.pixel_of(number * step * tick_rate).x()
            painter.setPen(theme.disabled())
            painter.drawLine(QLineF(x, 5, x, _RULER))
            if x < self.width() - _LABEL_ROOM / 2:
                painter.setPen(theme.faint())
                painter.drawText(QPointF(x + 3, 12), format_clock(number * step, int(step < 1)))

    def _paint_run(self, painter: QPainter, history: RunHistory, track: QRectF) -> None:
        """Paint the played, simulated and recorded ranges, and a mark for each event."""
        for tick, colour in (
            (history.length, theme.line()),
            (history.reached, theme.accent(50)),
            (history.tick, theme.accent(70)),
        ):
            width = min(self.pixel_of(tick).x() - track.left(), track.width())
            painter.fillRect(QRectF(track.left(), track.top(), max(width, 0), _TRACK), colour)
        first, last = self.span()
        events, scale = history.events_between(first, last), track.width() / (last - first)
        marks = defaultdict[EventKind, set[int]](set)
        for event in events[:: len(events) // _MAX_MARKS + 1]:
            marks[event.kind].add(round((event.tick - first) * scale) + _MARGIN)
        painter.setPen(Qt.PenStyle.NoPen)
        for kind, places in marks.items():
            painter.setBrush(event_colour(kind)())
            painter.drawRects([QRect(x - 1, _RULER + 4, 2, _TRACK - 8) for x in places])

    def _pin_rect(self, pin: TimePin) -> QRect:
        return QRect(round(self.pixel_of(pin.tick).x() - _PIN / 2), _RULER - _PIN, _PIN, _PIN)

    def _pin_at(self, pixel: QPointF) -> TimePin | None:
        under = [pin for pin in self.pins() if self._pin_rect(pin).contains(pixel.toPoint())]
        return under[-1] if under else None

    def _tick_at(self, pixel: QPointF) -> float:
        first, last = self.span()
        return first + (pixel.x() - _MARGIN) / (self.width() - 2 * _MARGIN) * (last - first)

    def _begin_drag(self, event: QMouseEvent) -> Drag | None:
        if pin := self._pin_at(event.position()):
            self._session.seek(pin.tick)
            return None
        return self.seek_drag(self._tick_at, event.position())

    def _keep_in_view(self) -> None:
        if self._window and (history := self._session.history):
            first, last = self._window
            shift = max(history.tick - last, 0) + min(history.tick - first, 0)
            self._window = first + shift, last + shift


def format_clock(seconds: float, decimals: int = 2) -> str:
    """Format a time as minutes and seconds, such as 1:07.50."""
    minutes, rest = divmod(round(seconds, decimals), 60)
    return f"{minutes:.0f}:{rest:0{decimals + 3 if decimals else 2}.{decimals}f}"

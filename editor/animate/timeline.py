"""Frames from left to right, each as wide as its delay, with tracks under them."""

from bisect import bisect_right
from itertools import accumulate
from statistics import median

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from editor.animate.desk import Desk
from editor.animate.tracks import Bar, Track, scrubbing, tracks_of
from editor.shell.drags import Drag, DragRunner
from editor.shell.theme import ACCENT, CANVAS, DISABLED, FAINT, FIELD, LINE, PANEL, TEXT
from editor.shell.viewport import write_centred

_TITLES, _RULER, _ROW, _MARGIN = 128, 26, 21, 10
_WIDEST = 6
"""In usual frames. A long hold would otherwise squeeze all the others out of sight."""

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class Timeline(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._document = desk, desk.document
        self._tracks: list[Track] = []
        self._starts: list[float] = [0]
        DragRunner(self, self._begin)

    def refresh(self) -> None:
        kind, animation = self._document.object, self._document.animation
        self._tracks, self._starts = [], [0]
        if kind and animation and animation.frames:
            self._tracks = list(tracks_of(self._desk, kind, animation))
            usual = max(median(frame.delay for frame in animation.frames), 1)
            widths = (
                min(f.delay, _WIDEST * usual) if f.delay > 0 else usual for f in animation.frames
            )
            self._starts = [0, *accumulate(widths)]
        self.setMinimumHeight(_RULER + _ROW * len(self._tracks) + 4)
        self.update()

    def pixel_of(self, frame: int, track: str = "") -> QPointF:
        """The middle of a frame, on the ruler or on the first track with that title."""
        rows = [each.title for each in self._tracks]
        y = _RULER + _ROW * (rows.index(track) + 0.5) if track else _RULER / 2
        return QPointF(self._span(frame, frame).center().x(), y)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(FIELD))
            if not self._tracks:
                write_centred(painter, self, "An animation's frames and events are shown here.")
                return
            font = painter.font()
            font.setPixelSize(11)
            painter.setFont(font)
            painter.fillRect(0, 0, _TITLES, self.height(), QColor(PANEL))
            self._paint_frames(painter)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for row, track in enumerate(self._tracks):
                self._paint_track(painter, track, _RULER + row * _ROW)

    def _x(self, frame: int) -> float:
        start = self._starts[min(max(frame, 0), len(self._starts) - 1)]
        return _TITLES + start / self._starts[-1] * (self.width() - _TITLES - _MARGIN)

    def _span(self, first: int, last: int, top: float = 0, height: float = _RULER) -> QRectF:
        """A frame past the end gets a sliver in the margin."""
        return QRectF(self._x(first), top, max(self._x(last + 1) - self._x(first), 4), height)

    def _frame_at(self, pixel: QPointF) -> int:
        share = (pixel.x() - _TITLES) / (self.width() - _TITLES - _MARGIN)
        frame = bisect_right(self._starts, share * self._starts[-1]) - 1
        return min(max(frame, 0), len(self._starts) - 2)

    def _paint_frames(self, painter: QPainter) -> None:
        count, current = len(self._starts) - 1, self._document.selection.frame
        painter.fillRect(0, 0, self.width(), _RULER, QColor(PANEL))
        painter.fillRect(self._span(current, current, 0, self.height()), QColor(47, 143, 163, 60))
        painter.fillRect(self._span(current, current), QColor(ACCENT))
        painter.setPen(QColor(TEXT))
        painter.drawText(
            QRectF(8, 0, _TITLES, _RULER), _LEFT, f"Frame {current} of 0 to {count - 1}"
        )
        room = self._span(0, count - 1).width() / count
        every = next((step for step in (1, 2, 5, 10, 20, 50) if room * step >= 20), 100)
        for frame in range(0, count, every):
            span = self._span(frame, frame)
            painter.setPen(QColor(PANEL))
            painter.drawLine(QLineF(span.left(), _RULER, span.left(), self.height()))
            painter.setPen(QColor(LINE))
            painter.drawLine(QLineF(span.left(), _RULER - 8, span.left(), _RULER))
            painter.setPen(QColor(TEXT if frame == current else FAINT))
            painter.drawText(span.adjusted(-14, 0, 14, 0), Qt.AlignmentFlag.AlignCenter, str(frame))

    def _paint_track(self, painter: QPainter, track: Track, top: int) -> None:
        self._write(painter, QRectF(8, top, _TITLES - 12, _ROW), track.title, track.colour)
        if not track.bars:
            self._write(
                painter, QRectF(_TITLES + 6, top, 300, _ROW), track.when_empty, QColor(DISABLED)
            )
        limits = [self._x(bar.first) for bar in track.bars[1:]] + [self.width()]
        for bar, limit in zip(track.bars, limits, strict=False):
            self._paint_bar(painter, bar, track.colour, top, limit)

    def _paint_bar(
        self, painter: QPainter, bar: Bar, colour: QColor, top: int, limit: float
    ) -> None:
        span = self._span(bar.first, bar.last, top + 3, _ROW - 6).adjusted(0.5, 0, -0.5, 0)
        painter.setPen(QPen(QColor("white"), 2) if bar.is_selected else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(colour)
        painter.drawRoundedRect(span, 3, 3)
        if painter.fontMetrics().horizontalAdvance(bar.text) + 8 <= span.width():
            self._write(painter, span.adjusted(4, 0, 0, 0), bar.text, QColor(CANVAS))
        else:
            beside = QRectF(span.right() + 4, top, limit - span.right() - 6, _ROW)
            self._write(painter, beside, bar.text, colour)

    @staticmethod
    def _write(painter: QPainter, place: QRectF, text: str, colour: QColor) -> None:
        fitting = painter.fontMetrics().elidedText(
            text, Qt.TextElideMode.ElideRight, int(place.width())
        )
        painter.setPen(colour)
        painter.drawText(place, _LEFT, fitting)

    def _begin(self, event: QMouseEvent) -> Drag | None:
        at = event.position()
        if event.button() != Qt.MouseButton.LeftButton or not self._tracks or at.x() < _TITLES:
            return None
        self._desk.stop()
        row, frame = int((at.y() - _RULER) // _ROW), self._frame_at(at)
        if 0 <= row < len(self._tracks):
            return self._tracks[row].press(frame, self._frame_at)
        return scrubbing(self._desk, frame, self._frame_at)

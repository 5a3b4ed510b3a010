"""Paints the timeline: the ruler, the thumbnail strip and the tracks."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from editor.animate.colours import BONE, ON_COLOUR
from editor.animate.timeline.scale import TimeScale
from editor.animate.timeline.thumbnails import Thumbnails
from editor.animate.timeline.tracks import Bar, Track
from editor.document.selection import Selection
from editor.widgets import theme
from engine.model.animation import Animation, Pose

TITLES, RULER, STRIP, ROW = 112, 20, 52, 17
HEAD = RULER + STRIP
THUMBNAIL = STRIP - 8

_MIN_THUMBNAIL_WIDTH = 24
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_DIAMOND = QPolygonF([QPointF(0, -3), QPointF(3, 0), QPointF(0, 3), QPointF(-3, 0)])


class TimelinePainter:
    """Paints the timeline once, with one QPainter."""

    def __init__(
        self, painter: QPainter, area: QRectF, scale: TimeScale, selection: Selection
    ) -> None:
        self._painter, self._area, self._scale, self._selection = painter, area, scale, selection
        self._lanes = area.adjusted(TITLES, 0, 0, 0)
        ends = (scale.frame_at(self._lanes.topLeft()), scale.frame_at(area.topRight()))
        self._visible_frames = range(ends[0], ends[1] + 1)
        font = painter.font()
        font.setPixelSize(11)
        painter.setFont(font)

    def paint_background(self, animation: Animation) -> None:
        """Paint the background, ruler and highlights: all that depends on the selection."""
        painter, area = self._painter, self._area
        painter.fillRect(area, theme.field())
        painter.fillRect(QRectF(0, 0, TITLES, area.height()), theme.panel())
        painter.fillRect(QRectF(0, 0, area.width(), HEAD), theme.panel())
        painter.fillRect(QRectF(0, HEAD - 1, area.width(), 1), theme.line())
        title = f"Frame {self._selection.frame} / {len(animation.frames) - 1}"
        self._draw_text(QRectF(9, 0, TITLES - 9, RULER), title, theme.text())
        painter.setClipRect(self._lanes)
        self._paint_columns()
        self._paint_ruler()
        self._paint_cells()
        painter.setClipping(False)

    def paint_tracks(self, tracks: list[Track], scrolled: int) -> None:
        painter, rows = self._painter, self._area.adjusted(0, HEAD, 0, 0)
        for row, track in enumerate(tracks):
            if HEAD - ROW < (top := HEAD + row * ROW - scrolled) < rows.bottom():
                painter.setClipRect(rows)
                painter.fillRect(QRectF(0, top + ROW - 1, rows.width(), 1), theme.line(90))
                painter.fillRect(QRectF(0, top + 1, 3, ROW - 3), track.colour())
                self._draw_text(QRectF(9, top, TITLES - 12, ROW), track.title, theme.text())
                painter.setClipRect(rows & self._lanes)
                self._paint_bars(track, top)

    def paint_frames(self, animation: Animation, thumbnails: Thumbnails) -> None:
        caption = "Frames"
        if keys := animation.keyframes:
            caption = f"Keyframes: 1 in {keys.spacing}" if keys.spacing > 1 else "Keyframes: all"
        self._painter.setClipping(False)
        self._draw_text(QRectF(9, RULER, TITLES - 9, STRIP), caption, theme.faint())
        self._painter.setClipRect(self._lanes)
        least = thumbnails.typical_width() if keys else 0
        self._paint_thumbnails(thumbnails, max(least, _MIN_THUMBNAIL_WIDTH))
        self._paint_timing(animation)

    def _numbered_frames(self) -> range:
        """Return the visible frames that get a number on the ruler."""
        visible = self._visible_frames
        room = (self._scale.x(visible.stop) - self._scale.x(visible.start)) / len(visible)
        least = max(22, self._painter.fontMetrics().horizontalAdvance(str(visible.stop)) + 8)
        every = next((step for step in (1, 2, 5, 10, 20, 50, 100) if room * step >= least), 500)
        return range(visible.start - visible.start % every, visible.stop, every)

    def _paint_columns(self) -> None:
        painter, scale, height = self._painter, self._scale, self._area.height()
        painter.setPen(theme.panel())
        for frame in (*self._numbered_frames(), scale.frame_count):
            painter.drawLine(QLineF(scale.x(frame), HEAD, scale.x(frame), height))
        for frame in self._selection.frames if self._selection.picked else ():
            painter.fillRect(scale.span(frame, frame, HEAD, height), theme.accent(26))
        frame = self._selection.frame
        painter.fillRect(scale.span(frame, frame, HEAD, height), theme.accent(56))

    def _paint_ruler(self) -> None:
        painter, current, free_from = self._painter, self._selection.frame, -1e9
        head = self._scale.span(current, current, 1, RULER - 2)
        wider = max(painter.fontMetrics().horizontalAdvance(str(current)) + 6 - head.width(), 0) / 2
        head.adjust(-wider, 0, wider, 0)
        painter.setPen(theme.faint())
        for frame in self._numbered_frames():
            middle = self._scale.span(frame, frame, 0, RULER).center().x()
            is_clear = abs(middle - head.center().x()) > min(head.width() / 2 + 8, 16)
            if middle > free_from and is_clear:
                place, free_from = QRectF(middle - 20, 0, 40, RULER), middle + 16
                painter.drawText(place, Qt.AlignmentFlag.AlignCenter, str(frame))
        painter.fillRect(head, theme.accent())
        painter.setPen(theme.on_accent())
        painter.drawText(head, Qt.AlignmentFlag.AlignCenter, str(current))

    def _paint_cells(self) -> None:
        painter, scale, visible = self._painter, self._scale, self._visible_frames
        painter.fillRect(scale.span(visible[0], visible[-1], RULER, STRIP - 1), theme.canvas())
        picked = set(self._selection.frames if self._selection.picked else ())
        for frame in visible:
            cell = scale.span(frame, frame, RULER, STRIP - 1)
            if frame in picked or frame == self._selection.frame:
                painter.fillRect(cell, theme.accent(110 if frame in picked else 56))
            if cell.width() > 5:
                painter.fillRect(QRectF(cell.right() - 1, RULER, 1, STRIP), theme.line())

    def _paint_thumbnails(self, thumbnails: Thumbnails, least: float) -> None:
        """Paint thumbnails cropped to their frames, skipping some to keep `least` width."""
        ratio, free_from = self._painter.device().devicePixelRatioF(), self._scale.left
        for frame in self._visible_frames:
            cell = self._scale.span(frame, frame, RULER + 3, THUMBNAIL)
            room, middle = max(cell.width() - 1, least), cell.center().x()
            if frame == 0:
                middle = max(middle, self._scale.left + room / 2)
            if middle - room / 2 >= free_from - 1:
                image = thumbnails.of(frame, ratio)
                width = min(round(room * ratio), image.width())
                part = QRectF((image.width() - width) // 2, 0, width, image.height())
                corner = QPointF(round(middle - width / ratio / 2), cell.top())
                self._painter.drawImage(corner, image, part)
                free_from = middle + room / 2

    def _paint_timing(self, animation: Animation) -> None:
        """Paint a diamond under each keyframe, or each sprite's delay."""
        painter, spacing = self._painter, animation.keyframes.spacing if animation.keyframes else 1
        for number in self._visible_frames:
            frame, cell = animation.frames[number], self._scale.span(number, number, HEAD - 14, 13)
            if isinstance(frame.picture, Pose) and frame.delay == 1:
                if frame.picture.tick % spacing == 0 and cell.width() * spacing > 6:
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(BONE())
                    painter.drawPolygon(_DIAMOND.translated(cell.center().x(), HEAD - 5))
                continue
            text = str(frame.delay) if frame.delay >= 0 else "∞"
            if (width := painter.fontMetrics().horizontalAdvance(text) + 4) < cell.width():
                tag = QRectF(cell.right() - width - 1, cell.top(), width, cell.height())
                painter.fillRect(tag, theme.canvas(190))
                painter.setPen(theme.faint())
                painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, text)

    def _paint_bars(self, track: Track, top: int) -> None:
        if not track.bars:
            self._draw_text(QRectF(TITLES + 8, top, 400, ROW), track.when_empty, theme.faint(200))
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        starts = [self._scale.x(bar.first) for bar in track.bars[1:]]
        free_from = self._lanes.left()
        for bar, limit in zip(track.bars, [*starts, self._area.width()], strict=False):
            if bar.first <= self._visible_frames.stop and limit > self._lanes.left():
                free_from = self._paint_bar(bar, track.colour(), top, free_from, limit)
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)

    def _paint_bar(self, bar: Bar, colour: QColor, top: int, left: float, right: float) -> float:
        """Paint a bar with its text inside or beside it, and return the rightmost x used."""
        painter = self._painter
        span = self._scale.span(bar.first, bar.last, top + 1.5, ROW - 4).adjusted(0.5, 0, -0.5, 0)
        painter.setPen(QPen(theme.text(), 2) if bar.is_selected else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(colour)
        painter.drawRoundedRect(span, 3, 3)
        width = painter.fontMetrics().horizontalAdvance(bar.text) + 2.0
        inside = (span & self._lanes).adjusted(4, -1, -2, 1)
        after, before = right - span.right() - 6, span.left() - left - 6
        if inside.width() >= min(width, max(after, before)):
            self._draw_text(inside, bar.text, ON_COLOUR())
        elif after >= min(width, before):
            self._draw_text(QRectF(span.right() + 4, top, after, ROW), bar.text, colour)
            return span.right() + 4 + min(width, after)
        else:
            width = min(width, before)
            self._draw_text(QRectF(span.left() - 4 - width, top, width, ROW), bar.text, colour)
        return span.right()

    def _draw_text(self, place: QRectF, text: str, colour: QColor) -> None:
        if text and place.width() > 8:
            metrics = self._painter.fontMetrics()
            self._painter.setPen(colour)
            elided = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(place.width()))
            self._painter.drawText(place, _LEFT, elided)

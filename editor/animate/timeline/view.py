"""The timeline widget: frames from left to right, as wide as their delays, over their tracks."""

from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QAction,
    QContextMenuEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QMenu

from editor.animate.context import AnimateContext
from editor.animate.timeline.painting import (
    HEAD,
    ROW,
    RULER,
    STRIP,
    THUMBNAIL,
    TITLES,
    TimelinePainter,
)
from editor.animate.timeline.scale import TimeScale, frame_start_ticks, typical_delay
from editor.animate.timeline.strip import drag_on_strip, frames_to_retime
from editor.animate.timeline.thumbnails import Thumbnails
from editor.animate.timeline.track_drags import drag_playhead
from editor.animate.timeline.tracks import Track, Tracks
from editor.document.selection import Selection
from editor.widgets import theme
from editor.widgets.drags import Drag, DragRunner
from editor.widgets.viewport import draw_centred_text, wheel_zoom_factor
from engine.model.animation import Animation
from engine.model.project import Project

FRAMES = "Frames"
"""The track name by which `pixel_of` and `reveal` know the thumbnail strip."""

_MARGIN = 28
_MAX_FITTED_WIDTH, _MAX_ZOOMED_WIDTH = 84, 240
"""The most pixels that a typical frame gets when zoomed to fit, and when zoomed in."""


class Timeline(QAbstractScrollArea):
    """Shows the selected animation's frames and tracks, and edits them by mouse."""

    pointed = Signal(str)

    def __init__(self, context: AnimateContext) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self._context, self._document = context, context.document
        self.frame_actions: list[QAction] = []
        """The actions of the context menu."""
        self._tracks: list[Track] = []
        self._tracks_key: tuple[Project | None, Selection | None] = (None, None)
        self._contents: tuple[object, QPixmap] | None = None
        """A cached pixmap of the frames and tracks, with the layout that it was painted for."""
        self._thumbnails = Thumbnails(THUMBNAIL)
        self._repainter = QTimer(self, singleShot=True, interval=0)
        self._repainter.timeout.connect(self._repaint)
        self._starts: list[float] = [0, 1]
        self._typical_delay = self._tick = self._zoom = 1.0
        self._playhead: tuple[str, str, int] = ("", "", 0)
        self.setMinimumHeight(HEAD + 2 * ROW)
        self.verticalScrollBar().setSingleStep(ROW)
        self.horizontalScrollBar().setSingleStep(ROW)
        self.viewport().setMouseTracking(True)
        self._drags = DragRunner(self.viewport(), self._begin_drag, keys_from=self)
        theme.changed.connect(self._on_theme_changed)

    def refresh(self) -> None:
        document, selection = self._document, self._document.selection
        obj, animation = document.object, document.animation
        before = self._playhead
        self._playhead = (selection.object, selection.animation, selection.frame)
        if before[:2] != self._playhead[:2]:
            self._drags.cancel()
            self._zoom = 1
            self.verticalScrollBar().setValue(0)
        if not (obj and animation and animation.frames):
            self._tracks, self._tracks_key = [], (None, None)
        else:
            # Scrubbing changes the tracks only by moving from one selected box to another.
            chosen = selection._replace(frame=selection.frame * bool(selection.box), picked=None)
            if self._tracks_key[0] is not document.project or self._tracks_key[1] != chosen:
                self._tracks_key, self._contents = (document.project, chosen), None
                self._tracks = list(Tracks(self._context, obj, animation))
            if not document.is_dragging:
                self._typical_delay = typical_delay(animation, obj.tick_rate)
            self._starts = frame_start_ticks(animation, self._typical_delay)
            self._thumbnails.show(document.project, obj, animation)
        self._lay_out()
        if before != self._playhead:
            self.reveal(selection.frame)

    def scale(self) -> TimeScale:
        return TimeScale(self._starts, TITLES - self.horizontalScrollBar().value(), self._tick)

    def zoom_by(self, factor: float, about: float | None = None) -> None:
        """Zoom about an x pixel or the playhead, never further out than fits all frames."""
        before = self.scale()
        about = before.x(self._document.selection.frame) if about is None else about
        self._zoom = max(
            min(self._zoom * factor, _MAX_ZOOMED_WIDTH / self._typical_delay / self._fitted_tick()),
            1,
        )
        self._lay_out()
        moment = (about - before.left) / before.tick
        self.horizontalScrollBar().setValue(round(TITLES + moment * self._tick - about))

    def reveal(self, frame: int, track: str = "") -> None:
        span, across = self.scale().span(frame, frame, 0, 1), self.horizontalScrollBar()
        over = max(span.right() + _MARGIN - self.viewport().width(), 0)
        across.setValue(across.value() + round(min(over, span.left() - TITLES)))
        if track not in ("", FRAMES):
            top, down = self._row_of(track) * ROW, self.verticalScrollBar()
            down.setValue(min(max(down.value(), top + ROW - down.pageStep()), top))

    def pixel_of(self, frame: int, track: str = "") -> QPointF:
        """Return the centre of a frame on the ruler, or on the first track with that title."""
        y = {"": RULER / 2, FRAMES: RULER + STRIP / 2}.get(track)
        if y is None:
            y = HEAD + ROW * (self._row_of(track) + 0.5) - self.verticalScrollBar().value()
        return QPointF(self.scale().span(frame, frame, 0, 1).center().x(), y)

    def paintEvent(self, event: QPaintEvent) -> None:
        animation, area = self._document.animation, QRectF(self.viewport().rect())
        with QPainter(self.viewport()) as painter:
            if self._tracks and animation:
                self._make_painter(painter).paint_background(animation)
                painter.drawPixmap(0, 0, self._painted_contents(animation))
            else:
                painter.fillRect(area, theme.field())
                draw_centred_text(
                    painter, self, "Select an animation to see its frames.", theme.faint
                )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def wheelEvent(self, event: QWheelEvent) -> None:
        is_on_head = event.position().y() < HEAD and event.angleDelta().y()
        if is_on_head or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(wheel_zoom_factor(event), event.position().x())
        else:
            super().wheelEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit("")

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            self.pointed.emit("")
            return
        at = event.position()
        is_on_edge = RULER <= at.y() < HEAD and frames_to_retime(self._context, self.scale(), at)
        shape = Qt.CursorShape.SplitHCursor if is_on_edge else Qt.CursorShape.ArrowCursor
        self.viewport().setCursor(shape)
        track = self._track_at(at)
        bar = track.bar_on(self._frame_at(at)) if track and at.x() >= TITLES else None
        words = (track.title, bar.text if bar else "") if track else ()
        self.pointed.emit(": ".join(filter(None, words))[:80])
        self.viewport().setToolTip(track.hint if track and at.x() < TITLES else "")

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if not self._tracks:
            return
        at, menu = QPointF(event.pos()), QMenu(self, toolTipsVisible=True)
        track, frame = self._track_at(at), self._frame_at(at)
        self._context.stop()
        if frame not in self._document.selection.frames:
            self._document.select(frame=frame, picked=None)
        if track and (bar := track.bar_on(frame)) and bar.remove:
            label = f"Remove {track.title.lower()}"
            menu.addAction(f"Remove {track.title}", partial(self._context.apply, label, bar.remove))
            menu.addSeparator()
        menu.addActions(self.frame_actions)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(event.globalPos())

    def _on_theme_changed(self) -> None:
        self._thumbnails.invalidate()
        self._repaint()

    def _repaint(self) -> None:
        self._contents = None
        self.viewport().update()

    def _make_painter(self, painter: QPainter) -> TimelinePainter:
        painter.setFont(self.font())
        area = QRectF(self.viewport().rect())
        return TimelinePainter(painter, area, self.scale(), self._document.selection)

    def _painted_contents(self, animation: Animation) -> QPixmap:
        size, ratio = self.viewport().size(), self.devicePixelRatioF()
        scrolled = self.verticalScrollBar().value()
        layout = (size, ratio, self.scale(), scrolled)
        if self._contents is None or self._contents[0] != layout:
            pixmap = QPixmap(size * ratio)
            pixmap.setDevicePixelRatio(ratio)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                sheet = self._make_painter(painter)
                sheet.paint_tracks(self._tracks, scrolled)
                self._thumbnails.begin_slice()
                sheet.paint_frames(animation, self._thumbnails)
            if self._thumbnails.has_pending:
                self._repainter.start()
            self._contents = (layout, pixmap)
        return self._contents[1]

    def _fitted_tick(self) -> float:
        room = max(self.viewport().width() - TITLES - _MARGIN, 1)
        return min(room / self._starts[-1], _MAX_FITTED_WIDTH / self._typical_delay)

    def _lay_out(self) -> None:
        """Update the zoom and the scroll bars. The zoom stays fixed during a drag."""
        across, down = self.horizontalScrollBar(), self.verticalScrollBar()
        size = self.viewport().size()
        if not self._document.is_dragging:
            self._tick = self._fitted_tick() * self._zoom
            across.setPageStep(size.width() - TITLES)
            across.setMaximum(
                max(int(self._starts[-1] * self._tick) + _MARGIN - across.pageStep(), 0)
            )
        down.setPageStep(size.height() - HEAD)
        down.setMaximum(max(len(self._tracks) * ROW - down.pageStep(), 0))
        self.viewport().update()

    def _row_of(self, title: str) -> int:
        return [track.title for track in self._tracks].index(title)

    def _frame_at(self, pixel: QPointF) -> int:
        return self.scale().frame_at(pixel)

    def _track_at(self, pixel: QPointF) -> Track | None:
        row = int((pixel.y() - HEAD + self.verticalScrollBar().value()) // ROW)
        return self._tracks[row] if pixel.y() >= HEAD and row < len(self._tracks) else None

    def _begin_drag(self, event: QMouseEvent) -> Drag | None:
        at, frame = event.position(), self._frame_at(event.position())
        if event.button() == Qt.MouseButton.MiddleButton:
            return self._drag_pan(at)
        if event.button() != Qt.MouseButton.LeftButton or not self._tracks or at.x() < TITLES:
            return None
        self._context.stop()
        if RULER <= at.y() < HEAD:
            return drag_on_strip(self._context, self.scale, at, event.modifiers())
        if track := self._track_at(at):
            return track.press(track.bar_on(frame), frame, self._frame_at)
        return drag_playhead(self._context, frame, self._frame_at)

    def _drag_pan(self, start: QPointF) -> Drag:
        across, down = self.horizontalScrollBar(), self.verticalScrollBar()
        held = start + QPointF(across.value(), down.value())
        while (at := (yield)) is not None:
            across.setValue(round(held.x() - at.x()))
            down.setValue(round(held.y() - at.y()))

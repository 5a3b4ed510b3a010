"""The import preview: frames playing, and a strip of them with their delays."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, QTimer
from PySide6.QtGui import QIcon, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from editor.widgets.viewport import to_qimage
from formats.images import Pixels

_THUMBNAIL, _SQUARE, _LARGEST_ZOOM = 56, 8, 6
_MOST_LISTED = 400


def image_icon(pixels: Pixels) -> QIcon:
    """Return an icon of the pixels that is not tinted in a selected row."""
    icon = QIcon(pixmap := QPixmap.fromImage(to_qimage(pixels)))
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon


class FramePreview(QWidget):
    """Plays frames in a loop over a chequered background."""

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(300, 200)
        self._pixmaps: Sequence[QPixmap] = ()
        self._offsets: Sequence[tuple[int, int]] = ()
        self._seconds: Sequence[float] = ()
        self._number = 0
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(lambda: self.go_to(self._number + 1))
        self.strip = QListWidget()
        self.strip.setViewMode(QListWidget.ViewMode.IconMode)
        self.strip.setWrapping(False)
        self.strip.setMovement(QListWidget.Movement.Static)
        self.strip.setIconSize(QSize(_THUMBNAIL, _THUMBNAIL))
        self.strip.setGridSize(QSize(_THUMBNAIL + 10, _THUMBNAIL + 24))
        self.strip.setFixedHeight(_THUMBNAIL + 44)
        self.strip.setAccessibleName("Frames")
        self.strip.currentRowChanged.connect(self.go_to)

    def play(
        self, images: Sequence[Pixels], offsets: Sequence[tuple[int, int]], seconds: Sequence[float]
    ) -> None:
        self._pixmaps = [QPixmap.fromImage(to_qimage(each)) for each in images[:_MOST_LISTED]]
        self._offsets, self._seconds = offsets, seconds
        self.strip.clear()
        for pixmap, held in zip(self._pixmaps, seconds, strict=False):
            self.strip.addItem(QListWidgetItem(QIcon(pixmap), f"{held * 1000:.0f} ms"))
        self.go_to(0)

    def go_to(self, number: int) -> None:
        if self._pixmaps:
            self._number = number % len(self._pixmaps)
            self._timer.start(max(round(self._seconds[self._number] * 1000), 10))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours = QPainter(self), self.palette()
        painter.fillRect(self.rect(), colours.base())
        for row in range(0, self.height(), _SQUARE):
            for column in range(row % (2 * _SQUARE), self.width(), 2 * _SQUARE):
                painter.fillRect(column, row, _SQUARE, _SQUARE, colours.window())
        if self._pixmaps:
            self._draw_frame(painter)
        painter.end()

    def _draw_frame(self, painter: QPainter) -> None:
        """Draw the current frame, with a cross at its offset."""
        places = [
            it.rect().translated(-x, -y)
            for it, (x, y) in zip(self._pixmaps, self._offsets, strict=False)
        ]
        extent = QRect(0, 0, 1, 1)
        for place in places:
            extent |= place
        zoom = min((self.width() - 16) / extent.width(), (self.height() - 16) / extent.height())
        zoom = min(int(zoom), _LARGEST_ZOOM) or zoom
        painter.translate(self.rect().center() - extent.center() * zoom)
        painter.setPen(colour := self.palette().highlight().color())
        painter.drawLine(-self.width(), 0, self.width(), 0)
        painter.fillRect(0, -6, 1, 13, colour)
        painter.scale(zoom, zoom)
        painter.drawPixmap(places[self._number], self._pixmaps[self._number])

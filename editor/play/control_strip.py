"""The strip of key caps under the game, which light up while their buttons are held."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from editor.input.controls import Control
from editor.widgets import theme

_CAPS = {"Up": "↑", "Down": "↓", "Left": "←", "Right": "→", "Control": "Ctrl"}
_ROW, _MARGIN, _GAP = 19, 4, 9


class ControlStrip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[tuple[QRectF, str, str]] = []
        """Each cap's or caption's rectangle, text, and button (empty for a caption)."""
        self.extras: Sequence[Control] = ()
        """Keys that are shown after the game's own."""
        self._controls: Sequence[Control] = ()
        self._held: frozenset[str] = frozenset()
        font = self.font()
        font.setPixelSize(10)
        self.setFont(font)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def show_controls(self, controls: Sequence[Control]) -> None:
        self._controls = controls
        self.parts = list(self._lay_out())
        self.setFixedHeight(round(self.parts[-1][0].bottom()) + _MARGIN if self.parts else 0)
        self.update()

    def show_held(self, buttons: frozenset[str]) -> None:
        if buttons != self._held:
            self._held = buttons
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_controls(self._controls)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.panel())
            for rect, text, button in self.parts:
                is_held = button in self._held
                if button:
                    painter.fillRect(rect, theme.accent() if is_held else theme.line())
                ink = theme.on_accent if is_held else theme.text if button else theme.faint
                painter.setPen(ink())
                painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, text)

    def _lay_out(self) -> Iterator[tuple[QRectF, str, str]]:
        x, y = _MARGIN, _MARGIN
        for group, controls in groupby((*self._controls, *self.extras), attrgetter("group")):
            texts = [(_CAPS.get(key, key), it.button) for it in controls for key in it.keys]
            texts.append((group, ""))
            widths = [max(self.fontMetrics().horizontalAdvance(it) + 6, 15) for it, _ in texts]
            if x > _MARGIN and x + sum(widths) + 2 * len(widths) > self.width():
                x, y = _MARGIN, y + _ROW
            for (text, button), width in zip(texts, widths, strict=True):
                yield QRectF(x, y, width, _ROW - 3), text, button
                x += width + 2
            x += _GAP

"""The map's legend, with each mark drawn as the map draws it."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFormLayout, QGridLayout, QLabel, QWidget

from editor.level.map_painting import paint_outlines, paint_pins
from editor.render import legend
from editor.render.legend import LegendEntry, Symbol
from editor.render.pins import Pin
from editor.render.sector_map import Outline, Segment

_SIDE = 18
_SQUARE: list[Segment] = [
    (0.2, 0.2, 0.2, 0.8),
    (0.2, 0.8, 0.8, 0.8),
    (0.8, 0.8, 0.8, 0.2),
    (0.8, 0.2, 0.2, 0.2),
]
_LINES: dict[Symbol, list[Segment]] = {
    Symbol.LINE: [(0, 0.5, 1, 0.5)],
    Symbol.DOTS: [(0, 0.5, 1, 0.5)],
    Symbol.FRAME: _SQUARE,
    Symbol.CROSS: [(0.2, 0.2, 0.8, 0.8), (0.2, 0.8, 0.8, 0.2)],
    Symbol.ARROW: [(0.35, 0.2, 0.7, 0.5), (0.35, 0.8, 0.7, 0.5)],
}


class LegendPage(QWidget):
    """The contents of the map's Legend drop-down."""

    def __init__(self) -> None:
        super().__init__()
        grid = QGridLayout(self)
        grid.setHorizontalSpacing(16)
        for number, (layer, entries) in enumerate(legend.LEGEND.items()):
            form = QFormLayout(verticalSpacing=2, horizontalSpacing=6)
            form.addRow(heading := QLabel(layer))
            heading.setObjectName("heading")
            for entry in entries:
                form.addRow(_Swatch(entry), QLabel(entry.meaning))
            grid.addLayout(form, *divmod(number, 2))


class _Swatch(QWidget):
    def __init__(self, entry: LegendEntry) -> None:
        super().__init__()
        self._entry = entry
        self.setFixedSize(_SIDE, _SIDE)

    def paintEvent(self, event: QPaintEvent) -> None:
        form, colour, _ = self._entry
        is_fill = form in (Symbol.FILL, Symbol.HATCHED)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(*(colour if is_fill else legend.ZONES[0])))
            if form in _LINES:
                outline = Outline(_LINES[form], colour, 2, dashed=form is Symbol.DOTS)
                paint_outlines(painter, [outline], QPointF(0, _SIDE), _SIDE)
            elif form is Symbol.HATCHED:
                painter.fillRect(self.rect(), Qt.BrushStyle.BDiagPattern)
            elif not is_fill:
                pin = Pin("", "", 0, 0, 0 if form is Symbol.FIGURE else None, colour)
                paint_pins(painter, [pin], lambda _: QRectF(self.rect()).center(), 5, (), False)

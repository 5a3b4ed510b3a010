"""The entry track under a stage: each spawn, wait and group at its `at` scroll position."""

import math
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen, QTransform

from editor.descriptions import describe_entry
from editor.edits.level.stages import snapped_at
from editor.level.stage.handles import SPAWN, DragChanges
from editor.render import legend
from editor.render.stage import GROUP, WAIT
from editor.widgets import theme
from engine.model.base import Id
from engine.model.project import Project
from engine.model.stage import Entry, Group, Stage, Wait

MIN_HEIGHT = 120

_RULER, _ROW, _TICKS = 18, 18, 100
_CAPTION = "Entries by scroll position (at)"
_EMPTY = "Choose an object on the left and click the stage, to add a spawn."


class EntryMarker(NamedTuple):
    """An entry's draggable label on the track."""

    part: Id
    text: str
    colour: str
    changes: DragChanges


class EntryTrack(NamedTuple):
    """Lays out and paints the track in an area of the stage view."""

    project: Project
    stage: Stage
    area: QRectF
    to_pixels: QTransform

    def flags(self) -> Iterator[tuple[EntryMarker, QRectF]]:
        """Yield each entry's label and rectangle, in the first free row or else shifted right."""
        top, metrics = self.area.top() + _RULER, QFontMetrics(_font())
        ends = [-math.inf] * max(int(self.area.height() - _RULER) // _ROW, 1)
        for due, flag in sorted(self._flags(), key=lambda each: each[0]):
            left, row = min((max(end, due), row) for row, end in enumerate(ends))
            width = metrics.horizontalAdvance(flag.text) + 12
            place = QRectF(left, top + row * _ROW, width, _ROW - 2)
            ends[row] = place.right() + 2
            yield flag, place

    def paint(self, painter: QPainter, selected: Container[Id]) -> None:
        painter.fillRect(self.area, theme.field())
        painter.setFont(_font())
        self._paint_ruler(painter)
        corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
        caption = _CAPTION if self.stage.entries else _EMPTY
        painter.drawText(self.area.adjusted(0, 0, -8, -4), corner, caption)
        _paint_flags(painter, self.flags(), selected)

    def _flags(self) -> Iterator[tuple[float, EntryMarker]]:
        sign = -1 if self.stage.runs_left else 1
        for entry in self.stage.entries:

            def changes(right: int, down: int, entry: Entry = entry) -> dict[str, object]:
                return {"at": snapped_at(self.stage, entry, max(entry.at + sign * right, 0))}

            colour = {Wait: WAIT, Group: GROUP}.get(type(entry), SPAWN)
            flag = EntryMarker(entry.id, describe_entry(self.project, entry), colour, changes)
            yield self._pixel_of(self.stage.camera_at(0) + sign * entry.at), flag

    def _pixel_of(self, x: float) -> float:
        return self.to_pixels.map(QPointF(x, 0)).x()

    def _paint_ruler(self, painter: QPainter) -> None:
        seen, top = self.to_pixels.inverted()[0].mapRect(self.area), self.area.top()
        for x in range(max(int(seen.left()) // _TICKS, 0) * _TICKS, int(seen.right()), _TICKS):
            left = self._pixel_of(x)
            painter.setPen(theme.line())
            painter.drawLine(QLineF(left, top, left, self.area.bottom() - _RULER))
            painter.setPen(theme.faint())
            painter.drawText(QPointF(left + 3, top + 12), f"{abs(x - self.stage.camera_at(0)):g}")


def _paint_flags(
    painter: QPainter, flags: Iterable[tuple[EntryMarker, QRectF]], selected: Container[Id]
) -> None:
    for flag, place in flags:
        is_selected = flag.part in selected
        painter.setPen(QPen(QColor(*legend.SELECTION), 2) if is_selected else QPen(theme.faint()))
        painter.setBrush(QColor(flag.colour))
        painter.drawRect(place)
        painter.setPen(theme.backdrop())
        painter.drawText(place, Qt.AlignmentFlag.AlignCenter, flag.text)


def _font() -> QFont:
    font = QFont()
    font.setPixelSize(10)
    return font

"""An entity's height, speed and health over time."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget
from shiboken6 import VoidPtr

from editor.level.map_painting import use_small_font
from editor.play import colours
from editor.widgets import theme
from editor.widgets.viewport import draw_centred_text
from engine.replay.trails import HEALTH, TICK, Places, Rows, X, Y, Z

MAX_POINTS = 900

_LANES = {"Height": colours.HEIGHT, "Speed": colours.SPEED, "Health": colours.HEALTH}
_LABEL_WIDTH, _MARGIN = 84, 6
"""Pixels."""

_Curve = tuple[Rows, Rows]
"""Ticks and values."""


class Series(NamedTuple):
    """A stretch of a trail, as it is plotted."""

    ticks: Rows
    lanes: tuple[Rows, Rows, Rows]


class Plots(QWidget):
    """Three plots over one range of ticks, drawn from recorded trails."""

    def __init__(self) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.values: dict[str, float] = {}
        """Each plot's value at the current tick."""
        self.empty_text = ""
        """The message to show in place of the plots, if any."""
        self._tick, self._span = 0, (0.0, 1.0)
        self._curves: list[tuple[_Curve, _Curve]] = []
        """For each lane, the ghost's curve and the run's."""

    def show_trails(self, run: Series, ghost: Series, span: tuple[float, float]) -> None:
        lanes = zip(ghost.lanes, run.lanes, strict=True)
        self._curves = [((ghost.ticks, old), (run.ticks, new)) for old, new in lanes]
        self._span = span
        self.update()

    def show_tick(self, tick: int, latest: Series) -> None:
        """Move the cursor to a tick, and show its values from `latest`, the last rows up to it."""
        lanes = zip(_LANES, latest.lanes, strict=True)
        self._tick, self.values = tick, {name: float(it[-1]) for name, it in lanes if len(it)}
        self.update()

    def tick_at(self, pixel: QPointF) -> float:
        return self._span[0] + (pixel.x() - _LABEL_WIDTH) / self._tick_width()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.field())
            if self.empty_text:
                draw_centred_text(painter, self, self.empty_text, theme.faint)
                return
            use_small_font(painter)
            height = self.height() / len(_LANES)
            for row, (name, curves) in enumerate(zip(_LANES, self._curves, strict=False)):
                lane = QRectF(0, row * height, self.width(), height)
                self._paint_label(painter, lane, name)
                self._paint_curves(painter, lane, curves, _LANES[name]())
            x = _LABEL_WIDTH + (self._tick - self._span[0]) * self._tick_width()
            painter.fillRect(QRectF(x, 0, 1, self.height()), theme.text())

    def _tick_width(self) -> float:
        return max(self.width() - _LABEL_WIDTH - _MARGIN, 1) / (self._span[1] - self._span[0])

    def _paint_label(self, painter: QPainter, lane: QRectF, name: str) -> None:
        painter.setPen(theme.line())
        painter.drawLine(QLineF(lane.bottomLeft(), lane.bottomRight()))
        label = QRectF(_MARGIN, lane.top(), _LABEL_WIDTH - 2 * _MARGIN, lane.height())
        painter.setPen(_LANES[name]())
        painter.drawText(label, Qt.AlignmentFlag.AlignVCenter, name)
        painter.setPen(theme.text())
        value = f"{self.values[name]:.0f}" if name in self.values else ""
        painter.drawText(label, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, value)

    def _paint_curves(
        self, painter: QPainter, lane: QRectF, curves: tuple[_Curve, _Curve], colour: QColor
    ) -> None:
        """Paint the ghost's and the run's curves to one scale, which fills the lane."""
        every = np.concatenate([values for _, values in curves])
        low, high = (float(every.min()), float(every.max())) if len(every) else (0, 0)
        zoom = (lane.height() - 2 * _MARGIN) / max(high - low, 1)
        for (ticks, values), ink in zip(curves, (colours.GHOST(150), colour), strict=True):
            x = _LABEL_WIDTH + (ticks - self._span[0]).clip(0) * self._tick_width()
            y = lane.center().y() - (values - (low + high) / 2) * zoom
            painter.setPen(QPen(ink, 1))
            painter.drawPolyline(_polygon_of(x, y))


def _polygon_of(x: ArrayLike, y: ArrayLike) -> QPolygonF:
    """Fill a polygon's memory directly, which is far quicker than making each point."""
    polygon, points = QPolygonF(), np.column_stack([x, y])
    if len(points):
        polygon.resize(len(points))
        memory = VoidPtr(polygon.data(), points.size * 8, True)  # type: ignore[call-arg, arg-type]
        np.frombuffer(memory, np.float64)[:] = points.ravel()  # type: ignore[call-overload]
    return polygon


def series(rows: Rows, places: Places, tick_rate: int) -> Series:
    """Return the ticks of a trail, and its height, ground speed in units a second, and health."""
    ticks, steps = rows[:, TICK], np.diff(rows, axis=0, prepend=rows[:1])
    stay = np.searchsorted([entered for entered, _ in places], ticks, side="right")
    steps[np.diff(stay, prepend=stay[:1]) != 0] = 0  # The move to another level is no speed.
    seconds = np.maximum(steps[:, TICK], 1) / tick_rate
    speed = (np.hypot(steps[:, X], steps[:, Z]) / seconds).astype(np.float32)
    return Series(ticks, (rows[:, Y], speed, rows[:, HEALTH].clip(0)))

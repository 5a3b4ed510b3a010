"""An entity's height, speed and health over time."""

from collections.abc import Iterator

import numpy as np
import pyqtgraph
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent

from editor.level.map_painting import use_small_font
from editor.play import colours
from editor.shell import theme
from editor.shell.viewport import write_centred
from engine.trails import HEALTH, TICK, Rows, X, Y, Z

MOST_POINTS = 900

_LANES = {"Height": colours.HEIGHT, "Speed": colours.SPEED, "Health": colours.HEALTH}
_LABELS = 84
"""The width of the column of names and values."""


class Plots(pyqtgraph.GraphicsLayoutWidget):  # type: ignore[misc]
    """Three lanes over one span of ticks. It reads trails, and knows of no session."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        self.ci.setContentsMargins(_LABELS, 0, 6, 0)
        self.ci.setSpacing(0)
        self.values: dict[str, float] = {}
        """At the tick that is shown."""
        self.why_empty = ""
        """Said in place of the lanes."""
        self._tick = 0
        self._boxes, self._curves = [], []
        for row in range(len(_LANES)):
            box = self.addViewBox(row, 0, enableMouse=False, enableMenu=False)
            old, new = pyqtgraph.PlotCurveItem(), pyqtgraph.PlotCurveItem()
            box.disableAutoRange()
            box.addItem(old)
            box.addItem(new)
            self._boxes.append(box)
            self._curves.append((old, new))
        self._follow_theme()
        theme.changed.connect(self._follow_theme)

    def show_trails(
        self, rows: Rows, ghost: Rows, span: tuple[float, float], tick_rate: int
    ) -> None:
        lanes = zip(_series(ghost, tick_rate), _series(rows, tick_rate), strict=True)
        for box, curves, (old, new) in zip(self._boxes, self._curves, lanes, strict=True):
            curves[0].setData(ghost[:, TICK], old)
            curves[1].setData(rows[:, TICK], new)
            both = np.concatenate([old, new]).tolist() or [0]
            margin = max(max(both) - min(both), 1) * 0.15
            box.setRange(xRange=span, yRange=(min(both) - margin, max(both) + margin), padding=0)

    def show_moment(self, tick: int, latest: Rows, tick_rate: int) -> None:
        """`latest` are the last few rows up to that tick."""
        lanes = zip(_LANES, _series(latest, tick_rate), strict=True)
        self._tick, self.values = tick, {name: float(it[-1]) for name, it in lanes if len(it)}
        self.viewport().update()

    def tick_at(self, pixel: QPointF) -> float:
        return float(self._boxes[0].mapSceneToView(pixel).x())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            if self.why_empty:
                write_centred(painter, self.viewport(), self.why_empty, theme.faint)
            else:
                self._paint_labels(painter)

    def _follow_theme(self) -> None:
        self.setBackground(theme.field())
        for (old, new), colour in zip(self._curves, _LANES.values(), strict=True):
            old.setPen(colours.GHOST(150), width=self.devicePixelRatio())
            new.setPen(colour(), width=self.devicePixelRatio())

    def _paint_labels(self, painter: QPainter) -> None:
        use_small_font(painter)
        middle = Qt.AlignmentFlag.AlignVCenter
        for box, (name, colour) in zip(self._boxes, _LANES.items(), strict=True):
            lane = box.sceneBoundingRect()
            painter.setPen(theme.line())
            painter.drawLine(QLineF(0, lane.bottom(), self.width(), lane.bottom()))
            label = QRectF(6, lane.top(), _LABELS - 12, lane.height())
            painter.setPen(colour())
            painter.drawText(label, middle, name)
            painter.setPen(theme.text())
            value = f"{self.values[name]:.0f}" if name in self.values else ""
            painter.drawText(label, middle | Qt.AlignmentFlag.AlignRight, value)
        x = self._boxes[0].mapViewToScene(QPointF(self._tick, 0)).x()
        painter.drawLine(QLineF(x, 0, x, self.height()))


def _series(rows: Rows, tick_rate: int) -> Iterator[Rows]:
    """The speed is over the ground, in units a second."""
    steps = np.diff(rows, axis=0, prepend=rows[:1])
    yield rows[:, Y]
    seconds = np.maximum(steps[:, TICK], 1) / tick_rate
    yield (np.hypot(steps[:, X], steps[:, Z]) / seconds).astype(np.float32)
    yield rows[:, HEALTH].clip(0)

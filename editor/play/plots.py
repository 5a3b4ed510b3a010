"""An entity's height, speed and health over time."""

from collections.abc import Iterator

import numpy as np
import pyqtgraph
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent

from editor.render import legend
from editor.render.insight import ATTACK, BODY, GHOST
from editor.shell.theme import FIELD, LINE, TEXT
from engine.trails import HEALTH, TICK, Rows, X, Y, Z

MOST_POINTS = 900

_LANES = {"Height": BODY, "Speed": legend.SOUND, "Health": ATTACK}
_LABELS = 84
"""The width of the column of names and values."""


class Plots(pyqtgraph.GraphicsLayoutWidget):  # type: ignore[misc]
    """Three lanes over one span of ticks. It reads trails, and knows of no session."""

    def __init__(self) -> None:
        super().__init__()
        self.setBackground(FIELD)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        self.ci.setContentsMargins(_LABELS, 0, 6, 0)
        self.ci.setSpacing(0)
        self.values: dict[str, float] = {}
        """At the tick that is shown."""
        self._tick = 0
        self._boxes, self._curves = [], []
        for row, colour in enumerate(_LANES.values()):
            box = self.addViewBox(row, 0, enableMouse=False, enableMenu=False)
            old, new = (pyqtgraph.PlotCurveItem(pen=pen) for pen in ((*GHOST, 130), colour))
            box.disableAutoRange()
            box.addItem(old)
            box.addItem(new)
            self._boxes.append(box)
            self._curves.append((old, new))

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
            font = painter.font()
            font.setPixelSize(10)
            painter.setFont(font)
            for box, (name, colour) in zip(self._boxes, _LANES.items(), strict=True):
                lane = box.sceneBoundingRect()
                painter.setPen(QColor(LINE))
                painter.drawLine(QLineF(0, lane.bottom(), self.width(), lane.bottom()))
                label = QRectF(6, lane.top(), _LABELS - 12, lane.height())
                painter.setPen(QColor(*colour))
                painter.drawText(label, Qt.AlignmentFlag.AlignVCenter, name)
                painter.setPen(QColor(TEXT))
                value = f"{self.values[name]:.0f}" if name in self.values else ""
                painter.drawText(
                    label, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, value
                )
            if self.values:
                x = self._boxes[0].mapViewToScene(QPointF(self._tick, 0)).x()
                painter.drawLine(QLineF(x, 0, x, self.height()))


def _series(rows: Rows, tick_rate: int) -> Iterator[Rows]:
    """The speed is over the ground, in units a second."""
    steps = np.diff(rows, axis=0, prepend=rows[:1])
    yield rows[:, Y]
    seconds = np.maximum(steps[:, TICK], 1) / tick_rate
    yield (np.hypot(steps[:, X], steps[:, Z]) / seconds).astype(np.float32)
    yield rows[:, HEALTH].clip(0)

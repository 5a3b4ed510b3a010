"""The bench's plots of height and speed by tick."""

from collections.abc import Callable
from typing import Any, NamedTuple

import pyqtgraph
from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent

from editor.animate.bench.bench import Bench
from editor.animate.bench.simulation import TickSample
from editor.animate.bench.trajectory import Trajectory
from editor.animate.bench.view import MARK_COLOURS
from editor.animate.colours import FORWARD_SPEED, UPWARD_SPEED
from editor.widgets import theme

_TRAIL_PLOTS_A_SECOND = 10


class _Curve(NamedTuple):
    read: Callable[[TickSample], float]
    colour: theme.Colour
    line: Any
    ghost: Any


class BenchPlots(pyqtgraph.GraphicsLayoutWidget):  # type: ignore[misc]
    """The height and speed plots. Dragging the cursor line seeks to a tick."""

    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench, self._plotted_at = bench, 0
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.ci.setContentsMargins(0, 0, 6, 0)
        self._cursors: list[Any] = []
        self._plots: tuple[Any, ...] = ()
        self._is_stacked = False

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not self._plots:
            self._build()
        self._draw()

    def arrange(self, is_stacked: bool) -> None:
        self._is_stacked = is_stacked
        self.ci.clear()
        for index, plot in enumerate(self._plots):
            self.addItem(plot, *((index, 0) if is_stacked else (0, index)))

    def _build(self) -> None:
        """Create the plots. This waits until they are first shown, because it is slow."""
        self._plots = height, speed = self._plot(), self._plot()
        self.arrange(self._is_stacked)
        self.curves = {
            "height": _curve(height, FORWARD_SPEED, lambda moment: moment.subject.up),
            "forward": _curve(speed, FORWARD_SPEED, lambda moment: moment.speed),
            "up": _curve(speed, UPWARD_SPEED, lambda moment: moment.upward_speed),
        }
        self._marks = pyqtgraph.ScatterPlotItem(size=7, pen=None)
        height.addItem(self._marks)
        self._recolour()
        theme.changed.connect(self._recolour)
        self._bench.changed.connect(self._draw)
        self._bench.moved.connect(self._move_cursors)

    def _plot(self) -> Any:
        plot = pyqtgraph.PlotItem(enableMenu=False)
        small = self.font()
        small.setPointSize(8)
        plot.setMouseEnabled(False, False)
        plot.hideButtons()
        plot.setLimits(minYRange=2)
        for axis in map(plot.getAxis, ("left", "bottom")):
            axis.setStyle(maxTickLevel=1, tickFont=small, tickLength=-3)
        plot.getAxis("left").setWidth(36)
        plot.getAxis("bottom").setHeight(16)
        cursor = pyqtgraph.InfiniteLine(movable=True)
        cursor.sigDragged.connect(lambda line: self._bench.seek(round(line.value())))
        plot.addItem(cursor, ignoreBounds=True)
        self._cursors.append(cursor)
        return plot

    def _recolour(self) -> None:
        self.setBackground(theme.panel())
        speeds = (
            f'<font color="{FORWARD_SPEED}">forward</font>, <font color="{UPWARD_SPEED}">up</font>'
        )
        for plot, title in zip(self._plots, ("Height by tick", f"Speed {speeds}"), strict=True):
            plot.setTitle(title, color=theme.faint(), size="8pt")
            plot.titleLabel.setMaximumHeight(12)
            plot.layout.setRowFixedHeight(0, 12)
            for axis in map(plot.getAxis, ("left", "bottom")):
                axis.setPen(theme.faint())
                axis.setTextPen(theme.faint())
        for cursor in self._cursors:
            cursor.setPen(theme.faint())
        for curve in self.curves.values():
            curve.line.setPen(curve.colour(), width=self.devicePixelRatioF())
            curve.ghost.setPen(curve.colour(130), style=Qt.PenStyle.DashLine)
        self._draw()

    def _draw(self) -> None:
        arc, now = self._bench.trajectory, self._bench.now
        if not self.isVisible():
            return
        for curve in self.curves.values():
            curve.line.setData(*_points(arc, curve.read))
            curve.ghost.setData(*_points(self._bench.ghost, curve.read))
        marks = arc.marks if arc else ()
        self._marks.setData(
            [mark.moment.tick for mark in marks],
            [mark.moment.subject.up for mark in marks],
            brush=[pyqtgraph.mkBrush(MARK_COLOURS[mark.label]()) for mark in marks],
        )
        self._plotted_at = now.tick if now else 0
        self._move_cursors()

    def _move_cursors(self) -> None:
        arc, now = self._bench.trajectory, self._bench.now
        if not (arc and now and self.isVisible()):
            return
        is_stale = abs(now.tick - self._plotted_at) > arc.tick_rate / _TRAIL_PLOTS_A_SECOND
        if self._bench.setup.is_driven and is_stale:
            self._draw()
        for cursor in self._cursors:
            cursor.setVisible(not self._bench.setup.is_driven)
            cursor.setValue(now.tick)


def _curve(plot: Any, colour: theme.Colour, read: Callable[[TickSample], float]) -> _Curve:
    curve = _Curve(read, colour, *(pyqtgraph.PlotCurveItem(antialias=True) for _ in range(2)))
    plot.addItem(curve.ghost)
    plot.addItem(curve.line)
    return curve


def _points(
    arc: Trajectory | None, read: Callable[[TickSample], float]
) -> tuple[list[int], list[float]]:
    moments = arc.samples if arc else ()
    return [moment.tick for moment in moments], [read(moment) for moment in moments]

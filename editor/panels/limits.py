"""The Limits panel."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QProgressBar, QScrollArea, QWidget

from formats.format import LimitUsage

_COLUMNS, _THICKNESS = 3, 6


class LimitsPanel(QScrollArea):
    """Shows how much of each of its game's limits the level uses."""

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._gauges: list[tuple[QLabel, QProgressBar]] = []
        self.setWidget(page := QWidget())
        self._grid = QGridLayout(page)
        self._grid.setVerticalSpacing(2)
        self._grid.setHorizontalSpacing(12)

    def show_counters(self, counters: Sequence[LimitUsage]) -> None:
        if not counters:
            return
        self.setToolTip(f"What {counters[0].game} can load. The editor itself plays larger levels.")
        while len(self._gauges) < len(counters):
            row, column = divmod(len(self._gauges), _COLUMNS)
            self._gauges.append((QLabel(), QProgressBar(textVisible=False)))
            self._gauges[-1][1].setFixedHeight(_THICKNESS)
            for line, widget in enumerate(self._gauges[-1], 2 * row):
                self._grid.addWidget(widget, line, column)
        for (label, gauge), counter in zip(self._gauges, counters, strict=False):
            label.setText(f"{counter.name.capitalize()}: {counter.used:,} of {counter.limit:,}")
            gauge.setRange(0, counter.limit)
            gauge.setValue(min(counter.used, counter.limit))
        for number, widgets in enumerate(self._gauges):
            for widget in widgets:
                widget.setVisible(number < len(counters))

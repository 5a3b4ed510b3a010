"""The lists under the workspace: problems, limits and history."""

from html import escape

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QGridLayout,
    QHeaderView,
    QLabel,
    QListWidget,
    QProgressBar,
    QScrollArea,
    QTabWidget,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from editor.checks.problem import Problem
from editor.shell.document import Document
from editor.shell.surveyor import Surveyor
from editor.shell.theme import DISABLED, LINK, icon

_MOST_LISTED = 500
_COUNTER_COLUMNS = 4


class Lists(QTabWidget):
    wanted = Signal()
    """They ask to be shown."""
    went_to = Signal(bool)
    """A problem was selected: whether it is in an object, and not in a level."""

    def __init__(self, document: Document, surveyor: Surveyor) -> None:
        super().__init__()
        self._document, self._surveyor = document, surveyor
        self._steps_done = 0
        self.setDocumentMode(True)
        self.problems, self.limits, self.history = QTreeWidget(), QScrollArea(), QListWidget()
        self.problems.setColumnCount(2)
        self.problems.setHeaderHidden(True)
        self.problems.setRootIsDecorated(False)
        self.problems.setUniformRowHeights(True)
        self.problems.header().setStretchLastSection(False)
        self.problems.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.problems.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.problems.itemClicked.connect(self._clicked)
        self.history.setUniformItemSizes(True)
        self.history.clicked.connect(lambda index: document.travel(index.row() - self._steps_done))
        self._listed: list[tuple[str, str]] | None = None
        self._gauges: list[tuple[QLabel, QProgressBar]] = []
        counters = QWidget()
        self._grid = QGridLayout(counters)
        self._grid.setVerticalSpacing(2)
        self.limits.setWidgetResizable(True)
        self.limits.setWidget(counters)
        for widget, title in (
            (self.problems, "Problems"),
            (self.limits, "Limits"),
            (self.history, "History"),
        ):
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.addTab(widget, title)
        surveyor.finished.connect(self._show_survey)
        document.changed.connect(self._show_history)
        self.currentChanged.connect(self._show_history)

    def bring_up(self, page: QWidget) -> None:
        self.setCurrentWidget(page)
        self.wanted.emit()

    def _show_survey(self) -> None:
        problems = self._surveyor.problems
        listed = [
            (each.message, each.fix.label if each.fix else "") for each in problems[:_MOST_LISTED]
        ]
        self.setTabText(0, f"Problems ({len(problems)})")
        if listed != self._listed:
            self._listed = listed
            self.problems.clear()
            for message, fix in listed:
                row = QTreeWidgetItem(self.problems, [message, f"Fix: {fix}  " * bool(fix)])
                row.setIcon(0, icon("alert-outline"))
                row.setToolTip(0, f"<p>{escape(message)}</p>")
                row.setForeground(1, QColor(LINK))
            if len(problems) > len(listed) or not problems:
                rest = "`sectorsmith check` lists the rest." if problems else "No problems."
                QTreeWidgetItem(self.problems, [rest]).setDisabled(True)
        self._show_counters()

    def _show_counters(self) -> None:
        counters, grid = self._surveyor.counters, self._grid
        self.setTabVisible(1, bool(counters))
        while len(self._gauges) < len(counters):
            row, column = divmod(len(self._gauges), _COUNTER_COLUMNS)
            self._gauges.append((QLabel(), QProgressBar()))
            grid.addWidget(self._gauges[-1][0], 2 * row, column)
            grid.addWidget(self._gauges[-1][1], 2 * row + 1, column)
        for (label, gauge), counter in zip(self._gauges, counters, strict=False):
            label.setText(counter.name.capitalize())
            gauge.setRange(0, counter.limit)
            gauge.setValue(min(counter.used, counter.limit))
            gauge.setFormat(f"{counter.used:,} of {counter.limit:,}")

    def _show_history(self) -> None:
        if not self.history.isVisible() or self._document.is_dragging:
            return
        done, undone = self._document.history.labels()
        self._steps_done = len(done)
        self.history.clear()
        self.history.addItems(["Opened", *done, *undone])
        for row in range(len(done) + 1, self.history.count()):
            self.history.item(row).setForeground(QColor(DISABLED))
        self.history.setCurrentRow(len(done))
        self.history.scrollToItem(self.history.item(len(done)))

    def _clicked(self, row: QTreeWidgetItem, column: int) -> None:
        # A list that is an edit behind could name what is gone.
        if self._surveyor.is_busy or row.isDisabled():
            return
        problem: Problem = self._surveyor.problems[self.problems.indexOfTopLevelItem(row)]
        where = {field: value for field, value in problem.where._asdict().items() if value}
        if problem.where.object:
            where |= {"frame": problem.where.frame, "box": None, "transition": None}
        self._document.reveal(**where)
        self.went_to.emit(bool(problem.where.object))
        if column == 1 and problem.fix:
            self._document.apply(problem.fix.label, problem.mend)

"""The panels under the workspace: Problems, Reach, Not simulated, Limits and History."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from editor.document.analysis import BackgroundAnalyser
from editor.document.document import Document
from editor.document.reach_monitor import ReachMonitor
from editor.panels.limits import LimitsPanel
from editor.panels.problems import ProblemsPanel
from editor.panels.reach import ReachPanel
from editor.panels.undo_history import UndoHistoryPanel
from editor.panels.unsimulated import UnsimulatedPanel


class BottomPanels(QTabWidget):
    """The tab widget that holds the Problems, Reach, Not simulated, Limits and History panels."""

    show_requested = Signal()
    """Emitted when the panels need to be made visible."""
    problem_revealed = Signal(bool)
    """Emitted after a problem's location is selected: True in an object, False in a level."""

    def __init__(
        self, document: Document, analyser: BackgroundAnalyser, reach: ReachMonitor
    ) -> None:
        super().__init__(documentMode=True)
        self._analyser = analyser
        self.problems = ProblemsPanel(document, analyser, reach)
        self.limits, self.history = LimitsPanel(), UndoHistoryPanel(document)
        self.addTab(self.problems, "Problems")
        self.reach = ReachPanel(document, reach)
        self.addTab(self.reach, "Reach")
        self.unsimulated = UnsimulatedPanel(document)
        self.setTabVisible(self.addTab(self.unsimulated, "Not simulated"), False)
        self.addTab(self.limits, "Limits")
        self.addTab(self.history, "History")
        self.problems.problem_revealed.connect(self.problem_revealed)
        self.reach.problem_revealed.connect(self.problem_revealed)
        reach.changed.connect(self._on_reach_changed)
        self.unsimulated.revealed.connect(lambda: self.problem_revealed.emit(False))
        analyser.finished.connect(self._show_results)
        document.opened.connect(self._show_checking)

    def show_panel(self, page: QWidget) -> None:
        self.setCurrentWidget(page)
        self.show_requested.emit()

    def _show_checking(self) -> None:
        self.setTabText(self.indexOf(self.problems), "Problems")
        self.problems.show_checking()
        self.limits.show_counters([])

    def _show_results(self) -> None:
        counters = self._analyser.counters
        # In this order: a visibility that does not change makes Qt forget to lay the tabs out.
        self.unsimulated.refresh()
        tab, count = self.indexOf(self.unsimulated), len(self.unsimulated.entries)
        self.setTabVisible(tab, bool(count))
        self.setTabVisible(self.indexOf(self.limits), bool(counters))
        self.setTabText(tab, f"Not simulated ({count})")
        self._show_problems()
        self.limits.show_counters(counters)

    def _on_reach_changed(self) -> None:
        if not self._analyser.is_busy:
            self._show_problems()

    def _show_problems(self) -> None:
        self.problems.refresh()
        self.setTabText(self.indexOf(self.problems), f"Problems ({len(self.problems.listed)})")

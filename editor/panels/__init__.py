"""The lists under the workspace: problems, limits and history."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from editor.document.analysis import BackgroundAnalyser
from editor.document.document import Document
from editor.panels.limits import LimitGauges
from editor.panels.problems import ProblemList
from editor.panels.undo_history import UndoHistoryPanel


class Lists(QTabWidget):
    wanted = Signal()
    """They ask to be shown."""
    went_to = Signal(bool)
    """A row's place was selected: whether it is in an object, and not in a level."""

    def __init__(self, document: Document, surveyor: BackgroundAnalyser) -> None:
        super().__init__(documentMode=True)
        self._surveyor = surveyor
        self.problems = ProblemList(document, surveyor)
        self.limits, self.history = LimitGauges(), UndoHistoryPanel(document)
        self.addTab(self.problems, "Problems")
        self.addTab(self.limits, "Limits")
        self.addTab(self.history, "History")
        self.problems.went_to.connect(self.went_to)
        surveyor.finished.connect(self._show_survey)

    def bring_up(self, page: QWidget) -> None:
        self.setCurrentWidget(page)
        self.wanted.emit()

    def _show_survey(self) -> None:
        problems, counters = self._surveyor.problems, self._surveyor.counters
        # In this order: a visibility that does not change makes Qt forget to lay the tabs out.
        self.setTabVisible(self.indexOf(self.limits), bool(counters))
        self.setTabText(self.indexOf(self.problems), f"Problems ({len(problems)})")
        self.problems.refresh()
        self.limits.show_counters(counters)

"""The Problems panel."""

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtWidgets import QHeaderView

from editor.checks.problem import Problem
from editor.document.analysis import BackgroundAnalyser
from editor.document.document import Document
from editor.document.reach_monitor import ReachMonitor
from editor.widgets import theme
from editor.widgets.item_model import Node
from editor.widgets.tree_list import TreeList

_MAX_LISTED = 500
_MESSAGE, _FIX, _PLAY = 0, 1, 2
_CHECKING = "Checking…"
_REST = Node((), "The command “sectorsmith check” lists the rest.", is_enabled=False)


class ProblemList(TreeList):
    """Lists problems. A click selects the location, applies the fix or plays into a soft lock."""

    problem_revealed = Signal(bool)

    def __init__(self, document: Document, reach: ReachMonitor, when_empty: str) -> None:
        super().__init__(3, when_empty)
        self._document, self._reach = document, reach
        self.listed: list[Problem] = []
        self.header().setStretchLastSection(False)
        self.header().setMinimumSectionSize(0)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(_MESSAGE, QHeaderView.ResizeMode.Stretch)
        self.clicked.connect(self._on_clicked)

    def show_problems(self, problems: list[Problem]) -> None:
        self.listed = problems
        rest = [_REST] if len(problems) > _MAX_LISTED else []
        self.show_nodes([*map(_node, problems[:_MAX_LISTED]), *rest])

    def _on_clicked(self, index: QModelIndex) -> None:
        if not self.node(index).is_enabled:
            return
        problem = self.listed[index.row()]
        where = {field: value for field, value in problem.where._asdict().items() if value}
        if problem.where.object:
            where |= {"frame": problem.where.frame, "box": None, "transition": None}
        if not self._document.reveal(**where):
            return
        self.problem_revealed.emit(bool(problem.where.object))
        if index.column() == _FIX and problem.fix:
            self._document.apply(problem.fix.label, problem.apply_fix)
        elif index.column() == _PLAY and problem.soft_lock:
            self._document.status_message.emit("Looking for a way into the soft lock…")
            self._reach.play_into(problem.soft_lock)


class ProblemsPanel(ProblemList):
    """Lists the problems that the checks and the reach search have found."""

    def __init__(
        self, document: Document, analyser: BackgroundAnalyser, reach: ReachMonitor
    ) -> None:
        super().__init__(document, reach, _CHECKING)
        self._analyser = analyser

    def show_checking(self) -> None:
        """Empty the list until a newly opened document has been checked, which may take long."""
        self.set_empty_text(_CHECKING)
        self.show_problems([])

    def refresh(self) -> None:
        self.set_empty_text("No problems. Each edit is checked, and what it breaks is listed here.")
        self.show_problems([*self._reach.problems, *self._analyser.problems])

    def _on_clicked(self, index: QModelIndex) -> None:
        # While the analysis runs, a row may refer to something that was deleted.
        if not self._analyser.is_busy:
            super()._on_clicked(index)


def _node(problem: Problem) -> Node:
    return Node(
        (problem.message, str(problem.where)),
        problem.message,
        "information-outline" if problem.is_warning else "alert-outline",
        details=(
            f"Fix: {problem.fix.label}  " if problem.fix else "",
            "Play into it  " if problem.soft_lock else "",
        ),
        icon_colour=theme.faint if problem.is_warning else theme.warning,
        text_colours=(None, theme.link, theme.link),
    )

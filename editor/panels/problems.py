"""The Problems panel."""

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtWidgets import QHeaderView

from editor.checks.problem import Problem
from editor.document.analysis import BackgroundAnalyser
from editor.document.document import Document
from editor.widgets import theme
from editor.widgets.item_model import Node
from editor.widgets.tree_list import TreeList

_MAX_LISTED = 500
_MESSAGE, _FIX = 0, 1
_CHECKING = "Checking…"
_REST = Node((), "The command “sectorsmith check” lists the rest.", is_enabled=False)


class ProblemsPanel(TreeList):
    """Lists the problems that the checks found. A click selects the location or applies the fix."""

    problem_revealed = Signal(bool)

    def __init__(self, document: Document, analyser: BackgroundAnalyser) -> None:
        super().__init__(2, _CHECKING)
        self._document, self._analyser = document, analyser
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(_MESSAGE, QHeaderView.ResizeMode.Stretch)
        self.header().setSectionResizeMode(_FIX, QHeaderView.ResizeMode.ResizeToContents)
        self.clicked.connect(self._on_clicked)

    def show_checking(self) -> None:
        """Empty the list until a newly opened document has been checked, which may take long."""
        self.set_empty_text(_CHECKING)
        self.show_nodes([])

    def refresh(self) -> None:
        self.set_empty_text("No problems. Each edit is checked, and what it breaks is listed here.")
        problems = self._analyser.problems
        rest = [_REST] if len(problems) > _MAX_LISTED else []
        self.show_nodes([*map(_node, problems[:_MAX_LISTED]), *rest])

    def _on_clicked(self, index: QModelIndex) -> None:
        # While the analysis runs, a row may refer to something that was deleted.
        if self._analyser.is_busy or not self.node(index).is_enabled:
            return
        problem = self._analyser.problems[index.row()]
        is_fix = index.column() == _FIX
        where = {field: value for field, value in problem.where._asdict().items() if value}
        if problem.where.object:
            where |= {"frame": problem.where.frame, "box": None, "transition": None}
        if not self._document.reveal(**where):
            return
        self.problem_revealed.emit(bool(problem.where.object))
        if is_fix and problem.fix:
            self._document.apply(problem.fix.label, problem.apply_fix)


def _node(problem: Problem) -> Node:
    return Node(
        (problem.message, str(problem.where)),
        problem.message,
        "information-outline" if problem.is_warning else "alert-outline",
        details=(f"Fix: {problem.fix.label}  " if problem.fix else "",),
        icon_colour=theme.faint if problem.is_warning else theme.warning,
        text_colours=(None, theme.link),
    )

"""What the checks have found. A click goes to the place, or applies the fix."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHeaderView, QTreeWidgetItem

from editor.shell import theme
from editor.shell.document import Document
from editor.shell.rows import Rows
from editor.shell.surveyor import Surveyor

_MOST_LISTED = 500
_MESSAGE, _FIX = 0, 1


class ProblemList(Rows):
    went_to = Signal(bool)

    def __init__(self, document: Document, surveyor: Surveyor) -> None:
        super().__init__(2)
        self._document, self._surveyor = document, surveyor
        self._listed: list[tuple[str, str]] = []
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(_MESSAGE, QHeaderView.ResizeMode.Stretch)
        self.header().setSectionResizeMode(_FIX, QHeaderView.ResizeMode.ResizeToContents)
        self.itemClicked.connect(self._go_to)
        theme.changed.connect(self._fill)

    def refresh(self) -> None:
        self.say_when_empty("No problems. Each edit is checked, and what it breaks is listed here.")
        problems = self._surveyor.problems[: _MOST_LISTED + 1]
        listed = [(it.message, f"Fix: {it.fix.label}  " if it.fix else "") for it in problems]
        if listed != self._listed:
            self._listed = listed
            self._fill()

    def _fill(self) -> None:
        self.clear()
        for texts in self._listed[:_MOST_LISTED]:
            row = self.add(texts)
            row.setIcon(_MESSAGE, theme.icon("alert-outline", theme.warning))
            row.setForeground(_FIX, theme.link())
        if len(self._listed) > _MOST_LISTED:
            self.add(["The command “sectorsmith check” lists the rest."]).setDisabled(True)

    def _go_to(self, row: QTreeWidgetItem, column: int) -> None:
        # A list that is an edit behind could name what is gone.
        if self._surveyor.is_busy or row.isDisabled():
            return
        problem = self._surveyor.problems[self.indexOfTopLevelItem(row)]
        where = {field: value for field, value in problem.where._asdict().items() if value}
        if problem.where.object:
            where |= {"frame": problem.where.frame, "box": None, "transition": None}
        if not self._document.reveal(**where):
            return
        self.went_to.emit(bool(problem.where.object))
        if column == _FIX and problem.fix:
            self._document.apply(problem.fix.label, problem.mend)

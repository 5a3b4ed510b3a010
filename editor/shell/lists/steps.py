"""The undo history. A click on a step goes back or on to it."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTreeWidgetItem

from editor.shell import theme
from editor.shell.document import Document
from editor.shell.rows import Rows


class StepList(Rows):
    def __init__(self, document: Document) -> None:
        super().__init__(1, "Your edits will be listed here. A click on one goes back to it.")
        self._document, self._steps_done = document, 0
        self.clicked.connect(lambda index: document.travel(index.row() - self._steps_done))
        document.changed.connect(self._refresh)
        theme.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible() or self._document.is_dragging:
            return
        done, undone = self._document.history.labels()
        self._steps_done = len(done)
        self.clear()
        if done or undone:
            rows = [QTreeWidgetItem([label]) for label in ("Opened", *done, *undone)]
            self.addTopLevelItems(rows)
            for row in rows[len(done) + 1 :]:
                row.setForeground(0, theme.disabled())
            self.setCurrentItem(rows[len(done)])

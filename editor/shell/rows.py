"""A list that leaves the keys to the workspace, and says why it is empty."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from editor.shell import theme
from editor.shell.viewport import write_centred


class Rows(QTreeWidget):
    def __init__(self, columns: int, when_empty: str = "") -> None:
        super().__init__()
        self._when_empty = when_empty
        self.setColumnCount(columns)
        self.setHeaderHidden(True)
        self.setIndentation(6)
        self.setUniformRowHeights(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def say_when_empty(self, text: str) -> None:
        if text != self._when_empty:
            self._when_empty = text
            self.viewport().update()

    def add(self, texts: Sequence[str], parent: QTreeWidgetItem | None = None) -> QTreeWidgetItem:
        """What is cut off can be read in a tooltip, as plain text."""
        row = QTreeWidgetItem(parent or self.invisibleRootItem(), list(texts))
        for column, text in enumerate(texts):
            row.setToolTip(column, f"<p>{escape(text)}</p>" if text else "")
        return row

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.indexAt(QPoint(1, 1)).isValid():
            with QPainter(self.viewport()) as painter:
                write_centred(painter, self.viewport(), self._when_empty, theme.faint)

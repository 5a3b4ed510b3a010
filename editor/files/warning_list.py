"""The list of warnings in import and export dialogs. It is plain text, since it quotes names."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from editor.widgets.theme import bad, faint, good, icon


class WarningList(QListWidget):
    """Lists what an import or export would lose, and the error that prevents it."""

    def __init__(self) -> None:
        super().__init__()
        self.setWordWrap(True)
        # Not `setSpacing`: Qt wraps the words as if it took no width, and cuts off the last line.
        self.setStyleSheet("::item { padding: 3px 0 }")
        self.setIconSize(QSize(18, 18))
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_warnings(self, warnings: Sequence[str], error: str, when_empty: str) -> None:
        """Show the blocking error and the warnings, or `when_empty` if there are none."""
        self.clear()
        if error:
            self.addItem(QListWidgetItem(icon("cancel", bad), error))
        for warning in warnings:
            self.addItem(QListWidgetItem(icon("information-outline", faint), warning))
        if not self.count():
            self.addItem(QListWidgetItem(icon("check", good), when_empty))

    def texts(self) -> list[str]:
        return [self.item(row).text() for row in range(self.count())]

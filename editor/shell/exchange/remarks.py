"""What a dialog has to say before it acts. It is plain text, since it quotes names from files."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QListWidget, QListWidgetItem

from editor.shell.theme import icon


def note_label() -> QLabel:
    label = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
    label.setObjectName("note")
    return label


class RemarkList(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setWordWrap(True)
        self.setSpacing(3)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_remarks(self, remarks: Sequence[str], obstacle: str, otherwise: str) -> None:
        self.clear()
        if obstacle:
            self.addItem(QListWidgetItem(icon("cancel"), obstacle))
        for remark in remarks:
            self.addItem(QListWidgetItem(icon("information-outline"), remark))
        if not self.count():
            self.addItem(QListWidgetItem(icon("check"), otherwise))

    def texts(self) -> list[str]:
        return [self.item(row).text() for row in range(self.count())]

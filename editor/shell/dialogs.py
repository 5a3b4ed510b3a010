"""Messages. They are plain text, since they quote names that may look like markup."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

Answer = QMessageBox.StandardButton


def complain(parent: QWidget, text: str) -> None:
    _show(parent, QMessageBox.Icon.Warning, text, Answer.Ok)


def ask(parent: QWidget, text: str, answers: Answer) -> Answer:
    return _show(parent, QMessageBox.Icon.Question, text, answers)


def _show(parent: QWidget, icon: QMessageBox.Icon, text: str, answers: Answer) -> Answer:
    box = QMessageBox(icon, "Sectorsmith", text, answers, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    answer = Answer(box.exec())
    box.deleteLater()
    return answer

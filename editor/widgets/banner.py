"""A non-modal message bar with buttons, across the top of the window."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QPushButton, QSizePolicy, QToolBar, QWidget


class Banner(QToolBar):
    """A non-modal message bar with buttons, across the top of the window."""

    def __init__(self, title: str, parent: QWidget) -> None:
        super().__init__(title, parent, movable=False)
        self.setObjectName("banner")
        self.message = QLabel(textFormat=Qt.TextFormat.PlainText, indent=4)
        self.message.setMinimumWidth(1)
        self.message.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(self.message)
        self.toggleViewAction().setVisible(False)
        self.hide()

    def add_button(self, title: str, run: Callable[[], object]) -> QPushButton:
        """Add and return a button that never takes the keyboard focus."""
        button = QPushButton(title)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.clicked.connect(lambda: run())
        self.addWidget(button)
        return button

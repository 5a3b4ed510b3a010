"""A slim row of buttons over a pane, for the acts that are about that pane."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QComboBox, QLabel, QSizePolicy, QToolBar, QVBoxLayout, QWidget

from editor.shell.actions import Registry
from editor.shell.theme import icon

_SLIM = """
QToolBar { padding: 1px 4px; spacing: 1px; }
QToolBar QToolButton { padding: 2px 3px; min-width: 16px; }
"""


class ActBar(QToolBar):
    def __init__(self) -> None:
        super().__init__(iconSize=QSize(16, 16))
        self.setStyleSheet(_SLIM)
        self.setFixedHeight(28)

    def add_acts(self, registry: Registry, icons: dict[str, str]) -> None:
        """By their ids, each with its icon, as one group."""
        if self.actions():
            self.addSeparator()
        for identifier, name in icons.items():
            registry[identifier].setIcon(icon(name))
            self.addAction(registry[identifier])

    def add_readout(self, label: QLabel, longest: str) -> None:
        """At the far end. Its size is fixed, so that new words do not lay the window out again."""
        spacer = QWidget()
        spacer.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(spacer)
        label.setObjectName("note")
        label.setTextFormat(Qt.TextFormat.PlainText)
        label.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        label.setFixedSize(label.fontMetrics().size(0, longest) + QSize(8, 4))
        label.setContentsMargins(0, 0, 4, 0)
        self.addWidget(label)


class BarredPane(QWidget):
    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self.bar, self.readout = ActBar(), QLabel()
        layout = QVBoxLayout(self)
        layout.setSpacing(0)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.bar)
        layout.addWidget(content, 1)


def bar_choice(name: str) -> QComboBox:
    """It leaves the keys to the pane."""
    choice = QComboBox()
    choice.setAccessibleName(name)
    choice.setToolTip(name)
    choice.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return choice

"""Layout helpers: a column with no margins, and a row of buttons that shrinks to fit."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton, QVBoxLayout, QWidget


def column(holder: QWidget, *parts: QWidget, growing: int = -1) -> QWidget:
    """Stack `parts` in `holder` and return it. The part at index `growing` stretches."""
    layout = QVBoxLayout(holder)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(0)
    for part in parts:
        layout.addWidget(part, int(part is parts[growing]))
    return holder


def fit_buttons(row: QWidget) -> None:
    """Show a row's buttons with their titles, or with only icons if the row is too narrow."""
    styles = Qt.ToolButtonStyle
    for style in (styles.ToolButtonTextBesideIcon, styles.ToolButtonIconOnly):
        for button in row.findChildren(QToolButton):
            button.setToolButtonStyle(style)
        if row.sizeHint().width() <= row.width():
            return

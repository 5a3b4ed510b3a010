"""Widgets one over the other, with nothing between or round them."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton, QVBoxLayout, QWidget


def column(holder: QWidget, *parts: QWidget, growing: int = -1) -> QWidget:
    """Fills the holder, and gives it back. The part at `growing` takes the height that is spare."""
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

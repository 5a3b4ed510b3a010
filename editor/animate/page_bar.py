"""The row of buttons at the top of the graph, the table and the bench."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QToolButton, QVBoxLayout, QWidget

from editor.shell.theme import icon


def tool_button(title: str, hint: str, run: Callable[[], object], glyph: str = "") -> QToolButton:
    button = QToolButton(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    button.setText(title)
    button.setToolTip(hint)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if glyph:
        button.setIcon(icon(glyph))
    button.clicked.connect(lambda: run())
    return button


def with_a_bar(
    pane: QWidget, content: QWidget, *controls: QWidget | None, is_beside: bool = False
) -> None:
    """Fill a pane. None among the controls is the space between those at the bar's two ends."""
    bar, whole = (
        (QVBoxLayout(), QHBoxLayout(pane)) if is_beside else (QHBoxLayout(), QVBoxLayout(pane))
    )
    bar.setContentsMargins(2, 2, 2, 2)
    bar.setSpacing(2)
    for control in controls:
        bar.addWidget(control) if control else bar.addStretch()
    whole.setContentsMargins(0, 0, 0, 0)
    whole.setSpacing(0)
    whole.addLayout(bar)
    whole.addWidget(content, 1)
    pane.setMinimumWidth(200)

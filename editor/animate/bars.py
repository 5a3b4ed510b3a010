"""A slim toolbar above a pane, for that pane's actions."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QComboBox,
    QLabel,
    QSizePolicy,
    QToolBar,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from editor.widgets.theme import icon

_STYLE_SHEET = """
QToolBar { padding: 1px 4px; spacing: 1px; }
QToolBar QToolButton { padding: 2px 3px; min-width: 16px; font-size: 11px; }
QToolBar QToolButton#titled { padding: 2px 0 2px 4px; }
"""
_ICON_WIDTH = 32
"""Pixels for a button's icon and padding."""


class PaneToolBar(QToolBar):
    """A slim toolbar whose buttons hide their titles when it is too narrow."""

    def __init__(self, orientation: Qt.Orientation = Qt.Orientation.Horizontal) -> None:
        super().__init__(iconSize=QSize(16, 16), orientation=orientation)
        self._titled: list[QToolButton] = []
        self.setStyleSheet(_STYLE_SHEET)
        if orientation == Qt.Orientation.Horizontal:
            self.setFixedHeight(28)

    def add(self, action: QAction, glyph: str, title: str = "") -> None:
        """Add a button for an action. Without a title it shows only its icon."""
        action.setIcon(icon(glyph))
        self.addAction(action)
        if title and isinstance(button := self.widgetForAction(action), QToolButton):
            action.setIconText(title)
            button.setObjectName("titled")
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            self._titled.append(button)

    def add_button(self, title: str, glyph: str, hint: str, run: Callable[[], object]) -> QAction:
        """Add a button for something that is in no menu, and return its QAction."""
        action = QAction(title, self)
        action.setToolTip(hint)
        action.setStatusTip(hint)
        action.triggered.connect(lambda: run())
        self.add(action, glyph, title)
        return action

    def add_gap(self) -> None:
        """Add a spacer, so that later items go to the far end."""
        spacer = QWidget()
        spacer.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(spacer)

    def add_readout(self, label: QLabel, longest: str) -> None:
        """Add a label at the far end, sized for `longest` so that new text causes no relayout."""
        self.add_gap()
        label.setObjectName("note")
        label.setTextFormat(Qt.TextFormat.PlainText)
        label.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        label.setFixedSize(label.fontMetrics().size(0, longest) + QSize(8, 4))
        label.setContentsMargins(0, 0, 4, 0)
        self.addWidget(label)

    def event(self, event: QEvent) -> bool:
        is_laid_out = event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest)
        if is_laid_out and self.orientation() == Qt.Orientation.Horizontal:
            self._fit_titles()
        return super().event(event)

    def _fit_titles(self) -> None:
        """Hide the buttons' titles if they do not all fit."""
        widgets = (self.widgetForAction(each) for each in self.actions() if each.isVisible())
        style = Qt.ToolButtonStyle
        has_room = sum(map(self._width_of, widgets)) <= self.width()
        for button in self._titled:
            button.setToolButtonStyle(
                style.ToolButtonTextBesideIcon if has_room else style.ToolButtonIconOnly
            )

    def _width_of(self, widget: QWidget) -> int:
        if isinstance(widget, QToolButton) and widget in self._titled:
            return widget.fontMetrics().horizontalAdvance(widget.text()) + _ICON_WIDTH
        return (
            widget.sizeHint()
            .boundedTo(widget.maximumSize())
            .expandedTo(widget.minimumSize())
            .width()
        )


class ToolBarPane(QWidget):
    """A pane with a `Bar` above its content."""

    def __init__(self) -> None:
        super().__init__()
        self.bar = PaneToolBar()

    def fill_with(self, content: QWidget) -> None:
        layout = QVBoxLayout(self)
        layout.setSpacing(0)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.bar)
        layout.addWidget(content, 1)


def toolbar_combo_box(name: str, hint: str) -> QComboBox:
    """Return a combo box for a toolbar. It never takes the keyboard focus."""
    choice = QComboBox()
    choice.setAccessibleName(name)
    choice.setToolTip(f"{name}\n{hint}")
    choice.setStatusTip(hint)
    choice.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return choice

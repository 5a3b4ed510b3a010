"""The main window's menus, toolbar and status bar."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QLabel,
    QMenu,
    QMenuBar,
    QSizePolicy,
    QStatusBar,
    QToolBar,
    QToolButton,
    QWidget,
)

from editor.widgets.actions import MENUS, ActionRegistry, ActionSpec
from editor.widgets.theme import icon

_MESSAGE_MS = 5000


def fill_menus(bar: QMenuBar, registry: ActionRegistry) -> dict[str, QMenu]:
    """Add every registered action to its menu, and return the menus by name."""
    menus = {name: bar.addMenu(f"&{name}") for name in MENUS}
    for spec in registry:
        if spec.menu not in menus:
            parent, _, title = spec.menu.partition("/")
            menus[spec.menu] = menus[parent].addMenu(title)
            menus[parent].aboutToShow.connect(partial(_hide_if_empty, menus[spec.menu]))
        if spec.starts_group:
            menus[spec.menu].addSeparator()
        menus[spec.menu].addAction(registry[spec.id])
    for menu in menus.values():
        menu.setToolTipsVisible(True)
    return menus


def _hide_if_empty(menu: QMenu) -> None:
    menu.menuAction().setVisible(not menu.isEmpty())


class _WorkspaceTools(QToolBar):
    """The workspace's part of the toolbar. It takes the spare width, and overflows into a menu."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        if overflow := self.findChild(QToolButton, "qt_toolbar_ext_button"):
            overflow.setIcon(icon("chevron-double-right"))
            overflow.setToolTip("More tools")

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()


class ToolBar(QToolBar):
    """The toolbar: the visible workspace's tools, between actions that are always there."""

    def __init__(
        self,
        parent: QWidget,
        registry: ActionRegistry,
        left: Iterable[ActionSpec],
        right: Iterable[ActionSpec],
    ) -> None:
        super().__init__("Tools", parent, movable=False)
        self._registry = registry
        self._tools = _WorkspaceTools(self)
        self.toggleViewAction().setVisible(False)
        for each in (self, self._tools):
            each.setIconSize(QSize(20, 20))
            each.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        self._add_buttons(self, left)
        self.addSeparator()
        self.addWidget(self._tools)
        self.addSeparator()
        self._add_buttons(self, right)

    def show_tools(self, specs: Iterable[ActionSpec]) -> None:
        for separator in filter(QAction.isSeparator, self._tools.actions()):
            separator.deleteLater()
        self._tools.clear()
        self._add_buttons(self._tools, specs)

    def _add_buttons(self, bar: QToolBar, specs: Iterable[ActionSpec]) -> None:
        for spec in (each for each in specs if each.icon):
            if spec.starts_group and spec.is_shown() and bar.actions():
                bar.addSeparator()
            bar.addAction(self._registry[spec.id])


class StatusBar(QStatusBar):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, sizeGripEnabled=False)
        self.hint, self.hover_label = QLabel(), QLabel()
        for label in (self.hint, self.hover_label):
            label.setTextFormat(Qt.TextFormat.PlainText)
            label.setContentsMargins(6, 0, 6, 0)
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.addWidget(self.hint, 1)
        self.addPermanentWidget(self.hover_label)

    def note(self, message: str) -> None:
        self.showMessage(message, _MESSAGE_MS)

"""The command palette: running any action by typing part of its name."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QHeaderView,
    QLineEdit,
    QVBoxLayout,
    QWidget,
)

from editor.widgets.actions import ActionRegistry, ActionSpec, shortcut_text
from editor.widgets.dialogs import exec_and_delete, note_label
from editor.widgets.item_model import Node
from editor.widgets.tree_list import TreeList

_NAVIGATION_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class CommandPalette(QDialog):
    def __init__(self, registry: ActionRegistry, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Find Command")
        self.resize(620, 420)
        self._registry = registry
        self._found: list[ActionSpec] = []
        self.search, self._hint = QLineEdit(placeholderText="Type a command"), note_label()
        self._list = TreeList(
            3, "No command has that in its name. Try fewer words.", has_tooltips=False
        )
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self.accept)
        self.search.installEventFilter(self)
        self._list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self._list.clicked.connect(self.accept)
        self._list.picked.connect(self._show_hint)
        self._hint.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 4)
        layout = QVBoxLayout(self)
        for widget in (self.search, self._list, self._hint):
            layout.addWidget(widget)
        self._filter()

    def run(self) -> None:
        if exec_and_delete(self) and (spec := self._current()):
            self._registry[spec.id].trigger()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if is_navigation := isinstance(event, QKeyEvent) and event.key() in _NAVIGATION_KEYS:
            QApplication.sendEvent(self._list, event)
        return is_navigation

    def _current(self) -> ActionSpec | None:
        row = self._list.currentIndex().row()
        return self._found[row] if row >= 0 else None

    def _node(self, spec: ActionSpec) -> Node:
        action = self._registry[spec.id]
        details = (
            f"{shortcut_text(action)}  ",
            spec.menu_path if action.isEnabled() else action.statusTip(),
        )
        return Node((spec.id,), f"{spec.title}  ", details=details, is_enabled=action.isEnabled())

    def _show_hint(self) -> None:
        self._hint.setText(spec.hint if (spec := self._current()) else "")

    def _filter(self) -> None:
        """List the matching actions, with the enabled ones first."""
        registry, typed = self._registry, self.search.text().lower().strip()

        def is_match(spec: ActionSpec) -> bool:
            return all(word in f"{spec.menu} {spec.title}".lower() for word in typed.split())

        def rank(spec: ActionSpec) -> tuple[bool, ...]:
            title = spec.title.lower()
            return registry[spec.id].isEnabled(), title.startswith(typed), f" {typed}" in title

        matches = (spec for spec in registry if registry[spec.id].isVisible() and is_match(spec))
        self._found = sorted(matches, key=rank, reverse=True)
        self._list.show_nodes(map(self._node, self._found))
        self._list.scrollToTop()
        is_ready = self._found and registry[self._found[0].id].isEnabled()
        self._list.select((self._found[0].id,) if is_ready else None)
        self._show_hint()

"""Finding any act by typing a part of its name."""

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

from editor.widgets.actions import ActionRegistry, ActionSpec, keys_text
from editor.widgets.dialogs import note_label, run_once
from editor.widgets.item_model import Node
from editor.widgets.tree_list import TreeList

_STEPPING = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class CommandPalette(QDialog):
    def __init__(self, acts: ActionRegistry, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Find Command")
        self.resize(620, 420)
        self._acts = acts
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
        if run_once(self) and (act := self._current()):
            self._acts[act.id].trigger()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if is_stepping := isinstance(event, QKeyEvent) and event.key() in _STEPPING:
            QApplication.sendEvent(self._list, event)
        return is_stepping

    def _current(self) -> ActionSpec | None:
        row = self._list.currentIndex().row()
        return self._found[row] if row >= 0 else None

    def _node(self, act: ActionSpec) -> Node:
        action = self._acts[act.id]
        details = f"{keys_text(action)}  ", act.place if action.isEnabled() else action.statusTip()
        return Node((act.id,), f"{act.title}  ", details=details, is_enabled=action.isEnabled())

    def _show_hint(self) -> None:
        self._hint.setText(act.hint if (act := self._current()) else "")

    def _filter(self) -> None:
        """What can be done now comes first. The rest says why it cannot."""
        acts, typed = self._acts, self.search.text().lower().strip()

        def fits(act: ActionSpec) -> bool:
            return all(word in f"{act.menu} {act.title}".lower() for word in typed.split())

        def rank(act: ActionSpec) -> tuple[bool, ...]:
            title = act.title.lower()
            return acts[act.id].isEnabled(), title.startswith(typed), f" {typed}" in title

        matches = (act for act in acts if acts[act.id].isVisible() and fits(act))
        self._found = sorted(matches, key=rank, reverse=True)
        self._list.show_nodes(map(self._node, self._found))
        self._list.scrollToTop()
        is_ready = self._found and acts[self._found[0].id].isEnabled()
        self._list.select((self._found[0].id,) if is_ready else None)
        self._show_hint()

"""Finding any act by typing a part of its name."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QHeaderView,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from editor.shell.actions import Registry, keys_text


class CommandPalette(QDialog):
    def __init__(self, acts: Registry, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Find a command")
        self.resize(560, 380)
        self._acts = acts
        self._found: list[QAction] = []
        self.search, self._list = QLineEdit(placeholderText="Type a command"), QTreeWidget()
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self.accept)
        self.search.installEventFilter(self)
        self._list.setColumnCount(3)
        self._list.setHeaderHidden(True)
        self._list.setRootIsDecorated(False)
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self._list.itemClicked.connect(self.accept)
        layout = QVBoxLayout(self)
        layout.addWidget(self.search)
        layout.addWidget(self._list)
        self._filter()

    def run(self) -> None:
        row = self._list.currentIndex().row() if self.exec() else -1
        if row >= 0:
            self._found[row].trigger()
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if is_stepping := isinstance(event, QKeyEvent) and event.key() in (
            Qt.Key.Key_Up,
            Qt.Key.Key_Down,
        ):
            QApplication.sendEvent(self._list, event)
        return is_stepping

    def _filter(self) -> None:
        """What can be done now comes first. The rest says why it cannot."""
        typed = self.search.text().lower()
        matches = [
            act
            for act in self._acts
            if self._acts[act.id].isVisible()
            and all(w in f"{act.menu} {act.title}".lower() for w in typed.split())
        ]
        matches.sort(
            key=lambda act: (
                not self._acts[act.id].isEnabled(),
                not act.title.lower().startswith(typed),
            )
        )
        self._found = [self._acts[act.id] for act in matches]
        self._list.clear()
        for act, action in zip(matches, self._found, strict=True):
            note = act.menu.replace("/", " > ") if action.isEnabled() else action.statusTip()
            QTreeWidgetItem(self._list, [act.title, keys_text(action), note]).setDisabled(
                not action.isEnabled()
            )
        if self._found and self._found[0].isEnabled():
            self._list.setCurrentIndex(self._list.model().index(0, 0))

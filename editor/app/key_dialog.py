"""The Change Keys dialog, which rebinds keyboard shortcuts."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHeaderView,
    QKeySequenceEdit,
    QVBoxLayout,
    QWidget,
)

from editor.widgets.actions import ActionRegistry, shortcut_text
from editor.widgets.dialogs import button_box, note_label
from editor.widgets.item_model import Key, Node
from editor.widgets.outliner import Outliner
from formats.phrases import listed

_PROMPT = "Choose a command, then press its new key."


class KeyDialog(QDialog):
    def __init__(self, registry: ActionRegistry, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Change Keys")
        self.resize(520, 560)
        self._registry, self._chosen = registry, ""
        self.list = Outliner("commands and keys", self._pick, columns=2)
        self._note = note_label(_PROMPT)
        self.recorder = QKeySequenceEdit(maximumSequenceLength=1, clearButtonEnabled=True)
        self.recorder.setEnabled(False)
        self.recorder.keySequenceChanged.connect(self._bind)
        self.list.tree.clicked.connect(self.recorder.setFocus)
        self._lay_out()
        self._fill_list()
        self.list.tree.expandAll()

    def _lay_out(self) -> None:
        kinds = QDialogButtonBox.StandardButton
        buttons = button_box(kinds.RestoreDefaults | kinds.Close)
        buttons.rejected.connect(self.reject)
        buttons.button(kinds.RestoreDefaults).clicked.connect(self._reset)
        # Otherwise Return in the search field would wipe every key that was set.
        buttons.button(kinds.RestoreDefaults).setAutoDefault(False)
        buttons.button(kinds.Close).setDefault(True)
        self.list.column.setContentsMargins(0, 0, 0, 0)
        header = self.list.tree.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(1, 150)
        form, layout = QFormLayout(), QVBoxLayout(self)
        form.addRow("&Key", self.recorder)
        layout.addWidget(self.list, 1)
        layout.addLayout(form)
        layout.addWidget(self._note)
        layout.addWidget(buttons)

    def _fill_list(self) -> None:
        menus: dict[str, list[Node]] = {}
        for spec in self._registry.by_menu():
            node = Node((spec.id,), spec.title, details=(shortcut_text(self._registry[spec.id]),))
            menus.setdefault(spec.menu_path, []).append(node)
        nodes = [Node(("", menu), menu, "", tuple(rows)) for menu, rows in menus.items()]
        self.list.show_nodes(nodes, (self._chosen,))

    def _pick(self, key: Key) -> None:
        self._chosen = ""
        self.recorder.setKeySequence(
            self._registry[key[0]].shortcut() if key[0] else QKeySequence()
        )
        self.recorder.setEnabled(bool(key[0]))
        self._chosen = key[0]

    def _bind(self, keys: QKeySequence) -> None:
        if self._chosen:
            unbound = self._registry.rebind(self._chosen, keys)
            self._note.setText(
                f"This key was taken from {listed(unbound)}." if unbound else _PROMPT
            )
            self._fill_list()

    def _reset(self) -> None:
        self._registry.reset_keys()
        self._pick((self._chosen,))
        self._fill_list()

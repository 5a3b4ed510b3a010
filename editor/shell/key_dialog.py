"""Rebinding keys."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QKeySequenceEdit,
    QLabel,
    QVBoxLayout,
    QWidget,
)

from editor.shell.actions import Registry, keys_text
from editor.shell.outliner import Key, Node, Outliner


class KeyDialog(QDialog):
    def __init__(self, acts: Registry, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keys")
        self.resize(480, 560)
        self._acts, self._chosen = acts, ""
        self.list, self.recorder, self._note = (
            Outliner("commands", self._pick),
            QKeySequenceEdit(),
            QLabel(),
        )
        self.recorder.setMaximumSequenceLength(1)
        self.recorder.setClearButtonEnabled(True)
        self.recorder.setEnabled(False)
        self.recorder.keySequenceChanged.connect(self._bind)
        self._note.setText("Choose a command, then press its new key in the field.")
        self._note.setObjectName("note")
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.RestoreDefaults | kinds.Close)
        buttons.rejected.connect(self.reject)
        buttons.button(kinds.RestoreDefaults).clicked.connect(self._reset)
        # Otherwise Return in the search field would wipe every key that was set.
        buttons.button(kinds.RestoreDefaults).setAutoDefault(False)
        buttons.button(kinds.Close).setDefault(True)
        form, layout = QFormLayout(), QVBoxLayout(self)
        form.addRow("Key", self.recorder)
        layout.addWidget(self.list)
        layout.addLayout(form)
        layout.addWidget(self._note)
        layout.addWidget(buttons)
        self._show()

    def _show(self) -> None:
        menus: dict[str, list[Node]] = {}
        for act in self._acts:
            keys = keys_text(self._acts[act.id])
            label = f"{act.title}  ({keys})" if keys else act.title
            menus.setdefault(act.menu, []).append(
                Node((act.id,), label, act.icon or "circle-small")
            )
        nodes = [
            Node(("", menu), menu.replace("/", " > "), "menu", tuple(rows))
            for menu, rows in menus.items()
        ]
        self.list.show_nodes(nodes, (self._chosen,))

    def _pick(self, key: Key) -> None:
        self._chosen = ""
        self.recorder.setKeySequence(self._acts[key[0]].shortcut() if key[0] else QKeySequence())
        self.recorder.setEnabled(bool(key[0]))
        self._chosen = key[0]

    def _bind(self, keys: QKeySequence) -> None:
        if self._chosen:
            robbed = self._acts.rebind(self._chosen, keys)
            self._note.setText(f"{' and '.join(robbed)} no longer has this key." if robbed else "")
            self._show()

    def _reset(self) -> None:
        self._acts.reset_keys()
        self._pick((self._chosen,))
        self._show()

"""Asking what an object or an animation is to be called."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QLabel, QWidget

from editor.widgets.dialogs import button_box
from engine.model.base import Id
from engine.model.fighter_names import free_animation_names
from engine.model.objects import Object
from formats.conventions import Conventions
from formats.errors import Unstorable


class Named(NamedTuple):
    name: str
    slot: Id = ""


def ask_name(
    parent: QWidget,
    title: str,
    stem: str,
    check: Callable[[str, Id], object],
    offered: Sequence[str] = (),
    slots: Mapping[Id, str] | None = None,
) -> Named | None:
    """`check` raises `Unstorable` for a name and a slot that will not do."""
    dialog = _NameDialog(parent, title, check, offered, slots or {})
    dialog.suggest(stem)
    answer = dialog.answer() if dialog.exec() else None
    dialog.deleteLater()
    return answer


def names_for(conventions: Conventions, obj: Object) -> Sequence[str]:
    """A fighter's behaviours know its animations by OpenBOR's names, in a project too."""
    if obj.fighter:
        return free_animation_names({each.id for each in obj.animations})
    return conventions.animation_names(obj)


def name_box(offered: Sequence[str]) -> QComboBox:
    box = QComboBox(editable=True, maxVisibleItems=20)
    box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
    box.setCompleter(None)  # type: ignore[arg-type]
    box.addItems(offered)
    box.setAccessibleName("Name")
    return box


def objection(check: Callable[[], object]) -> str:
    try:
        check()
    except Unstorable as error:
        return str(error)
    return ""


class _NameDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        check: Callable[[str, Id], object],
        offered: Sequence[str],
        slots: Mapping[Id, str],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(400)
        self._check, self._offered, self._slots = check, offered, slots
        self.name, self.slot = name_box(offered), QComboBox(maxVisibleItems=20)
        self.trouble = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.trouble.setObjectName("note")
        self.trouble.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        answers = QDialogButtonBox.StandardButton
        buttons = button_box(answers.Ok | answers.Cancel)
        self._ok = buttons.button(answers.Ok)
        form = QFormLayout(self)
        form.addRow("Name", self.name)
        if slots:
            self.slot.addItems(list(slots.values()))
            form.addRow("The game takes it for", self.slot)
        form.addRow(self.trouble)
        form.addRow(buttons)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.name.editTextChanged.connect(self._judge)
        self.slot.currentIndexChanged.connect(self._judge)

    def answer(self) -> Named:
        slot = list(self._slots)[self.slot.currentIndex()] if self._slots else ""
        return Named(self.name.currentText().strip(), slot)

    def suggest(self, stem: str) -> None:
        """That name if it will do, or else the nearest that will."""
        bare, slot = stem.rstrip("0123456789 "), self.answer().slot
        alike = [name for name in self._offered if name.rstrip("0123456789") == bare]
        numbers = (f"{bare}{gap}{n}" for n in range(2, 100) for gap in (" ", ""))
        names = (stem, *alike, *(() if self._offered else numbers), *self._offered)
        fine = (name for name in names if not objection(partial(self._check, name, slot)))
        self.name.setEditText(next(fine, stem))
        self._judge()
        if line := self.name.lineEdit():
            line.selectAll()

    def _judge(self) -> None:
        self.trouble.setText(objection(lambda: self._check(*self.answer())))
        self._ok.setEnabled(not self.trouble.text())

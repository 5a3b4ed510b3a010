"""The dialog that asks for an object's or an animation's name."""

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


class NameAndSlot(NamedTuple):
    """A name, and the format's object slot if it has slots."""

    name: str
    slot: Id = ""


def ask_name(
    parent: QWidget,
    title: str,
    stem: str,
    check: Callable[[str, Id], object],
    suggestions: Sequence[str] = (),
    slots: Mapping[Id, str] | None = None,
) -> NameAndSlot | None:
    """Ask for a name, or return None on cancel. `check` raises `Unstorable` to reject one."""
    dialog = _NameDialog(parent, title, check, suggestions, slots or {})
    dialog.suggest(stem)
    answer = dialog.answer() if dialog.exec() else None
    dialog.deleteLater()
    return answer


def suggested_names(conventions: Conventions, obj: Object) -> Sequence[str]:
    """Return the animation names to suggest. A fighter gets OpenBOR's, in any format."""
    if obj.fighter:
        return free_animation_names({each.id for each in obj.animations})
    return conventions.animation_names(obj)


def name_box(suggestions: Sequence[str]) -> QComboBox:
    box = QComboBox(editable=True, maxVisibleItems=20)
    box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
    box.setCompleter(None)  # type: ignore[arg-type]
    box.addItems(suggestions)
    box.setAccessibleName("Name")
    return box


def validation_error(check: Callable[[], object]) -> str:
    """Run `check`, and return the message of the `Unstorable` that it raises, or ""."""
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
        suggestions: Sequence[str],
        slots: Mapping[Id, str],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(400)
        self._check, self._suggestions, self._slots = check, suggestions, slots
        self.name, self.slot = name_box(suggestions), QComboBox(maxVisibleItems=20)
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
            form.addRow("Object slot", self.slot)
        form.addRow(self.trouble)
        form.addRow(buttons)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.name.editTextChanged.connect(self._validate)
        self.slot.currentIndexChanged.connect(self._validate)

    def answer(self) -> NameAndSlot:
        slot = list(self._slots)[self.slot.currentIndex()] if self._slots else ""
        return NameAndSlot(self.name.currentText().strip(), slot)

    def suggest(self, stem: str) -> None:
        """Fill in `stem` if it is a valid name, or else the closest valid one."""
        bare, slot = stem.rstrip("0123456789 "), self.answer().slot
        alike = [name for name in self._suggestions if name.rstrip("0123456789") == bare]
        numbers = (f"{bare}{gap}{n}" for n in range(2, 100) for gap in (" ", ""))
        names = (stem, *alike, *(() if self._suggestions else numbers), *self._suggestions)
        valid = (name for name in names if not validation_error(partial(self._check, name, slot)))
        self.name.setEditText(next(valid, stem))
        self._validate()
        if line := self.name.lineEdit():
            line.selectAll()

    def _validate(self) -> None:
        self.trouble.setText(validation_error(lambda: self._check(*self.answer())))
        self._ok.setEnabled(not self.trouble.text())

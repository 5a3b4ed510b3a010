"""One row of an inspector: the widget for a field, with its label."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QFontDatabase, QPixmap, QStandardItemModel
from PySide6.QtWidgets import (
    QCheckBox,
    QColorDialog,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from editor.document.document import Document
from editor.widgets.dialogs import plain_tooltip
from editor.widgets.fields import (
    Bits,
    Button,
    Choice,
    ColourField,
    Field,
    Heading,
    Number,
    ReadOnlyField,
    Setting,
    Text,
    Toggle,
)
from editor.widgets.number_drag import DRAG_HINT, NumberDrag
from editor.widgets.theme import icon

_MIXED = "Mixed"


class FieldRow(QObject):
    def __init__(self, field: Field, form: QFormLayout, document: Document | None) -> None:
        super().__init__(form)
        self.drag: NumberDrag | None = None
        self._label: QLabel | None = None
        self._shown_state: object = None
        self._shown_tips: object = None
        self.field = field
        self.editor = self._make_editor(field)
        self.editor.setAccessibleName(field.label)
        if not isinstance(field, Setting | ReadOnlyField):
            form.addRow(self.editor)
            return
        self.editor.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.editor.installEventFilter(self)
        line = QHBoxLayout()
        line.setSpacing(2)
        line.addWidget(self.editor, 1)
        if isinstance(field, Setting):
            self.editor.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            if field.remove:
                remove_button = QToolButton()
                remove_button.setIcon(icon("close"))
                remove_button.setToolTip("Remove")
                remove_button.setAccessibleName(f"Remove {field.label}")
                remove_button.clicked.connect(self._remove)
                line.addWidget(remove_button)
        self._label = QLabel(field.label, textFormat=Qt.TextFormat.PlainText)
        keyword = field.keyword if isinstance(field, Setting) else ""
        form.addRow(_with_keyword(self._label, keyword) if keyword else self._label, line)
        if document and isinstance(field, Number) and (text := self.editor.findChild(QLineEdit)):
            self.drag = NumberDrag(document, lambda: cast(Number, self.field), self._label, text)
            self._label.setCursor(Qt.CursorShape.SizeHorCursor)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Block the mouse wheel unless the field has the focus, so scrolling does not edit it."""
        if is_blocked := event.type() == QEvent.Type.Wheel and not self.editor.hasFocus():
            event.ignore()
        return is_blocked

    def show(self, field: Field) -> None:
        self.field, editor = field, self.editor
        if isinstance(field, Setting | Button) and self._shown_tips != (
            field.disabled_reason,
            field.hint,
        ):
            self._shown_tips = (field.disabled_reason, field.hint)
            editor.setEnabled(not field.disabled_reason)
            tip = field.disabled_reason or f"{field.hint}\n{DRAG_HINT if self.drag else ''}".strip()
            editor.setToolTip(plain_tooltip(tip))
            if self._label:
                self._label.setEnabled(not field.disabled_reason)
                self._label.setToolTip(plain_tooltip(tip))
        with QSignalBlocker(editor):
            match field, editor:
                case Number(), _NumberBox():
                    span = min(field.low, field.value), max(field.high, field.value)
                    is_one = abs(field.value) == 1 and field.unit in ("clicks", "sectors")
                    suffix = f" {field.unit[:-1] if is_one else field.unit}".rstrip()
                    # Each of these repaints it, even to no effect.
                    if self._shown_state != (
                        state := (span, suffix, field.at_lowest, field.is_mixed)
                    ):
                        self._shown_state, editor.is_mixed = state, field.is_mixed
                        editor.setRange(*span)
                        editor.setSuffix("" if field.is_mixed else suffix)
                        editor.setSpecialValueText("" if field.is_mixed else field.at_lowest)
                    if editor.value() != field.value:
                        editor.setValue(field.value)
                case Choice(), QComboBox():
                    options = _options(field)
                    names = list(options.values())
                    if self._shown_state != (listing := (names, field.disabled_options)):
                        self._shown_state = listing
                        editor.clear()
                        editor.addItems(names)
                        _disable_options(editor, field)
                    editor.setCurrentIndex(-1 if field.is_mixed else [*options].index(field.value))
                case Bits(), _BitSwitches():
                    editor.show_bits([field.value, *field.others])
                case ColourField(), QPushButton():
                    swatch = QPixmap(editor.iconSize())
                    swatch.fill(colour := QColor(*field.value))
                    editor.setIcon(swatch)
                    editor.setText(_MIXED if field.is_mixed else colour.name())
                case Toggle(), QCheckBox():
                    _show_checked(editor, [field.value, *field.others])
                case ((Text() | ReadOnlyField()), (QLineEdit() | QLabel())):
                    if editor.text() != field.value:
                        editor.setText(field.value)
                case Button(), QPushButton():
                    editor.setText(field.label.replace("&", "&&"))
                    editor.setToolTip(
                        plain_tooltip(field.disabled_reason or field.hint or field.label)
                    )
                case _, QLabel():
                    editor.setText(field.label)

    def _make_editor(self, field: Field) -> QWidget:
        match field:
            case Number(decimals=decimals, trims_zeros=trims_zeros):
                spin = _NumberBox(decimals, trims_zeros)
                spin.valueChanged.connect(
                    lambda value: self._set(value if decimals else int(value))
                )
                return spin
            case Choice():
                combo = QComboBox(maxVisibleItems=20, placeholderText=_MIXED)
                combo.activated.connect(self._choose)
                return combo
            case Bits():
                switches = _BitSwitches()
                switches.changed.connect(self._set)
                return switches
            case Toggle():
                check = QCheckBox()
                check.checkStateChanged.connect(lambda: self._set(check.isChecked()))
                return check
            case Text():
                line = QLineEdit()
                line.editingFinished.connect(lambda: self._set(line.text()))
                return line
            case Button() | ColourField():
                button = QPushButton()
                button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
                button.clicked.connect(self._press)
                return button
        label = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        if not isinstance(field, ReadOnlyField):
            label.setObjectName("heading" if isinstance(field, Heading) else "note")
        return label

    def _set(self, value: object) -> None:
        field = self.field
        if isinstance(field, Setting) and (field.is_mixed or value != field.value):
            field.set(value)

    def _choose(self, position: int) -> None:
        if isinstance(self.field, Choice):
            self._set(list(_options(self.field))[position])

    def _press(self) -> None:
        if isinstance(self.field, Button):
            self.field.run()
        elif isinstance(field := self.field, ColourField):
            colour = QColorDialog.getColor(QColor(*field.value), self.editor.window(), field.label)
            if colour.isValid():
                self._set((colour.red(), colour.green(), colour.blue()))

    def _remove(self) -> None:
        if isinstance(self.field, Setting) and self.field.remove:
            self.field.remove()


class _NumberBox(QDoubleSpinBox):
    """A spin box that is blank for a mixed selection, and selects its number at the first click."""

    is_mixed = _trims_zeros = False

    def __init__(self, decimals: int, trims_zeros: bool) -> None:
        super().__init__(decimals=decimals)
        self._trims_zeros = trims_zeros
        self.setKeyboardTracking(False)
        self._is_first_click = False
        self.lineEdit().installEventFilter(self)
        self.lineEdit().setPlaceholderText(_MIXED)
        self._typed = ""
        self.lineEdit().textEdited.connect(self._remember_typing)
        self.editingFinished.connect(self._apply_unchanged)

    def textFromValue(self, value: float) -> str:
        text, point = super().textFromValue(value), self.locale().decimalPoint()
        if self._trims_zeros and point in text:
            text = text.rstrip("0").removesuffix(point)
        return "" if self.is_mixed else text

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._is_first_click = event.reason() == Qt.FocusReason.MouseFocusReason

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonRelease and self._is_first_click:
            self._is_first_click = False
            self.selectAll()
        return False

    def _remember_typing(self, text: str) -> None:
        self._typed = text

    def _apply_unchanged(self) -> None:
        """Emit the hidden value if it was typed. It is no change to Qt, but is to the others."""
        typed, self._typed = self._typed, ""
        if self.is_mixed and any(map(str.isdigit, typed)):
            self.valueChanged.emit(self.value())


class _BitSwitches(QWidget):
    changed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._switches = [QCheckBox() for _ in range(5)]
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 2, 0, 2)
        row.setSpacing(0)
        for number, switch in enumerate(self._switches, 1):
            switch.setAccessibleName(f"Bit {number}")
            switch.clicked.connect(partial(self._emit_change, number - 1))
            row.addWidget(switch)

    def show_bits(self, values: Sequence[int]) -> None:
        for position, switch in enumerate(self._switches):
            _show_checked(switch, [bool(bits >> position & 1) for bits in values])

    def _emit_change(self, position: int, _: bool = False) -> None:
        bit, is_on = 1 << position, self._switches[position].isChecked()
        self.changed.emit(lambda bits: bits | bit if is_on else bits & ~bit)


def _with_keyword(label: QLabel, keyword: str) -> QWidget:
    """Return a widget that shows the label, with a keyword in faint monospace under it."""
    caption = QLabel(keyword, textFormat=Qt.TextFormat.PlainText)
    caption.setObjectName("note")
    family = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
    caption.setStyleSheet(f"font-family: '{family}'; font-size: 10px;")
    both = QWidget()
    column = QVBoxLayout(both)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(0)
    column.addWidget(label)
    column.addWidget(caption)
    return both


def _show_checked(box: QCheckBox, values: Sequence[bool]) -> None:
    """Tick a box, or half tick it where the values differ. A click then ticks it."""
    if any(values) == all(values):
        box.setCheckState(Qt.CheckState.Checked if values[0] else Qt.CheckState.Unchecked)
        box.setTristate(False)
    else:
        box.setCheckState(Qt.CheckState.PartiallyChecked)


def _disable_options(combo: QComboBox, field: Choice) -> None:
    """Grey out the options that cannot be picked, each with its reason as a tooltip."""
    model, values = combo.model(), list(field.options)
    assert isinstance(model, QStandardItemModel)
    for value, reason in (field.disabled_options or {}).items():
        row = model.item(values.index(value))
        row.setEnabled(False)
        row.setToolTip(reason)


def _options(field: Choice) -> dict[object, str]:
    """Return a field's options, plus its current value marked "(missing)" if that is not one."""
    missing = {} if field.value in field.options else {field.value: f"{field.value} (missing)"}
    return {**field.options, **missing}

"""Shows fields. It holds no values of its own: every change goes to the document and comes back."""

from collections.abc import Sequence
from typing import cast

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from editor.shell.dialogs import plain_tip
from editor.shell.document import Document
from editor.shell.fields import (
    Bits,
    Button,
    Choice,
    Fact,
    Field,
    Heading,
    Number,
    Setting,
    Text,
    Toggle,
)
from editor.shell.number_drag import HINT, NumberDrag
from editor.shell.theme import icon


class Inspector(QScrollArea):
    done = Signal()
    """Enter was pressed in a field, or a drag is over: the keys should go back to the workspace."""

    def __init__(self, document: Document | None = None) -> None:
        """With the document that its fields change, numbers can be dragged."""
        super().__init__()
        self._document = document
        self._fields: Sequence[Field] = ()
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumWidth(230)
        self._rows: list[_Row] = []

    def show_fields(self, fields: Sequence[Field]) -> None:
        """Widgets last as long as the rows stay the same kind, so that typing keeps its focus."""
        self._fields = fields
        if [_shape(row.field) for row in self._rows] != [_shape(field) for field in fields]:
            is_dragging = self._document is not None and self._document.is_dragging
            if is_dragging or any(row.drag and row.drag.is_on for row in self._rows):
                self._show_in_place(fields)
                return
            self._rebuild(fields)
        else:
            for row, field in zip(self._rows, fields, strict=True):
                row.show(field)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.done.emit()
        else:
            super().keyPressEvent(event)

    def _show_in_place(self, fields: Sequence[Field]) -> None:
        """Rows that come and go wait for the end of a drag, which needs its widget to last."""
        shown = (row.field for row in self._rows)
        was, now = (sum(isinstance(it, Heading) for it in each) for each in (shown, fields))
        kinds = (Setting, Fact, Heading) if was == now else (Setting, Fact)
        left = [field for field in fields if isinstance(field, kinds)]
        for row in self._rows:
            if field := next((it for it in left if _shape(it) == _shape(row.field)), None):
                left.remove(field)
                row.show(field)

    def _end_drag(self) -> None:
        self.show_fields(self._fields)
        self.done.emit()

    def _rebuild(self, fields: Sequence[Field]) -> None:
        is_alike = _subject([row.field for row in self._rows]) == _subject(fields)
        scrolled = self.verticalScrollBar().value() * is_alike
        for row in self._rows:
            row.editor.blockSignals(True)
        if self.isAncestorOf(QApplication.focusWidget() or self.window()):
            self.setFocus()  # Or it would pass to some text field, and swallow the next keys.
        if old := self.takeWidget():
            old.deleteLater()
        page = QWidget(self.viewport())  # Given its parent later, it would be styled twice.
        form = QFormLayout(page)
        form.setContentsMargins(10, 2, 10, 10)
        form.setVerticalSpacing(4)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._rows = [_Row(field, form, self._document) for field in fields]
        for drag in filter(None, (row.drag for row in self._rows)):
            drag.ended.connect(self._end_drag)
        for row in self._rows:
            row.show(row.field)
        self.setWidget(page)
        self.verticalScrollBar().setValue(scrolled)


def _subject(fields: Sequence[Field]) -> list[str]:
    """What they are about, such as a frame. The place in a long page is kept while it stays."""
    return fields[0].label.split()[:1] if fields else []


def _shape(field: Field) -> object:
    if isinstance(field, Setting):
        return type(field), field.label, field.remove is None
    return type(field), field.label if isinstance(field, Fact) else ""


class _Row(QObject):
    def __init__(self, field: Field, form: QFormLayout, document: Document | None) -> None:
        super().__init__(form)
        self.drag: NumberDrag | None = None
        self._label: QLabel | None = None
        self._look: object = None
        self._words: object = None
        self.field = field
        self.editor = self._make_editor(field)
        self.editor.setAccessibleName(field.label)
        if not isinstance(field, Setting | Fact):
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
                cross = QToolButton()
                cross.setIcon(icon("close"))
                cross.setToolTip("Remove")
                cross.setAccessibleName(f"Remove {field.label}")
                cross.clicked.connect(self._remove)
                line.addWidget(cross)
        self._label = QLabel(field.label, textFormat=Qt.TextFormat.PlainText)
        form.addRow(self._label, line)
        if document and isinstance(field, Number) and (text := self.editor.findChild(QLineEdit)):
            self.drag = NumberDrag(document, lambda: cast(Number, self.field), self._label, text)
            self._label.setCursor(Qt.CursorShape.SizeHorCursor)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Scrolling past a field must not change it."""
        if is_passing := event.type() == QEvent.Type.Wheel and not self.editor.hasFocus():
            event.ignore()
        return is_passing

    def show(self, field: Field) -> None:
        self.field, editor = field, self.editor
        if isinstance(field, Setting | Button) and self._words != (field.obstacle, field.hint):
            self._words = (field.obstacle, field.hint)
            editor.setEnabled(not field.obstacle)
            tip = field.obstacle or f"{field.hint}\n{HINT if self.drag else ''}".strip()
            editor.setToolTip(plain_tip(tip))
            if self._label:
                self._label.setEnabled(not field.obstacle)
                self._label.setToolTip(plain_tip(tip))
        with QSignalBlocker(editor):
            match field, editor:
                case Number(), QDoubleSpinBox():
                    span = min(field.low, field.value), max(field.high, field.value)
                    is_one = abs(field.value) == 1 and field.unit in ("clicks", "sectors")
                    suffix = f" {field.unit[:-1] if is_one else field.unit}".rstrip()
                    # Each of these repaints it, even to no effect.
                    if self._look != (look := (span, suffix, field.at_lowest)):
                        self._look = look
                        editor.setRange(*span)
                        editor.setSuffix(suffix)
                        editor.setSpecialValueText(field.at_lowest)
                    if editor.value() != field.value:
                        editor.setValue(field.value)
                case Choice(), QComboBox():
                    options = _options(field)
                    if self._look != (names := list(options.values())):
                        self._look = names
                        editor.clear()
                        editor.addItems(names)
                    editor.setCurrentIndex(list(options).index(field.value))
                case Bits(), _BitSwitches():
                    editor.show_bits(field.value)
                case Toggle(), QCheckBox():
                    editor.setChecked(field.value)
                case ((Text() | Fact()), (QLineEdit() | QLabel())):
                    if editor.text() != field.value:
                        editor.setText(field.value)
                case Button(), QPushButton():
                    editor.setText(field.label.replace("&", "&&"))
                    editor.setToolTip(plain_tip(field.obstacle or field.hint or field.label))
                case _, QLabel():
                    editor.setText(field.label)

    def _make_editor(self, field: Field) -> QWidget:
        match field:
            case Number(decimals=decimals):
                spin = QDoubleSpinBox(decimals=decimals)
                spin.setKeyboardTracking(False)
                spin.valueChanged.connect(
                    lambda value: self._set(value if decimals else int(value))
                )
                return spin
            case Choice():
                combo = QComboBox(maxVisibleItems=20)
                combo.activated.connect(self._choose)
                return combo
            case Bits():
                switches = _BitSwitches()
                switches.changed.connect(self._set)
                return switches
            case Toggle():
                check = QCheckBox()
                check.toggled.connect(self._set)
                return check
            case Text():
                line = QLineEdit()
                line.editingFinished.connect(lambda: self._set(line.text()))
                return line
            case Button():
                button = QPushButton()
                button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
                button.clicked.connect(self._press)
                return button
        label = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        if not isinstance(field, Fact):
            label.setObjectName("heading" if isinstance(field, Heading) else "note")
        return label

    def _set(self, value: object) -> None:
        if isinstance(self.field, Setting) and value != self.field.value:
            self.field.set(value)

    def _choose(self, position: int) -> None:
        if isinstance(self.field, Choice):
            self._set(list(_options(self.field))[position])

    def _press(self) -> None:
        if isinstance(self.field, Button):
            self.field.run()

    def _remove(self) -> None:
        if isinstance(self.field, Setting) and self.field.remove:
            self.field.remove()


class _BitSwitches(QWidget):
    changed = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._switches = [QCheckBox() for _ in range(5)]
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 2, 0, 2)
        row.setSpacing(0)
        for number, switch in enumerate(self._switches, 1):
            switch.setAccessibleName(f"Bit {number}")
            switch.clicked.connect(self._tell)
            row.addWidget(switch)

    def show_bits(self, bits: int) -> None:
        for position, switch in enumerate(self._switches):
            switch.setChecked(bool(bits >> position & 1))

    def _tell(self) -> None:
        self.changed.emit(
            sum(each.isChecked() << position for position, each in enumerate(self._switches))
        )


def _options(field: Choice) -> dict[object, str]:
    """A value that names something missing is shown as it is, never swapped for another."""
    missing = {} if field.value in field.options else {field.value: f"{field.value} (missing)"}
    return {**field.options, **missing}

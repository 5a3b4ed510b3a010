"""The inspector: the property editor on the right of the window."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QFormLayout,
    QScrollArea,
    QWidget,
)

from editor.document.document import Document
from editor.widgets.field_row import FieldRow
from editor.widgets.fields import Field, Heading, ReadOnlyField, Setting


class Inspector(QScrollArea):
    """Shows fields as a form. It holds no values: each edit goes through the document."""

    done = Signal()
    """Emitted after Enter or a number drag, so that the workspace can take the focus back."""

    def __init__(self, document: Document | None = None) -> None:
        """Pass the `document` that the fields edit to let numbers be dragged."""
        super().__init__()
        self._document = document
        self._fields: Sequence[Field] = ()
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumWidth(230)
        self._rows: list[FieldRow] = []

    def show_fields(self, fields: Sequence[Field]) -> None:
        """Show these fields, reusing the widgets where possible so that typing keeps its focus."""
        self._fields = fields
        if [_layout_key(row.field) for row in self._rows] != [
            _layout_key(field) for field in fields
        ]:
            is_dragging = self._document is not None and self._document.is_dragging
            if is_dragging or any(row.drag and row.drag.is_dragging for row in self._rows):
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
        """Update the existing rows but add or remove none, since a drag needs its widget."""
        shown = (row.field for row in self._rows)
        was, now = (sum(isinstance(it, Heading) for it in each) for each in (shown, fields))
        kinds = (Setting, ReadOnlyField, Heading) if was == now else (Setting, ReadOnlyField)
        unmatched = [field for field in fields if isinstance(field, kinds)]
        for row in self._rows:
            if field := next(
                (it for it in unmatched if _layout_key(it) == _layout_key(row.field)), None
            ):
                unmatched.remove(field)
                row.show(field)

    def _end_drag(self) -> None:
        self.show_fields(self._fields)
        self.done.emit()

    def _rebuild(self, fields: Sequence[Field]) -> None:
        is_same_subject = _subject([row.field for row in self._rows]) == _subject(fields)
        scrolled = self.verticalScrollBar().value() * is_same_subject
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
        self._rows = [FieldRow(field, form, self._document) for field in fields]
        for drag in filter(None, (row.drag for row in self._rows)):
            drag.ended.connect(self._end_drag)
        for row in self._rows:
            row.show(row.field)
        self.setWidget(page)
        self.verticalScrollBar().setValue(scrolled)


def _subject(fields: Sequence[Field]) -> list[str]:
    """Return the page's first word, such as "Frame". The scroll position is kept while it stays."""
    return fields[0].label.split()[:1] if fields else []


def _layout_key(field: Field) -> object:
    if isinstance(field, Setting):
        return type(field), field.label, field.keyword, field.remove is None
    return type(field), field.label if isinstance(field, ReadOnlyField) else ""

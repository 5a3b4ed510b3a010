"""The editable table of connections, for the selected animation or the whole object."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QSpinBox,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from editor.animate.bars import ToolBarPane
from editor.animate.colours import CONNECTION_COLOURS
from editor.animate.graph import actions
from editor.animate.graph.fields import connection_settings
from editor.animate.graph.labels import describe_condition, link_of, name_of
from editor.document.document import Document
from editor.edits.objects.transitions import Connection, connections_by_source, connections_from
from editor.widgets import theme
from editor.widgets.actions import ActionRegistry, ActionSpec
from editor.widgets.fields import Choice, Number, Text
from editor.widgets.viewport import draw_centred_text
from engine.model.animation import Transition
from engine.model.fighter import Cancel
from engine.model.objects import Object

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole

_COLUMNS = {
    "In": (),
    "Kind": ("Kind",),
    "When": ("Goal state", "Keys", "After"),
    "From": ("From frame",),
    "To": ("To frame",),
    "Go to": ("Go to",),
    "At": ("Target frame",),
}
"""By column title: the labels of the inspector fields that its cells edit."""
_FRAME_COLUMNS = {
    "From": "The first frame on which it can be taken.",
    "To": "The last frame on which it can be taken.",
    "At": "The frame of the other animation that it leads to.",
}
"""The narrow columns of frame numbers, with their tooltips."""
_EMPTY = "This animation has no transitions. Add one here, or drag one on the graph."


class _ConnectionModel(QAbstractTableModel):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.obj: Object | None = None
        self.connections: list[Connection] = []

    def show(self, obj: Object | None, connections: list[Connection]) -> None:
        if len(connections) != len(self.connections):
            self.beginResetModel()
            self.obj, self.connections = obj, connections
            self.endResetModel()
        elif obj is not self.obj or connections != self.connections:
            self.obj, self.connections = obj, connections
            if connections:
                last = self.index(len(connections) - 1, len(_COLUMNS) - 1)
                self.dataChanged.emit(self.index(0, 0), last)

    def field_at(self, index: _Index) -> Choice | Number | Text | None:
        labels = list(_COLUMNS.values())[index.column()]
        fields = (
            connection_settings(self._document, self.obj, self.connections[index.row()])
            if self.obj
            else ()
        )
        return next((it for it in fields if it.label in labels and not it.disabled_reason), None)

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self.connections)

    def columnCount(self, parent: _Index | None = None) -> int:
        return len(_COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        title = list(_COLUMNS)[section]
        if role == _Role.ToolTipRole:
            return _FRAME_COLUMNS.get(title)
        return title if role == _Role.DisplayRole else None

    def flags(self, index: _Index) -> Qt.ItemFlag:
        """Mark every cell editable. The delegate gives no editor to a cell without a field."""
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(self, index: _Index, role: int = 0) -> Any:
        if self.obj is None or role not in (_Role.DisplayRole, _Role.ForegroundRole):
            return None
        obj, connection, column = (
            self.obj,
            self.connections[index.row()],
            list(_COLUMNS)[index.column()],
        )
        link, target = link_of(connection), obj.animations.get(connection.target)
        if role == _Role.ForegroundRole:
            is_past = link and target and link.frame >= len(target.frames)
            if (column == "Go to" and target is None) or (column == "At" and is_past):
                return theme.bad()
            return CONNECTION_COLOURS[connection.kind]() if column == "Kind" else None
        window = connection.part if isinstance(connection.part, Transition | Cancel) else None
        return {
            "In": name_of(obj, connection.source),
            "Kind": connection.kind.value,
            "When": describe_condition(obj, connection),
            "From": window and window.first,
            "To": window and window.last,
            "Go to": name_of(obj, connection.target),
            "At": link and link.frame,
        }[column]


class _CellDelegate(QStyledItemDelegate):
    def __init__(self, connections: _ConnectionModel) -> None:
        super().__init__(connections)
        self._model = connections

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: _Index) -> Any:
        match field := self._model.field_at(index):
            case Choice():
                combo = QComboBox(parent, maxVisibleItems=20)
                combo.addItems(list(field.options.values()))
                values = list(field.options)
                combo.setCurrentIndex(values.index(field.value) if field.value in values else -1)
                combo.view().setMinimumWidth(combo.view().sizeHintForColumn(0) + 24)
                combo.activated.connect(partial(self._finish, combo))
                return combo
            case Number():
                spin = QSpinBox(parent)
                spin.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
                spin.setRange(int(min(field.low, field.value)), int(max(field.high, field.value)))
                spin.setValue(field.value)
                return spin
            case Text():
                return QLineEdit(field.value, parent)
        return None

    def setEditorData(self, editor: QWidget, index: _Index) -> None:
        """Do nothing, because `createEditor` has set the value."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: _Index) -> None:
        value: object
        field = self._model.field_at(index)
        match field, editor:
            case Choice(options=options), QComboBox() as combo if combo.currentIndex() >= 0:
                value = list(options)[combo.currentIndex()]
            case Number(), QSpinBox() as spin:
                spin.interpretText()
                value = spin.value()
            case Text(), QLineEdit() as line:
                value = line.text()
            case _:
                return
        if field and value != field.value:
            field.set(value)

    def _finish(self, editor: QWidget, _: int) -> None:
        self.commitData.emit(editor)
        self.closeEditor.emit(editor)


class _Table(QTableView):
    when_empty = ""

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.model().rowCount():
            with QPainter(self.viewport()) as painter:
                draw_centred_text(painter, self.viewport(), self.when_empty, theme.faint)


class TablePane(ToolBarPane):
    """The tab that lists state changes, cancels and follow-ups in an editable table."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._model = document, _ConnectionModel(document)
        self._lists_all = False
        self.table = table = _Table()
        self.fill_with(table)
        table.setFrameShape(QTableView.Shape.NoFrame)
        table.setModel(self._model)
        table.setItemDelegate(_CellDelegate(self._model))
        table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        table.setEditTriggers(
            QAbstractItemView.EditTrigger.DoubleClicked
            | QAbstractItemView.EditTrigger.SelectedClicked
        )
        table.setWordWrap(False)
        table.setTabKeyNavigation(False)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        header = table.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for column in map(list(_COLUMNS).index, _FRAME_COLUMNS):
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.Fixed)
            header.resizeSection(column, self.fontMetrics().horizontalAdvance("From") + 14)
        self._is_refreshing = False
        table.selectionModel().currentRowChanged.connect(self._select_row)

    def action_specs(self, menu: str) -> Iterator[ActionSpec]:
        yield ActionSpec(
            "all-ways",
            "List All Transitions",
            lambda: setattr(self, "_lists_all", not self._lists_all),
            menu,
            hint="List the transitions of all of the object's animations.",
            is_checked=lambda: self._lists_all,
        )
        yield ActionSpec(
            "delete-way",
            "Delete Transition",
            partial(actions.delete_connection, self._document),
            menu,
            hint="Delete the selected transition.",
            disabled_reason=lambda: (
                "" if actions.selected_connection(self._document) else "Select a transition first."
            ),
        )

    def add_action_buttons(self, registry: ActionRegistry) -> None:
        self.bar.add(registry["add-transition"], "arrow-decision-outline", "Add Transition")
        self.bar.add(registry["delete-way"], "minus", "Remove")
        self.bar.add_gap()
        self.bar.add(registry["all-ways"], "format-list-bulleted", "All Animations")

    def hint(self) -> str:
        return "Double-click a cell of the table to change it, or drag its bar on the timeline."

    def refresh(self) -> None:
        document, obj = self._document, self._document.object
        connections = connections_from(obj, document.selection.animation) if obj else []
        if obj and self._lists_all:
            connections = [
                connection
                for each in obj.animations
                for connection in connections_by_source(obj).get(each.id, ())
            ]
        selected, self._is_refreshing = actions.selected_connection(document), True
        self._model.show(obj, connections)
        self.table.when_empty = actions.add_disabled_reason(document) or _EMPTY
        self.table.setColumnHidden(0, not self._lists_all)
        if selected is None:
            self.table.selectionModel().clear()
        elif self.table.currentIndex().row() != (row := connections.index(selected)):
            self.table.setCurrentIndex(self._model.index(row, 1))
        self._is_refreshing = False

    def _select_row(self, index: QModelIndex) -> None:
        if index.isValid() and not self._is_refreshing:
            actions.select_connection(self._document, self._model.connections[index.row()])

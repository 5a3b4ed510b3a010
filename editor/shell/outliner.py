"""A searchable tree of whatever a workspace lists."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QIcon, QPainter
from PySide6.QtWidgets import (
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolButton,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from editor.shell.rows import Rows
from editor.shell.theme import icon

Key = tuple[str, ...]
_Index = QModelIndex | QPersistentModelIndex
NO_MATCH = "Nothing matches. Clear the search to see everything."


class Node(NamedTuple):
    key: Key
    label: str
    icon: str
    children: tuple["Node", ...] = ()
    aside: str = ""
    """For a second column, if the tree is given one."""


class SearchField(QLineEdit):
    def __init__(self, prompt: str) -> None:
        super().__init__(placeholderText=prompt, clearButtonEnabled=True)
        self.setAccessibleName(prompt)
        for cross in self.findChildren(QToolButton):  # Qt's own is white on white.
            cross.setIcon(icon("close"))


class _Pictures(QStyledItemDelegate):
    """Asks for a row's picture only when the row is in sight."""

    def __init__(self, parent: QWidget, picture: Callable[[Key], QIcon]) -> None:
        super().__init__(parent)
        self._picture = picture

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        self.initStyleOption(option, index)
        option.icon = self._picture(tuple(index.data(Qt.ItemDataRole.UserRole)))
        option.features |= QStyleOptionViewItem.ViewItemFeature.HasDecoration
        style = option.widget.style()
        style.drawControl(QStyle.ControlElement.CE_ItemViewItem, option, painter, option.widget)

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return super().sizeHint(option, index).expandedTo(option.decorationSize + QSize(0, 2))


class Outliner(QWidget):
    def __init__(
        self, what: str, pick: Callable[[Key], None], picture: Callable[[Key], QIcon] | None = None
    ) -> None:
        """`picture` gives what rows show in place of their nodes' icons."""
        super().__init__()
        self._nodes: Sequence[Node] | None = None
        self._rows: dict[Key, QTreeWidgetItem] = {}
        self._matching: set[Key] = set()
        self._pick = pick
        self.search = SearchField(f"Search {what}")
        self.search.textChanged.connect(self._searched)
        self.search.returnPressed.connect(self._pick_first_match)
        self.when_empty = ""
        self.tree = Rows(1)
        self.tree.setIndentation(14)
        self.tree.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.tree.currentItemChanged.connect(self._picked)
        if picture:
            self.tree.setItemDelegate(_Pictures(self.tree, picture))
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(4, 4, 4, 0)
        self.column.setSpacing(4)
        self.column.addWidget(self.search)
        self.column.addWidget(self.tree)

    def show_nodes(self, nodes: Sequence[Node], current: Key) -> None:
        with QSignalBlocker(self.tree):
            if nodes != self._nodes:
                self._rebuild(nodes)
            row = self._rows.get(current)
            if row is not None and row is not self.tree.currentItem():
                self.tree.setCurrentItem(row)
                row.setExpanded(True)
                self.tree.scrollToItem(row)

    def _rebuild(self, nodes: Sequence[Node]) -> None:
        expanded = {key for key, row in self._rows.items() if row.isExpanded()}
        scrolled = self.tree.verticalScrollBar().value()
        self.tree.clear()
        self._nodes = nodes
        self._rows = dict(self._add(self.tree.invisibleRootItem(), nodes))
        for key in expanded & self._rows.keys():
            self._rows[key].setExpanded(True)
        self._filter()
        self.tree.verticalScrollBar().setValue(scrolled)

    def _add(
        self, parent: QTreeWidgetItem, nodes: Sequence[Node]
    ) -> Iterator[tuple[Key, QTreeWidgetItem]]:
        for node in nodes:
            row = QTreeWidgetItem(parent, [node.label, node.aside])
            row.setData(0, Qt.ItemDataRole.UserRole, node.key)
            if node.icon:
                row.setIcon(0, icon(node.icon))
            yield node.key, row
            yield from self._add(row, node.children)

    def _picked(self, row: QTreeWidgetItem | None) -> None:
        if row is not None:
            self._pick(tuple(row.data(0, Qt.ItemDataRole.UserRole)))
            # If that moved the rows, the press goes on to highlight the one now under the pointer.
            QTimer.singleShot(0, self, lambda: self.tree.setCurrentIndex(self.tree.currentIndex()))

    def _searched(self) -> None:
        self._filter()
        if (row := self.tree.currentItem()) and not row.isHidden():
            self.tree.scrollToItem(row)

    def _pick_first_match(self) -> None:
        for key, row in self._rows.items():
            if key in self._matching:
                self.tree.setCurrentItem(row)
                return

    def _filter(self) -> None:
        """A row stays if each word is in its label or a parent's, or if a child of it stays."""
        words = self.search.text().lower().split()
        self._matching.clear()

        def visit(node: Node, path: str) -> bool:
            path = f"{path} {node.label} {node.aside}".lower()
            matches = all(word in path for word in words)
            if words and matches:
                self._matching.add(node.key)
            has_match = sum(visit(child, path) for child in node.children) > 0
            self._rows[node.key].setHidden(not (matches or has_match))
            if has_match and not matches:
                self._rows[node.key].setExpanded(True)
            return matches or has_match

        self.tree.say_when_empty(NO_MATCH if self._nodes else self.when_empty)
        for node in self._nodes or ():
            visit(node, "")

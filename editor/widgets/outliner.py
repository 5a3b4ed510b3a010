"""The outliner: the searchable tree on the left of the window."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QIcon, QPainter
from PySide6.QtWidgets import (
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from editor.widgets.item_model import Index, Key, Node
from editor.widgets.theme import icon
from editor.widgets.tree_list import TreeList

NO_MATCH = "Nothing matches. Clear the search to see everything."


class SearchField(QLineEdit):
    """A text field with a prompt and a clear button, for filtering a list."""

    def __init__(self, prompt: str) -> None:
        super().__init__(placeholderText=prompt, clearButtonEnabled=True)
        self.setAccessibleName(prompt)
        for clear_button in self.findChildren(QToolButton):  # Qt's own is white on white.
            clear_button.setIcon(icon("close"))


class _ThumbnailDelegate(QStyledItemDelegate):
    """Draws rows' thumbnails, and requests each only when its row is visible."""

    def __init__(self, tree: TreeList, picture: Callable[[Key], QIcon]) -> None:
        super().__init__(tree)
        self._tree, self._picture = tree, picture

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self.initStyleOption(option, index)
        option.icon = self._picture(self._tree.node(index).key)
        option.features |= QStyleOptionViewItem.ViewItemFeature.HasDecoration
        style = option.widget.style()
        style.drawControl(QStyle.ControlElement.CE_ItemViewItem, option, painter, option.widget)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return super().sizeHint(option, index).expandedTo(option.decorationSize + QSize(0, 2))


class Outliner(QWidget):
    """A search field over a tree, which calls `pick` with the key of the selected row."""

    def __init__(
        self,
        what: str,
        pick: Callable[[Key], None],
        picture: Callable[[Key], QIcon] | None = None,
        columns: int = 1,
    ) -> None:
        """`picture` returns a row's thumbnail, to show in place of its node's icon."""
        super().__init__()
        self._pick = pick
        self.search = SearchField(f"Search {what}")
        self.search.returnPressed.connect(self._pick_first_match)
        self.when_empty = ""
        self.tree = TreeList(columns, has_tooltips=False)
        self.search.textChanged.connect(self.tree.search)
        self.tree.setIndentation(14)
        self.tree.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.tree.picked.connect(self._on_picked)
        if picture:
            self.tree.setItemDelegate(_ThumbnailDelegate(self.tree, picture))
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(4, 4, 4, 0)
        self.column.setSpacing(4)
        self.column.addWidget(self.search)
        self.column.addWidget(self.tree)

    def show_nodes(self, nodes: Sequence[Node], current: Key) -> None:
        self.tree.set_empty_text(NO_MATCH if nodes else self.when_empty)
        self.tree.show_nodes(nodes)
        if self.tree.has_node(current):
            self.tree.select(current)

    def _on_picked(self) -> None:
        self._pick(self.tree.node(self.tree.currentIndex()).key)
        # If that moved the rows, the press goes on to highlight the one now under the pointer.
        QTimer.singleShot(0, self, lambda: self.tree.setCurrentIndex(self.tree.currentIndex()))

    def _pick_first_match(self) -> None:
        if matches := self.tree.filter.matches:
            self.tree.setCurrentIndex(self.tree.index_of(matches[0]))

"""The view that all lists and trees of nodes are shown in."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QTreeView

from editor.widgets import theme
from editor.widgets.item_model import Index, Key, Node, NodeModel, SearchFilter
from editor.widgets.viewport import draw_centred_text


class TreeList(QTreeView):
    """Shows nodes, and keeps its current and expanded rows through edits and searches.

    By default it takes no keyboard focus. It shows `when_empty` while it has no rows.
    """

    picked = Signal()
    """Another row became current, and not through `show_nodes`, `search` or `select`."""

    def __init__(self, columns: int, when_empty: str = "", has_tooltips: bool = True) -> None:
        super().__init__()
        self._when_empty, self._search_text = when_empty, ""
        self._source = NodeModel(columns, has_tooltips, self)
        self.filter = SearchFilter(self._source)
        self._is_updating = False
        # By key, since Qt forgets a row that is filtered out or moved.
        self._current: Key | None = None
        self._expanded: set[Key] = set()
        self.setModel(self.filter)
        self.setHeaderHidden(True)
        self.header().setResizeContentsPrecision(100)
        self.setIndentation(6)
        self.setUniformRowHeights(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.expanded.connect(lambda index: self._expanded.add(self.node(index).key))
        self.collapsed.connect(lambda index: self._expanded.discard(self.node(index).key))
        self.selectionModel().currentRowChanged.connect(self._current_changed)

    def node(self, index: Index) -> Node:
        return self._source.node(self.filter.mapToSource(index))

    def index_of(self, key: Key) -> QModelIndex:
        """Return the index of the row with `key`, which is invalid if the row is not shown."""
        return self.filter.mapFromSource(self._source.find(key))

    def has_node(self, key: Key) -> bool:
        """Return whether a node has `key`, even if the search hides it."""
        return self._source.find(key).isValid()

    def show_nodes(self, nodes: Iterable[Node]) -> None:
        if (new := tuple(nodes)) != self._source.node().children:
            with self._updating():
                self._source.set_nodes(new)
                self.filter.search(self._search_text)

    def search(self, text: str) -> None:
        """Show only the rows that match `text`."""
        self._search_text = text
        with self._updating():
            self.filter.search(text)
        self.scrollTo(self.currentIndex())

    def select(self, key: Key | None) -> None:
        """Make the row with `key` current, expand it and scroll to it. None selects no row."""
        if key != self._current or not self.currentIndex().isValid():
            self._current, self._is_updating = key, True
            self._restore_current()
            self._is_updating = False
            self.expand(self.currentIndex())
            self.scrollTo(self.currentIndex())

    @contextmanager
    def _updating(self) -> Iterator[None]:
        """Ignore Qt's move to a neighbour when the current row goes, and restore rows' state."""
        self._is_updating = True
        self.setAutoScroll(False)
        try:
            yield
            self._expanded |= self.filter.to_expand
            self._restore_expanded(QModelIndex())
            self._restore_current()
        finally:
            self._is_updating = False
            self.setAutoScroll(True)

    def _restore_expanded(self, parent: QModelIndex) -> None:
        source_parent = self.filter.mapToSource(parent)
        for row, node in enumerate(self._source.node(source_parent).children):
            if node.key in self._expanded:
                index = self.filter.mapFromSource(self._source.index(row, 0, source_parent))
                if index.isValid():
                    if not self.isExpanded(index):
                        self.scheduleDelayedItemsLayout()  # One layout, however many expand.
                        self.expand(index)
                    self._restore_expanded(index)

    def _restore_current(self) -> None:
        index = QModelIndex() if self._current is None else self.index_of(self._current)
        if not index.isValid():
            self.selectionModel().clear()
        elif index != self.currentIndex().siblingAtColumn(0):
            self.setCurrentIndex(index)

    def _current_changed(self, index: QModelIndex) -> None:
        if index.isValid() and not self._is_updating:
            self._current = self.node(index).key
            self.picked.emit()

    def set_empty_text(self, text: str) -> None:
        if text != self._when_empty:
            self._when_empty = text
            self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.indexAt(QPoint(1, 1)).isValid():
            with QPainter(self.viewport()) as painter:
                draw_centred_text(painter, self.viewport(), self._when_empty, theme.faint)

"""A Qt item model over a tree of immutable nodes, and the proxy that searches it."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from html import escape
from typing import NamedTuple

from PySide6.QtCore import (
    QAbstractItemModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QSortFilterProxyModel,
    Qt,
)

from editor.widgets import theme

Key = tuple[str, ...]
Index = QModelIndex | QPersistentModelIndex

ROOT = QModelIndex()
_Role = Qt.ItemDataRole
_ENABLED = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_DISABLED = Qt.ItemFlag.NoItemFlags
_EXPANDED_MATCHES = 200
"""Later matches stay in collapsed rows, since Qt lays out every expanded row at each key press."""


class Node(NamedTuple):
    """One row of a list or tree."""

    key: Key
    """Identifies the row from one refresh to the next."""
    label: str
    icon: str = ""
    children: tuple["Node", ...] = ()
    details: tuple[str, ...] = ()
    """The text of the columns after the first."""
    icon_colour: theme.Colour = theme.text
    text_colours: tuple[theme.Colour | None, ...] = ()
    """By column. None, or no entry, is the usual colour."""
    is_enabled: bool = True


class _Item:
    """What a QModelIndex points to: it stays the same while its node is replaced."""

    def __init__(self, node: Node, parent: "_Item | None" = None, row: int = 0) -> None:
        self.node, self.parent, self.row = node, parent, row
        self.built: list[_Item] | None = None if node.children else []
        """None until a view asks for the children."""

    @property
    def children(self) -> list["_Item"]:
        if self.built is None:
            self.built = [_Item(node, self, row) for row, node in enumerate(self.node.children)]
        return self.built


class NodeModel(QAbstractItemModel):
    """Compares each new tree with the last, and signals only the rows that differ."""

    def __init__(self, columns: int, has_tooltips: bool, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._columns, self._has_tooltips = columns, has_tooltips
        self._root = _Item(Node((), ""))

    def set_nodes(self, nodes: tuple[Node, ...]) -> None:
        self._update(self._root, Node((), "", children=nodes))

    def node(self, index: Index = ROOT) -> Node:
        """Return the node at `index`. The root's children are the top-level nodes."""
        return self._item(index).node

    def child_key(self, parent: Index, row: int) -> Key:
        return self._item(parent).children[row].node.key

    def find(self, key: Key) -> QModelIndex:
        """Return the index of the node with `key`, or an invalid index."""
        index = ROOT
        for row in _rows_to(self._root.node, key) or ():
            index = self.index(row, 0, index)
        return index

    def index(self, row: int, column: int, parent: Index = ROOT) -> QModelIndex:
        items = self._item(parent).children
        is_inside = 0 <= row < len(items) and 0 <= column < self._columns
        return self.createIndex(row, column, items[row]) if is_inside else ROOT

    def parent(self, index: Index = ROOT) -> QModelIndex:  # type: ignore[override]
        return self._index_of(self._item(index).parent or self._root)

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self._item(parent).children) if parent.column() <= 0 else 0

    def columnCount(self, parent: Index = ROOT) -> int:
        return self._columns

    def hasChildren(self, parent: Index = ROOT) -> bool:
        return parent.column() <= 0 and self._item(parent).built != []

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _ENABLED if index.isValid() and self._item(index).node.is_enabled else _DISABLED

    def data(self, index: Index, role: int = _Role.DisplayRole) -> object:
        node, column = self.node(index), index.column()
        text = (node.label, *node.details)[column] if 0 <= column <= len(node.details) else ""
        if role == _Role.DisplayRole:
            return text
        if role == _Role.ToolTipRole and text and self._has_tooltips:
            return f"<p>{escape(text)}</p>"
        if role == _Role.DecorationRole and column == 0 and node.icon:
            return theme.icon(node.icon, node.icon_colour)
        if role == _Role.ForegroundRole and 0 <= column < len(node.text_colours):
            return colour() if (colour := node.text_colours[column]) else None
        return None

    def _item(self, index: Index) -> _Item:
        item: _Item = index.internalPointer() if index.isValid() else self._root
        return item

    def _index_of(self, item: _Item, column: int = 0) -> QModelIndex:
        return ROOT if item is self._root else self.createIndex(item.row, column, item)

    def _update(self, item: _Item, node: Node) -> None:
        old, item.node = item.node, node
        if old is node or old == node:
            return
        looks_different = old._replace(children=()) != node._replace(children=())
        if item.built is not None:
            self._match_keys(item, node.children)
            for child, child_node in zip(item.built, node.children, strict=True):
                self._update(child, child_node)
        elif not node.children:
            item.built, looks_different = [], True
        if looks_different:
            self.dataChanged.emit(self._index_of(item), self._index_of(item, self._columns - 1))

    def _match_keys(self, parent: _Item, nodes: Sequence[Node]) -> None:
        """Remove and insert children of `parent` until they have the keys of `nodes`."""
        items, index = parent.children, self._index_of(parent)
        old, new = [item.node.key for item in items], [node.key for node in nodes]
        if old == new:
            return

        def renumber(first: int) -> None:
            for row in range(first, len(items)):
                items[row].row = row

        for tag, start, end, first, last in reversed(SequenceMatcher(None, old, new).get_opcodes()):
            if tag in ("delete", "replace"):
                self.beginRemoveRows(index, start, end - 1)
                removed = items[start:end]  # Qt's indexes point to these until it is done.
                del items[start:end]
                renumber(start)
                self.endRemoveRows()
                del removed
            if tag in ("insert", "replace"):
                self.beginInsertRows(index, start, start + last - first - 1)
                items[start:start] = [_Item(node, parent) for node in nodes[first:last]]
                renumber(start)
                self.endInsertRows()


class SearchFilter(QSortFilterProxyModel):
    """Keeps each row that has every word in its own text or its ancestors', and those ancestors."""

    def __init__(self, source: NodeModel) -> None:
        super().__init__(source)
        self._source = source
        self._kept: set[Key] | None = None
        self.matches: list[Key] = []
        """The rows that match, in order."""
        self.to_expand: set[Key] = set()
        """The rows that are kept only because one of the first matches is below them."""
        self.setSourceModel(source)

    def search(self, text: str) -> None:
        """Filter by `text`. Call it again when the nodes change."""
        words = text.lower().split()
        if not words and self._kept is None:
            return
        self.matches, self.to_expand, kept = [], set(), set[Key]()
        if words:
            self._search(self._source.node(), words, kept)
        self._kept = kept if words else None
        self.invalidate()

    def filterAcceptsRow(self, row: int, parent: Index) -> bool:
        return self._kept is None or self._source.child_key(parent, row) in self._kept

    def hasChildren(self, parent: Index = ROOT) -> bool:
        # Qt's own would build and filter the children of every collapsed row.
        return self._source.hasChildren(self.mapToSource(parent))

    def _search(self, parent: Node, words: list[str], kept: set[Key]) -> None:
        """Add the rows below `parent` to the results. `words` are those that its own path lacks."""
        for node in parent.children:
            text = (" ".join((node.label, *node.details)) if node.details else node.label).lower()
            if not (lacking := [word for word in words if word not in text]):
                self.matches.append(node.key)
                kept.add(node.key)
            if node.children:
                before = len(self.matches)
                self._search(node, lacking, kept)
                if lacking and len(self.matches) > before:
                    kept.add(node.key)
                    if before < _EXPANDED_MATCHES:
                        self.to_expand.add(node.key)


def _rows_to(parent: Node, key: Key) -> list[int] | None:
    """Return the row at each depth on the way down to the node with `key`."""
    for row, node in enumerate(parent.children):
        if node.key == key:
            return [row]
        if node.children and (rows := _rows_to(node, key)):
            return [row, *rows]
    return None

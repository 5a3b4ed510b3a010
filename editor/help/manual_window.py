"""The manual's window, separate from the editor's so that a tutorial can stay beside it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QModelIndex, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence, QTextCursor
from PySide6.QtWidgets import (
    QLabel,
    QMainWindow,
    QWidget,
)

from editor.help.manual import contents
from editor.help.page_view import PageView
from editor.help.paths import FRONT_PAGE, ROOT
from editor.widgets.actions import shortcut_text
from editor.widgets.item_model import Node
from editor.widgets.outliner import SearchField
from editor.widgets.theme import icon, styled
from editor.widgets.tree_list import TreeList
from editor.widgets.workspace import split
from formats.phrases import counted

_Keys = QKeySequence.StandardKey


class ManualWindow(QMainWindow):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.resize(1120, 700)
        self.view, self.tree = PageView(), styled(TreeList(1), "contents")
        self.search = SearchField("Find in the manual")
        self.outcome = styled(QLabel(indent=6), "note")
        self._titles: dict[Path, str] = {}
        """The pages that are listed."""
        self._build_bar()
        panes = split("Rows-PageView", Qt.Orientation.Horizontal, (self.tree, 0), (self.view, 1))
        panes.setSizes([250, 830])
        self.setCentralWidget(panes)
        self.tree.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.tree.setIndentation(14)
        self.tree.clicked.connect(self._open_section)
        self.tree.activated.connect(self._open_section)
        self.search.textChanged.connect(self._list_contents)
        self.view.historyChanged.connect(self._show_current_page)
        self._list_contents()

    def open_at(self, page: str) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.search.clear()
        self.view.go_to(ROOT / page)
        self.view.setFocus()
        self.raise_()
        self.activateWindow()

    def _build_bar(self) -> None:
        bar = self.addToolBar("Manual")
        bar.setMovable(False)
        bar.setIconSize(QSize(20, 20))
        bar.toggleViewAction().setVisible(False)

        def add(
            title: str, icon_name: str, run: Callable[[], object], *keys: _Keys | str
        ) -> QAction:
            action = QAction(icon(icon_name), title, self)
            action.setShortcuts([QKeySequence(each) for each in keys])
            action.setToolTip(f"{title} ({shortcut_text(action)})")
            action.triggered.connect(lambda: run())
            bar.addAction(action)
            return action

        add("Show or hide the contents", "table-of-contents", self._toggle_contents, "Ctrl+B")
        for title, icon_name, go, keys, is_possible in (
            ("Back", "arrow-left", self.view.backward, _Keys.Back, self.view.backwardAvailable),
            (
                "Forward",
                "arrow-right",
                self.view.forward,
                _Keys.Forward,
                self.view.forwardAvailable,
            ),
        ):
            (action := add(title, icon_name, go, keys)).setEnabled(False)
            is_possible.connect(action.setEnabled)
        add("Front page", "home-outline", partial(self.view.go_to, ROOT / FRONT_PAGE), "Alt+Home")
        bar.addSeparator()
        self.search.setMaximumWidth(300)
        self.search.returnPressed.connect(self._find_next)
        bar.addWidget(self.search)
        add("Previous match", "chevron-up", partial(self._find_next, is_backwards=True), "Shift+F3")
        add("Next match", "chevron-down", self._find_next, "F3")
        bar.addWidget(self.outcome)
        self.addAction("Find", QKeySequence(_Keys.Find), self._begin_search)
        self.addAction("Close", QKeySequence("Ctrl+W"), self.close)
        self.addAction("Leave", QKeySequence("Esc"), self._on_escape)

    def _toggle_contents(self) -> None:
        self.tree.setVisible(self.tree.isHidden())

    def _begin_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _on_escape(self) -> None:
        if self.search.text():
            self.search.clear()
        else:
            self.close()

    def _list_contents(self) -> None:
        """Fill the table of contents. During a search, list only the sections that match."""
        phrase, hits = self.search.text().strip().lower(), 0
        self._titles, nodes = {}, []
        for page in contents():
            if sections := [it for it in page.sections if phrase in it.text.lower()]:
                below = (it for it in sections if it is not page.sections[0])
                children = tuple(Node((str(page.path), it.anchor), it.title) for it in below)
                nodes.append(Node((str(page.path), ""), page.title, children=children))
                self._titles[page.path] = page.title
                hits += sum(it.text.lower().count(phrase) for it in sections)
        self.tree.show_nodes(nodes)
        (self.tree.expandAll if phrase else self.tree.collapseAll)()
        pages = len(nodes)
        found = (
            f"Found {counted(hits, 'time')} on {counted(pages, 'page')}"
            if pages
            else "Not in the manual"
        )
        self.outcome.setText(found if phrase else "")
        self.view.highlight(phrase)
        self._show_current_page()

    def _open_section(self, index: QModelIndex) -> None:
        path, anchor = self.tree.node(index).key
        self.view.go_to(Path(path), anchor)
        self.view.select_first_visible_match()

    def _show_current_page(self) -> None:
        title = self._titles.get(self.view.path)
        self.setWindowTitle(f"{title} - Manual" if title else "Manual")
        if title:
            page = (str(self.view.path), "")
            section = (page[0], self.view.source().fragment())
            self.tree.expand(self.tree.index_of(page))
            self.tree.select(section if self.tree.has_node(section) else page)

    def _find_next(self, is_backwards: bool = False) -> None:
        """Go to the next or previous match, moving on to another page if this one has no more."""
        paths = list(self._titles)
        if not (self.search.text().strip() and paths) or self.view.step(is_backwards):
            return
        paths = paths[::-1] if is_backwards else paths
        here = paths.index(self.view.path) if self.view.path in paths else -1
        self.view.go_to(paths[(here + 1) % len(paths)])
        ends = QTextCursor.MoveOperation
        self.view.moveCursor(ends.End if is_backwards else ends.Start)
        self.view.step(is_backwards)

"""The graph, the table and the bench, as the tabs at the right of the canvas."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QSplitter, QTabWidget, QToolButton, QWidget

from editor.animate.bench.pane import BenchPane
from editor.animate.context import AnimateContext, Tool
from editor.animate.graph.pane import GraphPane
from editor.animate.graph.table import TablePane
from editor.widgets.actions import ActionRegistry, ActionSpec
from editor.widgets.audio import AudioPlayer
from editor.widgets.theme import icon

_MENU = "Animate/Graph and Bench"


class SidePane(QTabWidget):
    def __init__(self, desk: AnimateContext, speaker: AudioPlayer) -> None:
        super().__init__(documentMode=True)
        self._desk, self._tool = desk, desk.tool
        self._shares, self._was_wide = [1, 1], False
        self.graph, self.table = GraphPane(desk.document), TablePane(desk.document)
        self.bench = BenchPane(desk, speaker)
        self._pages = (self.graph, self.table, self.bench)
        for page, title in zip(self._pages, ("Graph", "Transitions", "Bench"), strict=True):
            self.addTab(page, title)
        self.setMinimumWidth(200)
        self.tabBar().setDrawBase(False)
        self.currentChanged.connect(lambda _: desk.changed.emit())
        desk.changed.connect(self._make_room_for_tools)

    def acts(self) -> Iterator[ActionSpec]:
        for name, title, page, key, hint in (
            ("graph", "State Graph", self.graph, "G", "Show what leads where."),
            ("transitions", "Transition Table", self.table, "Shift+T", "List the ways out."),
            ("bench", "Test Bench", self.bench, "J", "Run the move in the game's own physics."),
        ):
            show = partial(self.setCurrentWidget, page)
            yield ActionSpec(f"show-{name}", title, show, _MENU, (key,), hint=hint)
        yield ActionSpec(
            "widen-side",
            "Widen",
            self._toggle_width,
            _MENU,
            ("W",),
            hint="Give the canvas's room to the graph, the table and the bench, or give it back.",
            is_on=lambda: self._is_wide,
        )
        for each in self._pages:
            for number, act in enumerate(each.acts(_MENU)):
                run = partial(self._show_and_run, each, act.run)
                yield replace(act, run=run, starts_group=number == 0)

    def place_acts(self, registry: ActionRegistry) -> None:
        widen = QToolButton(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        widen.setStyleSheet("QToolButton { padding: 1px 4px; font-size: 11px; }")
        widen.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        registry["widen-side"].setIcon(icon("arrow-expand-left"))
        widen.setDefaultAction(registry["widen-side"])
        self.setCornerWidget(widen)
        for number, name in enumerate(("graph", "transitions", "bench")):
            action = registry[f"show-{name}"]
            action.changed.connect(partial(self._describe_tab, number, action))
            self._pages[number].place_acts(registry)

    def hint(self) -> str:
        return self._pages[self.currentIndex()].hint()

    def refresh(self) -> None:
        """Only the page in front catches up with the document."""
        if self.width():
            self._pages[self.currentIndex()].refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._was_wide != self._is_wide:
            self._was_wide = self._is_wide
            self._desk.changed.emit()

    @property
    def _is_wide(self) -> bool:
        return isinstance(row := self.parent(), QSplitter) and row.sizes()[0] == 0 < self.width()

    def _toggle_width(self) -> None:
        if isinstance(row := self.parent(), QSplitter):
            row.setCollapsible(0, True)
            if self._is_wide:
                row.setSizes([share * 1000 for share in self._shares])
            else:
                self._shares = row.sizes()
                row.setSizes([0, 1])

    def _make_room_for_tools(self) -> None:
        """One that is taken up needs the canvas."""
        was, self._tool = self._tool, self._desk.tool
        if self._tool not in (was, Tool.SELECT) and self._is_wide:
            self._toggle_width()

    def _show_and_run(self, page: QWidget, run: Callable[[], object]) -> None:
        self.setCurrentWidget(page)
        run()

    def _describe_tab(self, number: int, action: QAction) -> None:
        self.setTabToolTip(number, action.toolTip())

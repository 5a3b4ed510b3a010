"""The tabs at the right of the canvas: state graph, transition table and test bench."""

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
    """The tab widget beside the canvas, which holds the graph, the table and the bench."""

    def __init__(self, context: AnimateContext, audio: AudioPlayer) -> None:
        super().__init__(documentMode=True)
        self._context, self._tool = context, context.tool
        self._split_sizes, self._was_wide = [1, 1], False
        self.graph, self.table = GraphPane(context.document), TablePane(context.document)
        self.bench = BenchPane(context, audio)
        self._pages = (self.graph, self.table, self.bench)
        for page, title in zip(self._pages, ("Graph", "Transitions", "Bench"), strict=True):
            self.addTab(page, title)
        self.setMinimumWidth(200)
        self.tabBar().setDrawBase(False)
        self.currentChanged.connect(lambda _: context.changed.emit())
        context.changed.connect(self._show_canvas_for_tool)

    def action_specs(self) -> Iterator[ActionSpec]:
        for name, title, page, key, hint in (
            ("graph", "State Graph", self.graph, "G", "Show how the animations connect."),
            ("transitions", "Transition Table", self.table, "Shift+T", "List the transitions."),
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
            hint="Hide the canvas to widen the graph, table and bench, or show it again.",
            is_checked=lambda: self._is_wide,
        )
        for each in self._pages:
            for number, spec in enumerate(each.action_specs(_MENU)):
                run = partial(self._show_and_run, each, spec.run)
                yield replace(spec, run=run, starts_group=number == 0)

    def add_action_buttons(self, registry: ActionRegistry) -> None:
        widen = QToolButton(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        widen.setStyleSheet("QToolButton { padding: 1px 4px; font-size: 11px; }")
        widen.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        registry["widen-side"].setIcon(icon("arrow-expand-left"))
        widen.setDefaultAction(registry["widen-side"])
        self.setCornerWidget(widen)
        for number, name in enumerate(("graph", "transitions", "bench")):
            action = registry[f"show-{name}"]
            action.changed.connect(partial(self._update_tab_tooltip, number, action))
            self._pages[number].add_action_buttons(registry)

    def hint(self) -> str:
        return self._pages[self.currentIndex()].hint()

    def refresh(self) -> None:
        """Refresh the visible tab only."""
        if self.width():
            self._pages[self.currentIndex()].refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._was_wide != self._is_wide:
            self._was_wide = self._is_wide
            self._context.changed.emit()

    @property
    def _is_wide(self) -> bool:
        return isinstance(row := self.parent(), QSplitter) and row.sizes()[0] == 0 < self.width()

    def _toggle_width(self) -> None:
        if isinstance(row := self.parent(), QSplitter):
            row.setCollapsible(0, True)
            if self._is_wide:
                row.setSizes([share * 1000 for share in self._split_sizes])
            else:
                self._split_sizes = row.sizes()
                row.setSizes([0, 1])

    def _show_canvas_for_tool(self) -> None:
        """Bring the canvas back when the user chooses a tool that needs it."""
        was, self._tool = self._tool, self._context.tool
        if self._tool not in (was, Tool.SELECT) and self._is_wide:
            self._toggle_width()

    def _show_and_run(self, page: QWidget, run: Callable[[], object]) -> None:
        self.setCurrentWidget(page)
        run()

    def _update_tab_tooltip(self, number: int, action: QAction) -> None:
        self.setTabToolTip(number, action.toolTip())

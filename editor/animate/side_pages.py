"""The graph, the table and the bench, as the pages beside the canvas."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from editor.animate.bench.pane import DRIVE_HINT, LOOP_HINT, BenchPane
from editor.animate.desk import Desk, Tool
from editor.animate.graph.pane import GraphPane
from editor.animate.graph.table import TablePane
from editor.animate.side_pane import WIDEN_HINT, SidePane
from editor.shell.actions import Act
from editor.shell.speaker import Speaker


class SidePages:
    def __init__(self, side: SidePane, desk: Desk, speaker: Speaker) -> None:
        self._side, self._desk = side, desk
        self.graph, self.table = GraphPane(desk.document), TablePane(desk.document)
        self.bench = BenchPane(desk.document, speaker)
        side.add("Graph", self.graph, self.graph.refresh)
        side.add("Transitions", self.table, self.table.refresh)
        side.add("Bench", self.bench, self.bench.refresh)
        self.bench.switched.connect(desk.changed)
        self._tool = desk.tool
        desk.changed.connect(self._make_room_for_tools)

    def acts(self) -> Iterator[Act]:
        bench, pane = self.bench.bench, self.bench
        act = partial(Act, menu="Animate/Graph and Bench")
        for name, title, page, key, hint in (
            ("graph", "State Graph", self.graph, "G", "Show what leads where."),
            ("transitions", "Transition Table", self.table, "Shift+T", "List the ways out."),
            ("bench", "Test Bench", pane, "J", "Run the move in the game's own physics."),
        ):
            show = partial(self._side.setCurrentWidget, page)
            yield act(f"show-{name}", title, show, keys=(key,), hint=hint)
        yield act(
            "widen-side", "Widen or Narrow", self._side.toggle_width, keys=("W",), hint=WIDEN_HINT
        )
        yield act(
            "graph-neighbours",
            "Show Only Neighbours",
            self._on(self.graph, self.graph.toggle_neighbours),
            keys=("Shift+G",),
            hint="Show only what leads to this animation, and what it leads to.",
            is_on=lambda: self.graph.view.shows_neighbours,
            starts_group=True,
        )
        yield act(
            "bench-loop",
            "Loop on the Bench",
            self._on(pane, pane.toggle_looping),
            keys=("Shift+J",),
            hint=LOOP_HINT,
            obstacle=self._desk.why_no_frame,
            is_on=lambda: bench.is_looping and not bench.rig.is_driven,
        )
        yield act(
            "bench-drive",
            "Drive on the Bench",
            self._on(pane, pane.toggle_driving),
            keys=("Ctrl+B",),
            hint=DRIVE_HINT,
            obstacle=self._desk.why_no_frame,
            is_on=lambda: bench.rig.is_driven,
        )

    def _make_room_for_tools(self) -> None:
        """One that is taken up needs the canvas."""
        was, self._tool = self._tool, self._desk.tool
        if self._tool not in (was, Tool.SELECT) and self._side.is_wide:
            self._side.toggle_width()

    def _on(self, page: QWidget, run: Callable[[], None]) -> Callable[[], None]:
        def show_and_run() -> None:
            self._side.setCurrentWidget(page)
            run()

        return show_and_run

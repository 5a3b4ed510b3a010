"""The state graph with its toolbar, which counts unreachable animations and dead ends."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtGui import QAction

from editor.animate.bars import ToolBarPane
from editor.animate.graph.drawing import FLAW_COLOURS, FLAW_ICONS
from editor.animate.graph.reachability import Flaw
from editor.animate.graph.view import GraphView
from editor.document.document import Document
from editor.widgets.actions import ActionRegistry, ActionSpec
from editor.widgets.theme import icon

_COUNT_LABELS = {
    Flaw.UNREACHABLE: "unreachable",
    Flaw.SCRIPTED: "script only",
    Flaw.DEAD_END: "without exit",
}


class GraphPane(ToolBarPane):
    """The tab that draws an object's animations and the state changes between them as a graph."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self.view = document, GraphView(document)
        self._counts: dict[Flaw, QAction] = {}
        self.fill_with(self.view)

    def action_specs(self, menu: str) -> Iterator[ActionSpec]:
        yield ActionSpec(
            "graph-neighbours",
            "Show Only Neighbours",
            self.view.toggle_neighbours,
            menu,
            ("Shift+G",),
            hint="Show only what leads to this animation, and what it leads to.",
            is_checked=lambda: self.view.shows_neighbours,
        )
        hint = (
            "Tidy the graph and show all of it. The wheel zooms, and dragging the background pans."
        )
        yield ActionSpec("graph-fit", "Fit the Graph", self.view.fit, menu, hint=hint)

    def add_action_buttons(self, registry: ActionRegistry) -> None:
        self.bar.add(registry["graph-neighbours"], "image-filter-center-focus-weak", "Neighbours")
        self.bar.add(registry["graph-fit"], "fit-to-screen-outline", "Fit")
        self.bar.add_gap()
        for flaw, glyph in FLAW_ICONS.items():
            hint, visit = f"{flaw} Click for the next.", partial(self._select_next, flaw)
            self._counts[flaw] = self.bar.add_button(_COUNT_LABELS[flaw], glyph, hint, visit)
            self._counts[flaw].setIcon(icon(glyph, FLAW_COLOURS[flaw]))

    def hint(self) -> str:
        """Return no hint, because the graph paints its own."""
        return ""

    def refresh(self) -> None:
        self.view.refresh()
        flaws = list(self.view.flaws.values())
        for flaw, action in self._counts.items():
            action.setVisible(flaw in flaws)
            action.setIconText(f"{flaws.count(flaw)} {_COUNT_LABELS[flaw]}")

    def _select_next(self, flaw: Flaw) -> None:
        marked = [name for name, each in self.view.flaws.items() if each is flaw]
        current = self._document.selection.animation
        following = marked[(marked.index(current) + 1) % len(marked) if current in marked else 0]
        self._document.select(animation=following, frame=0, box=None, transition=None)

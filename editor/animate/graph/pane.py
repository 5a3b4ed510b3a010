"""The graph with its buttons, and with a count of what is marked on it."""

from functools import partial

from PySide6.QtWidgets import QWidget

from editor.animate.graph.drawing import FLAW_ICONS
from editor.animate.graph.flaws import Flaw
from editor.animate.graph.view import GraphView
from editor.animate.page_bar import tool_button, with_a_bar
from editor.shell.document import Document

_MOST_AT_ONCE = 30
"""An object with more animations than this in its states opens on the neighbours of one."""
_COUNTED = {
    Flaw.UNREACHABLE: "unreachable",
    Flaw.SCRIPTED: "script only",
    Flaw.DEAD_END: "without exit",
}


class GraphPane(QWidget):
    def __init__(self, document: Document, is_strip: bool = False) -> None:
        """A strip is low and wide, and has its buttons at its side."""
        super().__init__()
        self._document = document
        self.view = GraphView(document)
        self._object: object = None
        self._neighbours = tool_button(
            "Neighbours",
            "Show only what leads to the selected animation, and what it leads to.",
            self.toggle_neighbours,
            "image-filter-center-focus-weak",
        )
        self._neighbours.setCheckable(True)
        hint = "Tidy the graph and show all of it. The wheel zooms, and a drag on nothing pans."
        fit = tool_button("Fit", hint, self.view.fit, "fit-to-screen-outline")
        self._counts = {
            flaw: tool_button("", f"{flaw} Click for the next.", partial(self._visit, flaw), glyph)
            for flaw, glyph in FLAW_ICONS.items()
        }
        controls = (self._neighbours, fit, None, *self._counts.values())
        with_a_bar(self, self.view, *controls, is_beside=is_strip)

    def toggle_neighbours(self) -> None:
        self._show_neighbours(not self.view.shows_neighbours)

    def _show_neighbours(self, is_on: bool) -> None:
        self._neighbours.setChecked(is_on)
        self.view.shows_neighbours = is_on
        self.view.lay_out_afresh()

    def refresh(self) -> None:
        kind = self._document.object
        if kind and self._object != (self._document.source, kind.id):
            self._object = (self._document.source, kind.id)
            self._show_neighbours(kind.fighter is None and len(kind.animations) > _MOST_AT_ONCE)
        self.view.refresh()
        flaws = list(self.view.flaws.values())
        for flaw, button in self._counts.items():
            button.setVisible(flaw in flaws)
            button.setText(f"{flaws.count(flaw)} {_COUNTED[flaw]}")

    def _visit(self, flaw: Flaw) -> None:
        marked = [name for name, each in self.view.flaws.items() if each is flaw]
        current = self._document.selection.animation
        following = marked[(marked.index(current) + 1) % len(marked) if current in marked else 0]
        self._document.select(animation=following, frame=0, box=None, transition=None)

"""Play's States panel: the state graph, with the playing animations highlighted."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout

from editor.animate.bars import PaneToolBar
from editor.animate.graph.view import GraphView
from editor.document.document import Document
from editor.play.panel import Panel
from editor.play.session import Session


class StatesPanel(Panel):
    """Shows the live graph of the object selected in Animate, which at first is the hero."""

    title = "States"

    def __init__(self, document: Document, session: Session) -> None:
        super().__init__()
        self.graph = graph = GraphView(document, follows_live=True)
        highlight_live_animations(session, document, graph)
        bar, hint = (
            PaneToolBar(Qt.Orientation.Vertical),
            "Show only what leads to the live animation, and from it.",
        )
        self._neighbours = bar.add_button(
            "Neighbours", "image-filter-center-focus-weak", hint, graph.toggle_neighbours
        )
        self._neighbours.setCheckable(True)
        bar.add_button("Fit", "fit-to-screen-outline", "Show all of the graph.", graph.fit)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(bar)
        layout.addWidget(graph, 1)

    def refresh(self) -> None:
        self.graph.refresh()
        self._neighbours.setChecked(self.graph.shows_neighbours)


def highlight_live_animations(session: Session, document: Document, view: GraphView) -> None:
    """Keep highlighted the animations that the selected object's active entities play."""

    def light() -> None:
        game, kind = session.game, document.selection.object
        awake = (game.hero, *game.awake.values()) if game else ()
        view.highlight(each.animation.id for each in awake if each and each.object.id == kind)

    session.ticked.connect(lambda _: light() if view.isVisible() else None)
    session.changed.connect(light)
    document.changed.connect(lambda it: light() if it.edited or it.touches("object") else None)
    view.shown.connect(light)

"""The History panel."""

from PySide6.QtGui import QShowEvent

from editor.document.change import Change
from editor.document.document import Document
from editor.widgets import theme
from editor.widgets.item_model import Node
from editor.widgets.tree_list import TreeList


class UndoHistoryPanel(TreeList):
    """Lists the undo history. A click on a step undoes or redoes up to it."""

    def __init__(self, document: Document) -> None:
        when_empty = "Your edits will be listed here. A click on one goes back to it."
        super().__init__(1, when_empty, has_tooltips=False)
        self._document, self._steps_done = document, 0
        self.clicked.connect(lambda index: document.move_in_history(index.row() - self._steps_done))
        document.changed.connect(self._on_changed)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _on_changed(self, change: Change) -> None:
        if change.edited or change.everything:
            self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible() or self._document.is_dragging:
            return
        done, undone = self._document.history.labels()
        self._steps_done = len(done)
        labels = ("Opened", *done, *undone) if done or undone else ()
        self.show_nodes(
            Node((str(step),), label, text_colours=(theme.disabled if step > len(done) else None,))
            for step, label in enumerate(labels)
        )
        self.select((str(len(done)),))

"""The Not simulated panel."""

from PySide6.QtCore import QModelIndex, Signal

from editor.checks.unsimulated import Unsimulated, unsimulated_in
from editor.document.document import Document
from editor.widgets import theme
from editor.widgets.item_model import Node
from editor.widgets.tree_list import TreeList


class UnsimulatedPanel(TreeList):
    """Lists what Play leaves out of the current level. A click selects it."""

    revealed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(1)
        self._document = document
        self.entries: list[Unsimulated] = []
        self.clicked.connect(self._on_clicked)

    def refresh(self) -> None:
        document, level = self._document, self._document.level
        self.entries = unsimulated_in(document.project, level, document.source) if level else []
        self.show_nodes(
            Node((it.message,), it.message, "information-outline", icon_colour=theme.faint)
            for it in self.entries
        )

    def _on_clicked(self, index: QModelIndex) -> None:
        where = self.entries[index.row()].where._asdict()
        if self._document.reveal(**{field: value for field, value in where.items() if value}):
            self.revealed.emit()

"""The tabs at the right of the canvas."""

from collections.abc import Callable

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QTabWidget, QWidget

from editor.animate.page_bar import tool_button

WIDEN_HINT = "Give the canvas's room to the graph, the table and the bench, or give it back."


class SidePane(QTabWidget):
    def __init__(self) -> None:
        super().__init__(documentMode=True)
        self._refreshers: dict[QWidget, Callable[[], None]] = {}
        self.currentChanged.connect(lambda _: self.refresh())
        self._widen = tool_button("Widen", WIDEN_HINT, self.toggle_width, "arrow-expand-left")
        self._widen.setCheckable(True)
        self._widen.setStyleSheet("padding: 1px 6px;")
        self.setCornerWidget(self._widen)
        self._shares = [1, 1]

    @property
    def is_wide(self) -> bool:
        return isinstance(row := self.parent(), QSplitter) and row.sizes()[0] == 0 < self.width()

    def toggle_width(self) -> None:
        if isinstance(row := self.parent(), QSplitter):
            row.setCollapsible(0, True)
            if self.is_wide:
                row.setSizes([share * 1000 for share in self._shares])
            else:
                self._shares = row.sizes()
                row.setSizes([0, 1])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._widen.setChecked(self.is_wide)

    def add(self, title: str, page: QWidget, refresh: Callable[[], None]) -> None:
        """`refresh` catches up with the document. Only the page in front is asked to."""
        self.addTab(page, title)
        self._refreshers[page] = refresh

    def refresh(self) -> None:
        if self.width() and (refresh := self._refreshers.get(self.currentWidget())):
            refresh()

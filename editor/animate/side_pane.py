"""The tabs at the right of the canvas."""

from collections.abc import Callable

from PySide6.QtWidgets import QTabWidget, QWidget


class SidePane(QTabWidget):
    def __init__(self) -> None:
        super().__init__(documentMode=True)
        self._refreshers: dict[QWidget, Callable[[], None]] = {}
        self.currentChanged.connect(lambda _: self.refresh())

    def add(self, title: str, page: QWidget, refresh: Callable[[], None]) -> None:
        """`refresh` catches up with the document. Only the page in front is asked to."""
        self.addTab(page, title)
        self._refreshers[page] = refresh

    def refresh(self) -> None:
        if self.width() and (refresh := self._refreshers.get(self.currentWidget())):
            refresh()

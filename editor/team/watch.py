"""The bar that offers to reload when the document's files have changed."""

import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from editor.shell.banner import Banner
from editor.shell.document import Document
from formats.ledger import Stamp, stamp_of
from formats.phrases import counted

_LEAST_PAUSE = 1500
"""Milliseconds between looks at the disk."""
_IDLE_SHARE = 100
"""A large project is looked at less often: the pause is this many times as long as the look."""


class DiskBar(Banner):
    def __init__(self, window: QWidget, document: Document, reload: Callable[[], object]) -> None:
        super().__init__("Changed on disk", window)
        self._document = document
        self._seen: dict[Path, Stamp | None] = {}
        self.reload = self.add_button("Reload", reload)
        self.later = self.add_button("Not Now", self.hide)
        self._timer = QTimer(self, interval=_LEAST_PAUSE)
        self._timer.timeout.connect(self.look)
        self._timer.start()
        window.installEventFilter(self)
        document.opened.connect(self.forget)

    def forget(self) -> None:
        self._seen = {}
        self.hide()

    def look(self) -> None:
        """What was put off is offered again only when the files change once more."""
        source = self._document.source
        if source is None or self._document.is_dragging or QApplication.activeModalWidget():
            return
        began = time.thread_time()
        stamps = {file: stamp_of(file) for file in source.changed_on_disk()}
        spent = 1000 * (time.thread_time() - began)
        self._timer.setInterval(max(_LEAST_PAUSE, round(spent * _IDLE_SHARE)))
        if stamps != self._seen:
            self._seen = stamps
            files = f" ({counted(len(stamps), 'file')})" if source.path.is_dir() else ""
            promise = "Reloading keeps your unsaved changes, and can be undone."
            self.message.setText(f"{source.path.name} has changed on disk{files}. {promise}")
            self.setVisible(bool(stamps))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:
            QTimer.singleShot(0, self, self.look)
        return False

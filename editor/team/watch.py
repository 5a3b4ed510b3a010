"""The bar that offers to reload when the document's files have changed."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from editor.document.document import Document
from editor.widgets.banner import Banner
from formats.io.file_tracker import Stamp, stamp_of
from formats.phrases import counted


class ReloadBar(Banner):
    def __init__(self, window: QWidget, document: Document, reload: Callable[[], object]) -> None:
        super().__init__("Changed on disk", window)
        self._document = document
        self._seen: dict[Path, Stamp | None] = {}
        self.reload = self.add_button("Reload", reload)
        self.later = self.add_button("Not Now", self.hide)
        document.opened.connect(self.reset)

    def reset(self) -> None:
        self._seen = {}
        self.hide()

    def check_disk(self) -> None:
        """Show the bar if the files on disk have changed again since the last check."""
        if (source := self._document.source) is None:
            return
        stamps = {file: stamp_of(file) for file in source.changed_on_disk()}
        if stamps != self._seen:
            self._seen = stamps
            files = f" ({counted(len(stamps), 'file')})" if source.path.is_dir() else ""
            promise = "Reloading keeps your unsaved changes, and can be undone."
            self.message.setText(f"{source.path.name} has changed on disk{files}. {promise}")
            self.setVisible(bool(stamps))

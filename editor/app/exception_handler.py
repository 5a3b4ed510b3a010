"""Handling uncaught exceptions: log them, autosave, show a dialog and keep running.

Crash recovery of unsaved work is in `editor.files.crash_recovery`.
"""

import platform
import sys
import threading
import traceback
from contextlib import suppress
from datetime import datetime
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from editor.files.autosave import Autosave
from editor.version import version_text
from editor.widgets import preferences
from editor.widgets.dialogs import show_error

_MAX_LOG_BYTES = 1 << 20


class CrashGuard(QObject):
    _caught = Signal(str, str)

    def __init__(self, window: QWidget, autosave: Autosave) -> None:
        super().__init__(window)
        self._window, self._autosave = window, autosave
        self.log = preferences.settings_folder() / "errors.log"
        self._seen: set[tuple[object, ...]] = set()
        # Queued, since the fault may be in another thread or in the middle of painting.
        self._caught.connect(self._show_error, Qt.ConnectionType.QueuedConnection)

    def install(self) -> None:
        sys.excepthook = self._catch
        threading.excepthook = lambda it: self._catch(it.exc_type, it.exc_value, it.exc_traceback)

    def _catch(
        self, kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
    ) -> None:
        # A fault in painting comes again with every frame, and one dialog for it is enough.
        fault = (kind, *((it.filename, it.lineno) for it in traceback.extract_tb(trace)))
        if fault in self._seen:
            return
        self._seen.add(fault)
        details = "".join(traceback.format_exception(kind, error, trace))
        print(details, file=sys.stderr)
        with suppress(OSError):
            self._append_to_log(details)
        self._caught.emit(f"{kind.__name__}: {error}", details)

    def _append_to_log(self, details: str) -> None:
        self.log.parent.mkdir(parents=True, exist_ok=True)
        if self.log.exists() and self.log.stat().st_size > _MAX_LOG_BYTES:
            self.log.replace(self.log.with_suffix(".old.log"))
        version = version_text()
        heading = (
            f"{datetime.now():%Y-%m-%d %H:%M:%S}, Sectorsmith {version}, {platform.platform()}"
        )
        with self.log.open("a", encoding="utf-8", errors="backslashreplace") as stream:
            stream.write(f"{heading}\n{details}\n")

    def _show_error(self, summary: str, details: str) -> None:
        self._autosave.write_now()
        show_error(
            self._window,
            f"Sectorsmith has hit an internal error.\n\n{summary}\n\nYour work is intact, "
            f"and you can go on or save it. To report the error, send {self.log}.",
            details,
        )

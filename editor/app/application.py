"""Starting Qt and showing the window."""

import signal
import sys
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QSurfaceFormat
from PySide6.QtWidgets import QApplication

from editor.app.exception_handler import CrashGuard
from editor.app.window import Window, application_icon
from editor.files.level_preload import preload_first_level
from editor.gc_tuning import garbage_collection_paused
from editor.locations import DEFAULT_SAMPLE, Opened, open_location
from editor.widgets import preferences
from editor.widgets.jobs import run_job
from editor.widgets.theme import apply_theme
from editor.widgets.viewport import opengl_format
from formats.progress import Cancelled, Progress


def run_editor(path: str | None) -> int:
    """Run the editor and return its exit status. Raise `FormatError` if `path` cannot be opened."""
    # Ctrl+C would otherwise be reported as a crash. The recovery copy survives it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    QSurfaceFormat.setDefaultFormat(opengl_format())
    application = QApplication(sys.argv[:1])
    application.setApplicationName("Sectorsmith")
    application.setDesktopFileName("sectorsmith")
    apply_theme(application, preferences.theme())
    application.setWindowIcon(application_icon())
    location = path or DEFAULT_SAMPLE
    try:
        with garbage_collection_paused():
            work = partial(_open_and_preload, location)
            window = Window(run_job(None, f"Opening {location}", work))
    except Cancelled as error:
        raise KeyboardInterrupt from error
    CrashGuard(window, window.autosave).install()
    window.show()
    QTimer.singleShot(0, window, partial(window.show_startup_messages, has_path=path is not None))
    return application.exec()


def _open_and_preload(location: str, progress: Progress) -> Opened:
    return preload_first_level(open_location(location, progress), progress)

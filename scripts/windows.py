"""An offscreen main window for scripts, which leaves the user's settings alone."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from editor.app.window import Window
from editor.locations import DEFAULT_SAMPLE, open_location
from editor.widgets.theme import Theme, apply_theme


@contextmanager
def hidden_window() -> Iterator[Window]:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    os.environ["SECTORSMITH_REACH"] = "off"
    apply_theme(QApplication.instance() or QApplication([]), Theme.DARK)
    with tempfile.TemporaryDirectory() as folder:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        window = Window(open_location(DEFAULT_SAMPLE))
        yield window
        window.file_actions.confirm_close = lambda: True
        window.close()

"""Starting Qt and showing the window."""

import sys

from PySide6.QtCore import QTimer
from PySide6.QtGui import QSurfaceFormat
from PySide6.QtWidgets import QApplication

from editor.locations import Opened
from editor.shell.crashes import CrashGuard
from editor.shell.theme import apply_theme, icon
from editor.shell.viewport import opengl_format
from editor.shell.window import Window


def run_editor(opened: Opened) -> int:
    QSurfaceFormat.setDefaultFormat(opengl_format())
    application = QApplication(sys.argv[:1])
    application.setApplicationName("Sectorsmith")
    apply_theme(application)
    application.setWindowIcon(icon("view-grid"))
    window = Window(opened)
    CrashGuard(window, window.autosave).install()
    window.show()

    def greet() -> None:
        window.filing.warn()
        window.autosave.offer_back()

    QTimer.singleShot(0, window, greet)
    return application.exec()

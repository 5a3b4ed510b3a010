"""Starts an installed Sectorsmith by its own entry point, and checks the window once it is up.

`try_install.py` runs it with the Python of a fresh environment.
"""

import sys
from importlib.metadata import entry_points
from unittest.mock import patch

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

import editor
from editor.app.window import Window
from editor.help import manual, paths
from samples import load_sample, sample_names


def failed_checks(window: Window) -> list[str]:
    window.registry["help-manual"].trigger()
    view, pages = window.help.reader.view, manual.contents()
    files = [it.path.parent / to.partition("#")[0] for it in pages for to in it.targets]
    samples = sample_names()
    facts = {
        "it is installed": editor.__file__.startswith(sys.prefix),
        "the sample is shown": window.isVisible() and window.document.room,
        "it has an icon": not window.windowIcon().pixmap(32).isNull(),
        "the manual is installed": view.path.is_relative_to(sys.prefix) and len(pages) > 1,
        "the manual is shown": view.toPlainText().startswith("Sectorsmith"),
        "its links lead somewhere": all(it.exists() or "https:" in it.parts for it in files),
        "the welcome has its pictures": all(
            paths.sample_cover_path(it).is_file() for it in samples
        ),
        "every sample has its objects": len(samples) > 1
        and all(load_sample(it).objects for it in samples),
    }
    return [name for name, is_true in facts.items() if not is_true]


def _check_and_exit(window: Window) -> None:
    print(window.windowTitle().replace("[*]", ""), "from", editor.__file__)
    sys.excepthook = sys.__excepthook__  # The editor's own would wait in a dialog.
    status = 1
    try:
        failures = failed_checks(window)
        for name in failures:
            print("Failed check:", name)
        status = int(bool(failures))
    finally:
        QApplication.exit(status)


def _show_and_check(window: Window) -> None:
    QMainWindow.show(window)
    QTimer.singleShot(200, lambda: _check_and_exit(window))


if __name__ == "__main__":
    with patch.object(Window, "show", _show_and_check):
        sys.exit(entry_points(group="console_scripts")["sectorsmith"].load()([]))

"""Starting the editor and opening a level. Run it under a display, with a .PHD as its argument."""

import subprocess
import sys
from pathlib import Path

from tests.benchmarks.measure import milliseconds, report

# The real entry point, which says when both views have been painted and then leaves.
START = """
import os, sys
from editor.cli.main import main
from editor.level.map_view import MapView
from editor.render.renderer import Renderer
waiting = {"draw", "_paint_over"}
def watch(owner, name):
    paint = getattr(owner, name)
    def watched(*arguments):
        paint(*arguments)
        waiting.discard(name)
        if not waiting:
            os._exit(0)
    setattr(owner, name, watched)
watch(Renderer, "draw"), watch(MapView, "_paint_over")
main([])
"""


def opening(path):
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from editor.locations import open_location
    from editor.shell.theme import apply_theme
    from editor.shell.window import Window

    apply_theme(QApplication.instance() or QApplication([]))
    window = Window(open_location("sample:tomb"))
    window.show()
    QTest.qWaitForWindowExposed(window)

    def open_and_show():
        window.filing.open(path)
        window.grab()

    return milliseconds(open_and_show)


def main():
    started = milliseconds(lambda: subprocess.run([sys.executable, "-c", START], check=True))
    report("From the command to a painted window with the sample", started / 1000, "s", at_most=3)
    for path in map(Path, sys.argv[1:]):
        report(f"Opening {path.name}, until it is painted", opening(path) / 1000, "s", at_most=1)


if __name__ == "__main__":
    main()

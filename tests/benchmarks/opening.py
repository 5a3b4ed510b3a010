"""Starting the editor, opening large files, and the first autosave of them."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.app.window import Window
from editor.locations import open_location
from editor.widgets import preferences
from editor.widgets.theme import apply_theme
from formats.exporter import ExportJob
from formats.opening import open_path
from formats.progress import no_progress
from formats.project.source import ProjectSource
from formats.registry import exporters
from tests.benchmarks.levels import retail_size
from tests.benchmarks.measure import Figure, milliseconds, ratio
from tests.benchmarks.modules import write_large_module
from tests.benchmarks.plain_parse import PLAIN_LEVEL

# The peak is read from the system, since a child's own count begins at its parent's size.
MEASURE_MEMORY = """
import re, sys, pathlib, formats.opening
source = formats.opening.open_path(pathlib.Path(sys.argv[1]))
print(re.search(r"VmHWM:\\s*([0-9]+)", pathlib.Path("/proc/self/status").read_text())[1])
"""
# The real entry point, which says when both views have been painted and then leaves.
START = """
import os, sys
from editor.cli.main import main
from editor.level.map_view import MapView
from editor.render.renderer import Renderer
waiting = {"draw", "paint_over"}
def watch(owner, name):
    paint = getattr(owner, name)
    def watched(*arguments):
        paint(*arguments)
        waiting.discard(name)
        if not waiting:
            os._exit(0)
    setattr(owner, name, watched)
watch(Renderer, "draw"), watch(MapView, "paint_over")
main([])
"""


def opening(window, path):
    def open_and_show():
        window.file_actions.open(path)
        window.grab()

    return milliseconds(open_and_show, 3) / 1000


def autosaving(window):
    """Seconds from an edit until the copy of the whole document is on the disk."""
    shelf, start = preferences.settings_folder() / "unsaved", time.perf_counter()
    window.document.apply("Rename", lambda project: replace(project, name="Renamed"))
    while not any(shelf.glob("*/about.json")) or any(shelf.glob("*/.sectorsmith-*")):
        QApplication.processEvents()
        time.sleep(0.01)
    seconds = time.perf_counter() - start
    window.document.undo()
    window.autosave.write_now().result()
    return seconds


def level_figures(window, path):
    exporters()["tr1"].write(ExportJob(retail_size()), path, no_progress)
    yield Figure("Opening a .PHD, until it is painted", opening(window, path), "s", at_most=1)
    yield Figure("Its first autosave, from the edit", autosaving(window), "s", at_most=5)
    content = path.read_bytes()
    cost = ratio(
        lambda: milliseconds(lambda: open_path(path), 1),
        lambda: milliseconds(lambda: PLAIN_LEVEL.parse(content, palette_is_early=False), 1),
        5,
    )
    yield Figure("Reading it into the model, against a plain parse", cost, "times", at_most=1)


def figures(times):
    if times == 1:
        started = milliseconds(lambda: subprocess.run([sys.executable, "-c", START], check=True))
        yield Figure("From the command to a painted window", started / 1000, "s", at_most=3)
    apply_theme(QApplication([]))
    window = Window(open_location("sample:tomb"))
    window.show()
    QTest.qWaitForWindowExposed(window)
    with tempfile.TemporaryDirectory() as name:
        level, project, module = (Path(name, it) for it in ("level.phd", "project", "module"))
        if times == 1:  # The format cannot hold ten times as much.
            yield from level_figures(window, level)
        ProjectSource.create(retail_size(times), project)
        yield Figure("Opening a project, until it is painted", opening(window, project), "s")
        yield Figure("The project's first autosave", autosaving(window), "s", at_most=5)
        write_large_module(module, times)
        read = milliseconds(lambda: open_path(module), 3 if times == 1 else 1) / 1000
        yield Figure("Reading a module", read, "s", at_most=2)
        if sys.platform == "linux":
            peak = subprocess.check_output([sys.executable, "-c", MEASURE_MEMORY, module])
            yield Figure("Memory for that module", int(peak) / 1024, "MB", at_most=500)
        window.file_actions.open(module)
        yield Figure("The module's first autosave", autosaving(window), "s", at_most=5)

"""Starting the editor, opening and checking large files, and the first autosave of them."""

import gc
import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor import api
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
from tests.formats.prj2 import projects

# The peak is read from the system, since a child's own count begins at its parent's size.
MEASURE_MEMORY = """
import re, sys, pathlib, formats.opening
source = formats.opening.open_path(pathlib.Path(sys.argv[1]))
print(re.search(r"VmHWM:\\s*([0-9]+)", pathlib.Path("/proc/self/status").read_text())[1])
"""
# The real entry point, which leaves when both views have been painted. They are imported as the
# program would import them.
START = """
import os
from editor.cli.main import main
from editor.gc_tuning import garbage_collection_paused, tune_garbage_collector
tune_garbage_collector()
with garbage_collection_paused():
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


def process_seconds(bytecode, *arguments, statuses=(0,)):
    """The median wall-clock and CPU seconds of a Python process.

    A first run is not counted. It caches the bytecode, as installing does.
    """
    cached = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(bytecode)}
    walls, cpus = [], []
    for _ in range(6):
        before, start = os.times(), time.perf_counter()
        done = subprocess.run(
            [sys.executable, *arguments], env=os.environ | cached, capture_output=True
        )
        walls.append(time.perf_counter() - start)
        cpus.append(sum(os.times()[2:4]) - sum(before[2:4]))
        assert done.returncode in statuses and b"Traceback" not in done.stderr, done.stderr
    return statistics.median(walls[1:]), statistics.median(cpus[1:])


def opening(window, path, repeat=3):
    """Seconds from the sample that the editor starts with to the painted document."""

    def open_and_show(location=path):
        window.file_actions.open(location)
        window.grab()

    return milliseconds(open_and_show, repeat, lambda: open_and_show("sample:tomb")) / 1000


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
    yield Figure("Opening a .PHD, until it is painted", opening(window, path), "s")
    yield Figure("Its first autosave, from the edit", autosaving(window), "s")
    content = path.read_bytes()
    cost = ratio(
        lambda: milliseconds(lambda: open_path(path), 1),
        lambda: milliseconds(lambda: PLAIN_LEVEL.parse(content, palette_is_early=False), 1),
        5,
    )
    yield Figure("Reading it into the model, against a plain parse", cost, "times")


def tomb_editor_figures(window, folder):
    path = projects.written(folder, projects.large())
    what = "Opening a .prj2 of 100 rooms and 14,000 sectors, until it is painted"
    yield Figure(what, opening(window, path), "s", 1.5)


def project_figures(window, path, python):
    seconds = opening(window, path)
    yield Figure("Opening a project, until it is painted", seconds, "s", 0.5, large_at_most=2)
    yield Figure("The project's first autosave", autosaving(window), "s")
    _, cpu = python("-m", "editor", "check", path, statuses=(0, 1))
    yield Figure("`sectorsmith check` on it, CPU time", cpu, "s", 0.6, large_at_most=3)


def module_figures(window, path):
    loaded = []  # Freeing a module is no part of opening the next.
    seconds = milliseconds(lambda _: loaded.append(api.load(path)), 3, lambda: emptied(loaded))
    emptied(loaded)
    yield Figure("Opening a module", seconds / 1000, "s", 0.5, large_at_most=5)
    if sys.platform == "linux":
        peak = subprocess.check_output([sys.executable, "-c", MEASURE_MEMORY, path])
        yield Figure("Memory for that module", int(peak) / 1024, "MB")
    yield Figure("The same in the window, until it is painted", opening(window, path, 1), "s")
    yield Figure("The module's first autosave", autosaving(window), "s")


def emptied(loaded):
    loaded.clear()
    gc.collect()
    return loaded


def figures(times):
    with tempfile.TemporaryDirectory() as name:
        level, project, module = (Path(name, it) for it in ("level.phd", "project", "module"))
        python = partial(process_seconds, Path(name, "bytecode"))
        if times == 1:
            seconds, _ = python("-c", START)
            yield Figure("From the command to a painted window", seconds, "s", 1.2)
        apply_theme(QApplication([]))
        window = Window(open_location("sample:tomb"))
        window.show()
        QTest.qWaitForWindowExposed(window)
        if times == 1:  # The format cannot hold ten times as much.
            yield from level_figures(window, level)
            yield from tomb_editor_figures(window, Path(name, "prj2"))
        ProjectSource.create(retail_size(times), project)
        yield from project_figures(window, project, python)
        write_large_module(module, times)
        yield from module_figures(window, module)

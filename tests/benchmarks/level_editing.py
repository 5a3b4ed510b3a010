"""Brushing, catching up and undoing in the Level workspace."""

import statistics
import time
import tracemalloc
from itertools import cycle

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.app.window import Window
from editor.document.analysis import BackgroundAnalyser
from editor.document.document import Document
from editor.edits.level.sectors import move_floor
from editor.edits.level.textures import mesh_of
from editor.locations import Opened
from editor.widgets.theme import apply_theme
from engine.nav.build import navigation_of
from engine.terrain.sector import sectors_of
from tests.benchmarks.levels import retail_size
from tests.benchmarks.measure import Figure, milliseconds, ratio
from tests.builders import reshaped


def settle(surveyor):
    """Gives the longest that the window was deaf meanwhile, in milliseconds."""
    longest = 0
    while surveyor.is_busy:
        start = time.perf_counter()
        QApplication.processEvents()
        longest = max(longest, time.perf_counter() - start)
    return 1000 * longest


def brushing(times):
    """Median times from a brush's move to the repainted map, and to all having caught up."""
    window = Window(Opened(retail_size(times), None))
    window.show()
    QTest.qWaitForWindowExposed(window)
    view, handle = window.level.map, window.windowHandle()
    window.level.view.hide()  # A software OpenGL would be all that is measured.
    window.level.toolbox.set_tool("raise")
    QTest.qWait(50)
    painted, caught_up, deaf, paints = [], [], [], []
    paint = view._canvas._paint_over
    view._canvas._paint_over = lambda painter: (paint(painter), paints.append(time.perf_counter()))
    for name in ("room-30", "room-31", "room-43"):
        room = window.document.level.rooms[name]
        window.document.reveal(room=name)
        settle(window.analyser)
        cells = [
            (room.x + x + 0.5, room.z + z + 0.5)
            for z in (3, 4)
            for x in range(1, 7)[:: 1 if z == 3 else -1]
        ]
        first, *others = (view.surface.mapTo(window, view.pixel_of(*at).toPoint()) for at in cells)
        QTest.mousePress(handle, Qt.MouseButton.LeftButton, pos=first)
        settle(window.analyser)
        for point in others:
            before, start = window.document.project, time.perf_counter()
            QTest.mouseMove(handle, point)
            QApplication.processEvents()
            if window.document.project is not before:
                painted.append(1000 * (next(end for end in paints if end > start) - start))
                deaf.append(settle(window.analyser))
                caught_up.append(1000 * (time.perf_counter() - start))
        QTest.mouseRelease(handle, Qt.MouseButton.LeftButton, pos=others[-1])
    window.hide()
    return map(statistics.median, (painted, caught_up, deaf))


def rebuilding(times):
    def unseen():
        project = retail_size(times)
        return project.levels.first(), project.objects

    return milliseconds(lambda parts: navigation_of(*parts), 1, unseen)


def undoing(times):
    document = Document(Opened(retail_size(times), None))
    surveyor = BackgroundAnalyser(document, should_pause=lambda: False)
    settle(surveyor)
    tracemalloc.start()
    for step, room in zip(range(1000), cycle(document.level.rooms)):
        clicks = 1 if step // len(document.level.rooms) % 2 else -1
        document.apply(
            "Brush", lambda p, r=room.id, c=clicks: reshaped(p, move_floor, [(1, 1)], c, room=r)
        )
        if step % (50 * times) == 0:
            settle(surveyor)
        level = document.level
        mesh_of(level, room.id), sectors_of(level.rooms[room.id])  # as each step's survey does
    settle(surveyor)
    used = tracemalloc.get_traced_memory()[0] / 1e6
    tracemalloc.stop()
    return Figure("1,000 undo steps, with the caches that they fill", used, "MB", at_most=50)


def figures(times):
    rebuilt = statistics.median(rebuilding(times) for _ in range(3))
    yield Figure("Rebuilding all navigation", rebuilt, "ms", at_most=150)
    if times == 1:
        growth = ratio(lambda: rebuilding(10), lambda: rebuilding(1), 7)
        yield Figure("Navigation at ten times the size, against usual", growth, "times", at_most=12)
    apply_theme(QApplication.instance() or QApplication([]))
    painted, caught_up, deaf = brushing(times)
    yield Figure("From a brush event to the repainted map", painted, "ms", at_most=16)
    if times == 1:
        growth = next(brushing(10)) / painted
        yield Figure("The brush at ten times the size, against usual", growth, "times", at_most=1.5)
    yield Figure("Meshes, boxes, zones and problems caught up", caught_up, "ms", at_most=100)
    yield Figure("The longest wait for input meanwhile", deaf, "ms")
    yield undoing(times)

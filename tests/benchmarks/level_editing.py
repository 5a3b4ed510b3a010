"""What follows an edit: the repainted map, meshes, navigation, problems, and undo memory."""

import statistics
import tempfile
import time
import tracemalloc
from itertools import count, cycle
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.app.window import Window
from editor.checks.runner import problems_in
from editor.document.analysis import BackgroundAnalyser
from editor.document.document import Document
from editor.edits.level.sectors import move_floor
from editor.edits.level.textures import mesh_of
from editor.edits.paths import in_animation, in_object, setting
from editor.locations import Opened, open_location
from editor.widgets.theme import apply_theme
from engine.model.base import Table
from engine.nav.build import navigation_of
from engine.terrain.room_sectors import sectors_of
from tests.benchmarks.levels import retail_size
from tests.benchmarks.measure import Figure, milliseconds
from tests.benchmarks.modules import write_large_module
from tests.builders import reshaped

LEVELS = 20


def settle(analyser):
    """Return the longest that the window took no input meanwhile, in milliseconds."""
    longest = 0
    while analyser.is_busy:
        start = time.perf_counter()
        QApplication.processEvents()
        longest = max(longest, time.perf_counter() - start)
    return 1000 * longest


def brushing(times):
    """Time each move of three strokes, and what the window does when each stroke ends."""
    window = Window(Opened(retail_size(times), None))
    window.show()
    QTest.qWaitForWindowExposed(window)
    view, handle = window.level.map, window.windowHandle()
    window.level.view.hide()  # A software OpenGL would be all that is measured.
    window.level.toolbox.set_tool("raise")
    QTest.qWait(50)
    painted, caught_up, waits, ended, paints = [], [], [], [], []
    paint = view.surface._paint
    view.surface._paint = lambda painter: (paint(painter), paints.append(time.perf_counter()))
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
                waits.append(settle(window.analyser))
                caught_up.append(1000 * (time.perf_counter() - start))
        start = time.perf_counter()
        QTest.mouseRelease(handle, Qt.MouseButton.LeftButton, pos=others[-1])
        QApplication.processEvents()
        ended.append(1000 * (time.perf_counter() - start))
    window.hide()
    painted, caught_up, waits, ended = map(statistics.median, (painted, caught_up, waits, ended))
    yield Figure("From a brush event to the repainted map", painted, "ms", 16, large_at_most=16)
    yield Figure(
        "Meshes, boxes, zones and problems caught up", caught_up, "ms", 30, large_at_most=60
    )
    yield Figure("The longest wait for input meanwhile", waits, "ms", 16, large_at_most=16)
    yield Figure("From the end of a stroke to the repainted window", ended, "ms")


def rebuilding(times):
    def unseen():
        project = retail_size(times)
        return project.levels.first(), project.objects

    rebuilt = milliseconds(lambda parts: navigation_of(*parts), 3, unseen)
    return Figure("Building all navigation", rebuilt, "ms")


def rechecking(times, level_count):
    """The slowest of three kinds of edit to an object, with levels that have the same room ids."""
    one = retail_size(times)
    levels = (
        reshaped(one, move_floor, [(3, 3)], number + 1, room="room-30").levels.first()
        for number in range(level_count)
    )
    levels = Table(replace(it, id=f"level-{n}", name=f"Level {n}") for n, it in enumerate(levels))
    project, animation = replace(one, levels=levels), one.objects["hero"].animations.first()
    list(problems_in(project, None))

    def edited(make_edit):
        nonlocal project
        project = make_edit(next(numbers))(project)
        return project

    numbers = count(1)
    edits = (
        lambda n: in_object("wolf", setting(health=n)),
        lambda n: in_object("door", setting(name=f"Door {n}")),
        lambda n: in_animation("hero", animation.id, setting(name=f"Move {n}")),
    )
    slowest = max(
        milliseconds(lambda it: list(problems_in(it, None)), 9, lambda edit=edit: edited(edit))
        for edit in edits
    )
    what = "Rechecking after an object's edit" + f", with {level_count} levels" * (level_count > 1)
    return Figure(what, slowest, "ms", 10, large_at_most=20)


def rechecking_a_module(times):
    with tempfile.TemporaryDirectory() as folder:
        write_large_module(Path(folder), times)
        project, source = open_location(Path(folder))
        list(problems_in(project, source))
        edits = (in_object(project.objects.first().id, setting(health=n)) for n in count())
        taken = milliseconds(
            lambda it: list(problems_in(it, source)), 9, lambda: next(edits)(project)
        )
    return Figure(
        "Rechecking after an object's edit, in a module", taken, "ms", 10, large_at_most=20
    )


def undoing(times):
    document = Document(Opened(retail_size(times), None))
    analyser = BackgroundAnalyser(document, should_pause=lambda: False)
    settle(analyser)
    tracemalloc.start()
    for step, room in zip(range(1000), cycle(document.level.rooms)):
        clicks = 1 if step // len(document.level.rooms) % 2 else -1
        document.apply(
            "Brush", lambda p, r=room.id, c=clicks: reshaped(p, move_floor, [(1, 1)], c, room=r)
        )
        if step % (50 * times) == 0:
            settle(analyser)
        level = document.level
        mesh_of(level, room.id), sectors_of(level.rooms[room.id])  # as each step's analysis does
    settle(analyser)
    used = tracemalloc.get_traced_memory()[0] / 1e6
    tracemalloc.stop()
    return Figure("1,000 undo steps, with the caches that they fill", used, "MB")


def figures(times):
    apply_theme(QApplication.instance() or QApplication([]))
    yield from brushing(times)
    yield rechecking(times, 1)
    yield rechecking(times, LEVELS)
    yield rechecking_a_module(times)
    yield rebuilding(times)
    yield undoing(times)

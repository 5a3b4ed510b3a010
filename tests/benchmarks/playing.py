"""Starting, drawing and editing a running game."""

import time
from functools import partial
from itertools import cycle
from statistics import median
from types import SimpleNamespace

from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.app.window import Window
from editor.edits.level.sectors import move_floor
from editor.files.level_preload import preload_first_level
from editor.gc_tuning import garbage_collection_paused
from editor.locations import Opened
from editor.play.workspace import _MAP_PERIOD, _READOUT_PERIOD
from editor.render import offscreen
from editor.render.live_stage import draw_running_stage
from editor.widgets.theme import apply_theme
from engine.game.start import start_stage
from engine.model.recording import Setup
from engine.model.trigger import ALL_BITS
from formats.opening import open_path
from formats.progress import no_progress
from tests.benchmarks.drawing import without_gl
from tests.benchmarks.level_editing import settle
from tests.benchmarks.levels import retail_size
from tests.benchmarks.measure import Figure, cpu_seconds, has_files
from tests.benchmarks.tomb import hunted
from tests.builders import reshaped
from tests.conftest import SHARED

FRAMES = 400


def with_ten_live(times):
    """The hero and nine hunters, in the middle of a level that has few walls to hide it."""
    project = retail_size(times)
    level = project.levels.first()
    middle = level.items[f"item-{len(level.rooms) // 2 - 3}"]
    hero = replace(level.items["item-0"], room=middle.room, position=middle.position)
    level = replace(level, items=level.items.put(hero).without(middle.id))
    project = hunted(replace(project, levels=project.levels.put(level)))
    level = project.levels.first()
    ninth = next(it for it in level.items if it.object == "wolf" and not it.bits)
    level = replace(level, items=level.items.put(replace(ninth, bits=ALL_BITS)))
    return replace(project, levels=project.levels.put(level))


class WatchedWindow(Window):
    """Notes when it has finished a repaint in which the game showed the document's project."""

    is_drawn, finished = False, None

    def __init__(self, opened):
        super().__init__(opened)
        overlay = self.play.game._overlay
        paint = overlay._paint

        def watch(painter):
            paint(painter)
            self.is_drawn |= self.play.session.game.project is self.document.project

        overlay._paint = watch

    def event(self, event):
        result = super().event(event)
        if event.type() == QEvent.Type.UpdateRequest and self.is_drawn and not self.finished:
            self.finished = time.perf_counter()
        return result

    def until_drawn(self, action):
        """Milliseconds from an action to the end of that repaint."""
        settle(self.analyser)
        start = time.perf_counter()
        self.is_drawn, self.finished = False, None
        action()
        while not self.finished:
            QApplication.processEvents()
        return (self.finished - start) * 1000


def timed(owner, name):
    """Gives a list, to which each call of a method from now on adds its CPU seconds."""
    seconds, method = [], getattr(owner, name)

    def call(*arguments):
        start = time.thread_time()
        result = method(*arguments)
        seconds.append(time.thread_time() - start)
        return result

    setattr(owner, name, call)
    return seconds


def frames(play, count):
    """Milliseconds of work for `count` frames at 60 a second. Our clock skips none of them."""
    session, start = play.session, time.thread_time()
    session._clock = SimpleNamespace(restart=lambda: 1000 / 60, elapsed=lambda: 0)
    for timer in (session._timer, play._map_timer, play._readout_timer):
        timer.blockSignals(True)
    for frame in range(count):
        session._catch_up()
        for show, period in (
            (play._show_maps, _MAP_PERIOD),
            (play._show_readouts, _READOUT_PERIOD),
        ):
            if frame % (period * 60 // 1000) == 0:
                show()
        QApplication.processEvents()
    return (time.thread_time() - start) * 1000


def stage_frames():
    """Milliseconds to draw a frame of a real module with its HUD, while its first fight goes on."""
    folder = SHARED / "openbor/modules/beats-of-rage"
    if not has_files(folder, "A frame of a stage in Play"):
        return
    project = open_path(folder).project
    game = start_stage(project, Setup(project.stages.first().id, players=("max",)), frozenset())
    seconds = []
    for _ in range(FRAMES):
        game.run(frozenset(["right"]), 3)
        seconds.append(cpu_seconds(partial(draw_running_stage, game))[0])
    what = "Drawing a frame of a module's stage, with its HUD"
    yield Figure(what, 1000 * median(seconds), "ms", at_most=3)


def figures(times):
    if times == 1:
        yield from stage_frames()
    apply_theme(QApplication.instance() or QApplication([]))
    with garbage_collection_paused():  # Opened as the program does it.
        window = WatchedWindow(preload_first_level(Opened(with_ten_live(times), None), no_progress))
    window.show()
    window.activateWindow()
    QTest.qWaitForWindowActive(window)
    settle(window.analyser)
    play, document = window.play, window.document
    start = partial(QTest.keyClick, window.windowHandle(), Qt.Key.Key_F5)
    for which, repeat in (("the first F5 to the first frame", 1), ("a later F5", 5)):
        took = median(window.until_drawn(start) for _ in range(repeat))
        yield Figure(f"From {which}", took, "ms", at_most=100, large_at_most=200)

    without_gl()
    clicks, room = cycle((1, -1)), play.session.game.hero.room

    def raise_or_lower():
        by = next(clicks)
        document.apply("Brush", lambda it: reshaped(it, move_floor, [(3, 3)], by, room=room))

    took = median(window.until_drawn(raise_or_lower) for _ in range(9))
    what = "From a sector's edit to the game frame that shows it"
    yield Figure(what, took, "ms", at_most=33, large_at_most=50)

    settle(window.analyser)
    QTest.keyPress(window.windowHandle(), Qt.Key.Key_Left)
    frames(play, FRAMES)  # One full turn, so that every room has been seen.
    calls = (play.session.game, "step"), (play.game, "scene_and_view"), (offscreen, "render")
    seconds = [timed(*each) for each in calls]
    whole = frames(play, FRAMES) / FRAMES
    ticks, scene, drawing = (sum(each) * 1000 / FRAMES for each in seconds)
    what = "The editor's own work for a 3D frame in Play, with portal culling"
    yield Figure(what, scene + drawing, "ms", at_most=1, large_at_most=3)
    yield Figure("The same with the camera, history, map and plots", whole - ticks, "ms")
    yield Figure("The simulation's work for a frame", ticks, "ms")
    window.hide()

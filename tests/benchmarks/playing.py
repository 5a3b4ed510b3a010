"""Starting, drawing and editing a running game."""

import time
from functools import partial
from itertools import cycle
from types import SimpleNamespace

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.app.window import Window
from editor.edits.level.sectors import move_floor
from editor.locations import Opened
from editor.play.workspace import _MAP_PERIOD, _READOUT_PERIOD
from editor.render import offscreen
from editor.widgets.theme import apply_theme
from engine.model.trigger import ALL_BITS
from tests.benchmarks.drawing import without_gl
from tests.benchmarks.level_editing import settle
from tests.benchmarks.levels import retail_size
from tests.benchmarks.measure import Figure, milliseconds
from tests.benchmarks.tomb import hunted
from tests.builders import reshaped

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


def figures(times):
    apply_theme(QApplication.instance() or QApplication([]))
    window = Window(Opened(with_ten_live(times), None))
    window.show()
    QTest.qWaitForWindowActive(window)
    settle(window.analyser)
    play, document, pictures = window.play, window.document, []
    paint = play.game._overlay._paint
    play.game._overlay._paint = lambda it: (paint(it), pictures.append(play.session.game.project))

    def until_drawn(action):
        pictures.clear()
        action()
        while not (pictures and pictures[-1] is document.project):
            QApplication.processEvents()

    start = partial(until_drawn, partial(QTest.keyClick, window.windowHandle(), Qt.Key.Key_F5))
    for which, repeat in (("the first F5 to the first frame", 1), ("a later F5", 5)):
        yield Figure(
            f"From {which}", milliseconds(start, repeat), "ms", at_most=100, large_at_most=200
        )

    without_gl()
    clicks, room = cycle((1, -1)), play.session.game.hero.room

    def raise_or_lower():
        by = next(clicks)
        document.apply("Brush", lambda it: reshaped(it, move_floor, [(3, 3)], by, room=room))

    took = milliseconds(
        lambda _: until_drawn(raise_or_lower), 9, lambda: settle(window.analyser) or True
    )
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

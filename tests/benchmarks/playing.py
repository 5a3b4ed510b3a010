"""Starting, drawing and editing a running game."""

import time
from functools import partial
from itertools import cycle
from types import SimpleNamespace

import moderngl
import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.app.window import Window
from editor.edits.level.sectors import move_floor
from editor.locations import Opened
from editor.play.workspace import _MAP_PERIOD, _READOUT_PERIOD
from editor.render import offscreen
from editor.render.renderer import Renderer
from editor.widgets.theme import apply_theme
from engine.model.trigger import ALL_BITS
from tests.benchmarks.level_editing import settle
from tests.benchmarks.levels import retail_size
from tests.benchmarks.measure import Figure, milliseconds
from tests.benchmarks.tomb import hunted
from tests.builders import reshaped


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


def without_gl():
    """The renderer does all of its own work, but no triangle is drawn and no pixel is copied."""
    context = moderngl.create_context(330, standalone=True, backend="egl")
    renderer, target = Renderer(context), context.simple_framebuffer((1, 1))
    moderngl.VertexArray.render = lambda *_: None

    def render(scene, view, size):
        renderer.draw(target, scene, view)
        return np.zeros((1, 1, 4), np.uint8)

    offscreen.render = render


def frames(play, count):
    """Mean milliseconds of work at 60 frames a second. The clock is ours, so none is skipped."""
    session, world, stepping = play.session, play.session.game, []
    session._clock = SimpleNamespace(restart=lambda: 1000 / 60, elapsed=lambda: 0)
    for timer in (session._timer, play._map_timer, play._readout_timer):
        timer.blockSignals(True)

    def step(buttons):
        start = time.thread_time()
        events = type(world).step(world, buttons)
        stepping.append(time.thread_time() - start)
        return events

    world.step, start = step, time.thread_time()
    for frame in range(count):
        session._catch_up()
        for show, period in (
            (play._show_maps, _MAP_PERIOD),
            (play._show_readouts, _READOUT_PERIOD),
        ):
            if frame % (period * 60 // 1000) == 0:
                show()
        QApplication.processEvents()
    whole = time.thread_time() - start
    return (whole - sum(stepping)) * 1000 / count, sum(stepping) * 1000 / count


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
    yield Figure("From the first F5 to the first frame", milliseconds(start, 1), "ms", at_most=300)
    yield Figure("From a later F5", milliseconds(start), "ms", at_most=300)

    without_gl()
    clicks = cycle((1, -1))

    def raise_or_lower():
        by = next(clicks)
        document.apply("Brush", lambda it: reshaped(it, move_floor, [(3, 3)], by, room="room-0"))

    took = milliseconds(
        lambda _: until_drawn(raise_or_lower), 9, lambda: settle(window.analyser) or True
    )
    yield Figure("From a sector's edit to the frame that shows it", took, "ms", at_most=100)

    settle(window.analyser)
    QTest.keyPress(window.windowHandle(), Qt.Key.Key_Left)
    frames(play, 400)  # One full turn, so that every room has been seen.
    own, ticks = frames(play, 400)
    yield Figure("The editor's own work for a frame, with map and plots", own, "ms", at_most=5)
    yield Figure("The simulation's work for a frame", ticks, "ms")
    window.hide()

"""Showing a large model in Animate, scrubbing through it, and working out a move's arc."""

import io
import statistics
from functools import partial

import numpy as np
from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.app.window import Window
from editor.locations import Opened
from editor.widgets.theme import apply_theme
from engine.model.art import Asset
from engine.model.base import Table
from tests.benchmarks.arcs import arc_figures
from tests.benchmarks.level_editing import settle
from tests.benchmarks.measure import Figure, milliseconds
from tests.small import small

ANIMATIONS, FRAMES = 143, 12


def with_large_models(project, count, times):
    """Each frame has a picture file of its own, which nothing has decoded yet."""
    ada = project.objects["ada"]
    move, models, assets = ada.animations["freespecial"], [], []
    drawn = Image.open(io.BytesIO(project.assets[move.frames[1].picture.image].read()))
    drawn.resize(np.multiply(drawn.size, 2).tolist()).save(picture := io.BytesIO(), "PNG")
    for model in range(count):
        animations = []
        for number in range(ANIMATIONS * times):
            names = [f"data/large{model}/{number}-{frame}.png" for frame in range(FRAMES)]
            assets += [Asset.from_bytes(name, picture.getvalue()) for name in names]
            frames = (
                replace(it, picture=replace(it.picture, image=name, x=104, y=180), delay=5)
                for name, it in zip(names, move.frames * FRAMES, strict=False)
            )
            name = f"freespecial{number + 1}"
            animations.append(replace(move, id=name, name=name, role="", frames=tuple(frames)))
        name = f"large{model}"
        models.append(replace(ada, id=name, name=name, animations=Table(animations)))
    return replace(
        project, objects=project.objects.put(*models), assets=project.assets.put(*assets)
    )


def animating(project):
    window = Window(Opened(project, None))
    window.show()
    window.show_workspace(window.animate)
    QTest.qWaitForWindowExposed(window)
    settle(window.analyser)
    return window


def until_painted(action):
    action()
    QApplication.processEvents()


def scrubbing(window):
    """From a move of the mouse on the ruler until all panes have been painted."""
    timeline, handle = window.animate.timeline, window.windowHandle()
    count = len(window.document.animation.frames)
    spots = [
        timeline.viewport().mapTo(window, timeline.pixel_of(frame % count).toPoint())
        for frame in range(60)
    ]
    QTest.mousePress(handle, Qt.MouseButton.LeftButton, pos=spots[0])
    moves = (partial(until_painted, partial(QTest.mouseMove, handle, spot)) for spot in spots[1:])
    median = statistics.median(milliseconds(move, repeat=1) for move in moves)
    QTest.mouseRelease(handle, Qt.MouseButton.LeftButton, pos=spots[-1])
    assert window.document.selection.frame == 59 % count
    return median


def figures(times):
    apply_theme(QApplication.instance() or QApplication([]))
    window = animating(with_large_models(small("street"), 3, times))
    shows = (
        partial(until_painted, partial(window.document.select, object=f"large{model}"))
        for model in range(3)
    )
    shown = statistics.median(milliseconds(show, repeat=1) for show in shows)
    yield Figure("Showing a model of 143 animations and 1,716 frames", shown, "ms", at_most=300)
    yield Figure("A scrub step in it", scrubbing(window), "ms", at_most=16)
    window.hide()
    if times == 1:
        window = animating(small("tomb"))
        window.document.select(object="hero", animation="run")
        yield Figure(
            "A scrub step of a skeleton, with its 3D view", scrubbing(window), "ms", at_most=16
        )
        yield from arc_figures()

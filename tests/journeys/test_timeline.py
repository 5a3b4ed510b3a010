"""Selecting, rearranging and timing frames with the mouse and the keys."""

import shutil

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.animate.colours import BOX_COLOURS
from editor.edits.objects.boxes import BoxKind, BoxSlot
from editor.render.sprites import styled_sprite
from editor.widgets.theme import Theme, apply_theme
from engine.model.animation import Link, Loop
from formats.opening import open_path
from tests.journeys.user import shows
from tests.small import SMALL_TOMB

CONTROL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


def images(user):
    return [frame.picture.image for frame in user.document.animation.frames]


def drag_end(user, frame, ticks):
    timeline = user.window.animate.timeline
    end = QPointF(timeline.scale().x(frame + 1), timeline.pixel_of(frame, "Frames").y())
    user.drag(timeline.viewport(), end, end + QPointF(ticks * timeline.scale().tick, 0))


def test_frames_are_selected_and_rearranged_with_their_markers(animating):
    user = animating("Ada", "freespecial")
    before, (a, b, c, d) = user.project, images(user)
    user.drag_on_timeline("Frames", 1, 2)
    user.drag_on_timeline("Frames", 0, held=CONTROL)
    user.drag_on_timeline("Frames", 1, held=CONTROL)
    assert user.document.selection.frames == (0, 2)
    user.press("Esc", "Up", "Right", "I", "Right", "O")
    assert user.document.selection.frames == (1, 2)

    user.drag_on_timeline("Frames", 1, 2, 0)
    move = user.document.animation
    assert (images(user), user.document.selection.frames) == ([b, c, a, d], (0, 1))
    assert (move.jumpframe.frame, move.dropframe.frame, move.landframe.frame) == (0, 1, 3)
    user.press("Ctrl+X", "Down", "Ctrl+V", "Ctrl+R")
    assert images(user) == [a, d, c, b]
    user.press("Del")
    assert images(user) == [a, d]
    user.press(*["Ctrl+Z"] * 5)
    assert user.project is before


def test_delays_are_dragged_and_retimed(animating):
    user = animating("Ada", "walk")
    drag_end(user, 1, 6)
    assert [frame.delay for frame in user.document.animation.frames] == [12, 18, 12, 12]
    user.drag_on_timeline("Frames", 0)
    user.drag_on_timeline("Frames", 1, held=SHIFT)
    drag_end(user, 1, -15)
    assert [frame.delay for frame in user.document.animation.frames] == [6, 9, 12, 12]
    user.press("Esc")
    with user.answering(78):
        user.press("Ctrl+T")
    assert [frame.delay for frame in user.document.animation.frames] == [12, 18, 24, 24]


def test_bars_and_the_loop_point_are_dragged_and_removed(animating):
    user = animating("Ada", "freespecial")
    user.drag_on_timeline("Attack", 1, 2, 3)
    user.drag_on_timeline("Attack", 1, 2)
    assert [len(frame.attacks) for frame in user.document.animation.frames] == [0, 0, 1, 1]
    assert user.document.selection.box == BoxSlot(BoxKind.ATTACK, 0)
    user.drag_on_timeline("Loop", 1)
    user.drag_on_timeline("Loop", 3, 2)
    assert user.document.animation.loop == Loop(1, 3)

    timeline = user.window.animate.timeline
    at = timeline.pixel_of(3, "Landframe").toPoint()
    click = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, timeline.mapToGlobal(at))
    QApplication.sendEvent(timeline.viewport(), click)
    menu = QApplication.activePopupWidget()
    QTest.mouseClick(
        menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(menu.actions()[0]).center()
    )
    assert user.document.animation.landframe is None


def test_the_preview_keeps_to_the_selection_and_can_stop_at_the_end(animating):
    user, seen = animating("Ada", "walk"), []
    user.drag_on_timeline("Frames", 1, 2)
    user.document.changed.connect(lambda: seen.append(user.document.selection.frame))
    user.press("Space")
    user.wait_until(lambda: len(seen) > 2)
    user.press("Space")
    assert seen[:3] == [1, 2, 1]
    user.press("Esc", "L", "Shift+Space", "Space")
    user.wait_until(lambda: not user.window.animate.context.is_playing)
    assert user.document.selection.frame == 3
    assert user.window.animate.timeline_pane.speeds.currentText() == "50%"


def test_a_skeleton_is_stretched_and_its_events_go_along(animating):
    user = animating("Hero", "run", path=SMALL_TOMB)
    timeline, before = user.window.animate.timeline, user.document.animation
    user.drag_on_timeline("Frames", 0, 4)
    drag_end(user, 4, 4)
    run = user.document.animation
    assert (len(run.frames), user.document.selection.frames) == (26, tuple(range(9)))
    assert run.frames[16].commands == before.frames[12].commands != ()
    assert (run.transitions[0].first, run.transitions[-1].last) == (10, 26)

    user.drag_on_timeline("Commands", 16, 18)
    user.drag_on_timeline("Loop", 0, 3)
    run = user.document.animation
    assert (run.frames[16].commands, run.frames[18].commands) == ((), before.frames[12].commands)
    assert run.next == Link("run", 3)
    user.press("+", "+", "+", "Down")
    assert timeline.pixel_of(0).x() < 0 < timeline.pixel_of(25).x() < timeline.width()


def test_frames_are_pasted_into_another_file_in_its_own_colours(animating, shared, tmp_path):
    module = shutil.copytree(shared / "openbor/modules/beats-of-rage", tmp_path / "module")
    user = animating("Ada", "attack1")
    street, ada, copied = user.project, user.document.object, user.document.animation.frames
    user.press("Ctrl+A", "Ctrl+C")
    with user.answering(module):
        user.press("Ctrl+Shift+O")
    user.pick("Kula", "attack1")
    user.drag_on_timeline("", 0)
    user.press("Ctrl+V", "Ctrl+S")
    saved = open_path(module).project
    kula = saved.objects["kula"]
    for old, new in zip(copied, kula.animations["attack1"].frames[1:], strict=False):
        assert replace(new, picture=old.picture) == old
        was, now = (
            styled_sprite(*it).picture
            for it in ((street, ada, old.picture), (saved, kula, new.picture))
        )
        assert (
            np.abs(np.asarray(was, int) - np.asarray(now, int))[np.asarray(was)[..., 3] > 0].mean()
            < 25
        )


def test_short_frames_keep_their_room_beside_long_holds(animating):
    user = animating("Ada", "freespecial")
    assert [frame.delay for frame in user.document.animation.frames] == [8, 200, 200, 14]
    assert user.window.animate.timeline.scale().span(0, 0, 0, 1).width() > 24


def test_the_timeline_is_painted_afresh_in_another_theme(animating, qapp):
    user = animating("Ada", "freespecial")
    timeline, attack = user.window.animate.timeline, BOX_COLOURS[BoxKind.ATTACK]
    for each in (Theme.LIGHT, Theme.DARK):
        apply_theme(qapp, each)
        assert shows(user.look_at(timeline), attack().getRgb()[:3])

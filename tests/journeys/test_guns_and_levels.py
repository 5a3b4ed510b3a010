"""Choosing a gun, looking round and playing on to the next level, from the keyboard."""

import pytest
from PySide6.QtCore import Qt

from engine.model.explorer import Hands
from formats.project.source import ProjectSource
from tests.two_levels import two_levels

KEY = Qt.Key


@pytest.fixture
def user(launch, tmp_path):
    ProjectSource.create(two_levels(), tmp_path / "levels")
    user = launch(tmp_path / "levels")
    user.press("F5", "F6")
    return user


def explorer(user):
    return user.game.explorer_of(user.game.hero)


def gaze(user):
    eye, target = user.window.play.session.screen.scene_and_view()[1][:2]
    return [to - at for at, to in zip(eye, target, strict=True)]


def test_the_hero_takes_its_uzis_to_the_next_level_and_rewinds_to_the_first(user):
    with user.holding(KEY.Key_E):
        user.step_until(lambda: explorer(user).carried)
    user.press("9")
    user.step_until(lambda: explorer(user).hands is Hands.ARMED)
    with user.holding(KEY.Key_Up):
        user.step_until(lambda: user.game.level.id == "second")
    assert user.window.document.selection.level == "second"
    assert (explorer(user).gun, explorer(user).ammo["uzis"]) == ("uzis", 100)
    user.press(",")
    assert user.game.level.id == user.window.document.selection.level == "level"


def test_a_run_can_be_told_to_stop_after_its_level(user):
    user.choose("After it", "Stop")
    user.press("F6")
    with user.holding(KEY.Key_Up):
        user.step_until(lambda: user.game.has_ended)
    assert user.game.cleared == ("level",)


def test_the_camera_looks_where_the_hero_does(user):
    assert gaze(user)[1] < 0
    with user.holding(KEY.Key_C, KEY.Key_Down, KEY.Key_Left):
        user.step_until(lambda: user.game.tick > 50)
        east, up, north = gaze(user)
    assert up > 0.8 * north > 3 * abs(east)

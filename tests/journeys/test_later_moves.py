"""Choosing a rule set in the window, and the later games' moves from the keyboard."""

from PySide6.QtCore import Qt

from engine.model.explorer import HeroState
from engine.model.heights import CLICK
from engine.model.room import Flag
from formats.project.source import ProjectSource
from tests.builders import item, project, room
from tests.engine.behaviours.later_rigs import flagged

KEY = Qt.Key


def test_a_fix_turns_ladders_on_while_playing_and_the_menu_adds_sprinting(launch, tmp_path):
    place = flagged(room(". 8 8 8 8 8 8 8", height=16), Flag.CLIMB_EAST, 1)
    ProjectSource.create(project(place, item("hero", (1, 1))), tmp_path / "level")
    user = launch(tmp_path / "level")
    user.click_problem("The ladders in room: the tr1 rules have none.", fix=True)
    assert user.project.rules == "tr2"
    user.press("F5", "F6")
    with user.holding(KEY.Key_Up, KEY.Key_E):
        user.step_until(lambda: user.game.hero.y == 8 * CLICK)
    assert "sprint" not in [it.button for it in user.window.play.session.controller.controls]

    user.press("Ctrl+1")
    user.command("Use the tr3 Rules")
    assert user.project.rules == "tr3"
    user.press("F5", "F6")
    with user.holding(KEY.Key_Up, KEY.Key_E, KEY.Key_B):
        user.step_until(lambda: user.game.explorer_of(user.game.hero).stamina < 0.8)
    with user.holding(KEY.Key_V):
        user.step_until(lambda: user.game.hero.state == HeroState.CROUCH)


def test_a_new_project_can_start_with_the_tr3_rules(launch):
    user = launch()
    user.command("New Project with the tr3 Rules")
    assert (user.project.name, user.project.rules) == ("Untitled", "tr3")

"""A level of starter objects, played from the keyboard."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt

from engine.model.explorer import HeroState
from engine.model.level import Viewpoint
from engine.model.trigger import Shot
from formats.project.source import ProjectSource
from tests.builders import NORTH, SOUTH, item, project, room, trigger
from tests.engine.rigs import action, alternate, changed, level_with, moved
from tests.journeys.user import differs

KEY = Qt.Key


@pytest.fixture
def play(launch, tmp_path):
    def start(*parts, changes=()):
        ProjectSource.create(changed(project(*parts), changes), tmp_path / "level")
        user = launch(tmp_path / "level")
        user.press("F5", "F6")
        return user

    return start


def told(user):
    return user.window.play.run_panel.events.sentences()


def test_a_lever_floods_the_room_under_a_fixed_camera(play):
    deeds = action("flip map"), action("camera", "camera", shot=Shot(timer=3))
    camera = Viewpoint("camera", "Camera 1", (3600, 2400, 1300), "room")
    user = play(
        room(". . .\n. . ."),
        item("hero", (1, 1), NORTH, name="Hero"),
        item("lever", (1, 2), NORTH, name="Lever 1"),
        trigger("switch", (1, 2), *deeds, source="Lever 1"),
        changes=[
            level_with(viewpoints=[camera]),
            alternate("room", lambda r: replace(r, water=True)),
        ],
    )
    hero = user.game.hero
    with user.holding(KEY.Key_Up):
        user.step_until(lambda: hero.z > 2960)
    dry = user.look_at(user.window.play.game)
    with user.holding(KEY.Key_E):
        user.step_until(lambda: hero.state == HeroState.DIVE)
    assert "The map flips on" in told(user)
    assert user.window.play.session.screen.scene_and_view()[1].eye == camera.position
    assert differs(dry, user.look_at(user.window.play.game))


def test_the_hero_takes_a_medipack_shoots_a_wolf_and_heals(play):
    user = play(
        room("\n".join([". . ."] * 5)),
        item("hero", (2, 1), NORTH, name="Hero"),
        item("large-medipack", (2, 1), name="Medipack 1"),
        item("wolf", (2, 5), SOUTH, name="Wolf 1"),
        trigger("combat", (2, 1), "Wolf 1"),
    )
    hero = user.game.hero
    with user.holding(KEY.Key_Control):
        user.step_until(lambda: hero.explorer.inventory)
    user.step_until(lambda: hero.state == HeroState.STAND)
    user.press("D")
    user.step_until(lambda: hero.health < 1000)
    with user.holding(KEY.Key_E):
        user.step_until(lambda: "Wolf 1 dies" in told(user))
    user.press("H", "F7")
    assert hero.health == 1000
    assert told(user)[0] == "Hero picks up Medipack 1"


def test_an_underwater_lever_is_placed_where_a_swimmer_can_pull_it(launch, tmp_path):
    pool = project(room(". .\n. .", water=True), item("hero", (1, 2), NORTH, name="Hero"))
    ProjectSource.create(changed(pool, [moved("Hero", up=300)]), tmp_path / "level")
    user = launch(tmp_path / "level")
    user.take_from(user.window.level.object_palette, "Underwater lever")
    user.drag_on_map("room", (1, 2))
    user.press("F5", "F6")
    hero = user.game.hero
    with user.holding(KEY.Key_E):
        user.step_until(lambda: hero.state == HeroState.SWITCH_ON)
    assert hero.y == 512

"""The game's traps: placed on the map, tuned in the inspector, and seen in Play."""

import pytest

from formats.project.source import ProjectSource
from tests.builders import NORTH, item, project, room, starter, trigger
from tests.journeys.test_live_play import readout
from tests.journeys.user import differs, labels_in

HALL = "\n".join([". . . . ."] * 7)


@pytest.fixture
def opening(launch, tmp_path):
    def start(*parts):
        hall = room(HALL, height=16, finish=starter().levels.first().rooms["hall"].finish)
        ProjectSource.create(project(hall, item("hero", (3, 1), NORTH), *parts), tmp_path / "level")
        return launch(tmp_path / "level")

    return start


def test_a_sword_is_placed_hanging_and_its_reach_is_set(opening):
    user = opening()
    user.take_from(user.window.level.object_palette, "Falling sword")
    user.drag_on_map("room", (3, 4))
    (sword,) = (it for it in user.project.levels.first().items if it.object == "falling-sword")
    assert 2048 < sword.position[1] < 3072
    user.click_button("Animate")
    user.pick("Falling sword")
    user.enter("Reach", "2000")
    assert user.project.objects["falling-sword"].mechanism.reach == 2000


@pytest.mark.parametrize("kind", ["flame-emitter", "lava-fountain", "mist", "lightning", "hammer"])
def test_what_a_trap_gives_off_is_seen_in_play(opening, kind):
    user = opening(item(kind, (2, 2), NORTH), trigger("trigger", (3, 1), kind))
    user.press("F5", "F6")
    before = user.look_at(user.window.play.game)
    user.step_until(lambda: user.game.tick >= 12)
    assert user.game.figures_of(user.game.entities[kind]) or user.game.bolts()
    assert differs(before, user.look_at(user.window.play.game))


def test_play_explains_a_search_that_never_starts(launch, tmp_path):
    parts = item("hero", (1, 1)), item("wolf", (6, 1)), trigger("trigger", (1, 1), "wolf")
    ProjectSource.create(project(room("2 1 1 . . ."), *parts), tmp_path / "level")
    user = launch(tmp_path / "level")
    user.press("F5", "F6")
    user.step_until(lambda: user.game.tick > 20)
    user.window.play.watch.inspect("wolf")
    user.wait_until(lambda: "starts no new search" in labels_in(user.window), 5)
    assert readout(user)["Wave"] == "1 box"

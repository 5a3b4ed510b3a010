"""Playing a stage in the window, and editing its fighters while it runs."""

from PySide6.QtCore import Qt

from tests.journeys.user import differs
from tests.small import SMALL_STREET


def test_the_street_is_played_with_the_keys_by_one_or_two(launch):
    user = launch(SMALL_STREET)
    user.press("F5", "F6")
    game, ada = user.window.play.game, user.game.hero
    before = user.look_at(game)
    with user.holding(Qt.Key.Key_Right):
        user.step_until(lambda: ada.x > 90)
    with user.holding(Qt.Key.Key_Z):
        user.step_until(lambda: ada.animation.name == "attack1")
    assert differs(before, user.look_at(game))

    user.choose("Player 2", "Ada")
    user.press("F6")
    first, second = (pad.actor for pad in user.game._world.pads[:2])
    with user.holding(Qt.Key.Key_G):
        user.step_until(lambda: second.y > 20)
    assert first.y == 0
    user.enter("Start at", "940")
    assert {"Boss", "Thug"} <= {actor.name for actor in user.game.actors()}
    assert "Lookout" not in {actor.name for actor in user.game.actors()}
    user.choose("Rules", "openbor-4")
    assert (user.game._world.rules.name, user.window.isWindowModified()) == ("openbor-4", False)


def test_an_inserted_frame_keeps_the_markers_on_theirs_in_the_running_game(launch):
    user = launch(SMALL_STREET)
    user.press("F5", "F6")
    user.click_button("Animate")
    user.pick("Ada", "freespecial")
    user.press("Ins")
    user.enter("Move forward", "12")
    uppercut = user.game.hero.object.animations["freespecial"]
    assert (uppercut.jumpframe.frame, uppercut.landframe.frame) == (2, 4)
    assert uppercut.frames[1].motion.forward == 12
    user.drag_on_timeline("", 1)
    user.window.registry["delete-frame"].trigger()
    assert user.document.animation.jumpframe.frame == 1


def test_a_new_offset_takes_the_boxes_along_with_the_sprite(launch):
    user = launch(SMALL_STREET)
    user.click_button("Animate")
    user.pick("Ada", "idle")
    before = user.document.frame
    user.enter("Offset x", str(before.picture.x + 2))
    after = user.document.frame
    assert after.picture.x == before.picture.x + 2
    assert after.bodies[0].back == before.bodies[0].back - 2


def test_a_module_without_its_script_files_lists_them_and_is_played(launch, shared):
    user = launch(shared / "openbor/modules/double-dragon")
    assert any("the script data/scripts/scripts.c is missing" in it for it in user.problems())
    user.press("F5")
    user.choose("Stage", "level_1")
    user.wait_until(lambda: user.game.tick > 100)
    assert user.window.play.session.crash is None

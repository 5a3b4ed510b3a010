"""Later games' levels in the window: playing, editing, saving, and exporting for another game."""

import shutil

from engine.model.room import Flag
from formats.opening import open_path
from formats.tr.games import Game
from tests.journeys.test_export import exporting


def test_a_level_is_edited_saved_played_and_exported_for_another_game(launch, shared, tmp_path):
    level = tmp_path / "caves.TR2"
    shutil.copyfile(shared / "builders/files/tr-rando/TR3/TEST1.TR2", level)
    user = launch(level)
    room = user.project.levels.first().rooms["room-0"]
    assert any("no MAIN.SFX beside it" in it for it in user.problems())

    user.drag_on_map("room-0", (3, 8))
    user.press("Q", "Ctrl+S")
    saved = open_path(level)
    assert saved.game is Game.TR3
    assert saved.project.levels.first().rooms["room-0"].floor[3, 8] == room.floor[3, 8] + 1

    seen = []
    with user.answering(exporting("Tomb Raider 2", tmp_path / "older", seen=seen)):
        user.press("Ctrl+E")
    assert any(it.startswith("The objects are those of Tomb Raider 3") for it in seen)
    assert open_path(tmp_path / "older.tr2").game is Game.TR2

    user.press("F5")
    assert user.project.rules == "tr3" and user.game is not None


def test_a_fold_and_a_ladder_are_saved_in_a_tr1x_level(launch, shared, tmp_path):
    level = tmp_path / "features.PHD"
    shutil.copyfile(shared / "builders/files/generated/features_tr1x.PHD", level)
    user = launch(level)
    user.drag_on_map("room-0", (3, 5))
    user.enter("Floor north-east", "2")
    user.tick("Ladder west")
    user.press("Ctrl+S")
    saved = open_path(level).project.levels.first().rooms["room-0"]
    assert saved.floor_corners[3, 5].tolist() == [0, 512, 0, 0]
    assert saved.flags[3, 5] & Flag.CLIMB_WEST

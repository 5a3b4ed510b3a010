"""Playing a whole set in the window: choosing, joining in, the next stage, and rewinding."""

from PySide6.QtCore import Qt

from engine.model.recording import Ends
from engine.model.sets import Phase
from tests.game_module import OPEN, RED, write_game

Key = Qt.Key
STEPS = "scene @film.txt, file @a.txt, next, file @b.txt"


def tap(user, key):
    for keys in ([key], []):
        until = user.game.tick + 6
        with user.holding(*keys):
            user.step_until(lambda until=until: user.game.tick >= until)


def test_a_set_is_played_from_its_select_screen_to_its_end(launch, tmp_path):
    user = launch(write_game(tmp_path, STEPS))
    play = user.window.play
    user.press("F5")
    user.tick("Whole set")
    user.press("F6")
    game = user.game
    assert game.progress.phase == Phase.SELECT
    tap(user, Key.Key_Right)
    tap(user, Key.Key_Z)
    user.step_until(lambda: game.progress.phase == Phase.SCENE)
    picture = user.look_at(play.game)
    assert tuple(picture[len(picture) // 2, len(picture[0]) // 2]) == RED
    tap(user, Key.Key_Space)
    for key in (Key.Key_2, Key.Key_A, Key.Key_F):
        tap(user, key)
    assert [it.name for it in game.players()] == ["Bob", "Cid"]

    on_first_stage = game.tick
    with user.holding(Key.Key_Right):
        user.step_until(lambda: game.progress.phase == Phase.COMPLETE)
    tap(user, Key.Key_Z)
    assert (user.document.stage.name, len(game.players())) == ("b", 2)
    with user.holding(Key.Key_Right):
        user.step_until(lambda: game.has_ended)
    assert play.game.banner() == "The set is finished. F5 starts again."

    user.command("Ends the Level")
    (recording,) = user.project.recordings
    assert recording.marks == (Ends(game.tick, "data/b.txt"),)
    assert "now expects: Ends b" in user.window.statusBar().currentMessage()
    play.session.seek(on_first_stage)
    assert (user.document.stage.name, game.progress.pads()[0].score) == ("a", 0)


def test_stop_ends_the_run_with_its_stage_and_start_continues(launch, tmp_path):
    files = {"a.txt": OPEN.replace("settime 0", "settime 1")}
    user = launch(write_game(tmp_path, f"lives 1, {STEPS}", files))
    user.press("F5")
    user.choose("After it", "Stop")
    user.press("F6")
    game, view = user.game, user.window.play.game
    user.step_until(lambda: not game.players(), limit=2000)
    assert view.banner() == "No lives are left. Press 1 to continue (credits: 4)."
    tap(user, Key.Key_1)
    tap(user, Key.Key_Z)
    with user.holding(Key.Key_Right):
        user.step_until(lambda: game.has_ended)
    assert view.banner() == "The stage is cleared. F5 plays it again."


def test_a_modules_own_title_asks_for_start_and_its_music_is_listed(launch, tmp_path):
    files = {"scripts/join1.c": 'void main() { playmusic("data/title.ogg"); }'}
    user = launch(write_game(tmp_path, "skiptoset 0, skipselect, file @a.txt", files))
    play = user.window.play
    user.press("F5")
    user.tick("Whole set")
    user.press("F6")
    assert play.game.banner() == "Nobody is playing. Press 1 to join."
    tap(user, Key.Key_1)
    tap(user, Key.Key_Z)
    assert user.game.hero.name == "Ann"
    assert play.run_panel.events.sentences() == ["data/title.ogg starts"]


def test_f5_goes_back_to_the_title_after_a_script_has_begun_another_set(launch, tmp_path):
    files = {"scripts/key1.c": 'void main() { if (!openborvariant("current_set")) playgame(1); }'}
    steps = "skipselect Ann, file @a.txt, set Arcade, skipselect Bob, file @b.txt"
    user = launch(write_game(tmp_path, steps, files))
    user.press("F5")
    user.tick("Whole set")
    user.press("F6")
    tap(user, Key.Key_Z)
    assert user.document.stage.name == "b"
    user.press("F5", "F6")
    assert user.game.stage.name == "a"

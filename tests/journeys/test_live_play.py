"""Winding, editing and looking into the running game."""

import ctypes
import wave
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QMenu, QPushButton, QWidget

from editor.edits.level.rooms import add_flip_room
from editor.edits.paths import in_level
from editor.input.gamepads import gamepads
from editor.play.colours import HEIGHT
from editor.render.debug_overlays import ATTACK, BODY, GHOST
from editor.widgets import theme
from engine.game.game import Game
from engine.model.recording import Hold, Recording, Setup
from engine.model.trigger import Action, ActionKind
from formats.project.source import ProjectSource
from tests.builders import item, project, room, trigger
from tests.editor.widgets.test_audio import loudest
from tests.journeys.user import differs, shows
from tests.small import SMALL_STREET, small

KEY = Qt.Key
HALL = (
    room(". . . . . . . .\n. . . . . . . ."),
    item("hero", (1, 1), name="Hero"),
    item("wolf", (8, 2), name="Wolf 1"),
    item("door", (7, 2), name="Door 1"),
    trigger("pad", (2, 1), "Door 1", timer=8),
    trigger("trigger", (3, 1), "Wolf 1"),
)


@pytest.fixture
def user(launch, tmp_path):
    ProjectSource.create(project(*HALL), tmp_path / "level")
    return launch(tmp_path / "level")


def replay(user, ticks, *buttons, **setup):
    """Paused at the end of such a run."""
    inputs = (Hold(frozenset(buttons), ticks),)
    recording = Recording("", "", Setup(user.document.selection.level, **setup), inputs)
    user.window.play.session.replay(recording, ticks)
    user.settle()
    return user.window.play


def wind(user, *ticks):
    bar = user.window.play.time_bar
    user.drag(bar, *map(bar.pixel_of, ticks))


def point_at(widget, pixel):
    QCursor.setPos(widget.mapToGlobal(pixel.toPoint()))
    QApplication.processEvents()


def readout(user):
    user.settle()
    labels = user.window.play.outliner.inspector.widget().findChildren(QLabel)
    return {label.accessibleName(): label.text() for label in labels}


def test_a_run_stops_at_its_cap_and_can_still_be_rewound(user, monkeypatch):
    monkeypatch.setattr("engine.replay.history.MAX_TICKS", 25)
    play = replay(user, 20, "forward")
    play.session.set_paused(False)
    user.wait_until(lambda: not play.session.is_running)
    assert user.game.tick == 25
    assert "at its longest" in play.game.banner()
    play.session.seek(10)
    assert user.game.tick == 10
    assert "F6 replays" in play.game.banner()


def test_the_time_bar_rewinds_and_a_key_takes_over_from_there(user):
    play = replay(user, 90, "forward")
    end = user.game.hero.x
    wind(user, 80, 10, 45)
    assert user.game.tick == 45
    assert play.run_panel.plots.values["Speed"] == pytest.approx(47 * 30, rel=0.1)
    user.press("Shift+F7", ",")
    assert user.game.tick == 14
    user.press("]", "]", "]", "F6")
    user.wait_until(lambda: user.game.tick >= 90)
    wind(user, 90)
    assert (user.game.hero.x, play.time_row.speed.currentText()[0]) == (end, "8")
    wind(user, 29)
    with user.holding(KEY.Key_Shift):
        user.press("F7")
    assert play.session.is_replaying
    with user.holding(KEY.Key_Left):
        user.press("F7")
    assert play.session.recording().inputs == (Hold({"forward"}, 30), Hold({"left"}, 1))
    (left_behind,) = play.recordings.recording_actions.store.all_recordings()
    assert left_behind.inputs[0] == Hold({"forward"}, 90)
    assert not user.window.isWindowModified()


def test_run_it_again_shows_where_a_new_wall_makes_the_paths_part(user):
    play = replay(user, 100, "forward")
    user.click_button("Wall")
    user.drag_on_level((4, 1))
    user.click_button("Run It Again")
    user.press("Shift+F8")
    hero, parting = user.game.hero, user.game.tick
    assert 3900 < hero.x < 4096
    assert [pin.tick for pin in play.time_bar.pins()] == [parting]
    wind(user, 100)
    assert user.game.hero.x < 4096
    assert shows(user.look_at(play.map), GHOST)
    user.press("Ctrl+Z", "F8", "F6")
    wind(user, 100)
    assert user.game.hero.x > 4096


def test_a_rewind_shows_the_level_as_it_was_and_going_on_brings_the_edit_back(user):
    play, before = replay(user, 20), user.project
    user.click_button("Raise")
    user.drag_on_level((1, 1))
    assert user.game.hero.y == 256
    wind(user, 10)
    assert (user.game.project, user.game.hero.y) == (before, 0)
    assert "in the project as it is now" in play.game.banner()
    user.press("F7")
    assert (user.game.project, user.game.hero.y) == (user.project, 256)


def test_a_run_that_cannot_begin_again_is_not_lost(user, monkeypatch):
    play = replay(user, 20, "forward")
    monkeypatch.setattr("engine.replay.history.start_game", lambda *_: 1 / 0)
    user.press("F8")
    assert "ZeroDivisionError" in play.game.banner() and not play.session.is_running
    assert play.session.recording().inputs == (Hold({"forward"}, 20),)


def test_play_from_the_cursor_leaves_the_real_start_alone(user):
    user.press("Ctrl+F5")
    assert user.game is None
    view = user.window.level.map
    point_at(view.surface, view.pixel_of(5.5, 2.5))
    user.press("Ctrl+F5", "F6")
    assert (user.game.hero.x, user.game.hero.z) == (5632, 2560)
    user.press("Ctrl+1")
    view = user.window.level.view
    point_at(view, view.pixel_of((4600, 0, 1500)))
    user.press("Ctrl+F5", "F6")
    assert (user.game.hero.x, user.game.hero.z) == (4608, 1536)
    user.press("F5")
    assert (user.game.hero.x, user.window.isWindowModified()) == (1536, False)


def test_an_event_is_gone_to_and_then_paused_on(user):
    play = replay(user, 80, "forward")
    events = play.run_panel.events
    assert events.sentences()[:2] == ["Pad opens Door 1 for 8 s", "Trigger wakes Wolf 1"]
    row = QPointF(events.visualRect(events.model().index(1)).center())
    user.click(events.viewport(), row)
    fired = user.game.tick
    assert (user.game.hero.x // 1024, user.document.selection.trigger) == (3, "trigger-3-1")
    events.customContextMenuRequested.emit(row.toPoint())
    menu = events.findChild(QMenu)
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.rect().center())
    user.press("]", "]", "F8")
    user.wait_until(lambda: not play.session.is_running)
    assert user.game.tick == fired
    assert play.game.banner().startswith("Paused on: Trigger wakes Wolf 1")


def test_a_creatures_mind_and_a_doors_timer_can_be_read(user):
    play = replay(user, 75, "forward")
    user.pick("Door 1")
    assert readout(user)["Code bits"].startswith("●●●●●  6.")
    user.click_item("Wolf 1")
    facts, mind = readout(user), user.game.entities["Wolf 1"].ai
    assert (facts["Mood"], facts["Target box"]) == (mind.mood, str(mind.search.target_box))
    assert user.field("Name").text() == "Wolf 1"
    plain = user.look_at(play.game)
    user.command("Body Boxes")
    assert shows(user.look_at(play.game), BODY)
    user.command("Body Boxes")
    user.command("Search Wave")
    assert differs(plain, user.look_at(play.game))


def test_a_creatures_zone_follows_an_edit_while_the_game_is_paused(user):
    replay(user, 75, "forward")
    user.click_button("Raise")
    user.drag_on_level((1, 2))
    user.pick("Wolf 1")
    assert readout(user)["Zone"] == "1"


def test_an_exception_pauses_the_game_and_keeps_the_run(user, monkeypatch):
    step = Game.step

    def fail_on_the_pad(self, buttons):
        is_on_the_pad, events = self.hero.x > 2048, step(self, buttons)
        if is_on_the_pad:
            self.hero.x = -1
            raise ZeroDivisionError("no floor")
        return events

    monkeypatch.setattr(Game, "step", fail_on_the_pad)
    play = replay(user, 90, "forward")
    assert "ZeroDivisionError: no floor" in play.game.banner()
    assert 2048 < user.game.hero.x < 2150
    failed_at = user.game.tick
    user.press("F6")
    user.wait_until(lambda: not play.session.is_running)
    assert (user.game.tick, play.session.recording().ticks) == (failed_at, 90)
    user.click(play.outliner.findChild(QPushButton))
    assert "fail_on_the_pad" in QApplication.clipboard().text()
    monkeypatch.undo()
    wind(user, 90)
    assert (user.game.tick, play.session.crash) == (90, None)


def test_a_rebound_key_wins_over_a_shortcut_and_losing_the_focus_lets_it_go(user):
    def rebind(dialog):
        buttons = dialog.findChildren(QPushButton)
        next(it for it in buttons if it.accessibleName() == "Run: Key").click()
        QTest.keyClick(dialog.windowHandle(), KEY.Key_W)
        dialog.reject()

    play = replay(user, 1)
    user.drag_on_level((5, 2))
    with user.answering(rebind):
        user.click_button("Controls")
    assert ("W", "forward") in [part[1:] for part in play.game_pane.strip.parts]
    with user.holding(KEY.Key_W):
        user.press("F7")
        assert (user.game.buttons, user.window.isWindowModified()) == ({"forward"}, False)
        other = QWidget()
        other.show()
        other.activateWindow()
        user.wait_until(other.isActiveWindow)
        other.close()
        user.press("F7")
        assert not user.game.buttons


def test_full_screen_takes_the_games_keys_and_the_editors(user):
    play = replay(user, 1)
    user.press("F11")
    user.wait_until(play.full_screen.isActiveWindow)
    handle = play.full_screen.windowHandle()
    QTest.keyClick(handle, KEY.Key_Up)
    QTest.keyClick(handle, KEY.Key_F7)
    assert (user.game.tick, user.game.buttons) == (2, {"forward"})
    QTest.keyClick(handle, KEY.Key_Escape)
    assert not play.full_screen.isVisible()


def test_a_gamepad_that_is_plugged_in_plays(user):
    pygame = pytest.importorskip("pygame")
    libraries = list(Path(pygame.__file__).parents[1].glob("pygame_ce.libs/libSDL2-2*"))
    if not libraries:
        pytest.skip("pygame-ce's own SDL, which has virtual joysticks, was not found")
    sdl = ctypes.CDLL(str(libraries[0]))
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
    replay(user, 1)
    user.wait_until(lambda: gamepads().held() or pygame.joystick.get_init())
    number = sdl.SDL_JoystickAttachVirtual(1, 2, 4, 1)
    pad = ctypes.c_void_p(sdl.SDL_JoystickOpen(number))
    sdl.SDL_JoystickSetVirtualAxis(pad, 1, -30000)
    sdl.SDL_JoystickSetVirtualButton(pad, 2, 1)
    user.press("F7", "F7")
    held = user.game.buttons
    sdl.SDL_JoystickDetachVirtual(number)
    user.press("F7")
    assert (held, user.game.buttons) == ({"forward", "jump"}, set())


def test_a_texture_that_is_repainted_on_disk_is_reloaded_without_an_edit(launch, tmp_path):
    user = launch()
    with user.answering(tmp_path / "tomb"):
        user.press("Ctrl+S")
    play = replay(user, 1)
    before = user.look_at(play.game)
    for file in (tmp_path / "tomb").glob("assets/**/*.png"):
        Image.new("RGB", Image.open(file).size, "lime").save(file)
    user.wait_until(lambda: np.median(user.look_at(play.game)[..., 0]) == 0)
    assert np.median(before[..., 0]) > 50
    assert not (user.window.isWindowModified() or user.document.history.past)


def test_a_sound_that_is_recorded_anew_on_disk_is_heard_anew(launch, tmp_path):
    user = launch()
    with user.answering(tmp_path / "tomb"):
        user.press("Ctrl+S")
    assert loudest(user.project, "step")[0] > 0.05
    for name in user.project.sounds["step"].files:
        with wave.open(str(tmp_path / "tomb/assets" / name), "wb") as file:
            file.setparams((1, 2, 22050, 0, "NONE", ""))
            file.writeframes(bytes(2000))
    user.wait_until(lambda: loudest(user.project, "step")[0] == 0)
    assert not user.window.isWindowModified()


def test_a_stage_is_started_at_the_cursor_looked_into_paused_and_rewound(launch):
    user = launch(SMALL_STREET)
    play = replay(user, 1, players=("ada",))
    _, to_pixels = play.stage_map.rows(small("street").stages["street"])[0]
    point_at(play.stage_map, to_pixels.map(QPointF(240, 200)))
    user.press("Ctrl+F5", "F6")
    assert user.game.scrolled == pytest.approx(200, abs=3)

    (choice,) = [
        it for it in play.outliner.findChildren(QWidget) if it.accessibleName() == "Pause in"
    ]
    choice.activated.emit(choice.findText("attack1"))
    user.command("Attack Boxes")
    user.press("F6")
    user.wait_until(lambda: user.game.hero.animation.name == "idle")
    with user.holding(KEY.Key_Z):
        user.wait_until(lambda: not play.session.is_running)
    assert "Ada enters attack1" in play.game.banner()
    user.step_until(lambda: user.game.hero.current_frame.attacks)
    assert shows(user.look_at(play.game), ATTACK)
    wind(user, 0)
    assert user.game.tick < 3
    assert not shows(user.look_at(play.game), ATTACK)


def test_the_plots_say_why_they_are_blank(user):
    play = replay(user, 10)
    assert not play.run_panel.plots.empty_text
    user.click_item("Wolf 1")
    assert play.run_panel.plots.empty_text.startswith("Wolf 1 is asleep.")


def test_the_live_map_flips_with_the_game(launch, tmp_path):
    flip = trigger("pad", (2, 1), Action(ActionKind.FLIP_MAP))
    made = project(HALL[0], HALL[1], flip)
    made = in_level("level", partial(add_flip_room, room_id="room", identifier="twin"))(made)
    ProjectSource.create(made, tmp_path / "flipping")
    user = launch(tmp_path / "flipping")
    replay(user, 40, "forward")
    assert user.window.level.toolbox.layers.flipped
    user.press("Shift+F5")
    assert not user.window.level.toolbox.layers.flipped


def test_the_live_map_of_a_long_level_closes_in_on_the_hero_and_follows(launch, tmp_path):
    ProjectSource.create(project(room(". " * 60), HALL[1]), tmp_path / "long")
    user = launch(tmp_path / "long")
    play = replay(user, 600, "forward")
    for tick in (0, 600):
        play.session.seek(tick)
        user.settle()
        west, _, east, _ = play.map.camera.window()
        assert west <= user.game.hero.x // 1024 <= east < west + 25


def test_the_map_and_the_plots_follow_a_change_of_theme(user, qapp):
    play, before = replay(user, 10), theme.choice()
    try:
        for each in (theme.Theme.DARK, theme.Theme.LIGHT):
            theme.apply_theme(qapp, each)
            assert shows(user.look_at(play.map), theme.canvas().getRgb()[:3])
            assert shows(user.look_at(play.run_panel.plots), HEIGHT().getRgb()[:3])
    finally:
        theme.apply_theme(qapp, before)


def test_a_tool_that_play_has_no_button_for_is_put_down(launch):
    user = launch()
    for title, in_play in (("Room", "select"), ("Wall", "wall")):
        user.press("Ctrl+1")
        user.click_button(title)
        user.press("Ctrl+3")
        assert user.window.level.toolbox.tool.id == in_play

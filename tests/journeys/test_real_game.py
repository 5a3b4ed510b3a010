"""Play > Run in the Real Game, with a mock program."""

from pathlib import Path

from PySide6.QtWidgets import QApplication

from formats.opening import open_path
from tests.small import SMALL_STREET


def wait_for_start(user, tmp_path, count):
    log = tmp_path / "starts"
    user.wait_until(lambda: log.exists() and log.read_text().count("\n") == count)
    return Path(log.read_text().splitlines()[-1].split("|")[0])


def test_the_program_is_asked_for_once_and_starts_at_the_selection(launch, mock_game, tmp_path):
    user = launch()
    with user.answering(mock_game):
        user.press("F12")
    wait_for_start(user, tmp_path, 1)
    room = user.document.room
    user.drag_on_map(room.id, (2, 3), (2, 3))
    user.command("Run in the Real Game from Cursor")
    level = open_path(wait_for_start(user, tmp_path, 2) / "data/level.phd").project.levels.first()
    x, _, z = next(it.position for it in level.items if it.object == "object-0")
    assert (x, z) == room.centre_of((2, 3))
    assert not user.document.is_modified


def test_the_command_line_uses_the_program_chosen_in_the_window(launch, cli, mock_game):
    user = launch(SMALL_STREET)
    assert "say where OpenBOR is" in cli("launch", SMALL_STREET)[2]
    with user.answering("Choose the Real Game", mock_game):
        user.press("Ctrl+P")
    assert cli("launch", SMALL_STREET)[0] == 0


def test_a_game_that_fails_is_reported(launch, mock_game, monkeypatch):
    monkeypatch.setenv("MOCK_STATUS", "1")
    user = launch(SMALL_STREET)
    with user.answering(mock_game, "Ok") as messages:
        user.press("F12")
        user.wait_until(lambda: messages and not QApplication.activeModalWidget())
    assert "OpenBOR ended with status 1" in messages[0]

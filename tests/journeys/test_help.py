"""The welcome, the first edit, the manual and the About box."""

import importlib.metadata

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from editor.help.welcome import Welcome
from editor.widgets import preferences
from formats.project.source import ProjectSource
from scripts.check_installed import failed_checks
from tests.journeys.user import LEFT
from tests.small import SMALL_STREET


@pytest.fixture
def start(launch):
    """As the command does without a path."""

    def started():
        user = launch()
        user.window.show_startup_messages(has_path=False)
        return user

    return started


def is_welcomed(user):
    return any(each.isVisible() for each in user.window.findChildren(Welcome))


def click_in_welcome(user, words):
    buttons = user.window.help.welcome.findChildren(QAbstractButton)
    (button,) = [each for each in buttons if words in each.text()]
    user.click(button, QPointF(8, button.height() / 2))


def read(user, *keys):
    reader = user.window.help.reader
    reader.activateWindow()
    user.wait_until(reader.isActiveWindow)
    for each in keys:
        QTest.keySequence(reader.windowHandle(), each)
    return reader


def test_the_welcome_stays_away_once_dismissed_until_help_brings_it_back(start):
    first = start()
    assert is_welcomed(first)
    first.press("Esc")
    assert not is_welcomed(first)

    second = start()
    assert not is_welcomed(second)
    second.command("welcome")
    click_in_welcome(second, "at every start")
    second.click(second.window.help.welcome, QPointF(5, 5))
    assert not is_welcomed(second)
    assert is_welcomed(start())


def test_whoever_names_a_file_is_not_welcomed_and_gets_it_on_another_start(launch):
    user = launch()
    user.window.show_startup_messages(has_path=True)
    assert not is_welcomed(user)
    user.window.show_startup_messages(has_path=False)
    user.press("2", *["Tab"] * 20)
    assert is_welcomed(user) and user.window.level.toolbox.tool.id == "select"
    user.press("F5")
    assert not is_welcomed(user) and user.game


def test_searching_the_outliner_puts_the_welcome_away(start):
    user = start()
    user.press("Ctrl+F", "H")
    assert not is_welcomed(user) and user.window.level.tree.search.text() == "h"


def test_the_welcome_opens_a_sample_and_a_recent_file(start, tomb, tmp_path):
    folder, user = ProjectSource.create(tomb, tmp_path / "R&D").path, start()
    preferences.remember_file(folder)
    click_in_welcome(user, "street sample")
    assert user.document.stage and not is_welcomed(user)
    user.command("welcome")
    click_in_welcome(user, "R&&D")
    assert user.document.source.path == folder and not is_welcomed(user)


def test_the_welcome_opens_the_temple_whose_hero_can_crouch(start):
    user = start()
    click_in_welcome(user, "temple sample")
    user.press("F5", "F6")
    with user.holding(Qt.Key.Key_V):
        user.step_until(lambda: user.game.hero.animation.name == "crouch idle", limit=30)
    assert user.game.hero.room == "clearing"


def test_the_first_edit_moves_on_as_each_step_is_done(start):
    user = start()
    user.press("Return")
    said = user.window.help.first_edit.message.text
    assert not is_welcomed(user) and said().startswith("Step 1 of 4. Drag")
    user.drag_on_map("hall", (4, 6), (5, 6))
    assert "Press Q" in said()
    user.press("Q")
    assert "Press F5" in said()
    user.press("F5")
    assert "Step 4" in said()
    user.press("Q")
    assert "Your edit is in the running game" in said()
    assert user.document.room.floor[4, 6] == 2


def test_the_first_edit_is_never_made_in_unsaved_work(launch):
    user = launch()
    user.drag_on_map("hall", (4, 6))
    user.press("Q")
    with user.answering("Cancel"):
        user.window.registry["help-first-edit"].trigger()
    assert user.document.is_modified and not user.window.help.first_edit.isVisible()


def test_f1_opens_the_page_of_the_workspace_and_the_manual_closes_with_the_window(launch):
    user = launch(SMALL_STREET)
    for key, page in (("Ctrl+1", "levels.md"), ("Ctrl+2", "animate.md"), ("Ctrl+3", "play.md")):
        user.press(key, "F1")
        assert read(user).view.path.name == page
    reader = read(user, "Alt+Left", "Alt+Left", "Alt+Right")
    assert reader.view.path.name == "animate.md"
    assert reader.view.toPlainText().startswith(reader.tree.currentIndex().data())
    user.window.close()
    assert not reader.isVisible()


def test_a_link_leads_to_its_page_and_pictures_fit_the_window(launch):
    user = launch()
    user.command("manual")
    reader = read(user)
    view = reader.view
    for width in (1100, 640):
        reader.resize(width, 600)
        user.wait_until(lambda width=width: view.width() < width)
        (tallest, *_) = sorted(_block_heights(view), reverse=True)
        assert tallest > view.width() / 4  # the screenshot
        assert view.document().size().width() <= view.viewport().width()

    view.moveCursor(QTextCursor.MoveOperation.End)
    assert view.find("MIT licence", view.document().FindFlag.FindBackward)
    at = view.cursorRect().center() - QPoint(8, 0)
    QTest.mouseClick(view.viewport(), LEFT, pos=at)
    assert "Permission is hereby granted" in view.toPlainText()


def _block_heights(view):
    block, layout = view.document().begin(), view.document().documentLayout()
    while block.isValid():
        if "\ufffc" in block.text():
            yield layout.blockBoundingRect(block).height()
        block = block.next()


def test_find_goes_through_every_match_on_every_page_and_round_again(launch):
    user = launch()
    user.press("F1")
    reader = read(user, "Ctrl+F")
    QTest.keyClicks(reader.search, "Backups")
    count, places = int(reader.outcome.text().split()[1]), []
    for _ in range(count + 1):
        QTest.keyClick(reader.search, Qt.Key.Key_Return)
        assert reader.view.textCursor().selectedText().lower() == "backups"
        places.append((reader.view.path, reader.view.textCursor().position()))
    assert len(set(places)) == count and places[0] == places[-1]
    assert len({path for path, _ in places}) == reader.tree.model().rowCount()
    read(user, "Shift+F3")
    assert (reader.view.path, reader.view.textCursor().position()) == places[-2]

    QTest.keyClicks(reader.search, " of nothing")
    assert reader.outcome.text() == "Not in the manual"


def test_the_about_box_has_the_version_the_licence_and_whose_it_is_not(launch):
    def look(box):
        said.append(box.words.text())
        box.reject()

    user, said = launch(), []
    with user.answering(look):
        user.window.registry["help-about"].trigger()
    for words in (importlib.metadata.version("sectorsmith"), "MIT", "not affiliated", "ships none"):
        assert words in said[0]


def test_the_check_of_an_installation_fits_the_window(launch):
    only_when_installed = {"it is installed", "the manual is installed"}
    assert set(failed_checks(launch().window)) <= only_when_installed

"""What is round the workspaces: files, commands, keys, history and the layout."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialogButtonBox

from editor.input.controls import ROOM_CONTROLS
from formats.project.source import ProjectSource
from tests.journeys.user import LEFT, NO_KEYS, rows_of


def test_a_dropped_folder_opens_and_is_among_the_recent_files(launch, tomb, tmp_path):
    folder = ProjectSource.create(tomb, tmp_path / "crypt").path
    user, data = launch(), QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(folder))])
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPointF(600, 300), Qt.DropAction.CopyAction, data, LEFT, NO_KEYS)
        QApplication.sendEvent(user.window.windowHandle(), event)
    user.wait_until(lambda: user.document.source)

    user.window.close()
    later = launch()
    later.window.recent.popup(later.window.pos())
    (entry,) = later.window.recent.actions()
    QTest.mouseClick(
        later.window.recent, LEFT, pos=later.window.recent.actionGeometry(entry).center()
    )
    assert later.document.source.path == folder


def test_a_rebound_key_is_taken_from_its_old_command_and_remembered(launch):
    def rebind(dialog):
        QTest.keyClicks(dialog.list.search, "raise floor q")
        _, command, *_ = rows_of(dialog.list.tree)
        dialog.list.tree.setCurrentIndex(command)
        QTest.keyClick(dialog.recorder, Qt.Key.Key_W)
        QTest.keyClick(dialog.list.search, Qt.Key.Key_Return)

    with (first := launch()).answering("keys", rebind):
        first.press("Ctrl+P")
    user = launch()
    user.drag_on_map("hall", (4, 6))
    user.press("Q", "W")
    assert (user.document.room.floor[4, 6], user.document.room.ceiling[4, 6]) == (1, 12)


def test_the_history_list_goes_back_and_forth(launch):
    user = launch()
    lists = user.window.panels
    user.drag_on_map("hall", (4, 6))
    user.press("Q", "Q", "W")
    user.click_tab(lists, lists.history)
    labels = [row.data() for row in rows_of(lists.history)]
    assert labels == ["Opened", "Raise floor", "Raise floor", "Raise ceiling"]
    for row in (1, 2):
        user.click_row(lists.history, lists.history.model().index(row, 0))
        assert user.document.room.floor[4, 6] == row


def test_the_layout_is_remembered(launch):
    user = launch()
    height = user.window.panels.height()
    user.drag(user.window.panels.parent().handle(1), QPointF(200, 0), QPointF(200, -150))
    user.press("Ctrl+Q")
    assert launch().window.panels.height() > height + 100


def test_a_project_gets_a_second_level_which_is_edited_and_played_by_itself(launch):
    user = launch()
    first = user.document.level
    user.command("add level")
    user.drag_on_level((12, 12))
    user.press("Q", "F5")
    assert user.project.levels[first.id] is first
    assert [entity.name for entity in user.game.entities.values()] == ["Hero"]
    assert user.problems() == ["Tomb: Nothing opens Door 1."]


def test_an_edit_that_makes_no_sense_says_why(launch):
    user = launch()
    user.drag_on_map("hall", (4, 6))
    user.press("P")
    assert "No other room" in user.window.statusBar().currentMessage()
    assert not user.document.is_modified


def test_restoring_the_default_keys_leaves_the_games_controls_alone(launch):
    def restore(dialog):
        buttons = dialog.findChild(QDialogButtonBox)
        QTest.mouseClick(buttons.button(buttons.StandardButton.RestoreDefaults), LEFT)
        dialog.reject()

    user = launch()
    user.window.registry.rebind("save", QKeySequence("F12"))
    ROOM_CONTROLS.bind("jump", "keys", ("J",))
    with user.answering(restore):
        user.window.registry["keys"].trigger()
    assert launch().window.registry["save"].shortcut() == QKeySequence("Ctrl+S")
    assert [it.keys for it in ROOM_CONTROLS.controls() if it.button == "jump"] == [("J",)]


def test_no_menu_leads_to_an_empty_submenu(launch):
    window = launch().window
    offered = []
    for menu in [each.menu() for each in window.menuBar().actions()]:
        menu.aboutToShow.emit()
        offered += [it.menu() for it in menu.actions() if it.menu() and it.isVisible()]
    assert [it.title() for it in offered if it.isEmpty()] == ["Open Recent"]  # filled as it opens


def test_the_window_fits_a_full_hd_screen_at_double_scale(launch):
    user = launch()
    user.press("Ctrl+3")
    play = user.window.play
    user.click_tab(play.tabs, play.recordings)
    button = play.recordings.expect_button
    for width, style in ((960, "ToolButtonIconOnly"), (1366, "ToolButtonTextBesideIcon")):
        user.window.resize(width, 540)
        user.settle()
        assert user.window.width() == width
        assert button.toolButtonStyle().name == style
        assert button.width() >= button.sizeHint().width()


def test_stop_goes_back_to_where_the_run_was_started(launch):
    user = launch()
    window = user.window
    user.press("Ctrl+2", "F5", "Shift+F5")
    assert window.workspace is window.animate
    user.press("Ctrl+3", "F5", "Shift+F5")
    assert window.workspace is window.play


def test_return_in_the_outliners_search_picks_the_first_match(launch):
    user = launch()
    user.press("Ctrl+2", "Ctrl+F")
    QTest.keyClicks(user.window.focusWidget(), "wolf pounce")
    user.press("Return")
    assert (user.document.object.name, user.document.animation.name) == ("Wolf", "pounce")

"""The right click's menu, and the palettes' search."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.model.heights import SECTOR
from tests.journeys.test_stage_editing import drag_on_stage, selected
from tests.journeys.user import LEFT
from tests.small import SMALL_STREET

RIGHT = Qt.MouseButton.RightButton


def choose(user, title):
    menu = QApplication.activePopupWidget()
    action = next(each for each in menu.actions() if each.text() == title)
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
    user.settle()


def test_a_right_click_offers_what_suits_the_spot_and_a_right_drag_does_not(launch):
    user = launch()
    user.drag_on_map("hall", (3, 5), (6, 7), button=RIGHT)
    assert QApplication.activePopupWidget() is None

    user.drag_on_map("hall", (3, 5), (5, 5))  # The first is a wall.
    user.drag_on_map("hall", (4, 5), button=RIGHT)
    choose(user, "Raise Floor")
    assert user.document.level.rooms["hall"].floor[3:7, 5].tolist() == [0, 1, 1, 0]
    assert user.field("Floor").isEnabled() and user.field("Floor").value() == 1

    user.click_item("Door 1", button=RIGHT)
    choose(user, "Delete")
    assert "door-1" not in user.document.level.items


def test_the_game_starts_on_the_sector_that_was_right_clicked_in_3d(launch):
    user = launch()
    x, z = user.document.level.rooms["hall"].centre_of((6, 5))
    user.drag_in_3d((x, 0, z), (x - SECTOR, 0, z), button=RIGHT)
    assert QApplication.activePopupWidget() is None
    user.drag_in_3d((x, 0, z), button=RIGHT)
    choose(user, "Play from Selection")
    assert (user.game.hero.x, user.game.hero.z) == (x, z)


def test_a_stages_part_is_deleted_from_its_own_menu(launch):
    user = launch(SMALL_STREET)
    user.click_button("Add Hole")
    hole = selected(user)
    user.document.select_only()
    drag_on_stage(user, (hole.x + 30, hole.z - 4), button=RIGHT)
    assert selected(user) == hole
    choose(user, "Delete Part")
    assert hole.id not in user.document.stage.holes


def test_the_palette_shows_only_what_is_searched_for(launch):
    user = launch()
    level = user.window.level
    user.click(level.palette_search)
    QTest.keyClicks(level.palette_search, "MEDI large")
    model = level.object_palette.model()
    rows = (row for row in range(model.rowCount()) if not level.object_palette.isRowHidden(row))
    assert [model.index(row).data() for row in rows] == ["Large medipack"]
    user.take_from(level.object_palette, "Large medipack")
    user.drag_on_map("hall", (4, 5))
    assert user.document.level.items[min(user.document.selection.things)].object == "large-medipack"
    user.press("Ctrl+F")
    assert level.tree.search.hasFocus()


def test_rooms_are_listed_by_name(launch):
    user = launch()
    tree = user.window.level.tree.tree
    for name, row in (("Zenith", -1), ("abyss", 0)):
        user.enter("Name", name)
        assert tree.model().index(row % tree.model().rowCount(), 0).data() == name

"""The tutorials' steps, on the shipped sample. When one of these changes, so must its page."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from engine.model.heights import SECTOR
from tests.journeys.user import text_of

UP = Qt.Key.Key_Up


def test_the_level_designer_sets_an_ambush_and_lifts_the_hero_out_of_it(launch):
    user = launch("sample:tomb")
    level, play = user.window.level, user.window.play
    user.drag_on_map("hall", (7, 3), (7, 4))
    user.press("Q", "Q")
    assert user.document.level.rooms["hall"].floor[7, 4] == 2

    user.click_button("Room")
    user.drag_on_level((4, -3), (8, 1))
    user.enter("Name", "Crypt")
    user.click_button("Select")
    user.drag_on_level((6, 1))
    user.press("P")
    user.take_from(level.object_palette, "Door")
    user.drag_on_level((6, 1), (6, -1))
    user.take_from(level.object_palette, "Wolf")
    user.drag_on_level((6, -2))
    assert user.problems() == ["Nothing opens Door 5.", "No trigger activates Wolf 3."]

    user.click_button("Trigger")
    user.drag_on_map("hall", (4, 6), (6, 6))
    user.click_item("Door 5")
    user.click_item("Wolf 3")
    user.click(user.field("Timer").findChild(QLineEdit))
    user.press("2", "0", "Return")
    assert user.field("Timer").value() == 20
    assert user.problems() == []

    user.press("F5", "F6")
    state = user.game
    wolf = next(each for each in state.entities.values() if each.name == "Wolf 3")
    with user.holding(UP):
        user.step_until(lambda: state.hero.z > 10 * SECTOR)
    user.step_until(lambda: wolf.room == "hall")
    user.click_button("Select")
    x, z = state.hero.x // SECTOR, state.hero.z // SECTOR
    user.drag_on_level((x, z - 1), (x, z))
    user.press("Shift+Q")
    later = state.tick + 90
    user.step_until(lambda: state.tick == later)
    user.click_tab(play.tabs, play.why)
    assert state.hero.y == SECTOR
    assert any("the hero is in ground zone" in why for _, why in play.why.answers)


def test_the_tester_breaks_a_jump_and_is_shown_where(launch):
    user = launch("sample:tomb")
    user.press("Home")
    user.drag_on_map("gallery", (2, 7), (4, 7))
    user.press("Shift+A", "Shift+A", "F10")
    listing = user.window.play.recordings.listing
    assert text_of(listing.currentIndex()) == "Over the pit"
    assert text_of(listing.currentIndex(), 2).startswith(f"Missed at tick {user.game.tick}")
    assert user.game.hero.y < -SECTOR

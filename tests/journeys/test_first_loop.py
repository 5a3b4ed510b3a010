"""The README's tour of the tomb sample."""

import numpy as np
from PySide6.QtCore import QPointF, Qt

from engine.model.animation import Link, Transition
from engine.model.commands import PlaySound
from engine.model.heights import SECTOR
from engine.model.navigation import ZoneKind
from engine.model.trigger import TriggerKind
from engine.nav.build import navigation_of
from tests.journeys.user import differs
from tests.small import SMALL_TOMB

UP, RIGHT, SPACE = Qt.Key.Key_Up, Qt.Key.Key_Right, Qt.Key.Key_Space


def zone_at(user, cell):
    navigation = navigation_of(user.document.level, user.project.objects)
    return navigation.zones_of(ZoneKind.GROUND_1)[navigation.rooms["hall"].of_sector[cell]]


def paint_pad_for_the_door(user):
    user.click_button("Trigger")
    user.drag_on_map("hall", (4, 3), (6, 3))
    user.click_item("Door 1")


def edit_the_jump(user):
    user.click_button("Animate")
    user.pick("Hero", "jump")
    user.drag_on_timeline("Dropframe", 20, 21, 23)
    user.drag_on_timeline("Landframe", 30, 31, 32)
    user.drag_on_timeline("", 3, 12)
    user.click_button("Attack Box")
    user.drag_on_canvas((100, 700), (250, 600), (400, 400))
    user.click_button("Add Sound")
    user.choose("Sound", "Swish")
    user.click_button("Add Transition")
    user.choose("Goal state", "crouch to jump")
    user.enter("From frame", 34)


def test_raised_sectors_show_in_the_3d_view_the_boxes_and_the_zones(launch):
    user = launch()
    level = user.window.level
    view, plan = user.look_at(level.view), user.look_at(level.map)
    boxes = len(navigation_of(user.document.level, user.project.objects).boxes)

    user.drag_on_map("hall", (4, 6), (6, 7))
    user.press("Q")
    assert user.document.room.floor[4:7, 6:8].tolist() == [[1, 1]] * 3
    assert len(navigation_of(user.document.level, user.project.objects).boxes) > boxes
    assert zone_at(user, (5, 6)) == zone_at(user, (5, 3))

    user.press("Shift+Q", "A")
    assert user.document.room.floor[5, 6] == 4
    assert zone_at(user, (5, 6)) != zone_at(user, (5, 3))
    user.drag_on_map("hall", (0, 0))  # to see them without the selection's own marks
    assert differs(view, user.look_at(level.view))
    assert differs(plan, user.look_at(level.map))

    user.click_button("Lower")
    user.drag_on_map("hall", (4, 6), (6, 6), held=Qt.KeyboardModifier.ShiftModifier)
    assert user.document.room.floor[4:7, 6:8].tolist() == [[0, 4]] * 3
    assert zone_at(user, (5, 6)) == zone_at(user, (5, 3))


def test_a_stroke_is_one_undo_step_and_escape_takes_it_back(launch):
    user = launch()
    start = user.project
    user.press("2")
    user.drag_on_map("hall", (3, 6), (7, 6), before_release=lambda: user.press("Esc"))
    assert user.project is start

    user.drag_on_map("hall", (3, 6), (5, 6), (7, 6), (4, 6))
    assert user.document.room.floor[2:9, 6].tolist() == [0, 1, 1, 1, 1, 1, 0]
    user.press("Ctrl+Z")
    assert user.project is start
    assert not user.window.isWindowModified()


def test_a_painted_pad_is_pointed_at_the_door(launch):
    user = launch()
    paint_pad_for_the_door(user)
    pad = user.document.level.triggers[user.document.selection.trigger]
    assert (pad.kind, pad.cells) == (TriggerKind.PAD, ((4, 3), (5, 3), (6, 3)))
    assert [action.target for action in pad.actions] == ["door-1"]
    user.enter("Timer", 8)
    assert user.window.level.tree.tree.currentIndex().data() == "Pad opens Door 1 for 8 s"


def test_the_jump_is_scrubbed_and_given_events(launch):
    user = launch()
    user.click_button("Animate")
    user.pick("Hero", "jump")
    take_off = user.look_at(user.window.animate.canvas)
    user.drag_on_timeline("", 0, 7, 15)
    assert user.document.selection.frame == 15
    assert differs(take_off, user.look_at(user.window.animate.canvas))

    edit_the_jump(user)
    jump = user.project.objects["hero"].animations["jump"]
    assert (jump.dropframe.frame, jump.landframe.frame) == (23, 32)
    (attack,) = jump.frames[12].attacks
    drawn = (attack.box.back, attack.box.front, attack.box.bottom, attack.box.top)
    assert np.allclose(drawn, (100, 400, 400, 700), atol=5)
    assert jump.frames[12].commands == (PlaySound("swish"),)
    assert jump.transitions[-1] == Transition(15, 34, 39, Link("crouch"))


def test_the_game_runs_by_itself_and_answers_the_keys(launch):
    user = launch()
    before = user.project
    user.press("F5")
    hero = user.game.hero
    first_sight, start = user.look_at(user.window.play.game), hero.z
    with user.holding(UP):
        user.wait_until(lambda: hero.z > start + 500)
    user.wait_until(lambda: hero.animation.name == "stand")
    with user.holding(RIGHT):
        user.wait_until(lambda: hero.yaw > 2000)
    user.wait_until(lambda: hero.animation.name == "stand")
    user.press("Space")
    user.wait_until(lambda: hero.y > 200)
    assert differs(first_sight, user.look_at(user.window.play.game))
    assert user.project is before


def test_the_pad_opens_the_door_and_the_hero_leaves_through_it(launch):
    user = launch()
    paint_pad_for_the_door(user)
    user.press("F5", "F6")
    hero, door = user.game.hero, user.game.entities["door-1"]
    assert door.animation.name == "shut"
    with user.holding(UP):
        user.step_until(lambda: door.animation.name == "open")
        with user.holding(SPACE):
            user.step_until(lambda: hero.animation.name == "running jump")
        user.step_until(lambda: hero.room == "vault")
        user.step_until(lambda: user.game.has_ended)
    assert user.window.play.run_panel.events.sentences()[0] == "Pad opens Door 1"


def test_the_wolf_goes_round_a_wall_that_is_raised_while_it_runs(launch):
    user = launch()
    user.press("F5", "F6")
    hero, wolf = user.game.hero, user.game.entities["wolf-1"]
    with user.holding(UP):
        user.step_until(lambda: wolf.speed > 0)
    user.step_until(lambda: wolf.room == "hall")

    user.click_button("Wall")
    user.drag_on_map("hall", (7, 1), (7, 8))
    crossed = set()

    def has_bitten():
        crossed.add(user.document.level.rooms["hall"].cell_at(wolf.x, wolf.z))
        return hero.health < 1000

    user.step_until(has_bitten)
    assert {z for x, z in crossed if x == 7} <= {10, 11}
    assert any(x == 7 for x, _ in crossed)


def test_all_of_it_is_undone_redone_saved_and_there_again(launch, tmp_path):
    user = launch()
    start = user.project
    user.drag_on_map("hall", (4, 6), (6, 7))
    user.press("Q", "W")
    paint_pad_for_the_door(user)
    edit_the_jump(user)
    edited, steps = user.project, 0

    user.click(user.field("From frame"), QPointF(12, 8))  # A text field must not keep the keys.
    while user.project is not start:
        user.press("Ctrl+Z")
        steps += 1
        assert steps <= 12
    user.press(*["Ctrl+Y"] * steps)
    assert user.project is edited

    folder = tmp_path / "my tomb"
    with user.answering(folder):
        user.press("Ctrl+S")
    user.press("Ctrl+Q")
    assert not user.window.isVisible()

    assert launch(folder).project == edited
    triggers = [file.read_text() for file in folder.glob("levels/tomb/triggers/trigger-*.json")]
    assert any('"kind": "pad", "room": "hall"' in text for text in triggers)
    assert '"landframe": {"frame": 32}' in (folder / "objects/hero.json").read_text()


def test_quitting_with_changes_asks_first(launch, tmp_path):
    user = launch()
    user.drag_on_map("hall", (4, 6))
    user.press("Q")
    with user.answering("Cancel"):
        user.press("Ctrl+Q")
    assert user.window.isVisible()

    (tmp_path / "other.txt").write_text("someone else's")
    with user.answering("Save", tmp_path / "other.txt" / "tomb", "Ok") as messages:
        user.press("Ctrl+Q")
    assert "It was not saved" in messages[-1]
    assert user.window.isVisible() and user.window.isWindowModified()


def test_a_bad_file_is_refused_and_what_was_open_stays(launch, tmp_path):
    user = launch()
    user.drag_on_map("hall", (4, 6))
    user.press("Q")
    edited = user.project
    (tmp_path / "wall.tr4").write_bytes(b"TR4\0" + bytes(2000))
    with user.answering(tmp_path / "wall.tr4", "Ok") as messages:
        user.press("Ctrl+O")
    assert "wall.tr4" in messages[0] and "Tomb Raider 4" in messages[0]
    assert user.project is edited


def test_a_room_is_resized_in_the_3d_view(launch):
    user = launch(SMALL_TOMB)
    user.pick("Hall")
    user.click_button("Room")
    before = user.document.room
    z = (before.z + 6.5) * SECTOR
    user.drag_in_3d(*[((before.x + x) * SECTOR, 0, z) for x in (1.1, 2.1)])
    after = user.document.level.rooms[before.id]
    # The compiled engine refuses a NumPy number.
    assert (after.x, type(after.x)) == (before.x + 1, int)

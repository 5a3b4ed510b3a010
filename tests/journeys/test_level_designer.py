"""A level designer's job from an empty project: a timed door, a wolf ambush and a flooding room."""

from PySide6.QtCore import Qt

from engine.model.room import Side
from engine.model.trigger import TriggerKind

UP, ACTION, SHIFT = Qt.Key.Key_Up, Qt.Key.Key_Control, Qt.KeyboardModifier.ShiftModifier


def room_at(user, sector):
    return user.window.level.toolbox.sector_map().sector_at(*sector)[0]


def build_the_rooms(user):
    """North from the first room, which is 10 to 17 both ways: a corridor, then a hall."""
    user.click_button("Room")
    user.drag_on_level((13, 18), (13, 20))
    user.drag_on_level((11, 21), (15, 22))
    user.enter("Depth", 9)
    user.press("1")
    user.drag_on_level((13, 18))
    user.press("P")
    user.drag_on_level((13, 20))
    user.press("P")

    user.drag_on_level((11, 25), (15, 26))
    user.press("Ctrl+Shift+D")
    user.enter("Name", "Cistern")
    user.command("make flip room")
    user.tick("Water")


def wire_it_up(user):
    level = user.window.level
    user.take_from(level.object_palette, "Lever")
    user.drag_on_level((12, 17))
    user.take_from(level.object_palette, "Door")
    user.drag_on_level((13, 17), (13, 15))
    user.take_from(level.object_palette, "Wolf")
    user.drag_on_level((11, 24), (11, 22))
    user.drag_on_level((15, 24), (15, 22))
    assert len(user.problems()) == 4

    user.click_button("Trigger")
    user.click_item("Lever 1", held=SHIFT)
    user.click_item("Lever 1")
    user.click_item("Door 1")
    user.enter("Timer", 20)
    user.drag_on_level((13, 20))
    user.click_item("Wolf 1")
    user.click_item("Wolf 2")
    user.drag_on_level((12, 22), (14, 22))
    user.choose("Add action", "Flip map")
    user.drag_on_level((11, 28), (15, 28))
    user.choose("Add action", "Finish level")


def test_a_timed_door_an_ambush_and_a_flood_are_built_and_played_to_the_end(launch, tmp_path):
    user = launch()
    user.press("Ctrl+N")
    assert (len(user.document.level.rooms), user.problems()) == (1, [])
    user.enter("Game", "Flood")
    build_the_rooms(user)
    wire_it_up(user)
    user.press("1")
    user.drag_on_level((13, 10), (12, 16))  # the hero, to just before the lever
    level = user.document.level
    assert user.problems() == []
    assert len(room_at(user, (13, 22)).portal_rooms[Side.FLOOR]) == 10
    assert [room.water for room in level.rooms if room.name == "Cistern"] == [False, True]
    assert sum(trigger.kind is TriggerKind.SWITCH for trigger in level.triggers) == 1

    user.press("F5", "F6")
    world = user.game._world
    hero, named = world.state.hero, {each.name: each for each in world.state.entities.values()}
    with user.holding(UP):
        user.step_until(lambda: hero.z > 17 * 1024 + 900)
    user.step_until(lambda: hero.animation.name == "stand")
    with user.holding(ACTION):
        user.step_until(lambda: hero.animation.name != "stand")
    user.step_until(lambda: named["Door 1"].animation.name == "open")
    with user.holding(Qt.Key.Key_X):
        user.step_until(lambda: hero.x > 13 * 1024 + 300)
    with user.holding(UP):
        user.step_until(lambda: named["Wolf 1"].speed and named["Wolf 2"].speed)
        user.step_until(lambda: world.memory.flipped)
        user.step_until(lambda: world.terrain.rooms[hero.room].water)
    with user.holding(Qt.Key.Key_Down, Qt.Key.Key_Space):
        user.step_until(lambda: hero.object.state_name(hero.state) == "tread water")
    with user.holding(UP, ACTION):
        user.step_until(lambda: world.state.ended)
    assert hero.health > 0

    with user.answering(tmp_path / "flood"):
        user.press("Ctrl+S")
    assert launch(tmp_path / "flood").project == user.project
    assert user.project.name == "Flood"

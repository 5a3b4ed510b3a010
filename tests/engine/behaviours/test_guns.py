"""The explorer's guns and its Look button. The times and counts are those of the real game."""

import pytest
from msgspec.structs import replace

from engine.model.angles import DEGREE
from engine.model.explorer import Gun, Hands, HeroState
from engine.model.level import Viewpoint
from engine.sim.rooms.line_of_sight import can_see
from tests.builders import NORTH, item, room, starter, trigger
from tests.engine.rigs import FLAT, Game, action, awake, level_with, objects_with

HERO = item("hero", (1, 1))


def carrying(*kinds, others=(), changes=()):
    lying = (item(kind, (1, 1), name=f"taken {n}") for n, kind in enumerate(kinds))
    return Game(room(FLAT), HERO, *lying, *others, changes=changes).use()


def armed(game, gun):
    game.hold(1, gun).until(lambda: game.hero.explorer.hands is Hands.ARMED)
    return game


def shots(game, sound):
    ticks = [it.tick for it in game.events if it.kind == "sound" and it.subject == sound]
    return [tick - ticks[0] for tick in ticks]


def dummy(at):
    """A wolf that stands still, with plenty of health."""
    still = replace(starter().objects["wolf"], id="dummy", behaviour="", species=None, health=99)
    return {"others": [awake("dummy", at, NORTH)], "changes": [objects_with(still)]}


@pytest.mark.parametrize(
    ("gun", "ammo", "rounds"),
    [("shotgun", "shotgun-shells", 2), ("magnums", "magnum-clips", 50), ("uzis", "uzi-clips", 100)],
)
def test_a_gun_and_each_box_of_its_ammunition_add_the_same_rounds(gun, ammo, rounds):
    assert carrying(gun).hero.explorer.ammo == {gun: rounds}
    game = carrying(ammo, gun, ammo, others=[item(gun, (5, 1), name="spare")])
    assert game.hero.explorer.ammo == {gun: 3 * rounds}
    assert game.hero.explorer.inventory == [gun]
    assert game["spare"].object.id == ammo


def test_ammunition_alone_is_no_gun():
    game = carrying("uzi-clips").hold(30, "uzis")
    assert game.hero.explorer.hands is Hands.FREE
    assert "hero carries no uzis" in str(game.hero.reasons[0].text)


@pytest.mark.parametrize(
    ("gun", "drawing", "rhythm"),
    [("shotgun", 35, [0, 33]), ("magnums", 19, [0, 0, 10, 10]), ("uzis", 19, [0, 0, 4, 4])],
)
def test_each_gun_is_drawn_and_fired_in_its_own_time(gun, drawing, rhythm):
    game = carrying(gun, **dummy((4, 1))).hold(1, gun)
    assert game.until(lambda: game.hero.explorer.hands is Hands.ARMED) == drawing - 1
    assert shots(game.hold(60, "action"), gun)[: len(rhythm)] == rhythm


def test_a_shotgun_with_no_target_drops_after_each_shot_and_so_fires_sooner():
    assert shots(armed(carrying("shotgun"), "shotgun").hold(60, "action"), "shotgun") == [0, 26]


@pytest.mark.parametrize(
    ("gun", "damages"), [("shotgun", range(8, 25, 4)), ("magnums", [4]), ("uzis", [2])]
)
def test_a_volley_at_close_range_deals_the_guns_damage(gun, damages):
    game = armed(carrying(gun, **dummy((2, 1))), gun).hold(20).hold(1, "action")
    assert 99 - game["dummy"].health in damages


def test_a_gun_that_runs_out_is_changed_for_the_pistols():
    game = armed(carrying("uzis"), "uzis").hold(300, "action")
    assert len(shots(game, "uzis")) == 100
    assert game.hero.explorer.gun is Gun.PISTOLS
    assert "shot" in game.told("sound")


def test_next_gun_goes_round_the_guns_that_are_carried_once_for_each_press():
    game = carrying("uzis", "shotgun")
    chosen = [game.hold(80, "next_gun").hold(1).hero.explorer.gun for _ in range(3)]
    assert chosen == ["shotgun", "uzis", "pistols"]


def test_a_hero_without_pistols_can_find_some():
    hero = starter().objects["hero"]
    unarmed = [objects_with(replace(hero, mechanism=replace(hero.mechanism, damage=0)))]
    assert carrying(changes=unarmed).hold(1, "draw").hold(30).hero.explorer.hands is Hands.FREE
    game = carrying("spare-pistols", changes=unarmed).hold(1, "draw").hold(30)
    assert game.hero.explorer.hands is Hands.ARMED


@pytest.mark.parametrize(("height", "is_seen"), [(511, False), (512, True)])
def test_a_line_of_sight_may_graze_a_ledge(height, is_seen):
    terrain = Game(room(". 2 ."), HERO).world.terrain
    ends = (1500, height, 1500), (3500, height, 1500)
    assert can_see(terrain, "room", *ends) is can_see(terrain, "room", *ends[::-1]) is is_seen


def test_look_turns_the_head_and_not_the_feet():
    game = Game(room(FLAT), HERO)
    before = game.hero.point(), game.hero.yaw
    memory = game.hold(40, "look", "left", "forward").hero.explorer
    assert (game.hero.point(), game.hero.yaw) == before
    assert (memory.head_yaw, memory.head_pitch) == (-50 * DEGREE, 36 * DEGREE)
    game.hold(30)
    assert (memory.head_yaw, memory.head_pitch) == (0, 0)


def test_look_does_nothing_in_a_run():
    game = Game(room(FLAT), HERO).hold(10, "forward").hold(10, "forward", "look")
    assert game.hero.state == HeroState.RUN
    assert not game.hero.explorer.is_looking


def test_look_takes_the_view_back_from_a_fixed_camera():
    camera = Viewpoint("camera", "Camera", (3000, 900, 1500), "room")
    shown = trigger("trigger", (1, 1), action("camera", "camera"))
    game = Game(room(FLAT), HERO, shown, changes=[level_with(viewpoints=[camera])])
    assert game.hold(3).world.memory.camera.shown.viewpoint == "camera"
    assert game.hold(1, "look").world.memory.camera.shown.viewpoint == ""

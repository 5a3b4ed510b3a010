"""The explorer on small rooms. The figures are those of the real game."""

import pytest
from msgspec.structs import replace

from engine.behaviours.explorer.hero import DEFLECT_ANGLE
from engine.model.animation import Attack, Box
from engine.model.base import Table
from engine.model.explorer import Hands, HeroState
from engine.model.level import Viewpoint
from engine.model.objects import Scenery
from engine.model.room import Prop
from tests.builders import EAST, NORTH, WEST, item, room, starter, trigger
from tests.engine.rigs import (
    FLAT,
    Game,
    action,
    awake,
    level_with,
    molten,
    moved,
    objects_with,
    pool,
    respecied,
    sloped,
)

HERO = item("hero", (1, 1))


def without(*names):
    hero = starter().objects["hero"]
    return objects_with(replace(hero, animations=hero.animations.without(*names)))


def test_a_wall_stops_the_hero_a_radius_short():
    assert Game(room(". . #"), HERO).walk_up().hero.x == 3 * 1024 - 101


def test_a_wall_met_at_an_angle_turns_the_hero_along_it():
    game = Game(room(FLAT), item("hero", (1, 1), EAST - 5000)).hold(80, "forward")
    assert abs(game.hero.yaw - EAST) < 2 * DEFLECT_ANGLE
    assert game.hero.x > 4000


def test_walking_stops_at_an_edge_that_running_goes_over():
    assert Game(room("4 . ."), HERO).hold(120, "forward", "walk").hero.y == 1024
    assert Game(room("4 . ."), HERO).hold(60, "forward").hero.y == 0


def test_a_goal_with_no_transition_is_ignored():
    game = Game(room(FLAT), HERO)
    game.reach(HeroState.JUMP_FORWARD, "forward", "jump")
    assert game.hold(10, "back").hero.state == HeroState.JUMP_FORWARD


@pytest.mark.parametrize(
    ("clicks", "move"), [(2, "low vault"), (3, "high vault"), (4, "climb up"), (7, "climb up")]
)
def test_a_ledge_is_vaulted_or_jumped_for(clicks, move):
    game = Game(room(f". {clicks} {clicks}", height=16), HERO)
    game.until(lambda: game.hero.animation.name == move, "forward", "action")
    game.hold(5, "action").rest()
    assert (game.hero.y, game.sector_of("hero")) == (clicks * 256, (2, 1))
    assert game.hero.explorer.hands is Hands.FREE


def test_eight_clicks_are_out_of_reach():
    game = Game(room(". 8 8", height=16), HERO).walk_up().hold(8, "jump")
    assert game.hold(90, "action").hero.y == 0


def test_a_move_without_an_animation_is_unavailable():
    game = Game(room(". 2 2"), HERO, changes=[without("low-vault")])
    assert game.hold(90, "forward", "action").hero.y == 0


def test_the_hero_shimmies_to_the_end_of_a_ledge_and_lets_go():
    game = Game(room(". #\n. 6\n. 6", height=16), HERO)
    game.reach(HeroState.HANG, "forward", "action")
    game.hold(260, "left", "action")
    assert 3 * 1024 - 120 < game.hero.z < 3 * 1024 - 90
    assert game.hero.y == 6 * 256 - 735
    assert game.hold(40).hero.y == 0


@pytest.mark.parametrize(("clicks", "health"), [(10, 1000), (13, 817), (16, 383), (19, -1)])
def test_a_fall_hurts_by_the_square_of_its_excess_speed(clicks, health):
    game = Game(room(". .", height=30), HERO, changes=[moved("hero", up=clicks * 256)])
    assert game.hold(90).hero.health == health


@pytest.mark.parametrize(
    ("facing", "state"), [(EAST, HeroState.SLIDE), (WEST, HeroState.SLIDE_BACK)]
)
def test_a_slope_of_three_clicks_is_slid_down(facing, state):
    hill = sloped(room("6 3 . . ."), -3, 1, 2)
    game = Game(hill, item("hero", (1, 1), facing), changes=[moved("hero", up=-384)]).hold(3)
    assert game.hero.state == state
    assert (game.rest().hero.y, game.sector_of("hero")) == (0, (3, 1))


def test_two_clicks_can_be_run_up_and_three_cannot():
    assert Game(sloped(room(". 2 2"), 2, 2), HERO).hold(70, "forward").hero.y == 512
    assert Game(sloped(room(". 3 3"), 3, 2), HERO).hold(70, "forward").hero.y < 100


def test_lava_kills_a_runner_and_holds_back_a_walker():
    pit = molten(room("1 . ."), 2, 3)
    assert Game(pit, HERO).hold(90, "forward", "walk").hero.health == 1000
    assert Game(pit, HERO).hold(40, "forward").told("death") == [""]


@pytest.mark.parametrize(("aside", "stops"), [(0, True), (330, False)])
def test_scenery_stops_the_hero_unless_it_only_clips_a_shoulder(aside, stops):
    mesh = starter().objects["key"].bones[0].mesh
    urn = Scenery("urn", "Urn", mesh, Box(-300, 300, 0, 900, -300, 300))
    hall = room(FLAT, props=(Prop("urn", (3584, 0, 1536 + aside)),))
    game = Game(hall, HERO, changes=[lambda of: replace(of, scenery=Table([urn]))])
    assert (game.hold(90, "forward").hero.x == 3584 - 400) == stops


def by_the_pool(*parts, changes=()):
    return Game(room(FLAT), HERO, *parts, changes=[pool(". . . .", 3), *changes])


def in_the_pool(*parts, changes=()):
    game = by_the_pool(*parts, changes=changes)
    game.reach(HeroState.DIVE, "forward")
    game.reach(HeroState.FLOAT)
    return game


def test_a_swan_dive_and_a_plain_fall_become_the_same_dive():
    for buttons, in_the_air in (
        ((), HeroState.JUMP_FORWARD),
        (("jump", "walk"), HeroState.SWAN_DIVE),
    ):
        game = by_the_pool().hold(20, "forward").hold(bool(buttons), "forward", "jump")
        game.reach(in_the_air, "forward", *buttons)
        game.reach(HeroState.DIVE, limit=45)
        assert game.hero.room == "pool"


def test_the_hero_swims_across_surfaces_and_climbs_out():
    game = in_the_pool()
    game.until(lambda: game.hero.pitch < -8000, "back")
    game.reach(HeroState.TREAD_WATER, "jump")
    game.reach(HeroState.CLIMB_OUT_OF_WATER, "forward", "action")
    game.rest()
    assert (game.hero.y, game.hero.room, game.sector_of("hero")) == (0, "room", (7, 1))


def test_air_lasts_a_minute_and_then_health_goes_at_five_a_tick():
    game = by_the_pool()
    game.reach(HeroState.DIVE, "forward")
    assert game.until(lambda: game.hero.health < 1000, limit=2000) == 1800
    assert game.until(lambda: game.hero.health <= 0) == 199
    assert game.hold(5).hero.state == HeroState.DROWN


def test_a_current_pulls_at_six_times_its_strength():
    sink = Viewpoint("sink", "Sink", (6 * 1024 + 512, -1500, 1536), strength=2)
    pulls = [
        replace(
            trigger("trigger", (x, 1), action("current", "sink")), room="pool", cells=((x - 2, 1),)
        )
        for x in range(3, 7)
    ]
    game = in_the_pool(changes=[level_with(viewpoints=[sink], triggers=pulls)])
    game.until(lambda: game.hero.explorer.swim_speed == 0)
    before = game.hero.x
    assert game.hold(10).hero.x - before == 120
    assert (game.hold(300).hero.x, game.hero.y) == sink.position[:2]


def shooting_range(plan, wolf_at):
    wolf = awake("wolf", wolf_at, NORTH)
    game = Game(room(plan), HERO, wolf, changes=[respecied("wolf", gaits=())]).hold(1, "draw")
    assert game.until(lambda: game.hero.explorer.hands is Hands.ARMED) == 18
    return game


def test_pistols_aim_themselves_and_deal_one_each_every_ten_ticks():
    game = shooting_range(". . . .\n. . . .", (3, 2)).hold(10)
    assert [game.hold(ticks, "action")["wolf"].health for ticks in (1, 9, 1, 10)] == [4, 4, 2, 0]
    assert game.hold(30)["wolf"].animation.name == "dead"
    assert "wolf" not in game.world.state.active


def test_pistols_do_not_aim_through_a_wall():
    game = shooting_range(". # .", (3, 1)).hold(40, "action")
    assert game["wolf"].health == 6
    assert "shot" in game.told("sound")


def test_hands_that_hold_pistols_cannot_climb():
    game = Game(room(". 2 2"), HERO).hold(1, "draw").hold(90, "forward", "action")
    assert game.hero.y == 0
    assert game.hold(1, "draw").hold(90, "forward", "action").hero.y == 512


def test_the_hero_is_not_pushed_into_a_wall_where_two_corners_touch():
    game = Game(room("# .\n. #"), item("hero", (1, 1), 7955))
    game.hero.x, game.hero.z = 1947, 1800
    assert {game.hold(1, "roll").sector_of("hero") for _ in range(14)} == {(1, 1)}


def test_an_attack_box_on_the_heros_jump_hurts_a_creature_once():
    hero = starter().objects["hero"]
    jump = hero.animations["jump"]
    kick = (Attack(Box(0, 400, -600, 400, -200, 200), damage=4),)
    kicking = replace(jump, frames=tuple(replace(frame, attacks=kick) for frame in jump.frames))
    armed = objects_with(replace(hero, animations=hero.animations.put(kicking)))
    game = Game(room(FLAT), HERO, item("wolf", (2, 1)), changes=[armed])
    assert game.hold(8, "jump", "forward").rest()["wolf"].health == 2


def test_a_glance_can_push_the_hero_into_a_gap_too_low_to_leave_as_in_the_game():
    game = Game(sloped(room("2 .", height=4), -1, 1), item("hero", (1, 1), WEST))
    game.hero.x, game.hero.y = 2047, 256
    game.hold(30, "step_left").rest()
    assert game.hold(60, "back").sector_of("hero") == (1, 1)
    assert game.hero.x == 1947

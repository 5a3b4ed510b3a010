"""Blocks, floors that move, and traps."""

from itertools import pairwise

import pytest
from msgspec.structs import replace

from engine.model.animation import Motion
from engine.model.base import Table
from engine.model.explorer import HeroState
from engine.sim.entity import Status
from tests.builders import EAST, NORTH, WEST, item, room, starter, trigger
from tests.engine.rigs import FLAT, Game, awake, moved, objects_with, sloped

HERO = item("hero", (1, 1))


def heave(game, button):
    game.reach(HeroState.GRIP_BLOCK, "action")
    return game.hold(15, "action", button).rest().hold(30)


def at_a_block(plan, *parts):
    return Game(room(plan), item("hero", (2, 1)), item("push-block", (3, 1)), *parts).walk_up()


def test_a_shut_door_is_a_wall_and_an_open_one_is_not():
    door = item("door", (3, 1), WEST)
    assert Game(room(FLAT), HERO, door).hold(150, "forward").sector_of("hero") == (3, 1)
    game = Game(room(FLAT), HERO, door, trigger("pad", (1, 1), "door"))
    assert game.hold(200, "forward").sector_of("hero") == (8, 1)


def test_a_block_is_pushed_onto_a_heavy_trigger_and_can_be_climbed():
    game = at_a_block(FLAT, item("door", (7, 1), WEST), trigger("heavy", (4, 1), "door"))
    assert game.blocked_boxes() >= {game.world.box_at(3500, 1, 1500, "room")}
    assert heave(game, "forward").sector_of("push-block") == (4, 1)
    assert game.hold(30)["door"].animation.name == "open"
    game.reach(HeroState.CLIMB_UP, "forward", "action")
    assert game.rest().hero.y == 1024


def test_a_block_is_pulled():
    game = heave(at_a_block(FLAT), "back")
    assert (game.sector_of("hero"), game.sector_of("push-block")) == ((1, 1), (2, 1))
    floors = [game.world.terrain.floor_at(x, 2000, 1500, "room") for x in (2500, 3500)]
    assert floors == [1024, 0]


@pytest.mark.parametrize(
    ("plan", "button"), [(". . . 1", "forward"), ("1 1 1 .", "forward"), ("1 . . .", "back")]
)
def test_a_block_moves_only_over_level_floor(plan, button):
    assert heave(at_a_block(plan), button).sector_of("push-block") == (3, 1)


def over_a_pit(kind, *parts, up=2048, facing=EAST, at=(2, 1)):
    pit = room("8 . . 8 8", height=20)
    return Game(pit, HERO, item(kind, at, facing), *parts, changes=[moved(kind, up)])


def test_a_bridge_is_solid_only_where_a_trigger_lists_it():
    for listed, height in (([], 0), ([trigger("dummy", (2, 1), "bridge")], 2048)):
        game = over_a_pit("bridge", *listed)
        assert game.hold(22, "forward").hold(60).hero.y == height


def test_a_sloped_bridge_rises_towards_its_right():
    game = over_a_pit("sloped-bridge", trigger("dummy", (2, 1), "sloped-bridge"), facing=NORTH)
    heights = [game.world.terrain.floor_at(x, 3000, 1500, "room") for x in (2049, 3071)]
    assert heights == [2048 - 255, 2048]


def test_a_trapdoor_carries_the_hero_until_its_pad_opens_it():
    listed = trigger("dummy", (2, 1), "trapdoor"), trigger("pad", (3, 1), "trapdoor")
    game = over_a_pit("trapdoor", *listed)
    game.until(lambda: game.sector_of("hero") == (3, 1), "forward")
    assert game.hero.y == 2048
    assert game.hold(60).hero.y == 0


def test_a_drawbridge_is_let_down_and_crossed():
    listed = [trigger("dummy", (x, 1), "drawbridge") for x in (2, 3)]
    game = over_a_pit("drawbridge", trigger("pad", (1, 1), "drawbridge"), *listed, up=0, at=(4, 1))
    assert (game.hold(50).walk_up().hero.y, game.sector_of("hero")) == (2048, (5, 1))


def test_a_crumbling_floor_gives_way_after_a_moment_and_shatters():
    game = over_a_pit("crumbling-floor", trigger("trigger", (2, 1), "crumbling-floor"), up=1536)
    game.until(lambda: game.sector_of("hero") == (2, 1), "forward")
    assert game.hold(30).hero.y == 2048
    assert game.hold(60).hero.y == 0
    assert game["crumbling-floor"].animation.name == "shattered"


def test_a_lift_carries_the_hero_up_and_down():
    game = Game(
        room(". . 8", height=20),
        HERO,
        item("lift", (2, 1)),
        trigger("pad", (1, 1), "lift", timer=5),
    )
    game.until(lambda: game.hero.x > 2300, "forward")
    assert game.hold(100).hero.y == 2048
    game.until(lambda: game.hero.airborne or game.hero.y < 10)
    assert not game.hero.airborne


@pytest.mark.parametrize("buttons", [(), ("jump",)])
@pytest.mark.parametrize("clicks", [4, 5, 8, 10])
def test_a_lift_waits_under_a_low_ceiling_until_the_hero_has_stepped_off(clicks, buttons):
    game = Game(room(FLAT, height=clicks), HERO, awake("lift", (1, 1), EAST))
    game.hold(200, *buttons).rest()
    assert game.hero.y == pytest.approx(clicks * 256 - 768 - 12, abs=12)
    assert game.hold(100, "forward").hero.y == 0
    assert game.hold(100)["lift"].animation.name == "open"


def raft(depth=None, **motion):
    lift = starter().objects["lift"]
    frame = lift.animations["shut"].frames[0]
    platform = replace(frame.platform, depth=depth or frame.platform.depth)
    frame = replace(frame, platform=platform, motion=Motion(**motion))
    moving = replace(lift.animations["shut"], frames=(frame,), transitions=())
    return objects_with(replace(lift, animations=Table([moving])))


@pytest.mark.parametrize("depth", [None, 20_000, 999_999_999])
def test_a_platform_of_any_size_that_moves_by_root_motion_takes_the_hero_along(depth):
    rising = raft(depth, forward=10, up=5)
    game = Game(room(FLAT), HERO, awake("lift", (1, 1), EAST), changes=[rising]).hold(5)
    x, y = game.hero.x, game.hero.y
    assert (game.hold(150).hero.x - x, game.hero.y - y) == (1500, 750)


def test_a_platform_that_moves_by_root_motion_stops_short_of_squeezing_the_hero():
    parts = room(FLAT, height=8), HERO, awake("lift", (1, 1), EAST)
    assert Game(*parts, changes=[raft(up=4)]).hold(400).hero.y == 2048 - 768
    game = Game(*parts, changes=[raft(up=-16), moved("lift", up=1600)]).hold(200)
    assert (game["lift"].y, game.hero.y) == (1024, 0)


def losses(game, ticks, *buttons):
    healths = [game.hero.health] + [game.hold(1, *buttons).hero.health for _ in range(ticks)]
    return [a - b for a, b in pairwise(healths) if a != b]


@pytest.mark.parametrize(("trap", "ahead", "damage"), [("blade", 0, 100), ("teeth", 440, 400)])
def test_a_working_trap_hurts_on_each_tick_of_touch(trap, ahead, damage):
    for placed, expected in ((awake, [damage, damage]), (item, [])):
        game = Game(room(FLAT), HERO, placed(trap, (1, 1), EAST))
        game.hero.x += ahead
        assert losses(game, 80)[:2] == expected


@pytest.mark.parametrize(("facing", "aside"), [(EAST, -400), (EAST, 0), (EAST, 400), (NORTH, 0)])
@pytest.mark.parametrize("trap", ["blade", "teeth"])
def test_a_trap_at_rest_leaves_its_corridor_open(trap, facing, aside):
    game = Game(room(FLAT), HERO, item(trap, (4, 1), facing))
    game.hero.z += aside
    assert game.hold(200, "forward").sector_of("hero") == (8, 1)


@pytest.mark.parametrize("aside", [-400, 0, 400])
@pytest.mark.parametrize("trap", ["blade", "teeth"])
def test_getting_past_a_working_trap_is_a_matter_of_timing(trap, aside):
    def is_unhurt(wait):
        game = Game(room(FLAT), item("hero", (3, 1)), awake(trap, (4, 1), EAST))
        game.hero.z += aside
        game.hold(wait).until(lambda: game.hero.x > 5500 or game.hero.health <= 0, "forward")
        return game.hero.health == 1000

    assert 4 <= sum(map(is_unhurt, range(0, 64, 4))) <= 13


def test_spikes_spare_a_walker_hurt_a_runner_and_kill_one_who_falls():
    parts = room(FLAT), HERO, item("spikes", (2, 1))
    assert losses(Game(*parts), 150, "forward", "walk") == []
    assert set(losses(Game(*parts), 60, "forward")) == {15}
    fallen = Game(parts[0], item("hero", (2, 1)), parts[2], changes=[moved("hero", up=900)])
    assert fallen.hold(30).hero.state == HeroState.DEATH


def test_darts_fly_once_a_second_hurt_and_end_at_the_wall():
    game = Game(room(FLAT), item("hero", (5, 1)), awake("dart-emitter", (1, 1), EAST))
    assert set(losses(game, 45)) == {50}
    game.hold(300)
    assert game.told("sound").count("swish") == 12
    assert len(game.world.state.entities) <= 5


def boulder_run(hero_at):
    hill = sloped(room(f"{FLAT}\n4 2 . . . . . 1"), -2, 2)
    parts = item("boulder", (1, 1)), item("hero", hero_at), item("door", (7, 2), WEST)
    start = trigger("trigger", hero_at, "boulder")
    return Game(
        hill, *parts, start, trigger("heavy", (4, 1), "door"), trigger("antipad", (4, 2), "boulder")
    )


def test_a_boulder_rolls_over_a_heavy_trigger_stops_at_a_step_and_can_be_put_back():
    game = boulder_run((5, 2)).hold(150)
    assert (game["boulder"].status, game.sector_of("boulder")) == (Status.SPENT, (7, 1))
    assert game["door"].animation.name == "open"
    assert game.put("hero", 4, 2).hold(3).sector_of("boulder") == (1, 1)


def test_a_boulder_crushes_a_hero_in_its_way():
    assert boulder_run((5, 1)).hold(100).hero.health == -1

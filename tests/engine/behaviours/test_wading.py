"""Wading, its ways into and out of swimming, rolls under water, and quicksand."""

import pytest

from engine.model.explorer import HeroState as S
from engine.model.explorer import Medium
from engine.model.heights import CLICK, SECTOR
from engine.sim.rooms.memory import FULL_AIR
from samples.workshop.sector_maps import link_floors
from tests.builders import WEST, item, room
from tests.engine.behaviours.later_rigs import HERO, hero_of, later, settle
from tests.engine.rigs import level_with


@pytest.fixture(params=["starter", "tr2", "tr3"])
def hero(request):
    return hero_of(request.param, request)


def by_the_water(hero, bed, rules="tr2", bank=0, **fields):
    """The hero on a bank, with a basin from the second sector on, and a bank beyond it."""
    land = room(f"{bank} " + ". " * (len(bed.split()) + 2), height=40)
    basin = room(bed, "basin", 2, 1, height=0, **(fields or {"water": True}))
    rooms = level_with(rooms=link_floors(land, basin))
    return later(hero, land, item(HERO, (1, 1)), rules=rules, changes=[rooms])


def test_she_runs_through_one_click_wades_through_two_and_swims_in_three(hero):
    game = by_the_water(hero, "-1 -2 -2 -3 -3 -2 -2 -1")
    states = {}
    while game.hero.x < 10.5 * SECTOR:
        game.hold(1, "forward")
        states[game.hero.x // (SECTOR // 2)] = game.hero.state
        assert game.world.state.tick < 900
    assert states[5] == S.RUN
    halves = [states[2 * sector] for sector in (4, 6, 8, 10)]
    assert halves == [S.WADE, S.SURFACE_SWIM, S.WADE, S.RUN]
    assert settle(game).hero.y == 0


def test_wading_is_slow_and_allows_only_a_jump_up(hero):
    game = by_the_water(hero, "-1 -2 -2 -2 -2 -2")
    game.until(lambda: game.hero.x > 4.5 * SECTOR, "forward")
    assert game.hero.speed == 20
    x = settle(game).hero.x
    game.reach(S.JUMP_UP, "jump", "forward")
    assert settle(game).hero.x - x < 100
    assert (game.hero.y, game.hero.explorer.medium) == (-2 * CLICK, Medium.AIR)


def test_she_vaults_out_of_the_shallows(hero):
    game = by_the_water(hero, "-2 -2")
    game.until(lambda: game.hero.x > 4 * SECTOR and game.hero.y == 0, "forward", "action")


@pytest.mark.parametrize(("depth", "is_hurt"), [(1, True), (2, False), (3, False)])
def test_two_clicks_of_water_break_a_fall(hero, depth, is_hurt):
    game = by_the_water(hero, f"-{depth} " * 6, bank=14).hold(40, "forward").hold(90)
    assert (game.hero.health < 1000) == is_hurt


def afloat(hero, bed):
    game = by_the_water(hero, bed)
    game.reach(S.DIVE, "forward")
    game.hold(40).until(lambda: game.hero.pitch < -8000, "back")
    game.reach(S.TREAD_WATER, "jump")
    return game.hold(20)


def test_she_climbs_out_of_deep_water_onto_a_shelf_under_it(hero):
    game = afloat(hero, "-8 -8 -8 -8 -1").hold(300, "forward")
    assert game.hero.explorer.medium is Medium.SURFACE
    game.reach(S.CLIMB_OUT_OF_WATER, "forward", "action")
    assert settle(game).hero.y == -CLICK


def test_she_stands_up_where_she_swims_into_the_shallows(hero):
    game = by_the_water(hero, "-3 -3 -2 -2 -2 -2")
    game.reach(S.DIVE, "forward")
    game.hero.pitch = 0
    assert settle(game, "jump").hero.y == -2 * CLICK


def test_a_roll_under_water_turns_her_round(hero):
    game = by_the_water(hero, "-12 " * 8)
    game.reach(S.DIVE, "forward")
    game.reach(S.FLOAT)
    game.reach(S.WATER_ROLL, "roll")
    game.reach(S.FLOAT)
    assert game.hero.yaw == WEST


def test_she_sinks_in_quicksand_and_chokes_once_it_is_over_her_head(hero):
    game = by_the_water(hero, "-8 " * 4, "tr3", quicksand=True).hold(30, "forward")
    game.until(lambda: game.hero.state == S.STAND)
    y = game.hero.y
    assert game.hold(50, "jump").hero.y == y - 100
    game.until(lambda: game.hero.explorer.air < FULL_AIR)
    assert game.hero.y == pytest.approx(-777, abs=4)
    assert game.until(lambda: game.hero.health <= 0) == pytest.approx(400, abs=5)


def test_she_wades_through_shallow_quicksand_at_half_speed_and_climbs_out(hero):
    game = by_the_water(hero, "-3 " * 3, "tr3", quicksand=True)
    game.reach(S.WADE, "forward")
    x = game.hold(40, "forward").hero.x
    assert game.hold(50, "forward").hero.x - x == 500
    game.reach(S.CLIMB_UP, "forward", "action")
    assert (settle(game).hero.y, game.hero.health) == (0, 1000)

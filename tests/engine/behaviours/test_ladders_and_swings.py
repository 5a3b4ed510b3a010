"""Ladders and monkey swings, with the starter hero and with the games' heroine."""

import pytest
from msgspec.structs import replace

from engine.model.base import Table
from engine.model.explorer import Hands
from engine.model.explorer import HeroState as S
from engine.model.heights import CLICK, SECTOR
from engine.model.room import Flag
from samples.workshop.sector_maps import link_floors
from tests.builders import item, room, starter
from tests.engine.behaviours.later_rigs import HERO, flagged, hero_of, later, roofed, settle, why
from tests.engine.rigs import level_with

UP = ("action", "forward")


@pytest.fixture(params=["starter", "tr1x", "tr2", "tr3"])
def hero(request):
    return hero_of(request.param, request)


@pytest.fixture(params=["starter", "tr1x", "tr3"])
def swinger(request):
    return hero_of(request.param, request)


def tower(plan=". . 12 12", **fields):
    return flagged(room(plan, height=24, **fields), Flag.CLIMB_EAST, 2)


def on_ladder(hero, place=None, at=(2, 1)):
    game = later(hero, place or tower(), item(HERO, at), rules="tr2")
    game.reach(S.LADDER, *UP)
    return game.hold(2, "action")


@pytest.mark.parametrize("clicks", [8, 9, 12])
def test_she_climbs_a_ladder_and_steps_off_at_the_top(hero, clicks):
    game = on_ladder(hero, tower(f". . {clicks} {clicks}"))
    assert (game.hero.x, game.hero.y) == (3 * SECTOR - 101, 2 * CLICK)
    game.reach(S.CLIMB_UP, *UP)
    settle(game)
    assert game.hero.y == clicks * CLICK
    assert game.sector_of(HERO) == (3, 1)
    assert game.hero.explorer.hands is Hands.FREE


@pytest.mark.parametrize("ticks", [30, 55, 85, 120])
def test_she_stops_on_a_whole_click_and_climbs_down_to_one_above_the_floor(hero, ticks):
    game = on_ladder(hero).hold(ticks, *UP).hold(70, "action")
    assert game.hero.state == S.LADDER
    assert game.hero.y % CLICK == 0
    assert game.hero.y > 2 * CLICK
    game.hold(330, "action", "back")
    assert (game.hero.state, game.hero.y) == (S.LADDER, CLICK)
    assert "goes no further" in why(game)
    assert settle(game).hero.y == 0


def test_a_ceiling_stops_the_climb(hero):
    game = on_ladder(hero, roofed(tower(". ."), 9, 1, 2)).hold(300, *UP)
    assert (game.hero.state, game.hero.y) == (S.LADDER, 6 * CLICK)


def test_tr1_has_no_ladders(hero):
    game = later(hero, tower(), item(HERO, (2, 1)), rules="tr1").hold(90, *UP)
    assert game.hero.y == 0


def test_she_climbs_sideways_as_far_as_the_ladder_goes(hero):
    place = tower(". . 12\n. . 12\n. . 12")
    flags = place.flags.copy()
    flags[2, 3] = 0
    game = on_ladder(hero, replace(place, flags=flags)).hold(400, "action", "left")
    assert game.hero.state == S.LADDER
    assert 3 * SECTOR - 15 < game.hero.z <= 3 * SECTOR
    game.hold(460, "action", "right")
    assert game.hero.z == pytest.approx(SECTOR + 220, abs=10)
    assert game.hero.y == 2 * CLICK


def test_she_jumps_off_backwards(hero):
    game = on_ladder(hero, flagged(room(". . . . 12", height=24), Flag.CLIMB_EAST, 4), (4, 1))
    settle(game.hold(14, "action", "jump"))
    assert 1800 < 5 * SECTOR - game.hero.x < 2600
    assert game.hero.explorer.hands is Hands.FREE


def test_she_catches_a_ladder_from_a_jump_and_finds_a_foothold(hero):
    place = flagged(room("6 . . 20", height=28), Flag.CLIMB_EAST, 3)
    game = later(hero, place, item(HERO, (1, 1)), rules="tr2")
    game.hero.x = 2 * SECTOR - 100
    game.hold(20, "jump", "forward").reach(S.HANG, "action")
    game.reach(S.LADDER, "action")
    game.hold(70, "action")
    assert game.hero.y % CLICK == 0
    assert game.hero.y > 2 * CLICK


def test_she_hangs_by_her_hands_where_the_wall_has_an_opening(hero):
    game = later(hero, roofed(tower(". . ."), 6, 3), item(HERO, (2, 1)), rules="tr2")
    game.hero.x = 3 * SECTOR - 101
    game.hold(5, "jump").reach(S.HANG, "action")
    game.reach(S.LADDER, *UP)
    assert game.hold(60, "action").hero.y == 6 * CLICK
    game.reach(S.HANG, "action", "back")
    game.hold(200, "action", "back")
    assert game.hero.state == S.HANG
    assert game.hero.y == pytest.approx(6 * CLICK - 726, abs=60)


def test_a_hero_without_the_animations_says_so():
    full = starter().objects[HERO]
    lacking = replace(
        full, animations=Table(it for it in full.animations if it.name != "ladder up")
    )
    game = later(lacking, tower(), item(HERO, (2, 1))).hold(60, *UP)
    assert game.hero.y == 0
    assert "has no ladder up animation" in why(game)


def under_swing(hero, place):
    game = later(hero, place, item(HERO, (1, 1))).hold(5, "jump")
    game.reach(S.MONKEY_HANG, "action")
    return game


def test_she_swings_over_a_pit_and_falls_where_the_swing_ends(swinger):
    game = under_swing(swinger, flagged(room(". -8 . . .", height=7), Flag.MONKEY, 1, 2, 3))
    assert game.hero.y == 7 * CLICK - 704
    game.reach(S.JUMP_UP, *UP)
    settle(game)
    assert (game.sector_of(HERO), game.hero.y) == ((4, 1), 0)


def test_a_ceiling_of_eight_clicks_is_out_of_reach(swinger):
    game = later(swinger, flagged(room(". .", height=8), Flag.MONKEY, 1), item(HERO, (1, 1)))
    assert game.hold(5, "jump").hold(90, "action").hero.y == 0


def test_a_step_in_the_ceiling_stops_a_swing_and_she_can_turn_and_go_sideways(swinger):
    place = roofed(flagged(room(". . .\n. . .", height=7), Flag.MONKEY, 1, 2, 3), 6, 2)
    game = under_swing(swinger, place).hold(200, *UP)
    assert game.hero.x == pytest.approx(2 * SECTOR - 100, abs=15)
    assert "step in the ceiling" in why(game)
    assert game.hold(120, "action", "step_left").hero.z > 2 * SECTOR
    assert game.hold(90, "action", "right").hero.yaw != SECTOR * 16
    assert game.hero.y == 7 * CLICK - 704


def test_she_hangs_from_a_thin_ledge_for_as_long_as_she_likes_and_then_climbs_it(swinger):
    low, high = room("-8 -8 -8 -8", "low", height=3), room("4 3 3 4", "high", height=16)

    game = later(
        swinger, high, item(HERO, (1, 1)), changes=[level_with(rooms=link_floors(high, low))]
    )
    game.hero.x = 2 * SECTOR - 250
    game.hold(20, "jump", "forward").reach(S.HANG, "action")
    assert game.hero.is_in_role("swing in") or not swinger.roles.get("swing in")
    game.hold(260, "action").reach(S.CLIMB_UP, *UP)
    assert settle(game).hero.y == 4 * CLICK

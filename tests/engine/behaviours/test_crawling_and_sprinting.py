"""Crouching, crawling, sprinting and rolls in the air."""

import pytest

from engine.model.angles import HALF_TURN, wrap
from engine.model.explorer import Hands
from engine.model.explorer import HeroState as S
from engine.model.heights import CLICK, SECTOR
from tests.builders import EAST, WEST, item, room
from tests.engine.behaviours.later_rigs import HERO, hero_of, later, roofed, settle, why

TRACK = ". " * 24


@pytest.fixture(params=["starter", "tr3"])
def hero(request):
    return hero_of(request.param, request)


def test_she_crawls_through_two_clicks_and_stands_only_beyond_them(hero):
    game = later(hero, roofed(room(". . . ."), 2, 2), item(HERO, (1, 1)))
    game.until(lambda: game.hero.x > 2.5 * SECTOR, "crouch", "forward")
    assert game.hold(120).hero.state == S.CRAWL_IDLE
    game.reach(S.STAND, "forward")
    assert game.sector_of(HERO) == (3, 1)
    assert game.hold(40).hero.explorer.hands is Hands.FREE


@pytest.mark.parametrize("place", [roofed(room(". . ."), 1, 2), room(". 1 ."), room(". -1 .")])
def test_one_click_of_space_or_of_step_stops_a_crawl(hero, place):
    game = later(hero, place, item(HERO, (1, 1))).hold(200, "crouch", "forward")
    assert game.hero.x == pytest.approx(2 * SECTOR - 200, abs=30)
    assert "in the way of crawling" in why(game)


def test_she_crawls_back_down_to_a_hang_and_climbs_into_the_crawl_space_again(hero):
    game = later(hero, roofed(room(". 6 6", height=16), 8, 2, 3), item(HERO, (1, 1)))
    game.reach(S.HANG, "action", "forward")
    game.reach(S.CROUCH, "action", "forward")
    assert (game.hold(60).hero.state, game.hero.y) == (S.CROUCH, 6 * CLICK)
    game.hold(90, "forward").reach(S.HANG, "action", "back")
    game.hold(40, "action")
    assert (game.hero.state, game.hero.x) == (S.HANG, 2 * SECTOR - 101)
    assert settle(game).hero.y == 0


def test_she_turns_on_all_fours(hero):
    game = later(hero, room(". . ."), item(HERO, (2, 1)))
    game.reach(S.CRAWL_IDLE, "crouch", "forward")
    game.until(lambda: abs(wrap(game.hero.yaw - WEST)) < 300, "crouch", "left")
    x = game.hold(30, "crouch").hero.x
    assert game.hold(40, "crouch", "forward").hero.x < x - 200


def test_she_picks_up_what_lies_in_a_crawl_space(hero):
    parts = roofed(room(". . ."), 2, 2), item(HERO, (1, 1)), item("key", (2, 1))
    game = later(hero, *parts)
    game.until(lambda: game.hero.x > 2.5 * SECTOR - 350, "crouch", "forward")
    game.hold(60).hold(120, "action")
    assert game.hero.explorer.inventory == ["key"]
    assert game.hold(60).hero.state == S.CROUCH


def test_she_dies_where_she_crawls(hero):
    game = later(hero, roofed(room(". . ."), 2, 2), item(HERO, (1, 1)))
    game.until(lambda: game.hero.x > 2.5 * SECTOR, "crouch", "forward")
    game.hero.health = 0
    game.reach(S.DEATH)
    assert game.hold(30).sector_of(HERO) == (2, 1)


def test_a_sprint_lasts_four_seconds_and_needs_as_long_a_rest(hero):
    game = later(hero, room(TRACK), item(HERO, (1, 1)))
    game.reach(S.SPRINT, "forward", "sprint")
    assert game.hold(60, "forward", "sprint").hero.speed == 82
    assert 60 <= game.reach(S.RUN, "forward", "sprint") <= 70
    game.hold(20, "forward", "sprint")
    assert "out of breath" in why(game)
    assert 95 <= game.reach(S.SPRINT, "forward", "sprint") <= 115


def test_a_sprint_dives_on_jump_and_stops_at_a_wall(hero):
    game = later(hero, room(". " * 10), item(HERO, (1, 1))).hold(60, "forward", "sprint")
    game.reach(S.SPRINT_DIVE, "forward", "sprint", "jump")
    game.reach(S.RUN, "forward")
    assert game.hold(200, "forward", "sprint").hero.x == pytest.approx(11 * SECTOR - 101, abs=10)


@pytest.mark.parametrize("button", ["crouch", "sprint"])
def test_tr2_says_that_it_has_neither(hero, button):
    game = later(hero, room(TRACK), item(HERO, (1, 1)), rules="tr2").hold(20, button)
    assert game.hero.state == S.STAND
    assert f"the tr2 rules have no {button}ing" in why(game)


@pytest.mark.parametrize(("button", "sign"), [("forward", 1), ("back", -1)])
@pytest.mark.parametrize("rules", ["tr1", "tr2"])
def test_a_roll_in_the_air_turns_her_round_and_goes_on_the_same_way(hero, rules, button, sign):
    game = later(hero, room(TRACK, height=20), item(HERO, (8, 1)), rules=rules)
    game.reach(S.JUMP_FORWARD if sign > 0 else S.JUMP_BACK, "jump", button)
    settle(game.hold(12, "roll"))
    assert game.hero.yaw == (EAST if rules == "tr1" else wrap(EAST + HALF_TURN))
    assert 1400 < sign * (game.hero.x - 8.5 * SECTOR) < 2100
    assert rules == "tr1" or "Roll" not in why(game)


def test_a_run_up_of_one_sector_takes_off_at_the_edge_and_clears_three(hero):
    game = later(hero, room(". . -20 -20 -20 . .", height=20), item(HERO, (2, 1)))
    game.hero.x = 3 * SECTOR - 101
    settle(game.hold(3, "back"))
    game.hold(5, "forward").reach(S.JUMP_FORWARD, "forward", "jump")
    assert settle(game.hold(10, "forward"), "action", "forward").hero.y == 0
    assert game.hero.x > 6 * SECTOR

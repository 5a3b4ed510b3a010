"""The sentences that a running game gives for what it did, and did not do."""

import random

import pytest
from msgspec.structs import replace

from engine.behaviours.explorer import machine
from engine.game.rooms import RoomGame
from engine.game.stage import StageGame
from engine.model.buttons import ROOM_BUTTONS
from engine.model.explorer import HeroState
from engine.model.navigation import ZoneKind
from engine.model.stage import Group, Limit, Wait
from tests.builders import EAST, NORTH, WEST, item, room, starter, trigger
from tests.engine.brawler.arena import (
    RULES,
    Arena,
    blocker,
    figure,
    jab,
    spawn,
    telegraphed_jab,
)
from tests.engine.rigs import FLAT, Game, action, awake, objects_with

HERO = item("hero", (1, 1), name="Hero")


def undated(sentences):
    return [sentence.partition(" (at ")[0] for sentence in sentences]


def said(game, name):
    return undated((StageGame if isinstance(game, Arena) else RoomGame)(game.world).why(game[name]))


def said_of(game, trigger):
    return undated(RoomGame(game.world).why_trigger(game.world.level.triggers[trigger]))


def test_a_door_counts_its_code_bits_and_its_timer():
    door = item("door", (7, 1), name="Door 2")
    some = trigger("trigger", (1, 1), "Door 2", bits=0b10101)
    rest = trigger("trigger", (3, 1), "Door 2", bits=0b01010, timer=2)
    game = Game(room(FLAT), HERO, door, some, rest).hold(1)
    assert said(game, "Door 2") == ["Door 2 has 3 of 5 code bits"]
    game.until(lambda: game.sector_of("Hero")[0] == 4, "forward")
    assert said(game, "Door 2")[0] == "Door 2 has all 5 code bits, for 2.0 s more"
    game.hold(70)
    assert said(game, "Door 2")[0] == "Door 2 has all 5 code bits, but its timer has run out"


@pytest.mark.parametrize(
    ("kind", "sentence"),
    [
        ("trigger", "Hero fired it"),
        ("heavy", "It did not fire: it is a heavy trigger, and Hero is no boulder or block"),
        ("combat", "It did not fire: Hero had no weapons drawn"),
        ("dummy", "It did not fire: a dummy trigger never fires"),
    ],
)
def test_a_trigger_says_why_it_did_or_did_not_fire(kind, sentence):
    game = Game(room(FLAT), HERO, trigger(kind, (1, 1)), trigger("pad", (5, 1))).hold(1)
    assert said_of(game, f"{kind}-1-1") == [sentence]
    assert said_of(game, "pad-5-1") == ["It has not fired: nothing has been on it"]


def test_a_trigger_that_is_merged_fires_and_one_that_is_hidden_says_so():
    first = trigger("pad", (1, 1), action("secret"))
    merged = replace(first, id="pad-merged", actions=(action("flip on", number=2),))
    game = Game(room(FLAT), HERO, first, merged, trigger("trigger", (1, 1))).hold(1)
    assert said_of(game, "pad-merged") == ["Hero fired it"]
    assert "It did not flip the map: flip slot 2 has 0 of 5 code bits" in said_of(game, first.id)
    assert "shares a sector" in said_of(game, "trigger-1-1")[0]


def test_a_wolf_names_the_zones_that_part_it_from_the_hero():
    game = Game(room("4 . . . ."), HERO, awake("wolf", (4, 1), WEST, name="Wolf 1")).hold(2)
    zones = game.world.graph().navigation.zones_of(ZoneKind.GROUND_1)
    his, its = (zones[game.world.graph().box_of("room", (x, 1))] for x in (1, 4))
    assert his != its
    assert said(game, "Wolf 1") == [
        f"Wolf 1 is bored: the hero is in ground zone {his} and it is in zone {its}"
    ]
    game.put("Hero", 3, 1).hold(3)
    assert said(game, "Wolf 1") == ["Wolf 1 attacks: it is aggressive, and can reach the hero"]


def test_a_button_that_a_state_does_not_listen_to_is_told_and_one_that_is_heeded_is_not():
    game = Game(room(FLAT), HERO).hold(20, "forward")
    game.reach(HeroState.JUMP_FORWARD, "forward", "jump")
    assert said(game, "Hero") == []
    game.hold(2, "back").hold(60)
    assert said(game, "Hero") == ["Back was ignored: jump forward does not use it"]


def test_a_button_that_gives_way_to_another_names_it():
    game = Game(room(FLAT), HERO).hold(1, "forward", "back")
    assert "Back was ignored: it is overridden by Forward" in said(game, "Hero")


def test_a_missing_transition_is_named():
    hero = starter().objects["hero"]
    stand = hero.roles["stand"]
    ways = tuple(way for way in stand.transitions if way.goal != HeroState.HOP_BACK)
    stiff = replace(hero, animations=hero.animations.put(replace(stand, transitions=ways)))
    game = Game(room(FLAT), HERO, changes=[objects_with(stiff)]).hold(5, "back")
    assert said(game, "Hero") == ["Back was ignored: stand has no state change to hop back"]


def test_a_lever_says_what_is_wrong_with_the_way_that_it_is_approached():
    game = Game(room("."), HERO, item("lever", (1, 1), EAST, name="Lever")).hold(1, "action")
    assert said(game, "Lever") == ["It could not be used: Hero is 312 units too far back"]
    assert said(game, "Hero") == ["Action was ignored: for Lever, Hero is 312 units too far back"]
    game.walk_up().hold(1, "action")
    assert not any("Lever" in it or "used" in it for it in said(game, "Hero") + said(game, "Lever"))


@pytest.mark.uncompiled
def test_weighing_the_buttons_changes_nothing_that_the_hero_does(monkeypatch):
    def path():
        game, dice = (
            Game(room("\n".join([". . 2 . ."] * 4)), item("hero", (1, 1), NORTH)),
            random.Random(3),
        )
        for _ in range(120):
            hero = game.hold(dice.randint(1, 12), *dice.sample(ROOM_BUTTONS, 2)).hero
            yield hero.x, hero.y, hero.z, hero.yaw, hero.animation.id, hero.frame

    weighed = list(path())
    monkeypatch.setattr(machine, "test_presses", lambda *_: None)
    assert list(path()) == weighed


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(
    ("place", "outcome"),
    [
        ({}, "hit Thug"),
        ({"z": 230}, "px too far apart in depth"),
        ({"x": 280}, "found nobody near that it can hurt"),
    ],
)
def test_a_blow_says_what_came_of_it(rules, place, outcome):
    arena = Arena(rules, spawn("thug", **place)).hold(10).tap("attack").hold(60)
    (sentence,) = said(arena, "ada")
    assert sentence.startswith("Ada's attack1 ") and sentence.endswith(outcome)


def test_a_blow_that_is_only_for_the_fallen_says_so():
    arena = Arena(RULES[1], figure("ada", jab(grounded=2)), spawn("thug"))
    assert said(arena.hold(10).tap("attack").hold(60), "ada") == [
        "Ada's attack1 missed Thug: this attack hits only those who lie on the ground"
    ]


def test_a_block_is_told_to_both_sides():
    arena = Arena(RULES[1], figure("ada", telegraphed_jab()), blocker(), spawn("thug"))
    arena.hold(10).tap("attack").hold(40)
    assert said(arena, "ada") == ["Ada's attack1 was blocked by Thug"]
    assert "Thug blocked Ada's attack" in said(arena, "thug")


def test_a_fighter_says_what_it_was_busy_with_when_a_button_was_ignored():
    arena = Arena(RULES[1]).hold(10).tap("attack").tap("jump").hold(100)
    assert "Jump was ignored: Ada was attacking" in said(arena, "ada")
    assert not any("Jump" in it for it in said(arena.tap("jump"), "ada"))


def test_a_stage_says_what_locks_its_scrolling_and_holds_its_next_spawn():
    entries = Wait("wait"), Group("one", 0, 1, 1), spawn("thug", 300), spawn("thug", alias="Bo")
    assert StageGame(Arena(RULES[1], *entries).hold(5).world).why_stage() == [
        "The screen does not scroll on: a wait holds it until no enemy is left",
        "Enemies left: Thug",
        "Bo is next, and waits: its group needs fewer enemies than 1, and there are 1",
        "The stage goes on: not all its entries have fired",
    ]
    arena = Arena(RULES[1], Limit("limit", 0, "x", 0, 9), spawn("thug", at=500))
    assert StageGame(arena.hold(400, "right").world).why_stage()[:2] == [
        "The screen does not scroll on: a limit keeps its X between 0 and 9",
        "Thug is next, and waits: it is due at 500, and the stage has scrolled to 9",
    ]

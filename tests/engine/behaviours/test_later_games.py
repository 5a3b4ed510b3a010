"""Each later game's objects work by its own numbers, even as placeholders with no library."""

import pytest
from msgspec.structs import replace

from engine.model.animation import Animation
from engine.model.base import Table
from engine.model.explorer import HeroState
from engine.sim.entity import Status
from formats.tr.catalogue import catalogue_of, library_entry_for
from formats.tr.games import Game as Title
from formats.tr.missing_objects import missing_objects
from formats.tr.source import open_level
from formats.wad2.library import read_library
from tests.builders import EAST, NORTH, WEST, item, room, trigger
from tests.engine.rigs import FLAT, Game, action, awake, moved, objects_with, sloped

HALL, HERO = room(FLAT), item("hero", (1, 1))
ARENA = room("\n".join([FLAT] * 5))
TR1, TR2, TR3, TRNG, TR5, TEN = (
    Title[name] for name in ("TR1", "TR2", "TR3", "TRNG", "TR5", "TombEngine")
)
# Lever, door, key, keyhole and push block, as Tomb Editor places them.
SLOTS = {
    TR1: (55, 57, 133, 137, 48),
    TR2: (104, 106, 197, 201, 67),
    TR3: (129, 131, 224, 232, 97),
    TRNG: (306, 322, 203, 284, 156),
    TR5: (266, 284, 196, 258, 137),
    TEN: (800, 850, 548, 700, 393),
}


def slot(number, name, at, facing=EAST, **fields):
    return item(f"object-{number}", at, facing, name, **fields)


def play(title, *parts, changes=()):
    """The parts under a game's rules, with a placeholder for each numbered object."""
    named = {getattr(it, "object", "") for it in parts}
    numbers = [int(it[7:]) for it in named if it.startswith("object-")]
    stand_ins = objects_with(*missing_objects(numbers, title, ()))

    def for_game(of):
        return replace(of, rules=title.rules, game=title.name)

    return Game(*parts, changes=[stand_ins, for_game, *changes])


def can_pass(game, name):
    return game.walk_up().hero.x > game[name].x


@pytest.mark.parametrize("title", SLOTS)
def test_a_lever_opens_a_door(title):
    lever, door = SLOTS[title][:2]
    parts = slot(lever, "lever", (1, 1), NORTH), slot(door, "door", (5, 1))
    wire = trigger("switch", (1, 1), "door", source="lever")
    assert not can_pass(play(title, HALL, HERO, *parts, wire), "door")
    game = play(title, HALL, item("hero", (1, 1), NORTH), *parts, wire).walk_up().use().hold(40)
    game.hero.yaw = EAST
    assert can_pass(game.put("hero", 2, 1), "door")


@pytest.mark.parametrize("title", SLOTS)
def test_a_key_is_picked_up_and_fits_its_keyhole(title):
    _, door, key, keyhole, _ = SLOTS[title]
    game = play(
        title,
        *(HALL, HERO, slot(key, "key", (1, 1)), slot(keyhole, "hole", (8, 1))),
        *(slot(door, "door", (1, 1)), trigger("key", (8, 1), "door", source="hole")),
    )
    game.use().walk_up().use()
    assert game.hold(40)["door"].state == 1
    assert game.hero.explorer.inventory == []


@pytest.mark.parametrize("title", SLOTS)
def test_a_pushed_block_fires_a_heavy_switch(title):
    door, block = SLOTS[title][1], SLOTS[title][4]
    game = play(
        title,
        *(room(FLAT, height=12), HERO, slot(block, "block", (3, 1)), slot(door, "door", (8, 1))),
        trigger("heavy switch", (4, 1), "door"),
    )
    game.walk_up().hold(40, "action")
    game.reach(HeroState.PUSH, "action", "forward")
    assert game.hold(220).sector_of("block") == (4, 1)
    assert game["door"].state == 1


def test_an_object_that_the_game_moves_by_code_works_with_its_one_still_pose():
    def with_one_pose(of):
        ball = of.objects["object-130"]
        still = ball.animations.first()
        own = Animation("a", "a", frames=still.frames, keyframes=still.keyframes)
        return objects_with(replace(ball, animations=Table([own])))(of)

    hill = sloped(room(". . . . . 1 2 3"), 1, 6, 7, 8)
    ball, start = slot(130, "ball", (8, 1), NORTH), trigger("trigger", (1, 1), "ball")
    game = play(TRNG, hill, HERO, ball, start, changes=[with_one_pose])
    game.until(lambda: game.hero.health <= 0)
    assert game["ball"].yaw == WEST


@pytest.mark.parametrize(
    ("title", "number", "at", "facing", "damage"),
    [
        (TR2, 62, (6, 1), WEST, 50),
        (TR3, 91, (6, 1), EAST, 25),
        (TR2, 58, (1, 1), EAST, 50),
        (TR2, 81, (1, 1), EAST, 100),
        (TR3, 120, (1, 1), EAST, 200),
        (TR2, 85, (3, 1), WEST, 20),
        (TEN, 359, (1, 1), EAST, 3),
    ],
)
def test_a_trap_is_harmless_until_it_is_triggered(title, number, at, facing, damage):
    parts = HALL, HERO, slot(number, "trap", at, facing)
    assert play(title, *parts).hold(60).hero.health == 1000
    game = play(title, *parts, trigger("trigger", (1, 1), "trap"))
    game.until(lambda: game.hero.health < 1000)
    assert game.hero.health == 1000 - damage


def test_a_rolling_blade_turns_round_at_the_wall_and_comes_back():
    parts = item("hero", (3, 1)), slot(108, "blade", (6, 1)), trigger("trigger", (3, 1), "blade")
    game = play(TR3, HALL, *parts)
    game.until(lambda: game.hero.health < 1000)
    assert (game["blade"].yaw, game.hero.health) == (WEST, 900)


@pytest.mark.parametrize(("number", "height"), [(84, 0), (87, 1024)])
def test_icicles_fall_and_a_spiked_ceiling_stops_a_sector_up(number, height):
    parts = HERO, slot(number, "trap", (4, 1)), trigger("trigger", (1, 1), "trap", once=True)
    trap = play(TR2, HALL, *parts, changes=[moved("trap", up=1524)]).hold(120)["trap"]
    assert (trap.y, trap.status) == (height, Status.SPENT)


@pytest.mark.parametrize(
    ("title", "number", "top"), [(TR2, 55, 512), (TR3, 85, 1024), (TR5, 103, 0)]
)
def test_a_crumbling_floor_holds_at_its_own_height_and_then_falls(title, number, top):
    parts = HERO, slot(number, "floor", (1, 1)), trigger("trigger", (1, 1), "floor")
    lifted = [moved("floor", up=1024 - top), moved("hero", up=1024)]
    game = play(title, room(FLAT, height=12), *parts, changes=lifted)
    assert game.hold(30).hero.y == 1024
    assert game.hold(90).hero.y == 0


@pytest.mark.parametrize("title", [TR2, TR3])
def test_an_antitrigger_shuts_a_door_from_the_air(title):
    door = slot(SLOTS[title][1], "door", (7, 1))
    wires = trigger("trigger", (1, 1), "door"), trigger("antitrigger", (2, 1), "door")
    game = play(title, room(FLAT, height=12), HERO, door, *wires).hold(40)
    assert game["door"].state == 1
    game.put("hero", 2, 1).hero.y += 1500
    assert game.hold(2)["door"].goal == 0


@pytest.mark.parametrize(("title", "state"), [(TR2, 1), (TR3, 0)])
def test_only_from_the_third_game_an_antitrigger_undoes_a_one_shot(title, state):
    wires = trigger("pad", (1, 1), "door", once=True), trigger("antitrigger", (2, 1), "door")
    game = play(title, HALL, HERO, slot(SLOTS[title][1], "door", (7, 1)), *wires).hold(40)
    assert game.put("hero", 2, 1).hold(60)["door"].state == state


def test_a_crawl_trigger_waits_for_a_crouch():
    game = play(TR5, HALL, HERO, slot(284, "door", (7, 1)), trigger("crawl", (1, 1), "door"))
    assert game.hold(30)["door"].goal == 0
    assert game.hold(40, "crouch")["door"].goal == 1


@pytest.mark.parametrize(("title", "ends"), [(TR1, False), (TR2, True)])
def test_a_later_flip_effect_needs_no_flip(title, ends):
    finish = trigger("trigger", (1, 1), action("effect", number=4))
    assert play(title, HALL, HERO, finish).hold(3).world.is_finished == ends


def test_the_first_games_flicker_and_last_hint_mean_nothing_later():
    actions = action("effect", number=16), action("music", number=50)
    game = play(TR2, HALL, HERO, trigger("trigger", (1, 1), *actions, once=True)).hold(200)
    assert (game.told("flip"), game.told("music"), game.world.is_finished) == ([], ["50"], False)


@pytest.mark.parametrize(("title", "number"), [(TR1, 7), (TR2, 15), (TR3, 37), (TRNG, 90)])
def test_a_placeholder_enemy_attacks_dies_and_is_cleared_away(title, number):
    sweep = trigger("pad", (1, 5), action("clear bodies"))
    enemy = slot(number, "enemy", (7, 3), WEST, bits=31)
    game = play(title, ARENA, item("hero", (2, 3)), enemy, sweep)
    game.until(lambda: game.hero.health < 1000)
    game["enemy"].health = 0
    game.until(lambda: game["enemy"].status is Status.SPENT)
    assert not game.hold(5)["enemy"].is_out_of_play
    assert game.put("hero", 1, 5).hold(2)["enemy"].is_out_of_play


@pytest.fixture(scope="module")
def venice(shared):
    path = shared / "builders/files/golden-skull/Engine/data/The_Venice_Return.tr2"
    objects = open_level(path).project.objects
    return lambda of: replace(of, rules="tr2", objects=of.objects.put(*objects))


@pytest.mark.parametrize(
    ("number", "attacks", "death"),
    [(15, {7, 8}, 10), (16, {7}, 12), (18, {7}, 12), (21, {5}, 6), (32, {9}, 11)],
)
def test_a_real_enemy_finds_its_attack_and_its_death(venice, number, attacks, death):
    enemy = awake(f"object-{number}", (7, 3), WEST, name="enemy")
    game = Game(ARENA, item("hero", (2, 3)), enemy, changes=[venice])
    game.until(lambda: game.hero.health < 1000)
    assert game["enemy"].state in attacks
    game["enemy"].health = 0
    game.until(lambda: game["enemy"].status is Status.SPENT)
    assert game["enemy"].state == death


def test_an_enemy_whose_first_animation_is_a_dead_end_still_hunts(shared):
    dog = read_library(shared / "builders/files/trle-p/Levels/ending/ending.wad2", "").objects
    enemy = awake("object-91", (7, 3), WEST, name="enemy")
    game = Game(ARENA, item("hero", (2, 3)), enemy, changes=[objects_with(*dog)])
    game.until(lambda: game.hero.health < 1000)
    assert game.hero.health == 900


def test_the_real_heroine_takes_the_automatic_pistols_and_kills_a_dog(venice):
    parts = slot(0, "hero", (1, 3)), slot(137, "guns", (1, 3)), slot(15, "dog", (8, 3), WEST)
    game = Game(ARENA, *parts, trigger("combat", (1, 3), "dog"), changes=[venice])
    game.use().hold(2, "magnums").hold(30)
    game.until(lambda: game["dog"].health <= 0, "action")
    assert (game.hero.explorer.gun, game.told("hit").count("dog")) == ("magnums", 5)


@pytest.mark.parametrize(("number", "move"), [(104, 63), (93, 195), (103, 197)])
def test_the_real_heroine_has_a_move_for_each_kind_of_switch(venice, number, move):
    parts = slot(0, "hero", (1, 1), NORTH), slot(number, "switch", (1, 1), NORTH)
    wire = trigger("switch", (1, 1), "door", source="switch")
    game = Game(HALL, *parts, slot(106, "door", (5, 1)), wire, changes=[venice])
    game.hold(20, "forward").hold(60).reach(HeroState.SWITCH_ON, "action")
    assert game.hero.animation.id == f"animation-{move}"
    game.until(lambda: game["door"].state == 1)


@pytest.mark.parametrize("title", SLOTS)
def test_every_lock_and_gun_names_objects_of_its_own_game(title):
    entries = catalogue_of(title).entries
    for number in entries:
        entry = library_entry_for(number, title)
        if entry.behaviour in ("keyhole", "puzzle slot") and entry.mechanism:
            key = library_entry_for(int(entry.mechanism.partner[7:]), title)
            assert (key.behaviour, key.name[-1]) == ("pick-up", entry.name[-1])
        if entry.mechanism and entry.mechanism.gun and entry.mechanism.becomes:
            spare = library_entry_for(int(entry.mechanism.becomes[7:]), title).mechanism
            assert (spare.gun, spare.is_ammo) == (entry.mechanism.gun, True)

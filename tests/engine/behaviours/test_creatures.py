"""Where creatures go, in what mood, and the harm that they do."""

import json

import pytest
from msgspec.structs import replace

from editor.descriptions import describe_route
from editor.locations import open_location
from engine.model.navigation import NO_BOX
from engine.model.recording import Start
from engine.model.species import Blow, Mood, Strike, Temper
from engine.nav.graph import SpeciesGraph
from engine.nav.pathfinding import Search
from engine.nav.route import find_route
from engine.sim.rooms.combat import hit
from samples.workshop.models.wolf import BITE
from tests.builders import EAST, NORTH, WEST, item, room, starter, trigger
from tests.engine.rigs import (
    FLAT,
    Game,
    action,
    alternate,
    awake,
    moved,
    objects_with,
    pool,
    respecied,
)

HERO = item("hero", (1, 1))
CAUTIOUS = respecied("wolf", temper=Temper.CAUTIOUS)
STEPS = "1 . 1 . 1 . 1 . 1 . 1 . 1 ."


def hunt(plan, kind, at, *parts, changes=()):
    return Game(room(plan, height=20), HERO, awake(kind, at, WEST), *parts, changes=changes)


def chase(plan, kind, at, *parts):
    """A hunt with one more box behind the hero, so that the creature's first search ends there."""
    nook = "1" if plan[0] == "." else str(int(plan[0]) + 1)
    first, *others = plan.splitlines()
    rows = [f"{nook} {first}", *(f"# {row}" for row in others)]
    beast = awake(kind, (at[0] + 1, at[1]), WEST)
    arena, eager = room("\n".join(rows), height=20), respecied(kind, temper=Temper.AGGRESSIVE)
    return Game(arena, item("hero", (2, 1)), beast, *parts, changes=[eager])


def gets_to_the_hero(game, ticks=500):
    return any(game.hold(10).hero.health < 1000 for _ in range(ticks // 10))


@pytest.mark.parametrize(
    ("kind", "clicks", "follows"),
    [("wolf", 1, 1), ("wolf", 2, 0), ("climber", 2, 1), ("climber", 3, 0), ("bat", 8, 1)],
)
def test_a_creature_follows_only_up_what_it_can_climb(kind, clicks, follows):
    game = chase(f"{clicks} {clicks} {clicks} . . . .", kind, (6, 1))
    assert gets_to_the_hero(game) == follows


def test_the_climber_climbs_two_clicks_by_its_animation():
    game = chase("2 2 2 . . . .", "climber", (6, 1))
    game.until(lambda: game["climber"].animation.name == "climb")
    assert (game["climber"].y, game["climber"].yaw) == (0, WEST)
    assert game.hold(26)["climber"].y == 512


def test_a_wolf_finds_its_way_round_corners():
    maze = ". . . # . . .\n. # . # . # .\n. # . . . # ."
    game = hunt(maze, "wolf", (7, 1)).put("hero", 2, 3)
    assert gets_to_the_hero(game, 900)


def test_no_search_starts_for_the_box_that_the_last_one_ended_in():
    game = hunt("1 1 1 . . . .", "wolf", (6, 1))
    assert not gets_to_the_hero(game)
    assert "starts no new search" in " ".join(game.world.explain("wolf"))


@pytest.mark.parametrize(("goal", "warns"), [(1, True), (2, False)])
def test_the_route_probe_warns_of_a_search_that_never_starts(goal, warns):
    navigation, wolf = Game(room("2 1 1 . . .")).world.graph().navigation, starter().objects["wolf"]
    ends = (navigation.box_at("room", (x, 1)) for x in (6, goal))
    route = find_route(navigation, wolf.species, False, *ends)
    assert ("starts no new search" in describe_route(wolf, navigation, route)) == warns


def test_a_wolf_waits_for_one_that_moves_but_can_stand_inside_one_that_does_not():
    other = replace(awake("wolf", (6, 1), WEST), id="other")
    game = hunt(FLAT, "wolf", (6, 1), other)
    waiter, leader = game["other"], game["wolf"]
    game.until(lambda: leader.speed)
    start = waiter.point()
    game.hold(2)
    assert leader.point() != start == waiter.point()
    game.until(lambda: abs(waiter.x - leader.x) + abs(waiter.z - leader.z) > 400)
    game.until(lambda: abs(waiter.x - leader.x) + abs(waiter.z - leader.z) < 200)


def test_a_creature_in_a_room_that_is_one_box_still_moves():
    game = hunt("\n".join([". . . . ."] * 5), "wolf", (5, 5), changes=[CAUTIOUS])
    assert game.world.graph().size == 1
    assert gets_to_the_hero(game)


def test_a_walker_does_not_chase_into_water():
    wet = [pool(". . .", 1, depth=1), moved("hero", up=-200, room="pool")]
    game = hunt(FLAT, "wolf", (7, 1), changes=wet)
    assert min(game.hold(1)["wolf"].x for _ in range(400)) >= 4096
    assert "attack" not in game.told("mood")


def test_a_swimmer_chases_in_water_and_not_onto_land():
    sunk = [pool(". . . . .", 4), moved("bat", up=-900, room="pool"), respecied("bat", swims=True)]
    game = hunt(FLAT, "bat", (7, 1), changes=sunk)
    assert {game.hold(1)["bat"].room for _ in range(400)} == {"pool"}
    assert "attack" not in game.told("mood")
    game.until(lambda: game.hero.room == "pool", "forward")
    assert gets_to_the_hero(game, 900)


def test_a_creature_takes_its_other_form_when_its_room_floods():
    wolf = starter().objects["wolf"]
    eel = replace(wolf, id="eel", species=replace(wolf.species, swims=True, fly=16))
    flood = alternate("room", lambda dry: replace(dry, water=True))
    changes = [flood, objects_with(eel), respecied("wolf", other_form="eel")]
    game = hunt(FLAT, "wolf", (7, 1), trigger("pad", (1, 1), action("flip map")), changes=changes)
    assert game.hold(3)["wolf"].object is eel


def test_a_shut_door_keeps_a_wolf_out_until_it_opens():
    game = chase(FLAT, "wolf", (7, 1), item("door", (4, 1), WEST), trigger("pad", (3, 1), "door"))
    assert not gets_to_the_hero(game, 200)
    assert game["wolf"].ai.mood is not Mood.ATTACK
    assert gets_to_the_hero(game.put("hero", 3, 1))


def test_a_bulky_creature_keeps_out_of_an_open_doorway():
    bulky = respecied("wolf", is_bulky=True)
    assert not gets_to_the_hero(
        hunt(FLAT, "wolf", (7, 1), awake("door", (3, 1), WEST), changes=[bulky])
    )


def test_a_flip_gives_creatures_the_other_zones():
    level = alternate("room", lambda old: replace(old, floor_corners=room(FLAT).floor_corners))
    pad = trigger("pad", (2, 1), action("flip map"))
    game = hunt(". . . 4 . . . .", "wolf", (7, 1), pad, changes=[level])
    assert not gets_to_the_hero(game, 100)
    assert gets_to_the_hero(game.put("hero", 2, 1))


def test_an_aggressive_creature_attacks_at_once_and_a_cautious_one_stalks_first():
    assert hunt(STEPS, "wolf", (12, 1)).hold(1).told("mood") == ["attack"]
    game = hunt("\n".join([STEPS] * 2), "wolf", (6, 1), changes=[CAUTIOUS])
    assert game.hold(1).told("mood") == ["stalk"]
    game.until(lambda: game["wolf"].ai.mood is Mood.ATTACK)


@pytest.mark.parametrize("temper", Temper)
def test_out_of_reach_it_loses_interest_and_flees_when_hit(temper):
    game = hunt(f"4 {STEPS}", "wolf", (4, 1), changes=[respecied("wolf", temper=temper)])
    wolf = game.put("hero", 2, 1).hold(2)["wolf"]
    assert wolf.ai.mood is Mood.ATTACK
    assert game.put("hero", 1, 1).hold(1)["wolf"].ai.mood in (Mood.BORED, Mood.STALK)
    hit(game.world, game.hero, wolf, 1)
    assert game.hold(1)["wolf"].ai.mood is Mood.ESCAPE
    game.until(lambda: wolf.x - game.hero.x > 5000)
    assert wolf.animation.name == "run"


def test_the_search_spreads_five_boxes_a_tick_and_marks_what_lies_past_a_blocked_box():
    graph = Game(room(STEPS)).world.graph()
    row = sorted(range(graph.size), key=lambda box: graph.box(box).min_x)
    search, wolf = Search(graph), SpeciesGraph(graph, starter().objects["wolf"].species)
    search.required_box, graph.box(row[8]).is_blocked = row[0], True
    search.advance(wolf)
    assert search.target_box == row[0]
    assert [search.exits[box] for box in row[:7]] == [NO_BOX, *row[:5], NO_BOX]
    search.advance(wolf)
    assert [search.is_cut_off(box) for box in row[6:11]] == [False, False, True, True, True]


def test_a_pounce_hits_in_the_air_and_lands_on_its_landframe():
    game = hunt(FLAT, "wolf", (6, 1))
    wolf = game["wolf"]
    game.until(lambda: wolf.airborne)
    game.until(lambda: not wolf.airborne)
    assert (wolf.animation.name, wolf.frame) == ("pounce", wolf.animation.landframe.frame)
    assert game.hero.health == 950


def test_a_gunman_shoots_across_a_pit_but_not_through_a_wall():
    gun = respecied("wolf", strikes=(Strike(BITE, 7168, 50, Blow.SHOT),))
    assert gets_to_the_hero(hunt("8 . . 8 8", "wolf", (4, 1), changes=[gun]))
    assert not gets_to_the_hero(hunt("8 . # 8 8", "wolf", (4, 1), changes=[gun]))


def test_a_bat_that_is_shot_falls_to_the_floor():
    game = hunt(FLAT, "bat", (5, 1), changes=[moved("bat", up=1500)]).hold(1, "draw")
    game.until(lambda: "bat" not in game.world.state.active, "action")
    assert (game["bat"].y, game["bat"].animation.name) == (0, "dead")


def test_a_creature_pushes_the_hero_aside():
    game = Game(room(FLAT), item("hero", (1, 1), EAST), item("climber", (3, 1), NORTH))
    passed = [(game.hold(1, "forward").hero.x, game.hero.z) for _ in range(70)]
    assert min(abs(x - 3584) + abs(z - 1536) for x, z in passed) > 60


@pytest.mark.parametrize(("number", "most"), [(7, 100), (8, 400), (9, 2)])
@pytest.mark.parametrize("seed", [1, 2])
def test_the_real_games_creatures_hunt_and_can_be_killed(shared, number, most, seed):
    real = open_location(shared / "tr1/levels/opentomb_altroom2.PHD").project
    at = json.loads((shared / "tr1/traces/stand_run_stop.json").read_text())["start"]
    level, place = real.levels.first(), (at["x"], -at["y"], at["z"])
    start = Start(f"room-{at['room']}", place, at["yaw"])
    beast = replace(awake(f"object-{number}", (0, 0), WEST), room=start.room, position=place)
    real = replace(real, levels=real.levels.put(replace(level, items=level.items.put(beast))))
    game = Game.of(real, start)
    game.world.state.rng.reseed(seed)
    game.hold(30, "forward").until(lambda: game.hero.health < 1000, limit=2000)
    assert 1000 - game.hero.health <= most
    game[beast.id].health = 0
    game.until(lambda: beast.id not in game.world.state.active)
    assert game[beast.id].object.state_name(game[beast.id].state) == "death"


@pytest.mark.parametrize(("clicks", "follows"), [(2, True), (4, False)])
def test_a_bat_that_aims_at_the_heros_head_passes_only_a_block_that_is_lower(clicks, follows):
    assert gets_to_the_hero(chase(f". . {clicks} . . .", "bat", (6, 1)), ticks=900) == follows


def test_a_creature_comes_down_from_a_ledge_over_the_hero_before_it_strikes():
    game = hunt(". 4\n2 4\n. 4", "climber", (2, 1))
    game.hero.x += 400
    assert gets_to_the_hero(game)


def test_a_door_that_shuts_on_a_creature_lets_it_out():
    parts = item("door", (6, 1)), trigger("pad", (2, 1), "door", timer=2)
    game = chase(FLAT, "wolf", (8, 1), *parts).hold(1).put("hero", 3, 1)
    for _ in range(120):
        game.put("wolf", 5, 1).hold(1)
    assert game["door"].animation.name == "shut"
    assert gets_to_the_hero(game)
    assert game.blocked_boxes()

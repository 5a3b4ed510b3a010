"""Tomb Raider's enemies, each played by its starter figure."""

import pytest
from msgspec.structs import replace

from engine.model.creature_rules import Act, Check, Condition, Deed, Rule
from engine.model.room import Finish
from engine.model.species import Mood
from engine.sim.entity import Status
from formats.opening import open_path
from formats.project.source import ProjectSource
from formats.tr.catalogue import entry_for
from formats.tr.ids import number_of
from samples.workshop.models.enemies.builds import BUILDS
from samples.workshop.models.rig import id_of
from samples.workshop.models.wolf import BITE, STAND
from tests.builders import EAST, WEST, item, project, room, starter, trigger
from tests.engine.rigs import Game, action, alternate, moved, objects_with, respecied

PLAN = "\n".join([". . . . . . . . ."] * 9)
STURDY = 50000
BLOWS = {
    "bear": {3, 200, 400},
    "crocodile": {100},
    "swimming-crocodile": {100},
    **{cat: {150, 250} for cat in ("lion", "lioness", "panther")},
    "ape": {200},
    "rat": {20},
    "swimming-rat": {20},
    "t-rex": {1, 10, STURDY + 1},
    "raptor": {100},
    "winged-mutant": {30, 100, 150, 200},
    "shooting-mutant": {30, 100, 150, 200},
    "mutant": {100, 150, 200},
    "centaur": {100, 200},
    "larson": {50},
    "pierre": {25, 50},
    "skater": {40, 50, 80, 100},
    "cowboy": {70},
    "henchman": {150},
    "natla": {100, 200, 300},
    "giant-mutant": {5, 500, 505},
}


def arena(kind, *parts, plan=PLAN, at=(8, 5), once=True, changes=(), **fields):
    """The hero wakes the enemy "foe" on the first tick."""
    species = starter().objects[kind].species
    is_wet = bool(species and species.swims)
    hero = objects_with(replace(starter().objects["hero"], health=STURDY))
    return Game(
        room(plan, height=3 if is_wet else 16, water=is_wet),
        item("hero", (2, 5)),
        item(kind, at, WEST, name="foe", **fields),
        trigger("trigger", (2, 5), "foe", once=once),
        *parts,
        changes=[hero, *changes],
    ).hold(1)


@pytest.mark.parametrize("kind", BLOWS)
def test_it_hunts_the_hero_deals_its_own_damage_and_dies(kind):
    afloat = [moved("hero", up=600)] if kind == "swimming-rat" else []
    # Further off, the ape only shows off, and Larson always misses.
    game = arena(kind, at=(4 if kind in ("ape", "larson") else 8, 5), changes=afloat)
    game.until(lambda: game.hero.health < STURDY, limit=1500)
    assert STURDY - game.hero.health in BLOWS[kind]
    game["foe"].health = 0
    game.until(lambda: game["foe"].status is Status.SPENT)
    assert game["foe"].is_out_of_play == bool(game["foe"].object.species.burst)


def test_the_mummy_stays_where_it_is_and_falls_at_a_touch():
    game = arena("mummy", at=(4, 5)).hold(100)
    assert (game["foe"].yaw, game["foe"].animation.name) == (WEST, "stand")
    game.until(lambda: game["foe"].status is Status.SPENT, "forward")
    assert game.hero.health == STURDY


def test_a_wall_stops_a_fireball_whose_blast_hurts_less_further_off():
    game = arena("centaur")
    game.until(lambda: game.world.memory.missiles)
    missile = game[game.world.memory.missiles[0]]
    missile.x, missile.y, missile.z, missile.yaw = game.hero.x + 512, 100, game.hero.z, 0
    missile.pitch = 16384
    game.hold(1)
    assert missile.is_gone
    assert STURDY - game.hero.health == 100 * (1024**2 - 512**2 - 120**2) // 1024**2


def test_the_winged_mutant_flies_up_to_a_hero_whom_it_cannot_walk_to():
    plan = "\n".join(["8 8 8 . . . . . ."] * 9)
    game = arena("winged-mutant", plan=plan, at=(4, 5))
    game.until(lambda: game["foe"].y >= 2048, limit=1500)


def test_natla_lies_still_for_sixteen_seconds_and_rises_with_half_her_health():
    game = arena("natla").hold(5)
    natla = game["foe"]
    natla.health = 200
    game.until(lambda: natla.animation.name == "lie")
    assert game.hold(470)["foe"].health < 0 and not natla.ai.is_dead
    assert game.hold(15)["foe"].health == 200
    assert game.told("music") == ["54"]


def test_pierre_flees_at_forty_and_vanishes_out_of_sight():
    game = arena("pierre", plan="\n".join([". . . # . . . . ."] * 9), once=False)
    game["foe"].health = 3
    assert (game.hold(1)["foe"].health, game["foe"].ai.mood) == (40, Mood.ESCAPE)
    assert game.hold(10)["foe"].is_out_of_play


@pytest.mark.parametrize("kind", ["crocodile", "rat"])
def test_a_flood_makes_a_swimmer_of_it_and_its_body_is_left_on_the_drained_floor(kind):
    flood = alternate("room", lambda dry: replace(dry, water=True))
    game = arena(kind, trigger("pad", (3, 5), action("flip map")), changes=[flood])
    foe = game.put("hero", 3, 5).hold(3)["foe"]
    assert foe.object.id == f"swimming-{kind}" and foe.y > 3000
    foe.health = 0
    game.hold(30).world.flip(game.hero)
    assert (game.hold(1)["foe"].object.id, foe.y, foe.animation.name) == (kind, 0, "death")


@pytest.mark.parametrize(
    ("shell", "bits", "inside"),
    [
        ("pod", 0, "winged-mutant"),
        ("pod", 1, "shooting-mutant"),
        ("pod", 2, "centaur"),
        ("pod", 8, "mutant"),
        ("centaur-statue", 0, "centaur"),
    ],
)
def test_a_pod_lets_its_creature_out_when_the_hero_comes_near(shell, bits, inside):
    game = arena(shell, bits=bits, once=False).hold(30)
    assert list(game.world.state.active) == ["foe"]
    game.put("hero", 5, 5).hold(2)
    assert inside in [it.object.id for it in game.world.state.active.values()]


def test_the_double_mirrors_the_hero_passes_its_wounds_on_and_dies_in_a_pit():
    plan = "\n".join(["8 8 8 8 8 8 . 8 8"] * 9)
    game = arena("double", plan=plan).hold(10, "forward")
    double, hero = game["foe"], game.hero
    x = hero.x
    assert (game.hold(1)["foe"].x, double.yaw, hero.yaw) == (2 * 5632 - x, WEST, EAST)
    double.health -= 3
    assert game.hold(1).hero.health == STURDY - 30
    game.until(lambda: game.told("death"), "forward")
    assert double.y == 0


def test_a_rule_overrides_the_gaits_of_a_creature_only_while_it_holds():
    waits = Rule((), (Condition(Check.FARTHER, 3000),), (Deed(Act.GOAL, STAND),))
    game = arena("wolf", changes=[respecied("wolf", rules=(waits,))]).hold(100)
    assert game["foe"].x == 8704
    assert "Rule 1 of its species" in " ".join(game.world.explain("foe"))
    game.put("hero", 7, 5).until(lambda: game["foe"].state == BITE)


def test_each_figure_is_exported_under_the_games_number(cli, tmp_path):
    numbers = [*BUILDS, 6, 161, 163, 181]
    foes = [item(id_of(entry_for(n).name), (1 + k % 9, 1 + k // 9)) for k, n in enumerate(numbers)]
    hall = room(PLAN, height=16, finish=Finish("sand", "rock", "rock"))
    ProjectSource.create(project(hall, item("hero", (5, 8)), *foes), tmp_path / "all")
    status, said, _ = cli("convert", tmp_path / "all", tmp_path / "all.PHD")
    assert status == 0
    assert "\nHero: health, damage and habits" in said and "behaviour, since" not in said
    level = open_path(tmp_path / "all.PHD").project
    assert {number_of("object", it.object) for it in level.levels.first().items} == {0, *numbers}
    assert {"object-172", "object-173"} <= {it.id for it in level.objects}

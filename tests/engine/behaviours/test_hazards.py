"""Fire, lightning, the traps that fall, machinery and relics, with the starter objects."""

import pytest
from msgspec.structs import replace

from editor.edits.level.placeables import Placeable, PlaceableKind, place_in_level
from editor.edits.objects.library import with_behaviour
from editor.edits.paths import in_level
from engine.model.base import frozen
from engine.model.explorer import HeroState
from engine.model.room import Flag
from engine.play import play
from engine.sim.entity import Status
from formats.opening import open_path
from formats.tr import container
from formats.tr.compiler import compile_level
from tests.builders import EAST, WEST, item, project, room, starter, trigger
from tests.engine.rigs import FLAT, Game, pool

HERO = item("hero", (1, 1))


def placing(kind, x, yaw=EAST):
    """A change that places an object as the Place tool does."""
    what = Placeable(PlaceableKind.ITEM, kind, kind)

    def change(of):
        return in_level(
            "level", lambda it: place_in_level(of, it, what, kind, "room", (x, 1), yaw)
        )(of)

    return change


def started(kind, x, *parts, plan=FLAT, yaw=EAST):
    """A game in which the hero stands on a trigger for an object on its row."""
    trap = trigger("trigger", (1, 1), kind)
    return Game(room(plan), HERO, trap, *parts, changes=[placing(kind, x, yaw)])


def floor_at(game, x):
    return game.world.terrain.floor_at(x * 1024 + 512, 2500, 1536, "room")


def test_a_flame_scorches_from_600_and_sets_alight_from_300():
    game = started("flame-emitter", 3).hold(2)
    game.hero.x = game["flame-emitter"].x - 500
    assert game.hold(10).hero.health == 1000 - 10 * 3
    game.hero.x += 250
    game.hold(1).put("hero", 1, 1)
    assert game.hold(10).hero.health == 1000 - 11 * 3 - 10 * 5
    assert game.hold(200).hero.health == -1


def test_water_puts_the_hero_out():
    game = Game(
        room(FLAT),
        HERO,
        item("flame-emitter", (2, 1)),
        trigger("trigger", (1, 1), "flame-emitter"),
        changes=[pool(". . . .", 4)],
    )
    game.until(lambda: game.hero.explorer.flames, "forward")
    game.until(lambda: game.hero.room == "pool", "forward", limit=90)
    left = game.hold(20).hero.health
    assert 0 < game.hold(60).hero.health == left < 1000


def test_lava_kills_in_flames():
    plain = room(FLAT)
    flags = plain.flags.copy()
    flags[3, 1] = Flag.LAVA
    game = Game(replace(plain, flags=frozen(flags)), HERO)
    game.until(lambda: game.hero.health < 0, "forward")
    assert [it.object for it in game.hero.behaviour.figures(game.world, game.hero)] == [
        "flame"
    ] * 10


def test_embers_hurt_near_the_fountain_and_not_far_from_it():
    assert started("lava-fountain", 8).hold(300).hero.health == 1000
    health = started("lava-fountain", 2).hold(1).put("hero", 2, 1).hold(30).hero.health
    assert health < 1000
    assert health % 10 == 0


def test_a_lava_wedge_stops_short_of_a_step_and_kills_on_touch():
    game = started("lava-wedge", 8, plan=". . 1 . . . . .", yaw=WEST).hold(200)
    assert (game["lava-wedge"].status, game.sector_of("lava-wedge")) == (Status.SPENT, (5, 1))
    assert game.hero.health == 1000
    assert started("lava-wedge", 8, yaw=WEST).hold(2).put("hero", 4, 1).hold(200).hero.health == -1


def test_a_ceiling_that_is_placed_hangs_and_falls_on_the_hero():
    game = started("falling-ceiling", 1)
    assert game["falling-ceiling"].y > 2048
    game.hold(60)
    assert (game["falling-ceiling"].y, game["falling-ceiling"].animation.name) == (0, "fallen")
    assert game.hero.health <= 700


def test_a_sword_waits_until_the_hero_is_near():
    game = started("falling-sword", 4).hold(60)
    assert game["falling-sword"].y > 1024
    game.until(lambda: game["falling-sword"].airborne, "forward")
    assert 1536 - 47 < game["falling-sword"].x - game.hero.x + 47 <= 1536
    assert game.hold(40)["falling-sword"].y == -10


@pytest.mark.parametrize(("x", "health"), [(2, 600), (3, 1000)])
def test_lightning_flips_the_map_while_it_shows_and_strikes_within_a_sector(x, health):
    game = started("lightning", x).hold(2)
    assert (game.hero.health, game.world.memory.flipped) == (health, True)
    assert not game.hold(20).world.memory.flipped


def at_the_hammer():
    pad = trigger("pad", (4, 1), "hammer", timer=1)
    parts = item("hammer", (7, 1), WEST), item("door", (8, 1)), trigger("heavy", (7, 1), "door")
    return Game(room(FLAT), item("hero", (4, 1)), pad, *parts)


def test_the_hammer_kills_a_hero_who_stays_and_rests_if_she_leaves_early():
    assert at_the_hammer().hold(90).hero.health == -1
    game = at_the_hammer().hold(20).put("hero", 1, 1).hold(90)
    assert (game["hammer"].animation.name, floor_at(game, 4)) == ("raised", 0)


def test_a_hammer_that_misses_is_a_block_and_fires_its_heavy_trigger():
    game = at_the_hammer().hold(50).put("hero", 1, 1).hold(90)
    assert (game.hero.health, floor_at(game, 4), game["door"].animation.name) == (
        1000,
        2048,
        "open",
    )


def test_a_pillar_takes_its_floor_along_and_back():
    game = started("sliding-pillar", 4, trigger("antipad", (2, 1), "sliding-pillar"))
    assert [floor_at(game, x) for x in (4, 5)] == [2048, 0]
    assert [floor_at(game.hold(70), x) for x in (4, 5)] == [0, 2048]
    assert [floor_at(game.put("hero", 2, 1).hold(70), x) for x in (4, 5)] == [2048, 0]


def test_a_moving_bar_pushes_the_hero_and_a_cog_turns():
    game = started("moving-bar", 2, yaw=WEST).hold(60)
    assert game.hero.point() != (1536, 0, 1536)
    assert started("cog", 3).hold(5)["cog"].animation.name == "turning"


def test_the_boat_sails_away():
    game = started("boat", 3).hold(50)
    assert game.world.is_shown(game["boat"])
    assert not game.hold(50).world.is_shown(game["boat"])


def test_the_cabin_needs_three_triggers_and_then_flips_the_map():
    game = started("cabin", 5)
    for _ in range(3):
        assert not game.world.memory.flipped
        game.put("hero", 1, 1).hold(1).put("hero", 2, 1).hold(30)
    assert game.world.memory.flipped


def test_an_earthquake_shakes_the_camera_only_while_it_is_on():
    game = started("earthquake", 5, trigger("antipad", (2, 1), "earthquake")).hold(300)
    shocks = len(game.told("quake"))
    assert 0 < shocks == len(game.put("hero", 2, 1).hold(300).told("quake"))


def at_the_hand():
    plan = room(". . 2 .", finish=starter().levels.first().rooms["hall"].finish)
    return project(plan, HERO, item("lead-bar", (1, 1)), item("hand-of-midas", (3, 1)))


def exported(of, folder):
    (folder / "level.PHD").write_bytes(container.build(compile_level(of)[0]))
    return open_path(folder / "level.PHD").project


@pytest.mark.parametrize("is_exported", [False, True])
def test_the_hand_of_midas_gilds_a_bar_and_then_the_hero(is_exported, tmp_path):
    ready = exported(at_the_hand(), tmp_path) if is_exported else at_the_hand()
    game = Game()
    game.world = play(ready, ready.levels.first().id)
    game.hold(2).hold(1, "action").hold(80).hold(70, "forward").hold(40).hold(1, "action")
    assert game.hold(5).hero.state == HeroState.USE_MIDAS
    carried = [ready.objects[it].name for it in game.hold(130).hero.explorer.inventory]
    assert [name[:12] for name in carried] == ["Puzzle piece"]
    game.reach(HeroState.CLIMB_UP, "forward", "action")
    assert game.hold(90).hero.state == HeroState.DIE_MIDAS


def test_the_scion_is_taken_from_its_pedestal_and_fires_its_trigger():
    opens = trigger("pickup", (2, 1), "door", source="scion")
    game = Game(room(FLAT), HERO, item("door", (7, 1)), opens, changes=[placing("scion", 2)])
    game.hero.x = game["scion"].x - 300
    assert game.use().hero.explorer.inventory == ["scion"]
    assert game.hold(30)["door"].animation.name == "open"


def test_seizing_the_final_scion_ends_the_level():
    game = started("final-scion", 2)
    game.hero.x += 300
    assert game.hold(2, "action").hold(60).world.state.ended


def test_the_breakable_scion_is_shot_and_fires_the_heavy_trigger_under_it():
    game = started("breakable-scion", 4, item("door", (7, 1)), trigger("heavy", (4, 1), "door"))
    game.hold(1, "draw").hold(120, "action")
    assert not game.world.is_shown(game["breakable-scion"])
    assert game["door"].animation.name == "open"


def test_a_save_crystal_is_used_up_and_is_hidden_in_a_level_for_the_game(tmp_path):
    plan = room(FLAT, finish=starter().levels.first().rooms["hall"].finish)
    game = Game(plan, HERO, item("save-crystal", (2, 1)))
    game.hero.x = game["save-crystal"].x - 240
    assert game.hold(3, "action").told("pickup") == ["save-crystal"]
    ready = exported(game.world.project, tmp_path)
    entities = play(ready, ready.levels.first().id).state.entities.values()
    assert [it.status for it in entities if it.object.id == "object-83"] == [Status.HIDDEN]


NUMBERS = {
    "falling-sword": 43,
    "hammer": 44,
    "lightning": 46,
    "moving-bar": 47,
    "sliding-pillar": 52,
    "falling-ceiling": 53,
    "cog": 74,
    "save-crystal": 83,
    "hand-of-midas": 128,
    "scion": 143,
    "scion-piece": 144,
    "breakable-scion": 145,
    "final-scion": 146,
    "scion-holder": 147,
    "cabin": 162,
    "mist": 170,
    "lava-fountain": 177,
    "flame-emitter": 179,
    "lava-wedge": 180,
    "boat": 182,
    "earthquake": 183,
}


def test_each_kind_is_exported_under_the_games_number(tmp_path):
    plan = room(FLAT, finish=starter().levels.first().rooms["hall"].finish)
    ready = exported(project(plan, HERO, *(item(kind, (4, 1)) for kind in NUMBERS)), tmp_path)
    placed = sorted(it.object for it in ready.levels.first().items)
    assert placed == sorted(f"object-{number}" for number in (0, *NUMBERS.values()))
    assert {f"object-{number}" for number in (5, 45, 126, 176, 178)} <= {
        it.id for it in ready.objects
    }
    assert ready.levels.first().cutscene


def test_an_object_that_is_made_a_trap_gets_the_games_numbers():
    torch = with_behaviour(starter().objects["treasure"], "flame emitter")
    assert (torch.mechanism.damage, torch.mechanism.reach, torch.mechanism.partner) == (3, 600, "")


def test_pick_ups_on_one_spot_are_taken_together():
    game = Game(room(FLAT), HERO, item("key", (1, 1)), item("lead-bar", (1, 1))).use()
    assert sorted(game.hero.explorer.inventory) == ["key", "lead-bar"]

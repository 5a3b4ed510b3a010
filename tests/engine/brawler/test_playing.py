"""Whole fights: enemies, weapons, two players, stages from start to end, and live edits."""

import random

import pytest
from msgspec.structs import replace

from editor.play.plain_hud import go_arrow_text
from editor.render.live_stage import draw_running_stage
from engine.game.stage import StageGame
from engine.model.animation import Jump, Motion
from engine.model.base import Table
from engine.model.buttons import DEFEAT_ENEMIES, PAD_BUTTONS, button_of
from engine.model.commands import Launch, Shoot
from engine.model.fighter import FollowUp
from engine.model.recording import CannotPlay
from engine.model.stage import Entrance, Patch
from engine.play import play, play_stage
from engine.sim.stage.action import Action
from engine.sim.stage.state import Party
from formats.opening import open_path
from samples.workshop.street.bot import brawl_buttons
from tests.builders import Run, item, room
from tests.engine.brawler.arena import (
    DUMMY,
    RULES,
    animation,
    blocker,
    figure,
    jab,
    spawn,
    street,
    telegraphed_jab,
)


def play_through(world, seconds=600):
    """Gives the events, tick by tick, until the stage ends or the last life is lost."""
    for _ in range(seconds * world.rules.tick_rate):
        if world.state.ended or not world.pads[0].actor:
            return
        yield world.step(brawl_buttons(world))


def test_an_enemy_closes_in_and_attacks(arena):
    game = arena(figure("thug"), spawn("thug", 300, 170))
    game.until(lambda: game["ada"].health < 100)
    assert abs(game["thug"].z - game["ada"].z) <= 13


@pytest.mark.parametrize(("distance", "attack"), [(30, "attack1"), (55, "attack2"), (90, "idle")])
def test_an_enemy_chooses_its_attack_by_range(arena, distance, attack):
    game = arena(figure("thug", walking=("nomove",)), spawn("thug", 100 + distance))
    seen = (game.hold(1)["thug"].animation.name for _ in range(400))
    assert next((name for name in seen if name != "idle"), "idle") == attack


def test_an_enemy_that_spawns_in_sight_drops_in(arena):
    game = arena(spawn("thug", 250), spawn("thug", 400, alias="far"), drops_enemies_in=True)
    assert (game["thug"].y >= 240, game["far"].y) == (True, 0)
    assert game.hold(300)["thug"].y == 0


def test_a_crate_is_in_the_way_until_it_breaks_and_drops_a_weapon(arena):
    game = arena(figure("ada", jab(damage=9)), spawn("crate", 150, item="pipe"))
    assert game.hold(200, "right")["ada"].x < 125
    game.tap("attack").until(lambda: game["crate"] is None)
    game.hold(20, "right").tap("attack").hold(60)
    assert game["ada"].current_frame.picture.image.endswith("-pipe.png")


def test_a_weapon_has_its_own_attack_and_is_dropped_on_a_hit(arena):
    thug = figure("thug", health=99, walking=("chase",))
    game = arena(thug, figure("pipe", shots=3), spawn("pipe", 100), spawn("thug", 170))
    game["thug"].is_controlled = False
    game.tap("attack").hold(60).hold(4, "right").tap("attack").hold(30)
    assert game["thug"].health == 99 - 14
    game["thug"].is_controlled = True
    game.until(lambda: game["ada"].health < 100)
    assert game["ada"].weapon is None
    assert [pipe for pipe in game.all("pipe") if pipe.z == game["ada"].z]


@pytest.mark.parametrize(("flag", "can_jump"), [(0, True), (1, False), (2, True), (3, False)])
def test_a_weapon_models_modelflag_says_whether_it_inherits_animations(arena, flag, can_jump):
    game = arena(figure("ada_pipe", model_flag=flag), spawn("pipe", 100))
    assert game.tap("attack").hold(60)["ada"].weapon.object.id == "pipe"
    assert game.tap("jump")["ada"].is_in_air == can_jump


def test_a_shot_costs_energy_and_a_tossed_one_comes_down(arena):
    first, second = animation("ada", "freespecial2").frames
    lob = replace(second, commands=(Shoot("spark", 40, "toss"),))
    game = arena(figure("ada", animation("ada", "freespecial2", frames=(first, lob))))
    assert game.hold(10).tap("attack2")["ada"].energy == 20
    game.until(lambda: game["spark"])
    assert game.hold(60)["spark"].y > 80
    game.until(lambda: game["spark"].action is Action.EXPLODE, limit=200)
    assert (game["spark"].y, game["spark"].vx) == (0, 0)


def test_a_hit_leads_on_to_its_follow_up_and_a_miss_does_not(arena):
    ada = figure("ada", replace(jab(), follow_up=FollowUp("attack3")))
    assert arena(ada, spawn("thug")).tap("attack").hold(9)["ada"].animation.name == "attack3"
    assert arena(ada).tap("attack").hold(9)["ada"].animation.name == "attack1"


def test_two_players_have_their_own_buttons_and_bring_their_own_enemies(arena):
    extra = spawn("thug", 250, least_players=2)
    assert arena(extra)["thug"] is None
    game = arena(extra, players=("ada", "ada")).hold(40, "left", "2:down")
    first, second = game.all("ada")
    assert (round(first.x), first.z, second.x, round(second.z)) == (76, 200, 40, 182)
    assert game["thug"]


def test_the_last_boss_takes_the_others_with_it(arena):
    game = arena(spawn("thug", health=1, boss=True), spawn("thug", 280, alias="other"))
    assert game.tap("attack").hold(10)["other"].is_dead
    game.until(lambda: game.world.state.ended)


def test_the_way_on_is_shown_once_the_last_enemy_is_gone(arena):
    game = arena(spawn("thug")).hold(1)
    assert not go_arrow_text(StageGame(game.world))
    game.tap(DEFEAT_ENEMIES).until(lambda: go_arrow_text(StageGame(game.world)) == "GO →")


@pytest.mark.parametrize("wall", [0, 20])
def test_a_missile_flies_on_unspent_from_the_ground_or_from_a_wall(arena, wall):
    game = arena(walls=Table([Patch(60, 232, 0, 0, 80, 80, 72, wall, "step")]))
    game.hold(20).tap("attack2").until(lambda: game["spark"])
    start = game["spark"].x
    spark = game.hold(20)["spark"]
    assert (spark.y, spark.health) == (wall + 48, 1) and spark.x > start + 20


def test_a_tester_can_defeat_every_enemy(arena):
    assert arena(spawn("thug")).tap(DEFEAT_ENEMIES)["thug"].is_dead


@pytest.mark.parametrize("rules", RULES)
def test_the_street_can_be_won(rules):
    world = play(street(), "street", rules)
    deaths = sum(event.kind == "death" for events in play_through(world) for event in events)
    assert world.state.ended
    assert deaths >= 6


def test_the_first_stage_of_beats_of_rage_is_played_to_its_end(shared):
    project = open_path(shared / "openbor/modules/beats-of-rage").project
    stage = project.stages.first()
    world, kinds, pictures = play(project, stage.id), set(), set()
    for events in play_through(world):
        kinds |= {event.kind for event in events}
        if world.state.tick % 2000 == 0:
            pictures.add(draw_running_stage(StageGame(world)).tobytes())
    assert world.state.ended
    assert len(world.memory.fired) == len(stage.entries)
    assert {"hit", "death", "sound", "quake", "end"} <= kinds
    assert len(pictures) == world.state.tick // 2000 > 5


@pytest.mark.parametrize("name", ["beats-of-rage", "double-dragon"])
def test_every_stage_of_a_real_module_starts_and_is_drawn(shared, name):
    project = open_path(shared / "openbor/modules" / name).project
    for stage in project.stages:
        world = play(project, stage.id)
        for _ in range(300):
            world.step(brawl_buttons(world))
        assert draw_running_stage(StageGame(world)).shape[1::-1] == stage.screen


def summary(world):
    return [
        (it.id, it.x, it.y, it.z, it.animation.id, it.frame, it.health) for it in world.actors()
    ]


def mashing(seed, ticks):
    dice, every = random.Random(seed), [button_of(n, it) for n in (0, 1) for it in PAD_BUTTONS]
    presses = ({"right", "2:right"} ^ set(dice.sample(every, 3)) for _ in range(ticks // 20))
    return [held for held in presses for _ in range(20)]


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("seed", range(3))
def test_a_restored_snapshot_runs_on_as_the_game_did(rules, seed):
    world, inputs = play_stage(street(), "street", rules, Party(["ada"] * 2)), mashing(seed, 3000)
    for held in inputs[: 700 * (seed + 1)]:
        world.step(held)
    snapshot, rest = world.snapshot(), inputs[world.state.tick :]
    first = [(world.step(held), summary(world)) for held in rest]
    world.restore(snapshot)
    assert [(world.step(held), summary(world)) for held in rest] == first


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("seed", range(4))
def test_the_game_survives_edits_that_take_away_what_is_in_use(rules, seed):
    dice, world = random.Random(seed), play_stage(street(), "street", rules, Party(["ada"] * 2))
    for held in mashing(seed, 3000):
        world.step(held)
        if world.state.tick % 50:
            continue
        obj = dice.choice([actor.object for actor in world.actors()])
        stage = street().stages["street"]
        gone = dice.sample([each.id for each in obj.animations], len(obj.animations) // 2)
        edits = (
            {"objects": street().objects.without(obj.id)},
            {
                "objects": street().objects.put(
                    replace(obj, animations=obj.animations.without(*gone))
                )
            },
            {
                "objects": street().objects.put(
                    replace(
                        obj,
                        behaviour=dice.choice(["enemy", "item", "pshot", "player", ""]),
                        fighter=None,
                    )
                )
            },
            {"stages": Table([replace(stage, entries=stage.entries[::2], order=(0,))])},
            {},
        )
        world.set_project(replace(street(), **dice.choice(edits)))
        draw_running_stage(StageGame(world))
    assert world.state.tick == 3000


def test_a_dragged_spawn_takes_its_enemy_along_and_a_deleted_one_takes_it_away(arena):
    game = arena(spawn("thug", 200))
    world, stage = game.world, game.world.stage
    world.set_project(
        replace(world.project, stages=Table([replace(stage, entries=(spawn("thug", 260),))]))
    )
    assert game.hold(5)["thug"].x == 260
    world.set_project(replace(world.project, stages=Table([replace(stage, entries=())])))
    assert game.hold(5)["thug"] is None


def test_rules_that_do_not_fit_the_level_are_refused_in_words(tomb):
    with pytest.raises(CannotPlay, match=r"stage, which tr1 cannot play\. Use openbor-2011 or"):
        play(street(), "street", "tr1")
    with pytest.raises(CannotPlay, match=r"rooms, which openbor-4 cannot play\. Use tr1"):
        play(tomb, tomb.levels.first().id, "openbor-4")


def test_root_motion_and_marker_effects_work_in_rooms_too():
    first, second = animation("ada", "idle").frames
    frames = (first, replace(second, motion=Motion(forward=10)))
    hop = animation("ada", "idle", frames=frames, loop=None, jumpframe=Jump(1, "dust", Launch()))
    world = Run(room(". . ."), item("thug", (1, 1), name="visitor", bits=31)).world
    visitor = replace(street().objects["thug"], animations=Table([hop]))
    world.set_project(replace(world.project, objects=Table([visitor, street().objects["dust"]])))
    [entity] = world.state.entities.values()
    start, counts = entity.x, []
    for _ in range(30):
        world.step()
        counts.append(len(world.state.entities))
    assert entity.x == start + 10 * visitor.scale
    assert (max(counts), counts[-1]) == (2, 1)


def test_a_jump_can_be_steered_only_with_air_control(arena):
    for control, lands_at in ((0, 100), (4, 160)):
        game = arena(figure("ada", air_control=control)).tap("jump").hold(100, "right")
        assert round(game["ada"].x) == lands_at


def test_an_enemy_breaks_out_of_too_many_hits_in_a_row(arena):
    escape = animation("thug", "attack2", id="special2", name="special2")
    thug = figure("thug", escape, escapes_after=1, **DUMMY)
    game = arena(figure("ada", chain=(1,)), thug, spawn("thug"))
    assert game.tap("attack").hold(40)["thug"].animation.name == "pain"
    assert game.tap("attack").hold(20)["thug"].animation.name == "special2"


def test_a_biker_that_is_its_own_rider_leaves_another_when_it_is_hit(arena):
    game = arena(figure("thug", variety="biker", rider="thug"), spawn("thug"))
    game.until(lambda: game.tap("attack").count("hit"))
    assert [it.is_dead for it in game.all("thug")].count(False) == 1


def test_a_biker_rides_back_and_forth_until_its_rider_is_knocked_off(arena):
    bike = figure("thug", variety="biker", rider="thug", id="bike", attacking=("noattack",))
    biker = replace(bike, name="Bike")
    game = arena(biker, spawn("bike", 300))
    game.until(lambda: game["bike"].facing == 1)
    bike, rider = game.hold(1, DEFEAT_ENEMIES).all("bike")
    assert (rider.object.id, rider.is_down) == ("thug", True)
    game.until(lambda: bike.is_gone)


def test_an_enemy_that_spawns_inside_an_obstacle_is_stuck_under_version_4_only(arena):
    game = arena(figure("thug"), spawn("crate", 260), spawn("thug", 270)).hold(1500)
    assert (game["thug"].x == 270) == (game.world.rules.name == "openbor-4")
    game.world.kill(game["crate"], "NONE")
    game.until(lambda: game["thug"].x < 200)


def test_an_enemy_blocks_only_an_attack_whose_box_it_has_seen(arena):
    for attack, outcome in ((telegraphed_jab(), (1, 30)), (jab(), (0, 26))):
        game = arena(figure("ada", attack), blocker(), spawn("thug")).tap("attack").hold(40)
        assert (game.count("block"), game["thug"].health) == outcome


@pytest.mark.parametrize(
    ("height", "dropped_from", "start"),
    [(1200, 0, (212, 0)), (500, 0, (200, 500)), (40, 0, (200, 40)), (500, 600, (200, 500))],
)
def test_a_player_starts_on_a_wall_unless_it_is_too_tall(arena, height, dropped_from, start):
    wall = Patch(0, 210, 0, 0, 900, 900, 90, height, "wall")
    game = arena(walls=Table([wall]))
    stage = replace(game.world.stage, entrances=(Entrance(100, 40, dropped_from),))
    project = replace(game.world.project, stages=Table([stage]))
    world = play_stage(project, stage.id, game.world.rules.name, Party(["ada"]))
    for _ in range(400):
        world.step(set())
    assert (world.state.hero.z, world.state.hero.y) == start


def test_a_stage_that_is_all_on_a_high_wall_is_played_there(arena):
    game = arena(walls=Table([Patch(0, 300, 0, 0, 900, 900, 200, 500, "wall")])).hold(10)
    assert (game["ada"].x, game["ada"].y, game["ada"].z) == (100, 500, 200)

"""The parts of the update loop that the recordings do not show, under both rule sets."""

from msgspec.structs import replace

from engine.model.animation import Link, Platform, Transition
from engine.model.base import Table
from engine.model.commands import Create, Quake
from engine.model.objects import Remap
from engine.model.stage import Limit, Patch
from engine.sim.stage.action import Action
from engine.sim.stage.appearance import colours_of, dying_remap, is_blinked_out
from tests.engine.brawler.arena import DUMMY, animation, figure, jab, spawn


def test_running_out_of_time_costs_a_life_and_winds_the_clock_up(arena):
    game = arena(time=1)
    assert game.until(lambda: game["ada"].is_dead) == 400
    game.world.set_project(
        replace(game.world.project, stages=Table([replace(game.world.stage, time=9)]))
    )
    game.until(lambda: game.pad.lives == 2)
    assert (game["ada"].health, game.world.memory.time_left) == (100, 9 * 400)


def test_a_returning_player_blinks_cannot_be_hit_and_fells_the_enemies(arena):
    pit = Patch(40, 240, 1, 1, 30, 30, 90, 0, "pit")
    game = arena(spawn("thug", 250), holes=Table([pit]))
    game.until(lambda: game.pad.lives == 2, "left")
    ada, now = game["ada"], game.world.state.tick
    assert game["thug"].is_down
    assert ada.effects.invincible_until == now + 400
    assert {is_blinked_out(game.world, ada, tick) for tick in range(now, now + 40)} == {True, False}
    game.hold(400)
    assert not any(is_blinked_out(game.world, ada, tick) for tick in range(now + 400, now + 440))


def test_a_shielded_fighter_is_not_hit_until_the_shield_ends(arena):
    game = arena(
        figure(
            "ada",
            jab(knockdown=1, knockback=replace(jab().frames[1].attacks[0].knockback, forward=0)),
        ),
        figure("thug", rise_shield=1, **DUMMY),
        spawn("thug"),
    )
    game.tap("attack").until(lambda: game["thug"].effects.invincible_until)
    assert game.tap("attack").hold(200).count("hit") == 1
    assert game.tap("attack").hold(40).count("hit") == 2


def test_the_last_life_is_not_replaced(arena):
    game = arena(lives=1, time=1)
    game.until(lambda: game["ada"] is None)
    assert game.hold(900)["ada"] is None


def test_a_respawn_animation_ends_in_idle(arena):
    entrance = animation("ada", "get", id="respawn", name="respawn")
    game = arena(figure("ada", entrance), time=1)
    game.until(lambda: game.pad.lives == 2)
    assert game["ada"].animation.name == "respawn"
    assert game.hold(40)["ada"].animation.name == "idle"


def test_an_enemy_that_is_not_controlled_stays_put(arena):
    game = arena(figure("thug"), spawn("thug", 280))
    game["thug"].is_controlled = False
    assert game.hold(400)["thug"].x == 280


def test_a_holder_and_its_victim_walk_and_ride_together(arena):
    deck = Platform(-150, 30, 0, 0, 300, 300, 60, 10)
    frames = (replace(animation("crate", "idle").frames[0], platform=deck, bodies=()),)
    raft = figure(
        "dust", animation("crate", "idle", id="walk", name="walk", frames=frames), speed=0.1
    )
    raft = replace(raft, id="raft", name="Raft")
    game = arena(raft, spawn("raft", faces_right=True), spawn("thug", 190, y=20))
    game["ada"].y = 20
    game.hold(80).until(lambda: game["ada"].partner, "right")
    ada, thug = game.hold(30)["ada"], game["thug"]
    start, gap = ada.x, round(thug.x - ada.x)
    assert gap in (31, 32)
    game.hold(100)
    assert (ada.y, round(ada.x - start), round(thug.x - ada.x)) == (10, 5, gap)
    game.hold(50, "right")
    assert (round(ada.x - start), round(thug.x - ada.x)) in {(37, gap), (38, gap)}
    assert ada.animation.name == "grabwalk"


def test_a_bounce_shakes_the_screen_unless_the_fighter_has_noquake(arena):
    for no_quake, quakes in ((False, 1), (True, 0)):
        thug = figure("thug", no_quake=no_quake, **DUMMY)
        game = arena(figure("ada", jab(knockdown=1)), thug, spawn("thug"))
        assert game.tap("attack").hold(300).count("quake") == quakes


def test_an_automatic_landing_neither_bounces_nor_hurts(arena):
    thug = figure("thug", animation("ada", "get", id="land", name="land"), **DUMMY)
    game = arena(thug, spawn("thug", 150), lands_throws=True)
    game.until(lambda: game["ada"].partner, "right")
    game.tap("left", "attack").until(lambda: game["thug"].animation.name == "land")
    assert (game["thug"].health, game.count("quake")) == (30, 0)


def test_walking_off_a_wall_plays_walkoff(arena):
    game = arena(walls=Table([Patch(60, 240, 0, 0, 60, 60, 90, 30, "step")]))
    game.hold(40).until(lambda: game["ada"].animation.name == "walkoff", "right")
    game.until(lambda: game["ada"].animation.name == "idle")
    assert game["ada"].y == 0


def test_a_frozen_fighter_stands_still_thaws_and_is_felled_by_another_blow(arena):
    ada = figure("ada", jab(freeze_time=1), chain=(1,))
    game = arena(ada, spawn("thug"))
    game.tap("attack").until(lambda: game.count("hit"))
    assert {game.hold(1)["thug"].frame for _ in range(195)} == {0}
    game.until(lambda: game["thug"].frame == 1, limit=100)
    game.tap("attack").hold(60).tap("attack").hold(20)
    assert game["thug"].is_down


def test_a_frozen_attacker_hits_nobody(arena):
    game = arena(spawn("thug", 200))
    game.tap("attack").until(lambda: game["ada"].current_frame.attacks)
    game["ada"].effects.is_frozen, game["ada"].effects.frozen_until = True, game.world.now + 100
    game.world.index.move_to(game["thug"], 135, 200)
    assert game.hold(99).count("hit") == 0
    assert game.hold(2).count("hit") == 1


def test_a_forced_remap_and_a_seal_wear_off(arena):
    ada = figure("ada", jab(remap=2, remap_time=1, seal=5, seal_time=1), hurts=None)
    game = arena(replace(ada, remaps=(Remap(""), Remap(""))), players=("ada", "ada"))
    first, second = game.all("ada")
    game.world.index.move_to(second, 135, first.z)
    game.tap("attack").hold(100).tap("2:attack2")
    assert (colours_of(second).remap, second.animation.name) == (2, "idle")
    game.hold(110).tap("2:attack2")
    assert (colours_of(second).remap, second.animation.name) == (0, "freespecial2")


def test_low_health_flashes_and_the_shown_health_catches_up(arena):
    game = arena(figure("ada", jab(damage=20)), spawn("thug", dying_remap=1, dying_slowly=15))
    thug = game.hold(40)["thug"]  # A new entity's bar fills up from empty.
    assert thug.shown_health == 30
    assert {dying_remap(thug, tick) for tick in range(40)} == {0}
    game.tap("attack").until(lambda: thug.health == 10)
    assert {dying_remap(thug, tick) for tick in range(40)} == {0, 1}
    assert [game.hold(5) and thug.shown_health for _ in range(5)] == [24, 19, 14, 10, 10]


def test_one_who_is_knocked_down_hurts_others_only_if_blasted(arena):
    for blasts, health in ((False, 30), (True, 22)):
        ada = figure("ada", jab(knockdown=1, blasts=blasts))
        game = arena(ada, spawn("thug"), spawn("thug", 190, alias="behind"))
        assert game.tap("attack").hold(300)["behind"].health == health


def test_knockdowns_add_up_against_steadiness(arena):
    ada = figure("ada", jab(knockdown=1), chain=(1,))
    game = arena(ada, figure("thug", steadiness=1, **DUMMY), spawn("thug"))
    assert game.tap("attack").hold(20)["thug"].action is Action.PAIN
    assert game.hold(40).tap("attack").hold(20)["thug"].action is Action.FALL


def test_a_corpse_can_stay_and_no_longer_counts_as_an_enemy(arena):
    game = arena(figure("thug", health=1, remains=3, **DUMMY), spawn("thug"), goal=0)
    game.tap("attack").until(lambda: game.world.state.ended)
    assert game["thug"].is_corpse


def test_frames_create_entities_and_shake_the_screen(arena):
    first, *others = jab().frames
    first = replace(first, commands=(Create("bun", forward=30, up=20), Quake(6)))
    game = arena(figure("ada", animation("ada", "attack1", frames=(first, *others))))
    bun = game.tap("attack").hold(100)["bun"]
    assert (bun.x, bun.y, game.count("quake")) == (130, 0, 1)


def test_a_transition_leads_from_walking_to_standing(arena):
    stopping = animation("ada", "get", id="stop", name="stop", state=1, next=Link("idle"))
    walk = animation("ada", "walk", state=1, transitions=(Transition(0, 3, 3, Link("stop")),))
    game, seen = arena(figure("ada", walk, stopping)).hold(10, "right"), []
    for _ in range(150):
        seen.append(game.hold(1)["ada"].animation.name)
    assert list(dict.fromkeys(seen)) == ["walk", "stop", "idle"]


def test_a_stage_can_run_left_and_a_limit_stops_its_camera(arena):
    game = arena(Limit("limit", 0, "x", 500, 640), direction="left")
    assert (game.world.memory.camera_x, game["ada"].x, game["ada"].facing) == (640, 860, -1)
    assert game.hold(900, "left").world.memory.camera_x == 500


def test_a_player_does_not_come_in_over_a_hole(arena):
    game = arena(holes=Table([Patch(60, 240, 1, 1, 80, 80, 90, 0, "pit")]))
    assert (game.hold(400).pad.lives, game["ada"].y) == (3, 0)


def test_an_object_that_creates_itself_does_not_hang_the_game(arena):
    first, *others = animation("dust", "idle").frames
    frames = (replace(first, commands=(Create("dust"),)), *others)
    game = arena(figure("dust", animation("dust", "idle", frames=frames)), spawn("dust"))
    assert 1 < len(game.hold(10).all("dust")) < 20

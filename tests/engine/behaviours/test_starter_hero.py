"""The starter hero's distances and times. The figures were measured from the game's heroine."""

import math

import numpy as np
import pytest

from engine.model.angles import DEGREE, bearing, wrap
from engine.model.explorer import RADIUS, HeroState
from engine.model.heights import CLICK, SECTOR
from engine.model.posing import bone_matrices
from tests.builders import WEST, item, room, starter
from tests.engine.rigs import Game, awake, respecied

HERO = "hero"
EDGE = 4 * SECTOR


def about(distance):
    return pytest.approx(distance, abs=5)


def on_the_flat():
    return Game(room("\n".join([". " * 16] * 3), height=20), item(HERO, (3, 2))).hold(5)


def gone(game):
    """How far the hero is from where it began on the flat."""
    return abs(game.hero.x - 3584) + abs(game.hero.z - 2560)


def before_a_gap(sectors, rise=0):
    plan = f"20 20 20 {'. ' * sectors} {f'{20 + rise} ' * 3}"
    return Game(room(plan, height=45), item(HERO, (1, 1))).hold(5)


def at_the_edge(sectors, rise=0):
    game = before_a_gap(sectors, rise)
    game.hero.x = EDGE - 300
    return game.hold(60, "forward", "walk").hold(40)


def launch(game, way="forward"):
    return game.until(lambda: game.hero.airborne, way, "jump")


def gets_across(game, grabs):
    launch(game)
    game.until(lambda: not game.hero.airborne, *["action"] * grabs)
    return game.hero.y > 10 * CLICK


def until_running(game, *buttons):
    return game.until(lambda: game.hero.state == HeroState.RUN and game.hero.speed > 20, *buttons)


@pytest.mark.parametrize("way", ["forward", "back", "left", "right"])
def test_a_standing_jump_covers_a_third_of_a_sector_before_it_rises(way):
    game = on_the_flat()
    assert (launch(game, way), gone(game)) == (12, 347)


@pytest.mark.parametrize(
    ("pressed", "ticks", "distance"),
    [(1, 28, 1175), (20, 28, 1175), (21, 29, 1222), (22, 39, 1692), (33, 50, 2209)],
)
def test_a_running_jump_waits_for_a_footfall(pressed, ticks, distance):
    game = on_the_flat().hold(pressed, "forward")
    assert (pressed + launch(game), gone(game)) == (ticks, about(distance))


@pytest.mark.parametrize(
    ("buttons", "held", "ticks", "distance"),
    [
        (["forward"], 2, 24, 559),
        (["forward"], 20, 37, 1140),
        (["forward"], 45, 66, 2479),
        (["forward", "walk"], 2, 45, 222),
        (["back"], 2, 29, 832),
        (["back", "walk"], 90, 111, 896),
    ],
)
def test_the_hero_comes_to_rest_where_the_heroine_does(buttons, held, ticks, distance):
    game = on_the_flat().hold(held, *buttons)
    assert (held + game.reach(HeroState.STAND), gone(game)) == (ticks, about(distance))


@pytest.mark.parametrize(
    ("gap", "rise", "grabs", "clears"),
    [(1, 2, 0, True), (2, 0, 0, False), (2, 0, 1, True), (2, 1, 1, True), (3, 0, 1, False)],
)
def test_a_standing_jump_clears_one_sector_and_two_with_a_grab(gap, rise, grabs, clears):
    assert gets_across(at_the_edge(gap, rise), grabs) == clears


@pytest.mark.parametrize(
    ("gap", "grabs", "clears"), [(2, 0, True), (3, 0, False), (3, 1, True), (4, 1, False)]
)
def test_a_hop_back_is_run_up_enough_for_two_sectors_and_three_with_a_grab(gap, grabs, clears):
    game = at_the_edge(gap).hold(2, "back").hold(40).hold(3, "forward")
    assert gets_across(game, grabs) == clears


def test_the_longest_jump_forgives_a_press_that_is_a_few_ticks_early():
    def clears(tick):
        return gets_across(before_a_gap(3).hold(tick, "forward"), grabs=True)

    assert [tick for tick in range(38, 60) if clears(tick)] == list(range(44, 55))


def test_ten_sectors_of_running_jumps_take_as_long():
    game = on_the_flat()
    assert game.until(lambda: gone(game) >= 10 * SECTOR, "forward", "jump") == 173


def test_a_jump_straight_up_reaches_as_high():
    def catches(ledge):
        game = Game(room(". 7", height=20), item(HERO, (1, 1))).hold(40, "forward").hold(40)
        game.world.terrain.raise_floor(2560, 2048, 1536, "room", ledge - 7 * CLICK)
        return game.hold(5, "jump").hold(60, "action").hero.state == HeroState.HANG

    assert catches(1825)
    assert not catches(1835)


@pytest.mark.parametrize(("clicks", "ticks"), [(2, 32), (3, 67), (4, 97), (7, 107)])
def test_a_climb_takes_as_long(clicks, ticks):
    game = Game(room(f". {clicks} {clicks}", height=20), item(HERO, (1, 1)))
    game.until(
        lambda: game.hero.state in (HeroState.CLIMB_UP, HeroState.JUMP_UP), "forward", "action"
    )
    assert until_running(game, "forward", "action") == pytest.approx(ticks, abs=2)
    assert game.hero.y == clicks * CLICK


@pytest.mark.parametrize(
    ("kind", "buttons", "stance", "ticks"),
    [
        ("push-block", ["forward"], HeroState.PUSH, 199),
        ("push-block", ["back"], HeroState.PULL, 228),
        ("lever", [], HeroState.SWITCH_ON, 45),
    ],
)
def test_work_takes_as_long(kind, buttons, stance, ticks):
    parts = (room(". . . ."), item(kind, (3, 1))) if buttons else (room(". ."), item(kind, (2, 1)))
    game = Game(*parts, item(HERO, (2, 1))).hold(30, "forward").hold(30).hold(1, "action")
    taking_hold = game.reach(stance, "action", *buttons)
    assert taking_hold + game.reach(HeroState.STAND) == pytest.approx(ticks, abs=1)


def test_a_pushed_block_arrives_as_late():
    game = Game(room(". . . ."), item("push-block", (3, 1)), item(HERO, (2, 1)))
    taking_hold = (
        game.hold(30, "forward")
        .hold(30)
        .hold(1, "action")
        .reach(HeroState.PUSH, "action", "forward")
    )
    moving = game.until(lambda: not game["push-block"].device.is_moving)
    assert taking_hold + moving == pytest.approx(174, abs=1)


@pytest.mark.parametrize("run_up", [0, 5])
def test_a_leaping_kick_hurts_a_wolf_once_on_its_way_down(run_up):
    parts = room(". . . . ."), item(HERO, (1, 1)), awake("wolf", (2, 1), WEST)
    game = Game(*parts, changes=[respecied("wolf", gaits=())])
    game["wolf"].x += 500
    game.hold(run_up, "forward").hold(1, "kick").rest()
    assert game["wolf"].health == 3
    assert game.told("marker") == ["jumpframe", "dropframe", "landframe"]


def test_a_leaping_kick_off_a_ledge_holds_its_blow_until_it_lands():
    game = Game(room("6 . . .", height=20), item(HERO, (1, 1))).hold(1, "kick").hold(30)
    assert game.hero.airborne and game.hero.current_frame.attacks
    assert (game.rest().hero.y, game.hero.health) == (0, 1000)


def test_leaping_kicks_alone_defeat_a_wolf_that_fights_back():
    plan = "\n".join([". " * 12] * 5)
    game = Game(room(plan), item(HERO, (2, 3)), awake("wolf", (9, 3), WEST))
    wolf = game["wolf"]
    for _ in range(1500):
        turn = wrap(bearing(int(wolf.x - game.hero.x), int(wolf.z - game.hero.z)) - game.hero.yaw)
        distance = math.dist((wolf.x, wolf.z), (game.hero.x, game.hero.z))
        if wolf.health <= 0:
            break
        if abs(turn) > 15 * DEGREE:
            game.hold(1, "right" if turn > 0 else "left")
        else:
            game.hold(1, "back" if distance < 600 else "kick" if distance < 1800 else "walk")
    assert wolf.health <= 0 < game.hero.health


def joints(kind, animation, name, point):
    """Where a point of a bone is on each of an animation's ticks."""
    bone = [each.name for each in kind.bones].index(name)
    ticks = range(len(animation.frames))
    poses = (bone_matrices(kind.bones, animation.keyframes, tick) for tick in ticks)
    return np.array([pose[bone] @ (*point, 1) for pose in poses])[:, :3]


@pytest.mark.parametrize(
    ("role", "way"), [("walk", 1), ("run", 1), ("walk back", -1), ("step off", 1), ("push", 1)]
)
def test_a_planted_foot_stays_where_it_is(role, way):
    hero = starter().objects[HERO]
    animation = hero.roles[role]
    speeds = np.floor(animation.speed + animation.acceleration * np.arange(len(animation.frames)))
    toe = joints(hero, animation, "left foot", (0, -44, 84))[::2]
    toe[:, 2] += way * speeds.cumsum()[::2]
    planted = (toe[1:, 1] < 3) & (toe[:-1, 1] < 3)
    assert planted.any()
    assert np.abs(np.diff(toe, axis=0))[planted].max() < 8


@pytest.mark.parametrize(("role", "move"), [("pull lever", "pulled"), ("push lever", "pushed")])
def test_a_hand_stays_on_a_levers_handle(role, move):
    hero, lever = starter().objects[HERO], starter().objects["lever"]
    hand = joints(hero, hero.roles[role], "right forearm", (0, -140, 0))
    hand[:, 2] += SECTOR // 2 - RADIUS
    handle = joints(lever, lever.roles[move], "handle", (45, 0, -120))
    assert np.abs(hand[14:28] - handle[14:28]).max() < 10

"""The hero against diagonal walls and steps, and seeded random play with all the later moves."""

import random

import pytest

from editor.edits.level.corners import set_corner, set_diagonal, set_diagonal_wall
from engine.behaviours.explorer.hero import force_state
from engine.model.angles import DEGREE
from engine.model.explorer import HeroState as S
from engine.model.heights import CLICK, SECTOR, Corner, Diagonal
from engine.model.recording import Start
from engine.model.room import Side
from engine.play import play
from engine.terrain.sector import WALL
from tests.builders import item, room, starter
from tests.engine.behaviours.later_rigs import HERO, generated, later, settle
from tests.engine.states import state_of

PRESSES = [
    *["forward"] * 4,
    *["forward action"] * 4,
    *("forward jump", "forward jump action", "forward left", "forward right", "left", "back"),
    *("jump action", "action", "action left", "action back", "action step_right", "roll", "jump"),
    *("crouch forward", "crouch back action", "forward sprint", "forward sprint jump", ""),
]
SHIFTED = {S.CLIMB_UP, S.HANDSTAND, S.CLIMB_OUT_OF_WATER, S.HANG_TO_CROUCH, S.CRAWL_TO_HANG}
"""The states in which the hero's position lags behind its animation."""


def beyond_line(hero):
    """How far past the line x + z = 6 sectors, which the north-east of `halved` is cut off by."""
    return hero.x + hero.z - 6 * SECTOR


def halved(kind):
    place = room(". # # #\n. . # #\n. . . #\n. . . .", height=20)
    line = [(1, 4), (2, 3), (3, 2), (4, 1)]
    if kind == "wall":
        return set_diagonal_wall(place, line, Corner.NORTH_EAST)
    stepped = set_diagonal(place, line, Side.FLOOR, Diagonal.STEP_NE)
    return set_corner(stepped, line, Side.FLOOR, Corner.NORTH_EAST, 12 * CLICK)


@pytest.mark.parametrize("kind", ["wall", "step"])
@pytest.mark.parametrize("rules", ["tr1", "tr3"])
def test_she_never_gets_past_a_diagonal_and_can_always_walk_away(kind, rules):
    dice = random.Random(1)
    game = later(starter().objects[HERO], halved(kind), item(HERO, (2, 2)), rules=rules)
    hero, start = game.hero, game.world.snapshot()
    for _ in range(25):
        game.world.restore(start)
        hero.yaw = dice.randrange(-10 * DEGREE, 100 * DEGREE)
        for _ in range(4):
            buttons = dice.choice(PRESSES).split()
            for _ in range(dice.randint(10, 30)):
                assert beyond_line(game.hold(1, *buttons).hero) < 0
                assert hero.y < 5 * CLICK
        settle(game)
        was, hero.yaw = beyond_line(hero), -135 * DEGREE
        assert beyond_line(game.hold(25, "forward").hero) < max(was - 100, -2 * SECTOR + 400)


@pytest.mark.parametrize("kind", ["wall", "step"])
def test_she_runs_along_a_diagonal_that_she_meets_at_an_angle(kind):
    game = later(starter().objects[HERO], halved(kind), item(HERO, (1, 3)))
    game.hold(75, "forward")
    assert game.hero.state == S.RUN
    assert game.hero.z < 2.5 * SECTOR


def test_she_slides_down_the_steep_half_of_a_fold_and_stands_on_the_other():
    place = set_corner(room(". . ."), [(2, 1)], Side.FLOOR, Corner.NORTH_EAST, -4 * CLICK)
    place = set_diagonal(place, [(2, 1)], Side.FLOOR, Diagonal.FOLD_NW_SE)
    game = later(starter().objects[HERO], place, item(HERO, (1, 1)))
    game.hero.z = SECTOR + 200
    game.until(lambda: game.hero.x > 2 * SECTOR + 300, "forward", "walk")
    assert settle(game).hero.y == 0
    game.reach(S.SLIDE, "forward")
    assert game.hero.x % SECTOR + game.hero.z % SECTOR > SECTOR


@pytest.mark.long
@pytest.mark.parametrize("name", ["features_tr1x.PHD", "features_tr3.TR2", "caves_tr3.TR2"])
def test_random_play_stays_out_of_the_walls_and_rewinds_to_the_same_state(shared, name):
    project, dice = generated(name), random.Random(name)
    level = project.levels.first()
    world = play(project, level.id)
    rooms = list(world.terrain.rooms.values())
    for _ in range(8):
        home = dice.choice(rooms)
        x, z = home.centre_of(tuple(dice.randrange(1, size - 1) for size in home.size))
        _, _, floor, ceiling = world.terrain.probe(
            x + 200, int(home.floor.max()) * CLICK, z, home.id
        )
        if floor == WALL or ceiling - floor < SECTOR:
            continue
        where = world.terrain.locate(x + 200, floor + 1, z, home.id)[0]
        world = play(project, level.id, start=Start(where, (x + 200, floor, z), 0))
        hero = world.state.hero
        for _ in range(15):
            buttons, ticks = set(dice.choice(PRESSES).split()), dice.randint(5, 40)
            before = world.snapshot()
            world.run(buttons, ticks)
            key = world.key()
            world.restore(before)
            world.run(buttons, ticks)
            assert world.key() == key
            floor = world.terrain.floor_at(hero.x, hero.y + 200, hero.z, hero.room)
            assert hero.state in SHIFTED or floor <= hero.y + 2 * CLICK


def test_stamina_and_depth_are_in_the_snapshot_and_the_key():
    game = later(starter().objects[HERO], room(". " * 20), item(HERO, (1, 1)))
    world = game.hold(60, "forward", "sprint").world
    snapshot, state, key = world.snapshot(), state_of(world), world.key()
    for field in ("stamina", "depth"):
        setattr(game.hero.explorer, field, 7)
        assert world.key() != key
        world.restore(snapshot)
        assert state_of(world) == state


def test_a_fall_along_a_wall_lands_on_the_floor_that_the_wall_holds_her_over():
    game = later(starter().objects[HERO], room("-12 .\n# #", height=20), item(HERO, (2, 2)))
    hero = game.hero
    force_state(game.world, hero, S.JUMP_FORWARD, "fall")
    hero.x, hero.y, hero.z, hero.yaw = 2 * SECTOR + 7, 1500, 2 * SECTOR + 101, -169 * DEGREE
    hero.airborne = True
    game.reach(S.REACH, "action")
    hero.speed, hero.heading = 50, hero.yaw
    assert min(game.hold(1, "action").hero.y for _ in range(40)) == 0

"""The reach search on generated levels, and on the samples and the real levels."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.model.explorer import HeroState
from engine.play import play_level
from engine.reach.level_reach import LevelReach
from engine.reach.report import Finish
from samples import load_sample
from tests.engine.reach.levels import course, search

PRESSES = [
    *("forward", "forward", "forward", "forward action", "forward jump", "forward jump action"),
    *("jump action", "left", "right", "forward left", "back", "back action", "back jump", ""),
    *("left jump", "right jump", "forward walk", "action left", "roll"),
]


def rugged(dice):
    heights = [0, 0, 0, 1, 2, 3, 5, 7, 9, 12, 15, -6, -9, "#"]
    rows = [[dice.choice(heights) for _ in range(6)] for _ in range(4)]
    rows[-1][0], rows[-1][-1] = 0, dice.choice(heights[:-1])
    return course("\n".join(" ".join(map(str, row)) for row in rows), height=28)


def replay(project, report):
    world = play_level(project, report.level)
    for hold in report.inputs:
        world.run(hold.buttons, hold.ticks)
    return world


def check_generated_level(seed):
    dice = Random(seed)
    level = rugged(dice)
    report = search(level)
    assert replay(level, report).is_finished == (report.finish is Finish.FOUND)
    reached = {it.place.cell for it in report.reached if it.posture == "standing"}
    for _ in range(6):
        world = play_level(level, "level")
        hero = world.state.hero
        while world.state.tick < 1200 and hero.health > 0 and not world.is_finished:
            world.run(set(dice.choice(PRESSES).split()), dice.randint(5, 60))
            if hero.state == HeroState.STAND and hero.y == hero.floor and not world.is_finished:
                assert (hero.x >> 10, hero.z >> 10) in reached or hero.health <= 0
        assert report.finish is Finish.FOUND or not world.is_finished


@pytest.mark.long
@settings(max_examples=12, deadline=None)
@given(st.integers(0, 1 << 30))
def test_routes_replay_and_random_play_stays_where_the_search_has_been(seed):
    check_generated_level(seed)


@pytest.mark.long
@pytest.mark.parametrize("name", ["tomb", "temple"])
def test_the_samples_can_be_finished_with_all_that_is_in_them(name):
    project = load_sample(name)
    report = LevelReach(project, project.levels.first().id).run()
    assert report.finish is Finish.FOUND and replay(project, report).is_finished
    assert (report.secrets, report.unused, report.soft_locks) == ((0,), (), ())
    assert all(0 < run.best < run.ticks for run in report.timed) and report.timed

"""The search for a target in a crowd finds whom going through all the foes would."""

import random

import pytest

from engine.behaviours.brawler.targets import _choose, find_target
from engine.model.stage import Group
from engine.sim.stage.flags import INTANGIBLE
from tests.engine.brawler.arena import Arena, figure, spawn


@pytest.mark.parametrize("width", [1000, 8000])
def test_the_target_in_a_crowd_is_that_of_the_whole_list(width):
    dice, thug = random.Random(width), figure("thug", hunts=("enemy",))
    crowd = (spawn("thug", alias=str(n)) for n in range(150))
    world = Arena("openbor-4", thug, Group("all", 0, 999, 999), *crowd, players=()).world
    actors = world.actors()
    assert len(actors) == 150
    for _ in range(12):
        for actor in actors:
            # On a grid, so that many distances are equal.
            x, z = dice.randrange(0, width, 10), dice.choice((190, 200))
            world.index.move_to(actor, float(x), float(z))
            actor.face(dice.choice((-1, 1)))
            actor.is_dead = dice.random() < 0.1
            actor.effects.invincibility = INTANGIBLE * (dice.random() < 0.3)
        for actor in actors:
            assert find_target(world, actor) is _choose(world, actor, tuple(actors), 0)

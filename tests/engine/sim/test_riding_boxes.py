"""A box that rides a bone is where the bone is, under every rule set."""

import numpy as np
import pytest
from msgspec.structs import replace

from engine.model.animation import Attack, Box, Frame, Keyframes, Pose
from engine.model.art import Mesh
from engine.model.base import frozen
from engine.model.objects import Bone
from engine.play import play
from tests.builders import item, project, room, starter
from tests.engine.brawler.arena import RULES, Arena, animation, figure, spawn

NO_MESH = Mesh(frozen([(0, 0, 0)]), frozen([]), (), frozen([]), frozen([]))


def reaching(old, bones, forward, **boxes):
    """An animation whose first bone is held this far forward."""
    angles, bounds = frozen(np.zeros((1, bones, 3))), frozen([(-9, 9, 0, 9, -9, 9)])
    keyframes = Keyframes(1, frozen([(0, 0, forward)]), angles, bounds)
    return replace(old, frames=(Frame(Pose(0), 30, **boxes),), keyframes=keyframes)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("bone", ["fist", ""])
def test_a_fist_carries_its_attack_to_the_target_on_a_stage(rules, bone):
    blow = Attack(Box(-5, 5, 30, 50, bone=bone), 10)
    jab = reaching(animation("ada", "attack1"), 1, 60, attacks=(blow,))
    ada = replace(figure("ada"), bones=(Bone("fist", -1, (0, 0, 0), NO_MESH),))
    game = Arena(rules, replace(ada, animations=ada.animations.put(jab)), spawn("thug", 160))
    game.hold(100).tap("attack").hold(60)
    assert game.count("hit") == bool(bone)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("bone", ["head", ""])
def test_a_head_carries_its_body_box_into_a_blow_on_a_stage(rules, bone):
    idle = reaching(animation("thug", "idle"), 1, 100, bodies=(Box(-5, 5, 0, 70, bone=bone),))
    thug = figure("thug", walking=("nomove",), attacking=("noattack",))
    bones = (Bone("head", -1, (0, 0, 0), NO_MESH),)
    thug = replace(thug, bones=bones, animations=thug.animations.put(idle))
    game = Arena(rules, thug, spawn("thug", 230))
    game.hold(100).tap("attack").hold(60)
    assert game.count("hit") == bool(bone)


@pytest.mark.parametrize("bone", ["hips", ""])
def test_a_bone_carries_its_attack_to_the_target_in_a_room(bone):
    hero, wolf = starter().objects["hero"], starter().objects["wolf"]
    blow = Attack(Box(-200, 200, 0, 600, -200, 200, bone), 1)
    stand = reaching(hero.roles["stand"], len(hero.bones), 2048, attacks=(blow,))
    level = project(room("0 0 0 0"), item("hero", (1, 1)), item("wolf", (3, 1)))
    objects = level.objects.put(replace(hero, animations=hero.animations.put(stand)))
    world = play(replace(level, objects=objects), "level")
    world.step(set())
    assert world.state.entities["wolf"].health == wolf.health - bool(bone)

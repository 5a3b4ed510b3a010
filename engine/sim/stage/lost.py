"""Removing actors that are off the screen, down a hole, or at the end of their lifespan."""

from typing import Final

from engine.model.animation import EMPTY_BOX, Attack
from engine.sim.stage.actor import OUT_OF_PLAY, Actor
from engine.sim.stage.world import StageWorld

PIT_DEPTH: Final = -250.0
_OUT_OF_SIGHT: Final = 2 * PIT_DEPTH


def check_lost(world: StageWorld, actor: Actor) -> bool:
    """Remove or kill an actor that is lost, and count its lifespan down.

    Return True if it is gone.
    """
    limit = actor.stats.offscreen_limit or actor.behaviour.offscreen_limit
    width, height = world.terrain.screen_width, world.terrain.screen_height
    memory, clock = world.memory, actor.clock
    x = actor.x - memory.camera_x
    y = (actor.z - actor.y if world.collision.altitude_is_offscreen else actor.z) - memory.camera_y
    is_near = -limit <= x <= width + limit and -limit <= y <= height + limit
    if actor.y < _OUT_OF_SIGHT or not (is_near or actor.z == OUT_OF_PLAY):
        actor.behaviour.despawn(world, actor)
    elif actor.y < PIT_DEPTH or (clock.life_left is not None and clock.life_left < 0):
        kill_actor(world, actor)
    elif clock.life_left is not None and clock.frozen_until <= world.state.tick:
        clock.life_left -= 1
    return actor.is_gone


def kill_actor(world: StageWorld, actor: Actor) -> None:
    """Deal an actor all its health as damage, or remove it if it cannot be hurt."""
    if actor.behaviour.can_be_hurt:
        actor.behaviour.take_hit(world, actor, actor, Attack(EMPTY_BOX, actor.health))
    else:
        world.remove(actor)

"""Removing actors that are off the screen, down a hole, or at the end of their lifespan."""

from typing import Final

from engine.sim.stage.actor import OUT_OF_PLAY, Actor
from engine.sim.stage.world import StageWorld

PIT_DEPTH: Final = -250.0
_OUT_OF_SIGHT: Final = 2 * PIT_DEPTH
_USUAL_LIMIT: Final = 3000


def check_lost(world: StageWorld, actor: Actor) -> None:
    """Remove or kill an actor that is lost, and count its lifespan down."""
    limit = float(actor.traits.offscreen_limit or _USUAL_LIMIT)
    width, height = float(world.terrain.screen_width), float(world.terrain.screen_height)
    memory, clock = world.memory, actor.clock
    x = actor.x - memory.camera_x
    y = (actor.z - actor.y if world.collision.altitude_is_offscreen else actor.z) - memory.camera_y
    is_near = -limit <= x <= width + limit and -limit <= y <= height + limit
    if actor.y < _OUT_OF_SIGHT or not (is_near or actor.z == OUT_OF_PLAY):
        actor.behaviour.despawn(world, actor, "OUT_OF_BOUNDS")
    elif actor.y < PIT_DEPTH:
        if not world.deal_all_health(actor, "pit"):
            world.kill(actor, "PIT")
    elif clock.life_left is not None:
        if clock.life_left >= 0:
            clock.life_left -= not world.is_frozen(actor)
        elif not world.deal_all_health(actor, "lifespan"):
            world.kill(actor, "LIFESPAN")

"""What leaves the game by itself: off the screen, down a pit, or at the end of its lifespan."""

from engine.model.animation import EMPTY_BOX, Attack
from engine.sim.stage.actor import OUT_OF_PLAY, Actor
from engine.sim.stage.world import StageWorld

PIT_DEPTH = -250


def check_lost(world: StageWorld, actor: Actor) -> bool:
    if actor.y < 2 * PIT_DEPTH or _is_far_off(world, actor):
        actor.behaviour.perish(world, actor)
    elif actor.y < PIT_DEPTH or (actor.clock.life_left is not None and actor.clock.life_left < 0):
        finish_off(world, actor)
    elif actor.clock.life_left is not None and actor.clock.frozen_until <= world.state.tick:
        actor.clock.life_left -= 1
    return actor.is_gone


def finish_off(world: StageWorld, actor: Actor) -> None:
    """Deal it all its health as damage, or remove it if it cannot be hurt."""
    if actor.behaviour.can_be_hurt:
        actor.behaviour.take(world, actor, actor, Attack(EMPTY_BOX, actor.health))
    else:
        world.remove(actor)


def _is_far_off(world: StageWorld, actor: Actor) -> bool:
    limit = actor.fighter.offscreen_limit or actor.behaviour.offscreen_limit
    width, height = world.stage.screen
    if not -limit <= actor.x - world.memory.camera_x <= width + limit:
        return actor.z != OUT_OF_PLAY
    down = actor.z - actor.y if world.collision.altitude_is_offscreen else actor.z
    return not -limit <= down - world.memory.camera_y <= height + limit and actor.z != OUT_OF_PLAY

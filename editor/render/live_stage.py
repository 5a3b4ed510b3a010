"""Draws a running stage as the game's camera sees it."""

from collections.abc import Iterator

from editor.render.stage import Figure, Window, draw_stage
from engine.model.animation import Sprite
from engine.sim.stage.appearance import is_blinked_out, remap_of
from engine.sim.stage.world import StageWorld
from formats.images import Pixels

_WIDEST_SPRITE = 640


def game_picture(world: StageWorld, shake: int = 0) -> Pixels:
    """Return the game's screen image, moved down by `shake` pixels."""
    memory, stage = world.memory, world.stage
    window = Window(int(memory.camera_x), int(memory.camera_y) + shake, *stage.screen)
    lift = {"up": -1, "down": 1}.get(stage.direction, 0) * memory.scrolled
    return draw_stage(world.project, stage, window, _figures(world, window), lift=lift)


def _figures(world: StageWorld, window: Window) -> Iterator[Figure]:
    now, reach = world.state.tick, _WIDEST_SPRITE + window.width
    for actor in world.actors():
        sprite = actor.current_frame.picture
        if (
            isinstance(sprite, Sprite)
            and abs(actor.x - window.x) < reach
            and not is_blinked_out(actor, now)
        ):
            # A grabbed entity is drawn behind its grabber, and an effect in front of its owner.
            bias = 0.01 * (actor.is_effect + actor.grab.is_holding)
            place = (actor.x, actor.y, actor.z + bias)
            yield Figure(
                actor.object, sprite, *place, actor.facing > 0, remap_of(actor, now), actor.floor
            )

"""Draws a running stage as the game's camera sees it."""

from collections.abc import Iterator

from editor.render.stage import PlacedSprite, StageRect, draw_stage
from engine.game.stage import StageGame
from engine.model.animation import Sprite
from formats.images import Pixels

_WIDEST_SPRITE = 640


def draw_running_stage(game: StageGame, shake: int = 0) -> Pixels:
    """Return the game's screen image, moved down by `shake` pixels."""
    (x, y), stage = game.camera, game.stage
    window = StageRect(int(x), int(y) + shake, *stage.screen)
    lift = {"up": -1, "down": 1}.get(stage.direction, 0) * game.scrolled
    return draw_stage(game.project, stage, window, _visible_sprites(game, window), lift=lift)


def _visible_sprites(game: StageGame, window: StageRect) -> Iterator[PlacedSprite]:
    reach = _WIDEST_SPRITE + window.width
    for actor, remap, layer in game.appearances(window.x - reach, window.x + reach):
        if isinstance(sprite := actor.current_frame.picture, Sprite):
            place = (actor.x, actor.y, actor.z + 0.01 * layer)
            yield PlacedSprite(actor.object, sprite, *place, actor.facing > 0, remap, actor.floor)

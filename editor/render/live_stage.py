"""Draws a running stage as the game's camera sees it."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from editor.render.draw_list import DrawList
from editor.render.drawmethod import centre_of, style_of
from editor.render.figures import FigurePainter, PlacedSprite
from editor.render.fonts import add_text
from editor.render.hud import add_hud
from editor.render.scenery_state import SceneryState, state_after
from editor.render.script_drawing import paint_with_scripts
from editor.render.set_screens import add_set_screen
from editor.render.sprites import plain_bitmap
from editor.render.stage import add_hole_pictures, add_stage
from engine.game.stage import StageGame
from engine.game.stage_display import Appearance
from engine.model.animation import Sprite
from engine.model.drawing import ColourTable
from engine.model.rocking import vertical_shift
from engine.model.sets import Phase
from engine.model.stage import Stage
from formats.images import Pixels

_WIDEST_SPRITE = 2048


def draw_running_stage(game: StageGame) -> Pixels:
    """Return the game's screen, with the module's own HUD and what its scripts draw."""
    canvas = paint_with_scripts(game.project, draw_list_of(game), game.display.script_picture())
    return np.asarray(canvas.convert("RGBA"))


def draw_list_of(game: StageGame) -> DrawList:
    """Return all that the game draws by itself: scenery, HUD, text objects and entities."""
    project, stage, display = game.project, game.stage, game.display
    things, state = DrawList(*stage.screen), scenery_state(game)
    if game.progress.phase != Phase.STAGE:
        add_set_screen(things, game)
        painter = FigurePainter(things, project, replace(stage, has_mirror=False), SceneryState())
        for sprite in _visible_sprites(game):
            painter.add(sprite)
        return things
    if project.hud and (status := display.status()):
        add_hud(things, project, stage, status)
    for it in display.texts():
        add_text(things, project, it.text, it.x, it.y, it.font, it.layer)
    add_stage(things, project, stage, state, _visible_sprites(game))
    if project.rules == "openbor-2011":
        add_hole_pictures(things, project, stage, state)
    left, top = state.corner(stage)
    for actor, arrow, order in display.arrows():
        if bitmap := plain_bitmap(project, arrow.image):
            x, y = int(actor.x - left + arrow.x), int(actor.z - actor.y - top + arrow.y)
            things.add_sprite(bitmap, x, y, int(actor.z), order)
    return things


def scenery_state(game: StageGame) -> SceneryState:
    """Return the camera and the look of the scenery."""
    project, stage, (x, y), now = game.project, game.stage, game.camera, game.display.scenery()
    # A project's own panels have no rows to spare until an export adds them.
    rest = 0 if project.module else vertical_shift(Stage("", ""), 0, 0)
    usual = state_after(project, stage, ()).with_shadow(now.shadow)
    return usual._replace(
        camera_x=x,
        camera_y=game.scrolled if stage.direction in ("up", "down") else y,
        shift_x=now.shift[0],
        shift_y=vertical_shift(stage, now.tick, now.quake) - rest + now.shift[1],
        tick=now.tick,
        drift_x=now.drift[0],
        drift_y=now.drift[1],
        palette=now.palette,
        light_x=now.light[0],
        light_z=now.light[1],
        layer_changes=now.layer_changes,
    )


def _visible_sprites(game: StageGame) -> Iterator[PlacedSprite]:
    left, width = game.camera[0], game.stage.screen[0]
    for look in game.display.appearances(left - _WIDEST_SPRITE, left + width + _WIDEST_SPRITE):
        actor, frame = look.actor, look.actor.current_frame
        sprite = frame.picture if isinstance(frame.picture, Sprite) else Sprite("")
        if look.method:
            sprite = replace(sprite, style=style_of(look.method))
        yield PlacedSprite(
            actor.object,
            sprite,
            *(actor.x, actor.y, actor.z),
            faces_right=actor.facing > 0,
            colours=_colours(look, sprite),
            centre=centre_of(look.method) if look.method else (0, 0),
            depth=look.depth,
            order=look.sort_id,
            blend=look.blend,
            layer=look.layer,
            shadows=look.shadows,
            shadow_place=frame.shadow_place,
        )


def _colours(look: Appearance, sprite: Sprite) -> ColourTable:
    """Return the first that there is of low health's colours, the drawmethod's and the actor's."""
    own = look.actor.object.id
    if look.dying_remap:
        return ColourTable(own, look.dying_remap)
    if look.method and look.method.table:
        return look.method.table
    remap = sprite.style.remap if sprite.style else -1
    return ColourTable(own, remap) if remap >= 0 else look.colours

"""Adds fighters to a draw list, with their shadows and their reflections."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from editor.render.blending import MULTIPLY
from editor.render.draw_list import DrawList
from editor.render.drawmethod import PLAIN, Bitmap
from editor.render.scenery_state import SceneryState
from editor.render.sprites import picture_bitmap, plain_bitmap, sprite_bitmap
from engine.model.animation import FULL_SIZE, Sprite, Style
from engine.model.depths import Depths
from engine.model.drawing import ColourTable, Picture
from engine.model.fighter import Fighter
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.shadows import STAYS_UNDERFOOT, Shadow
from engine.model.stage import Stage

_NO_FIGHTER = Fighter()
_SHADOW_CENTRES = ((9, 3), (14, 5), (19, 6), (24, 8), (29, 9), (34, 11))
_OVAL = (165, 165, 165)


class PlacedSprite(NamedTuple):
    """An object's sprite at a position on a stage."""

    obj: Object
    sprite: Sprite
    """The frame's picture. Its `style` is the drawmethod, which a script may have replaced."""
    x: float
    y: float
    z: float
    faces_right: bool = True
    remap: int = 0
    colours: ColourTable | None = None
    """Its colours, whatever `remap` and the drawmethod say."""
    centre: tuple[int, int] = (0, 0)
    """What a script's drawmethod adds to the sprite's offset. The shadow does not follow."""
    depth: int | None = None
    """Its Z in the drawing order, which differs from `z` on a platform."""
    order: int = 0
    """What decides between sprites at one depth: the greater covers (`sortid`)."""
    blend: int | None = None
    """Its blend mode. None takes the fighter's, as it does for `layer` and `shadows`."""
    layer: int | None = None
    shadows: Sequence[Shadow] | None = None
    shadow_place: tuple[int, int] = (0, 0)


class FigurePainter:
    """Adds the figures of one picture."""

    def __init__(
        self, things: DrawList, project: Project, stage: Stage, state: SceneryState
    ) -> None:
        self._things, self._project, self._state = things, project, state
        self._depths, self._has_mirror = Depths.between(stage.far, stage.near), stage.has_mirror
        self._corner = state.corner(stage)

    def add(self, figure: PlacedSprite) -> None:
        fighter, sprite, at = figure.obj.fighter or _NO_FIGHTER, figure.sprite, self._depths
        left, top = self._corner
        if fighter.feels_no_quake:
            left, top = left + self._state.shift_x, top + self._state.shift_y
        if figure.colours:
            picture = Picture(sprite.image, mask=sprite.mask)
            bitmap = picture_bitmap(self._project, picture, figure.colours)
        else:
            bitmap = sprite_bitmap(self._project, figure.obj, sprite, figure.remap)
        for shadow in _at_rest(fighter, figure.y) if figure.shadows is None else figure.shadows:
            self._add_shadow(figure, shadow, bitmap, left, top)
        z = int(figure.z) if figure.depth is None else figure.depth
        if layer := fighter.layer if figure.layer is None else figure.layer:
            z = at.hole + layer
        places = [(figure.z, z, figure.order)] if not self._has_mirror or z > at.mirror else []
        if self._has_mirror and figure.z > at.mirror:
            places.append((2 * at.mirror - figure.z, 2 * at.panel - z, -figure.order))
        for ground_z, depth, order in places if bitmap else ():
            assert bitmap
            self._things.add_sprite(
                bitmap,
                int(figure.x - left),
                int(ground_z - figure.y - top),
                depth,
                order,
                anchor=(sprite.x + figure.centre[0], sprite.y + figure.centre[1]),
                style=sprite.style,
                faces_left=not figure.faces_right,
                blend=fighter.blend if figure.blend is None else figure.blend,
            )

    def _add_shadow(
        self, figure: PlacedSprite, shadow: Shadow, bitmap: Bitmap | None, left: float, top: float
    ) -> None:
        at, (forward, down) = self._depths, figure.shadow_place
        x = int(figure.x - left) + (forward if figure.faces_right else -forward)
        z = at.shadow if shadow.depth is None else shadow.depth
        places = [(int(figure.z - shadow.ground - top) + down, z, False)]
        if self._has_mirror:
            y = int(2 * at.mirror - figure.z - shadow.ground - top) - down
            places.append((y, at.panel - at.hud, True))
        size = shadow.size
        for y, z, is_reflected in places:
            if bitmap and not size:
                self._add_cast_shadow(figure, shadow.lift, bitmap, (x, y, z), is_reflected)
            elif 0 < size <= len(_SHADOW_CENTRES):
                self._things.add_sprite(
                    plain_bitmap(self._project, f"data/sprites/shadow{size}") or _oval(size),
                    *(x, y, z),
                    anchor=_SHADOW_CENTRES[size - 1],
                    faces_left=figure.faces_right,  # OpenBOR mirrors these the other way round.
                    blend=MULTIPLY,
                )

    def _add_cast_shadow(
        self,
        figure: PlacedSprite,
        lift: int,
        bitmap: Bitmap,
        place: tuple[int, int, int],
        is_reflected: bool,
    ) -> None:
        """Add a `gfxshadow`: the sprite in one colour, flattened and sheared by the light."""
        state, own = self._state, figure.sprite.style or PLAIN
        if not (state.shadow_color and state.light_z):
            return
        height = int(state.light_z * own.height / FULL_SIZE)
        style = Style(
            own.width,
            abs(height),
            own.mirrored,
            upside_down=own.upside_down ^ (height < 0) ^ is_reflected,
            turn=own.turn,
            blend=max(state.shadow_alpha, 0),
            shear=own.shear + state.light_x,
            mirrors_turn=own.mirrors_turn,
            fill=max(state.shadow_color, 0),
            red=state.shadow_opacity,
            green=state.shadow_opacity,
            blue=state.shadow_opacity,
        )
        anchor = (
            figure.sprite.x,
            figure.sprite.y + (-lift if own.upside_down ^ is_reflected else lift),
        )
        self._things.add_sprite(
            bitmap, *place, anchor=anchor, style=style, faces_left=not figure.faces_right
        )


def _at_rest(fighter: Fighter, height: float) -> list[Shadow]:
    """Return the shadow of a fighter that is shown outside a run, over level ground."""
    if height < 0 or (fighter.shadow_only_in_air and not height):
        return []
    if fighter.casts_shadow:
        return [Shadow(0, lift=0 if fighter.shadow_base & STAYS_UNDERFOOT else int(height))]
    return [Shadow(fighter.shadow)] if fighter.shadow > 0 else []


@cache
def _oval(size: int) -> Bitmap:
    """Return the shadow of a project that has no picture for it."""
    across, down = _SHADOW_CENTRES[size - 1]
    picture = Image.new("RGBA", (2 * across, 2 * down))
    ImageDraw.Draw(picture).ellipse((0, 0, 2 * across - 1, 2 * down - 1), _OVAL)
    return Bitmap(picture)

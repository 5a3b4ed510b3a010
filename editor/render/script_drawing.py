"""Turns what scripts have drawn on a tick into pixels."""

from functools import lru_cache

import numpy as np
from PIL import Image

from editor.render import water
from editor.render.draw_list import DrawList
from editor.render.drawmethod import Bitmap, centre_of, opacity_of, style_of, tinted_colour
from editor.render.fonts import add_text
from editor.render.sprites import picture_bitmap
from engine.game.stage_display import ScriptPicture
from engine.model.backdrop import Layer
from engine.model.drawing import (
    CLEAR_QUEUE,
    DRAW_STAGE,
    ENABLED,
    FLIP_X,
    FLIP_Y,
    KEYS_BLACK,
    METHOD_FIELDS,
    PLAIN_METHOD,
    DrawCommand,
    DrawQueue,
    DrawScreen,
    DrawShape,
    DrawSprite,
    DrawText,
    Method,
    ScreenView,
)
from engine.model.project import Project

_FILL = METHOD_FIELDS.index("fillcolor")
_MAX_PASSES = 32
"""How many screens and copies of the queue one picture may take. The rest are left out."""


def paint_with_scripts(project: Project, stage: DrawList, drawn: ScriptPicture) -> Image.Image:
    """Return the game's screen. `stage` has all that the game draws by itself."""
    painter = _Painter(project, stage, drawn)
    canvas = Image.new("RGB", (stage.width, stage.height))
    painter.paint_screen(canvas, drawn.game_screen)
    painter.queued(len(drawn.queue)).paint(canvas)
    return canvas


class _Painter:
    def __init__(self, project: Project, stage: DrawList, drawn: ScriptPicture) -> None:
        self._project, self._stage, self._drawn = project, stage, drawn
        self._screens: dict[int, Image.Image | None] = {}
        self._passes_left = _MAX_PASSES

    def queued(self, count: int) -> DrawList:
        """Return what the queue held after its first `count` commands."""
        things, queue = DrawList(self._stage.width, self._stage.height), self._drawn.queue[:count]
        start = max((n for n, it in enumerate(queue) if it is CLEAR_QUEUE), default=0)
        for command in queue[start:]:
            self._add(things, command)
        return things

    def paint_screen(self, canvas: Image.Image, screen: ScreenView) -> None:
        """Paint a screen's commands in the order in which they were given."""
        for command in screen.commands:
            if isinstance(command, DrawQueue):
                self._paint_queue(canvas, command)
            else:
                self._add(things := DrawList(*canvas.size), command)
                things.paint(canvas)

    def _paint_queue(self, canvas: Image.Image, command: DrawQueue) -> None:
        self._passes_left -= 1
        if self._passes_left < 0:
            return
        # The pixels of an earlier tick are not kept, so the stage as it is now stands in for them.
        things = self.queued(command.count) if command.tick == self._drawn.tick else self._stage
        x, y = command.x, command.y
        if -things.width < x < canvas.width and -things.height < y < canvas.height:
            part = canvas.crop((x, y, x + things.width, y + things.height))
            things.paint(part, command.least_z, command.most_z)
            canvas.paste(part, (x, y))

    def _add(self, things: DrawList, it: DrawCommand) -> None:
        if isinstance(it, DrawSprite):
            method, picture = _in_force(it.method), it.picture
            if bitmap := picture_bitmap(self._project, picture, method.table):
                place = it.x, it.y, it.z, it.order
                _add_bitmap(things, bitmap, place, (picture.x, picture.y), method)
        elif isinstance(it, DrawText):
            add_text(things, self._project, it.text, it.x, it.y, it.font, it.layer)
        elif isinstance(it, DrawShape):
            style, (x, y, across, down) = style_of(_in_force(it.method)), it.numbers
            mixing = it.z, tinted_colour(it.colour, style), it.blend, opacity_of(style)
            if it.is_line:
                things.add_line((x, y), (across, down), *mixing)
            else:
                things.add_box(x, y, across, down, *mixing)
        elif isinstance(it, DrawScreen):
            # Only now is it known whether a copy of the queue that is being painted covers it.
            things.add_step(it.z, lambda canvas: self._show_screen(canvas, it))
        elif it is DRAW_STAGE:
            things.extend(self._stage)

    def _show_screen(self, canvas: Image.Image, command: DrawScreen) -> None:
        if (picture := self._screen(command.screen)) is None:
            return
        method = _in_force(command.method)
        style = style_of(method)
        if (style.width, style.height, style.turn, style.shear) == (256, 256, 0, 0):
            # OpenBOR flips and fills a screen only while it is also scaled, sheared or rotated.
            method = method.with_flag(FLIP_X | FLIP_Y, False).changed(_FILL, 0.0)
        shown = picture.convert("RGBA")
        if method.flag(KEYS_BLACK):
            shown.putalpha(Image.fromarray(np.asarray(picture).any(axis=2)))
        things = DrawList(*canvas.size)
        bitmap = Bitmap(shown, is_trimmed=False)
        _add_bitmap(things, bitmap, (command.x, command.y, 0, 0), (0, 0), method)
        things.paint(canvas)

    def _screen(self, number: int) -> Image.Image | None:
        """Return a screen's pixels. One that is drawn into itself has none while it is painted."""
        if number not in self._screens:
            self._screens[number], screen = None, self._drawn.screens.get(number)
            self._passes_left -= 1
            if screen and screen.width and screen.height and self._passes_left >= 0:
                self.paint_screen(canvas := Image.new("RGB", (screen.width, screen.height)), screen)
                self._screens[number] = canvas
        return self._screens[number]


def _in_force(method: Method) -> Method:
    return method if method.flag(ENABLED) else PLAIN_METHOD


def _add_bitmap(
    things: DrawList,
    bitmap: Bitmap,
    place: tuple[int, int, int, int],
    anchor: tuple[int, int],
    method: Method,
) -> None:
    if method is PLAIN_METHOD:
        things.add_sprite(bitmap, *place, anchor=anchor)
        return
    (x, y, z, order), (centre_x, centre_y) = place, centre_of(method)
    anchor, style = (anchor[0] + centre_x, anchor[1] + centre_y), style_of(method)
    if water.is_distorted(waves := _waves_of(method.values)):
        if (box := bitmap.drawn_box()) is None:
            return
        picture, left, top = (
            bitmap.picture.crop(box),
            x - anchor[0] + box[0],
            y - anchor[1] + box[1],
        )
        copies = range(left, left + picture.width, picture.width)
        phase = int(method.value("wavetime"))
        rows = water.distorted(picture, waves, copies, top, things.width, things.height, phase)
        things.add_image(rows, 0, max(top, 0), z, order, style.blend, opacity_of(style))
    else:
        things.add_sprite(bitmap, *place, anchor=anchor, style=style, clip_origin=(0, 0))


@lru_cache(maxsize=64)
def _waves_of(values: tuple[float, ...]) -> Layer:
    """Return a layer that is distorted as a drawmethod says, at a speed of one step a tick."""
    method = Method(values, None)
    mode = int(method.value("watermode"))
    return Layer(
        "",
        water=mode,
        amplitude=method.value("amplitude"),
        wavelength=method.value("wavelength"),
        wave_speed=method.value("wavespeed") if mode == water.SHEARED else 1,
    )

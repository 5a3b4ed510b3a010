"""Draws OpenBOR stages. A point of a stage is drawn at (x, z - y), with y down."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from editor.render.scene import rest_animation
from editor.render.sprites import BRIGHTEN, background_image, paste_blended, styled_sprite
from engine.model.animation import Platform, Sprite
from engine.model.backdrop import Layer
from engine.model.fighter import FAR_EDGE_LAYER
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.stage import LARGEST_SCREEN, Group, Spawn, Stage, Wait
from formats.images import Pixels
from formats.limits import PIXELS

WALL, HOLE, WAIT, GROUP, DEPTH = "#f5be46", "#ff5c48", "#50aaff", "#6ecd82", "#9aa4b2"

_EMPTY = (18, 20, 24)
_FRONT_PANEL_SPEED = 1.4
_MAX_COORDINATE = 1 << 17
_SHADOW = (0, 0, 0, 90)


class StageRect(NamedTuple):
    """The part of a stage that is drawn."""

    x: int
    y: int
    width: int
    height: int


class PlacedSprite(NamedTuple):
    """An object's sprite at a position on a stage."""

    obj: Object
    sprite: Sprite
    x: float
    y: float
    z: float
    faces_right: bool = True
    remap: int = 0
    ground: float = 0
    """The height at which its shadow is drawn."""


def whole_stage_rect(stage: Stage) -> StageRect:
    """Return the rectangle of the whole stage, cut to the largest image size allowed."""
    height = min(max(stage.height, stage.near + 8), LARGEST_SCREEN)
    return StageRect(0, 0, min(stage.width, PIXELS.most // height), height)


def draw_stage(
    project: Project,
    stage: Stage,
    window: StageRect,
    figures: Iterable[PlacedSprite] = (),
    front: bool = True,
    lift: int = 0,
) -> Pixels:
    """Draw a stage and sprites, with parallax for a camera at the window's corner.

    `lift` moves only the background layers, for a stage that scrolls up or down.
    """
    scenery = window._replace(y=window.y + lift)
    canvas = Image.new("RGB", (window.width, window.height), _EMPTY)
    for layer in stage.layers:
        if not layer.in_front:
            _draw_layer(canvas, project, layer, scenery)
    _draw_panels(canvas, project, stage, window)
    standing = sorted(figures, key=lambda each: _draw_order(each, stage))
    shade = ImageDraw.Draw(canvas, "RGBA")
    for each in standing:
        _draw_shadow(shade, each, window)
    for each in standing:
        _draw_sprite(canvas, project, each, window)
    if front:
        _draw_front_panels(canvas, project, stage, window)
        for layer in stage.layers:
            if layer.in_front:
                _draw_layer(canvas, project, layer, window)
    return np.asarray(canvas.convert("RGBA"))


def spawn_x(stage: Stage, spawn: Spawn) -> float:
    """Return the stage x at which a spawn appears, unless a `group` limit delays it."""
    return stage.camera_at(spawn.at) + spawn.x


def spawn_sprite(project: Project, stage: Stage, spawn: Spawn) -> PlacedSprite | None:
    """Return a spawn's idle sprite, or None if its object is missing or has none."""
    if obj := project.objects.get(spawn.object):
        animation = rest_animation(obj)
        if animation and isinstance(sprite := animation.frames[0].picture, Sprite):
            x = spawn_x(stage, spawn)
            return PlacedSprite(obj, sprite, x, spawn.y, spawn.z, spawn.faces_right, spawn.remap)
    return None


def spawn_sprites(project: Project, stage: Stage) -> Iterator[PlacedSprite]:
    spawns = (each for each in stage.entries if isinstance(each, Spawn))
    return filter(None, (spawn_sprite(project, stage, each) for each in spawns))


def trapezoid_corners(area: Platform, height: float = 0) -> list[tuple[float, float]]:
    """Return an area's drawn corners at a height: near left, near right, far right, far left."""
    near, far = area.z - height, area.z - area.depth - height
    edges = (area.near_left, area.near_right, area.far_right, area.far_left)
    return [(area.x + edge, y) for edge, y in zip(edges, (near, near, far, far), strict=True)]


def render_whole_stage(project: Project, stage: Stage, marked: bool = False) -> Pixels:
    """Draw a whole stage with its spawns and, if `marked`, its walls, holes, waits and groups."""
    pixels = draw_stage(
        project, stage, whole_stage_rect(stage), spawn_sprites(project, stage), not marked
    )
    if not marked:
        return pixels
    canvas = Image.fromarray(pixels)
    pen = ImageDraw.Draw(canvas)
    for z in (stage.far, stage.near):
        pen.line(_clamp_points([(0, z), (canvas.width, z)]), DEPTH)
    for hole in stage.holes:
        pen.polygon(_clamp_points(trapezoid_corners(hole)), outline=HOLE)
    for wall in stage.walls:
        foot, top = trapezoid_corners(wall), trapezoid_corners(wall, wall.height)
        for outline in (foot, top, *map(list, zip(foot, top, strict=True))):
            pen.polygon(_clamp_points(outline), outline=WALL)
    for entry in stage.entries:
        x = stage.camera_at(entry.at)
        if isinstance(entry, Wait):
            pen.line([(x, 0), (x, canvas.height)], WAIT)
            pen.text((x + 3, 2), "wait", WAIT, stroke_width=1, stroke_fill="black")
        elif isinstance(entry, Group):
            text = f"group {entry.least} to {entry.most}"
            pen.text((x + 3, 14), text, GROUP, stroke_width=1, stroke_fill="black")
    return np.asarray(canvas)


def _clamp_points(points: Iterable[tuple[float, float]]) -> list[tuple[float, float]]:
    """Clamp points, because Pillow walks every pixel of a line even far off the image."""
    return [
        (
            min(max(x, -_MAX_COORDINATE), _MAX_COORDINATE),
            min(max(y, -_MAX_COORDINATE), _MAX_COORDINATE),
        )
        for x, y in points
    ]


def _draw_order(each: PlacedSprite, stage: Stage) -> float:
    layer = each.obj.fighter.layer if each.obj.fighter else 0
    return stage.far - FAR_EDGE_LAYER + layer if layer else each.z


def _tile_positions(start: int, step: int, count: int, extent: int) -> range:
    """Return where the visible copies of a repeated image begin. A negative count is endless."""
    step = max(step, 1)
    first = start % step - step if count < 0 else start + max(-start // step, 0) * step
    return range(first, extent if count < 0 else min(start + count * step, extent), step)


def _draw_layer(canvas: Image.Image, project: Project, layer: Layer, window: StageRect) -> None:
    if decoded := background_image(project, layer.image, layer.cutout):
        left = int(layer.x - window.x * (1 - layer.lag_x))
        top = int(layer.y - window.y * (1 - layer.lag_z))
        # Copies that overlap almost wholly would take long, and look no different.
        across = max(decoded.width + layer.gap_x, decoded.width // 4)
        down = max(decoded.height + layer.gap_y, decoded.height // 4)
        for x in _tile_positions(left, across, layer.columns, window.width):
            for y in _tile_positions(top, down, layer.rows, window.height):
                paste_blended(canvas, decoded, x, y, layer.blend)


def _draw_panels(canvas: Image.Image, project: Project, stage: Stage, window: StageRect) -> None:
    width = stage.panel_size[0]
    for x in _tile_positions(-window.x, width, len(stage.order), window.width):
        if 0 <= (number := stage.order[(x + window.x) // width]) < len(stage.panels):
            panel = stage.panels[number]
            for image, blend in ((panel.image, 0), (panel.neon, 0), (panel.glow, BRIGHTEN)):
                if decoded := background_image(project, image):
                    paste_blended(canvas, decoded, x, -window.y, blend)


def _draw_front_panels(
    canvas: Image.Image, project: Project, stage: Stage, window: StageRect
) -> None:
    images = [
        decoded for name in stage.front_panels if (decoded := background_image(project, name))
    ]
    if images:
        width, left = images[0].width, int(window.x * _FRONT_PANEL_SPEED)
        for x in _tile_positions(-left, width, -1, window.width):
            paste_blended(canvas, images[(x + left) // width % len(images)], x, -window.y)


def _draw_shadow(pen: ImageDraw.ImageDraw, each: PlacedSprite, window: StageRect) -> None:
    fighter = each.obj.fighter
    size = min(fighter.shadow or 3 * fighter.casts_shadow, 6) if fighter else 0
    if size > 0 and each.ground >= 0:
        x, y, half = each.x - window.x, each.z - each.ground - window.y, 4 + 4 * size
        if max(abs(x), abs(y)) < _MAX_COORDINATE:
            pen.ellipse((x - half, y - half / 4, x + half, y + half / 4), _SHADOW)


def _draw_sprite(
    canvas: Image.Image, project: Project, each: PlacedSprite, window: StageRect
) -> None:
    if look := styled_sprite(project, each.obj, each.sprite, each.remap, not each.faces_right):
        x, y = int(each.x) - window.x - look.x, int(each.z - each.y) - window.y - look.y
        paste_blended(canvas, look.picture, x, y, look.blend)

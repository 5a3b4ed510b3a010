"""Draws OpenBOR stages. A point of a stage is drawn at (x, z - y), with y down."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from editor.render.draw_list import DrawList
from editor.render.figures import FigurePainter, PlacedSprite
from editor.render.layers import add_scenery
from editor.render.scene import rest_animation
from editor.render.scenery_state import SceneryState, state_after
from editor.render.sprites import plain_bitmap
from engine.model.animation import Platform, Sprite
from engine.model.depths import Depths
from engine.model.project import Project
from engine.model.stage import LARGEST_SCREEN, BaseMap, Group, Patch, Spawn, Stage, Wait
from formats.images import Pixels
from formats.limits import PIXELS

WALL, HOLE, WAIT, GROUP, DEPTH = "#f5be46", "#ff5c48", "#50aaff", "#6ecd82", "#9aa4b2"

_EMPTY = (18, 20, 24)
_MAX_COORDINATE = 1 << 17


class StageRect(NamedTuple):
    """The part of a stage that is drawn."""

    x: int
    y: int
    width: int
    height: int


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
) -> Pixels:
    """Draw a stage at rest and sprites, with parallax for a camera at the window's corner."""
    state = state_after(project, stage, (each for each in stage.entries if each.at <= 0))
    things = DrawList(window.width, window.height)
    add_stage(
        things, project, stage, state._replace(camera_x=window.x, camera_y=window.y), figures, front
    )
    return things.draw(_EMPTY)


def add_stage(
    things: DrawList,
    project: Project,
    stage: Stage,
    state: SceneryState,
    figures: Iterable[PlacedSprite] = (),
    front: bool = True,
) -> None:
    """Add a stage's scenery and these sprites to a draw list."""
    add_scenery(things, project, stage, state, front)
    painter = FigurePainter(things, project, stage, state)
    for figure in figures:
        painter.add(figure)


def add_hole_pictures(
    things: DrawList, project: Project, stage: Stage, state: SceneryState
) -> None:
    """Add data/sprites/hole at each hole, as the engine of 2011 does. OpenBOR 4 draws none."""
    if bitmap := plain_bitmap(project, "data/sprites/hole"):
        (left, top), z = state.corner(stage), Depths.between(stage.far, stage.near).hole
        for hole in map(Patch.with_old_defaults, stage.holes):
            things.add_sprite(bitmap, int(hole.x - left), int(hole.z - hole.depth - top), z)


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


def base_map_corners(area: BaseMap) -> list[tuple[float, float]]:
    """Return the drawn corners of a base map's slope, in the order of `trapezoid_corners`."""
    (left, right), far = (area.x, area.x + area.width), area.z - area.depth
    low, high = area.left_height, area.right_height
    return [(left, area.z - low), (right, area.z - high), (right, far - high), (left, far - low)]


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
        pen.polygon(_clamp_points(trapezoid_corners(hole.as_shown)), outline=HOLE)
    for base_map in stage.base_maps:
        pen.polygon(_clamp_points(base_map_corners(base_map)), outline=WALL)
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

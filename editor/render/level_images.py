"""Renders a whole level to an image, in 3D or as a sector map, for the command line."""

import numpy as np
from PIL import Image, ImageDraw

from editor.render import offscreen
from editor.render.camera import Orbit
from editor.render.framing import room_corners
from editor.render.legend import ROOM
from editor.render.level_scene import level_scene
from editor.render.map_outlines import outlines
from editor.render.renderer import BACKGROUND
from editor.render.sector_map import SectorMap
from engine.model.level import Level
from engine.model.project import Project
from engine.nav.build import navigation_of
from formats.images import Pixels

SIZE = (1280, 800)

_LONGEST_SIDE = 1600
_MAX_COORDINATE = 1 << 15


def render_level_3d(project: Project, level: Level) -> Pixels:
    orbit = Orbit()
    orbit.frame(room_corners(level.layout().values()), SIZE[0] / SIZE[1])
    return offscreen.render(level_scene(project, level), orbit.view(), SIZE)


def render_level_map(project: Project, level: Level) -> Pixels:
    sector_map = SectorMap(level, project.objects, navigation_of(level, project.objects))
    zoom = min(max(_LONGEST_SIDE // max(sector_map.size), 2), 48)
    size = (sector_map.size[0] * zoom, sector_map.size[1] * zoom)
    sectors = Image.fromarray(np.rot90(sector_map.pixels)).resize(size, Image.Resampling.NEAREST)
    image = Image.new("RGBA", size, tuple(round(255 * share) for share in BACKGROUND))
    image.alpha_composite(sectors)
    pen = ImageDraw.Draw(image)

    def pixel(x: float, z: float) -> tuple[float, float]:
        """Return a map point's pixel, clamped because Pillow also walks lines off the image."""
        across, up = (
            min(max(it * zoom, -_MAX_COORDINATE), _MAX_COORDINATE)
            for it in (x - sector_map.x, z - sector_map.z)
        )
        return across, size[1] - up

    for outline in outlines(
        sector_map,
        (
            sector_map.x,
            sector_map.z,
            sector_map.x + sector_map.size[0],
            sector_map.z + sector_map.size[1],
        ),
    ):
        for x0, z0, x1, z1 in outline.segments:
            pen.line([pixel(x0, z0), pixel(x1, z1)], outline.colour, int(outline.width))
    for pin in sector_map.pins:
        pen.circle(pixel(pin.x, pin.z), max(zoom / 4, 2), pin.colour, ROOM)
        pen.text(pixel(pin.x, pin.z - 0.3), pin.name, anchor="ma", stroke_width=1, stroke_fill=ROOM)
    return np.asarray(image)

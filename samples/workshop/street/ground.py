"""Draws the pavement, the road, and the stage's wall and hole."""

import numpy as np

from engine.model.animation import Platform
from samples.workshop.street.canvas import Canvas, Mask, border_mask
from samples.workshop.street.palette import BRICK, GOLD, INK, NIGHT, STEEL, STONE, TEAL

PANEL = (320, 244)
"""Four rows higher than the screen, which a quake shows."""
DOORSTEP, KERB = 156, 186


def pave(panel: Canvas, seed: int) -> None:
    pavement = panel.part(0, DOORSTEP, panel.width, KERB - DOORSTEP)
    pavement.flood(STONE + 2)
    along = pavement.x + pavement.y + pavement.y // 10 * 16
    pavement.shade(-1 * ((along % 32 == 0) | (pavement.y % 10 == 9) | (pavement.y < 3)))
    pavement.shade(-1 * (pavement.noise(seed, 2) < 0.015))

    for top, rows, tone in ((0, 2, 3), (2, 4, 1), (6, 1, 0)):
        panel.box(0, KERB + top, panel.width, rows, STONE + tone)
    panel.shade(-1 * ((panel.x % 40 == 7) & (panel.y >= KERB) & (panel.y < KERB + 6)))

    road = panel.part(0, KERB + 7, panel.width, panel.height)
    gloom = np.minimum(road.y / 4 - 1, (46 - road.y) / 9).clip(-1, 0)
    road.flood(NIGHT + 2 + road.dithered(gloom))
    grit = road.noise(seed, 2)
    road.shade(1 * (grit > 0.985) - (grit < 0.03))
    is_dash = (abs(road.y - 27) < 2) & ((road.x + road.y) % 80 < 36) & (grit > 0.06)
    road.fill(is_dash, STONE + 3)


def drain(panel: Canvas, x: int) -> None:
    grate = panel.part(x, KERB + 2, 22, 4)
    grate.fill(grate.x % 3 > 0, INK)


def manhole(panel: Canvas, centre: complex) -> None:
    panel.fill(panel.oval(centre, 17, 5.5), NIGHT)
    cover = panel.oval(centre, 15, 4.4)
    panel.fill(cover, STONE + 1 - ((panel.x // 2 + panel.y) % 2 * panel.oval(centre, 12, 3.2)))


def _platform_mask(canvas: Canvas, area: Platform, height: float = 0) -> Mask:
    """Return the mask of a platform's trapezoid, as seen at a height."""
    near, far = (complex(area.x, z - height) for z in (area.z, area.z - area.depth))
    corners = (far + area.far_left, far + area.far_right, near + area.near_right)
    return canvas.polygon((*corners, near + area.near_left))


def hazard_stripes(canvas: Canvas, shape: Mask) -> None:
    canvas.fill(shape, np.where((canvas.x + canvas.y) % 10 < 5, GOLD + 2, NIGHT))


def block(canvas: Canvas, area: Platform, colour: int) -> Mask:
    """Draw a platform with a striped front edge, and return the mask of its top."""
    top, height = _platform_mask(canvas, area, area.height), int(area.height)
    solid = np.any([np.roll(top, down, axis=0) for down in range(height + 1)], axis=0)
    is_front = solid & ~top & (canvas.x <= area.x + area.near_right)
    canvas.fill(border_mask(solid), INK)
    canvas.fill(solid, colour - is_front)
    canvas.fill(top, colour + 1)
    canvas.shade(top & border_mask(~top))
    hazard_stripes(canvas, is_front & (canvas.y <= area.z - height + 5))
    return top


def dock(panel: Canvas, wall: Platform) -> None:
    top = block(panel, wall, STONE + 2)
    panel.shade(-1 * (top & ((panel.x + panel.y // 2) % 28 == 0)))
    for x in range(int(wall.x) + 12, int(wall.x + wall.near_right), 34):
        panel.bevelled_box(x, int(wall.z - wall.height) + 8, 7, 13, NIGHT + 1)


def trench(panel: Canvas, hole: Platform) -> None:
    pit = _platform_mask(panel, hole)
    edge = np.roll(pit, 6, axis=1) | np.roll(pit, -6, axis=1)
    hazard_stripes(panel, edge & ~pit)
    depth = panel.y - (hole.z - hole.depth)
    is_mortar = (panel.y % 5 == 0) | ((panel.x + panel.y // 5 * 6) % 12 == 0)
    is_side = (panel.x < hole.x + hole.far_left) | (panel.x > hole.x + hole.far_right)
    light = panel.dithered(2.4 - depth / 22) - is_mortar - is_side
    panel.fill(pit, np.where(light < 0, INK, BRICK + light))
    for top, pipe in (
        (13, TEAL + np.array([1, 2, 1, 1, 1, 0])),
        (31, STEEL + np.array([0, 1, 0, 0])),
    ):
        for row, colour in enumerate(pipe, top):
            panel.fill(~is_side & (depth == row), colour)
    panel.fill(border_mask(pit), INK)

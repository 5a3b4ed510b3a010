"""Draws buildings, their parts and street furniture."""

import numpy as np

from samples.workshop.street.canvas import Canvas, border_mask
from samples.workshop.street.ground import DOORSTEP, KERB
from samples.workshop.street.palette import (
    DUSK,
    GOLD,
    GREEN,
    INK,
    NIGHT,
    RED,
    STEEL,
    STONE,
    SUNSET,
    WOOD,
)

BRICKS, TILES, BLOCKS = (10, 4), (6, 6), (20, 9)
"""The width and height of one brick, tile or block."""


def building(
    panel: Canvas, x: int, top: int, width: int, colour: int, unit: tuple[int, int]
) -> Canvas:
    """Draw a building's bare front, and return its canvas."""
    front = panel.part(x, top, width, DOORSTEP - top)
    across, down = unit
    along = front.x + front.y // down * (across // 2) * (across != down)
    is_odd = front.noise(x + top)[front.y // down, along // across % width] < 0.12
    is_joint = (along % across == 0) | (front.y % down == 0)
    front.flood(colour - (is_joint | is_odd))
    front.shade(-1 * ((front.y < 9) | (front.x < 2)) + (front.x >= width - 2))
    front.bevelled_box(0, 0, width, 3, STONE + 3)
    front.bevelled_box(0, 3, width, 3, STONE + 1)
    front.bevelled_box(0, front.height - 7, width, 7, STONE + 1)
    return front


def window(front: Canvas, x: int, y: int, width: int, height: int, light: int) -> Canvas:
    """Draw a window that is brightest at the top, and return the canvas of its glass."""
    front.box(x - 2, y - 2, width + 4, height + 4, NIGHT)
    front.bevelled_box(x - 3, y + height + 1, width + 6, 3, STONE + 2)
    glass = front.part(x, y, width, height)
    glass.flood(light + glass.dithered((1 - 3 * glass.y / height).clip(-1, 0)))
    return glass


def sash_window(front: Canvas, x: int, y: int, is_lit: bool) -> None:
    glass = window(front, x, y, 16, 22, SUNSET + 3 if is_lit else DUSK + 2)
    curtains, glints = abs(glass.x - 7.5) > 2 + glass.y // 5, (glass.x + glass.y) % 14 < 3
    glass.shade(-2 * curtains if is_lit else glints)
    glass.box(0, 10, 16, 1, NIGHT)


def door(front: Canvas, x: int, colour: int, light: int) -> None:
    top = front.height - 62
    front.box(x - 2, top - 2, 32, 64, NIGHT)
    front.bevelled_box(x, top, 28, 60, colour)
    glass = window(front, x + 6, top + 6, 16, 24, light)
    glass.shade((glass.x + glass.y) % 17 < 3)
    front.bevelled_box(x + 5, top + 41, 18, 14, colour - 1)
    front.box(x + 24, top + 33, 2, 5, GOLD + 3)
    front.bevelled_box(x - 3, front.height - 3, 34, 3, STONE + 3)


def shutter(front: Canvas, x: int, y: int, width: int, height: int) -> Canvas:
    front.box(x - 2, y - 2, width + 4, height + 2, NIGHT)
    slats = front.part(x, y, width, height)
    slats.flood(STEEL + np.take((2, 1, 1, 0), slats.y % 4))
    slats.shade(-1 * (slats.y < 5))
    return slats


def awning(front: Canvas, x: int, y: int, width: int, colour: int) -> None:
    front.part(x, y + 12, width, 7).shade(-1)
    cloth = front.part(x, y, width, 16)
    stripes = np.where(cloth.x // 8 % 2, STEEL + 3, colour)
    hem = 13 + np.take((0, 1, 2, 2, 2, 2, 1, 0), cloth.x % 8)
    cloth.fill(cloth.y <= hem, stripes - (cloth.y < 3) + (cloth.y == 9) - (cloth.y > 10))


def neon(front: Canvas, text: str, middle: int, y: int, ramp: int) -> None:
    letters = front.text_mask(text, middle, y + 4, size=2)
    half = int(np.ptp(front.x[letters])) // 2 + 7
    front.box(middle - half, y, 2 * half, 22, ramp + 1)
    front.box(middle - half + 1, y + 1, 2 * half - 2, 20, INK)
    halo = border_mask(letters)
    front.fill(border_mask(halo | letters), ramp)
    front.fill(halo, ramp + 1)
    front.fill(letters, ramp + 3 + (front.y < y + 10))


def notice(canvas: Canvas, text: str, middle: int, y: int, paper: int, ink: int = NIGHT) -> None:
    letters = canvas.text_mask(text, middle, y + 3)
    half = int(np.ptp(canvas.x[letters])) // 2 + 4
    canvas.box(middle - half - 1, y - 1, 2 * half + 3, 15, NIGHT)
    canvas.bevelled_box(middle - half, y, 2 * half + 1, 13, paper)
    canvas.fill(letters, ink)


def lantern(front: Canvas, x: int, y: int) -> None:
    front.box(x - 2, y - 8, 5, 17, NIGHT)
    paper = front.oval(complex(x, y), 5.4, 6.6)
    front.fill(border_mask(paper), RED)
    front.fill(paper, RED + 2 + front.oval(complex(x, y), 3.4, 5) * (1 + front.y % 2))


def drainpipe(front: Canvas, x: int) -> None:
    front.bevelled_box(x, 6, 4, front.height, STEEL + 1)
    for y in range(16, front.height, 30):
        front.bevelled_box(x - 1, y, 6, 3, STEEL + 1)


def railing(panel: Canvas, x: int, width: int) -> None:
    rails = panel.part(x, DOORSTEP - 30, width, 30)
    rails.fill((rails.x % 8 == 4) & (rails.y > 4), NIGHT)
    rails.box(0, 4, width, 2, NIGHT)
    rails.box(0, 4, width, 1, NIGHT + 4)
    rails.box(0, 10, width, 1, NIGHT)
    for post in range(18, width, 40):
        rails.bevelled_box(post, 1, 5, 29, NIGHT + 1)
    rails.bevelled_box(0, 24, width, 6, STONE + 1)


def fence(panel: Canvas, x: int, width: int) -> None:
    wire = panel.part(x, DOORSTEP - 56, width, 56)
    is_mesh = ((wire.x + wire.y) % 8 == 0) | ((wire.x - wire.y) % 8 == 0)
    wire.fill(is_mesh & (wire.y > 3), NIGHT + 1)
    wire.box(0, 3, width, 2, NIGHT + 1)
    for post in np.linspace(0, width - 3, width // 50 + 1, dtype=int):
        wire.bevelled_box(post, 0, 3, 56, STEEL + 1)
    wire.bevelled_box(0, 50, width, 6, STONE + 1)


def lamp(panel: Canvas, x: int) -> None:
    """Draw a street lamp, and lighten what is already drawn under it."""
    pool = (2.2 - 2.2 * panel.oval_distance(complex(x, KERB - 7), 50, 26)).clip(0, 1)
    panel.shade(panel.dithered(pool) * (panel.y >= DOORSTEP))
    top = 44
    panel.bevelled_box(x - 1, top + 16, 3, DOORSTEP - top - 16, NIGHT + 1)
    for y, width, height in ((top + 22, 5, 3), (DOORSTEP - 22, 5, 24), (DOORSTEP - 3, 9, 6)):
        panel.bevelled_box(x - width // 2, y, width, height, NIGHT + 1)
    head = complex(x, top)
    glass = panel.polygon([head - 6, head + 6, head + 3 + 14j, head - 3 + 14j])
    panel.fill(border_mask(glass) | panel.polygon([head - 7j, head + 9, head - 9]), NIGHT)
    panel.fill(glass & (panel.y > top), GOLD + 3 + panel.oval(head + 6j, 3.2, 5))
    panel.box(x - 3, top + 15, 7, 2, NIGHT)


def window_light(panel: Canvas, x: int, width: int) -> None:
    """Draw the light of a shop window on the pavement."""
    out = panel.y - DOORSTEP
    is_lit = (out > 2) & (abs(panel.x + out / 2 - x - width / 2) < width / 2 + out / 2)
    panel.shade(is_lit * panel.dithered((1.7 - out / 11).clip(0, 1)))


def dustbin(panel: Canvas, x: int) -> None:
    can = panel.part(x, DOORSTEP - 22, 20, 26)
    can.box(1, 3, 18, 23, INK)
    side = can.part(2, 4, 16, 21)
    side.flood(STEEL + 1 + (side.x > 8) - (side.x % 3 == 1))
    can.bevelled_box(0, 2, 20, 3, STEEL + 2)
    can.box(7, 0, 6, 2, STEEL + 1)


def shrub(panel: Canvas, x: int) -> None:
    bush = panel.part(x, DOORSTEP - 40, 24, 44)
    reach = bush.oval_distance(12 + 15j, 10, 14) + 0.3 * bush.noise(x, 2, 2)
    bush.fill(border_mask(reach < 1.1), GREEN)
    bush.fill(
        reach < 1.1, GREEN + 1 + (bush.oval_distance(15 + 10j, 8, 10) + bush.noise(1, 2, 2) < 1.3)
    )
    bush.bevelled_box(6, 31, 13, 12, WOOD + 2)
    bush.bevelled_box(4, 29, 17, 4, WOOD + 2)


def container(panel: Canvas, x: int, tier: int, ramp: int, text: str) -> None:
    steel = panel.part(x, DOORSTEP - 46 * tier, 112, 46)
    steel.bevelled_box(0, 0, 112, 46, ramp + 1)
    ribs = steel.part(4, 4, 104, 38)
    ribs.shade(np.take((-1, 0, 0, 1, 0, 0), ribs.x % 6) - (ribs.y == 0))
    steel.fill(
        steel.text_mask(text, 56, 15, size=2), np.where(steel.x % 6 == 4, ramp + 2, ramp + 3)
    )

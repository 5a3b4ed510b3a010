"""Draws the stage's panels, from left to right. They also fit together in any other order."""

import numpy as np
from msgspec.structs import replace

from engine.model.backdrop import Panel
from engine.model.stage import Patch
from samples.workshop.street import buildings as fit
from samples.workshop.street import ground
from samples.workshop.street.assets import AssetCollector
from samples.workshop.street.canvas import Canvas
from samples.workshop.street.ground import DOORSTEP, PANEL
from samples.workshop.street.palette import (
    BLUE,
    BRICK,
    DUSK,
    GOLD,
    GREEN,
    INK,
    NIGHT,
    PINK,
    RED,
    STEEL,
    STONE,
    SUNSET,
    TEAL,
    WOOD,
)

DOCK = Patch(2 * PANEL[0] + 56, 184, 14, 0, 140, 126, 28, 26, "dock")
TRENCH = Patch(3 * PANEL[0] + 90, 246, 20, 0, 130, 150, 88, 0, "trench")


def panels(collector: AssetCollector) -> tuple[Panel, ...]:
    drawn = []
    for seed, draw in enumerate((_noodle_bar, _hotel, _depot, _roadworks, _arcade, _yard)):
        ground.pave(panel := Canvas.blank(*PANEL), seed)
        draw(panel)
        name = draw.__name__.strip("_").replace("_", "-")
        drawn.append(Panel(collector.add_image(f"bgs/{name}", panel.pixels)))
    return tuple(drawn)


def _relative_to_panel(patch: Patch) -> Patch:
    return replace(patch, x=patch.x % PANEL[0])


def _noodle_bar(panel: Canvas) -> None:
    fit.railing(panel, 150, 170)
    front = fit.building(panel, 0, 42, 156, BRICK + 2, fit.BRICKS)
    glass = fit.window(front, 12, 52, 88, 42, SUNSET + 3)
    for number, x in enumerate(range(7, 84, 11)):
        glass.bevelled_box(x, 8, 7, 11 + number % 3, WOOD + 3)
    for x in (14, 42, 70):
        glass.fill(glass.oval(x + 29j, 7.5, 6) & (glass.y > 28), RED + 2 + (glass.y == 29))
        glass.fill((abs(glass.x - x - glass.y // 2 % 2) == 2) & (abs(glass.y - 25) < 3), GOLD + 4)
    glass.bevelled_box(0, 35, 88, 7, WOOD + 2)
    fit.door(front, 116, RED + 1, SUNSET + 3)
    fit.awning(front, 6, 37, 144, RED + 2)
    fit.neon(front, "NOODLES", 78, 11, GOLD)
    for x in (9, 107):
        fit.lantern(front, x, 62)
    fit.window_light(panel, 12, 88)
    fit.dustbin(panel, 158)
    ground.drain(panel, 120)
    fit.lamp(panel, 270)


def _hotel(panel: Canvas) -> None:
    front = fit.building(panel, 0, 52, 140, TEAL + 1, fit.TILES)
    glass = fit.window(front, 48, 44, 82, 42, PINK + 2)
    for number, ramp in enumerate((GOLD, TEAL, RED, BLUE, GREEN, RED, GOLD, TEAL)):
        x, y = 4 + number % 4 * 20, 4 + number // 4 * 19
        glass.box(0, y + 14, 82, 2, PINK)
        if number % 3:
            glass.bevelled_box(x, y, 14, 14, ramp + 2)
        glass.fill(glass.oval(complex(x + 7, y + 7), 4.4 if number % 3 else 7.4), NIGHT)
        glass.fill(glass.oval(complex(x + 7, y + 7), 1.5), ramp + 3)
    fit.door(front, 9, BLUE + 1, PINK + 3)
    fit.neon(front, "RECORDS", 70, 12, PINK)

    front = fit.building(panel, 140, 0, 180, BRICK + 1, fit.BRICKS)
    for number, x in enumerate(range(18, 160, 42)):
        fit.sash_window(front, x, 18, is_lit=number in (0, 3))
    front.bevelled_box(0, 52, 180, 4, STONE + 2)
    for x, is_lit in ((18, False), (144, True)):
        fit.sash_window(front, x, 104, is_lit)
    fit.door(front, 75, WOOD + 2, SUNSET + 3)
    fit.neon(front, "HOTEL", 89, 63, TEAL)
    for x in (186, 248):
        fit.shrub(panel, x)
    fit.window_light(panel, 48, 82)
    fit.window_light(panel, 217, 24)
    ground.manhole(panel, 170 + 207j)


def _depot(panel: Canvas) -> None:
    fit.fence(panel, 236, 84)
    front = fit.building(panel, 0, 30, 240, STONE + 1, fit.BLOCKS)
    fit.shutter(front, 82, 40, 104, 62)
    front.fill(front.text_mask("RIVER FREIGHT", 120, 15, size=2), STONE + 3)
    fit.sash_window(front, 22, 56, is_lit=True)
    fit.drainpipe(front, 6)
    fit.notice(front, "BAY 2", 213, 56, GOLD + 2)
    ground.dock(panel, _relative_to_panel(DOCK))
    fit.dustbin(panel, 24)
    ground.drain(panel, 250)
    fit.lamp(panel, 262)


def _roadworks(panel: Canvas) -> None:
    fit.railing(panel, 0, 320)
    for x in (28, 60):
        panel.bevelled_box(x, DOORSTEP - 50, 3, 53, STEEL + 1)
    fit.notice(panel, "MIND THE", 45, DOORSTEP - 58, GOLD + 3)
    fit.notice(panel, "GAP >", 45, DOORSTEP - 44, GOLD + 3)
    fit.lamp(panel, 272)
    ground.trench(panel, _relative_to_panel(TRENCH))


def _arcade(panel: Canvas) -> None:
    front = fit.building(panel, 0, 36, 170, BLUE + 1, fit.BRICKS)
    glass = fit.window(front, 12, 54, 104, 48, DUSK + 2)
    for x, ramp in zip(range(4, 100, 25), (TEAL, GOLD, PINK, GREEN), strict=True):
        glass.box(x, 6, 21, 42, INK)
        glass.bevelled_box(x + 2, 8, 17, 5, ramp + 3)
        screen = glass.part(x + 3, 15, 15, 13)
        screen.flood(ramp + 1 + 3 * (screen.noise(x, 2, 2) < 0.2))
        glass.bevelled_box(x, 31, 21, 4, ramp + 1)
    fit.door(front, 130, PINK + 1, TEAL + 3)
    fit.neon(front, "ARCADE", 85, 14, RED)
    front.box(4, 41, 162, 6, INK)
    front.fill((front.x % 6 < 2) & (abs(front.y - 43.5) < 1) & (abs(front.x - 85) < 80), GOLD + 4)

    front = fit.building(panel, 170, 66, 150, BRICK + 2, fit.BRICKS)
    slats = fit.shutter(front, 14, 34, 122, 56)
    tag = np.roll(slats.text_mask("KEEP OUT", 61, 22, size=2), 1, axis=0)
    slats.fill(tag, GREEN + 3 - (slats.y % 4 == 3))
    fit.awning(front, 7, 24, 136, TEAL + 2)
    fit.notice(front, "FISH & CHIPS", 75, 9, BLUE + 1, STEEL + 3)
    fit.window_light(panel, 12, 104)
    ground.manhole(panel, 90 + 232j)
    ground.drain(panel, 210)


def _yard(panel: Canvas) -> None:
    fit.container(panel, 0, 1, TEAL, "EAST 12")
    fit.container(panel, 14, 2, RED, "CARGO")
    fit.fence(panel, 112, 208)
    fit.container(panel, 208, 1, BLUE, "PIER 9")
    fit.notice(panel, "HARD HATS", 152, DOORSTEP - 42, GOLD + 3)
    ground.manhole(panel, 230 + 205j)
    fit.lamp(panel, 194)

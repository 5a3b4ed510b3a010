"""Draws the street's three parallax background layers."""

import numpy as np

from engine.model.backdrop import Layer
from samples.workshop.street.assets import AssetCollector
from samples.workshop.street.canvas import Canvas
from samples.workshop.street.ground import PANEL
from samples.workshop.street.palette import DUSK, NIGHT, RED, SUNSET

_WIDTH, _HORIZON, _SUN = 480, 126, 222 + 88j
_CLOUDS = ((176, 72, 46), (268, 94, 40), (300, 50, 52), (96, 40, 44), (40, 78, 50), (400, 66, 48))
_TOWERS = ((6, 26, 62), (36, 18, 40), (58, 30, 78), (92, 22, 48), (128, 28, 36), (160, 20, 58))
"""The left edge, width and height of each."""


def skyline(collector: AssetCollector) -> tuple[Layer, ...]:
    layers = (("sky", _sky, 0.98), ("far-bank", _far_bank, 0.9), ("towers", _towers, 0.75))
    drawn = []
    for name, draw, lag in layers:
        draw(canvas := Canvas.blank(_WIDTH, PANEL[1]))
        image = collector.add_image(f"bgs/{name}", canvas.pixels)
        drawn.append(Layer(image, lag, rows=1, cutout=draw is not _sky))
    return tuple(drawn)


def _sky(canvas: Canvas) -> None:
    """Draw the sky and the river. The dusk and sunset ramps are adjacent, and make one gradient."""
    glow = canvas.y / _HORIZON * 6.2 + 1.6 * (1 - canvas.oval_distance(_SUN, 170, 90)).clip(0)
    bands = np.floor(glow) + ((glow % 1 - 0.5) * 2.5 + 0.5).clip(0, 1)
    tones = DUSK + canvas.dithered(bands)
    canvas.fill(canvas.y < _HORIZON, tones.clip(DUSK, SUNSET + 2))
    canvas.fill((canvas.noise(1) < 0.004) & (canvas.y < 34), DUSK + 4)
    canvas.fill(canvas.oval(_SUN, 23.5), SUNSET + 3)
    canvas.fill(canvas.oval(_SUN - 1j, 20.5), SUNSET + 4)
    for x, y, length in _CLOUDS:
        cloud = canvas.oval(complex(x, y), length, 2.4) | canvas.oval(x + 9 + (y - 3) * 1j, 20, 3.2)
        tone = DUSK + int(glow[y, x])
        canvas.fill(np.roll(cloud, (1, 2), (0, 1)), tone + 2)
        canvas.fill(cloud, tone - 1)

    river = canvas.part(0, _HORIZON, _WIDTH, PANEL[1] - _HORIZON)
    ripples = river.noise(2, across=7)
    river.flood(DUSK + (3 - river.y // 11 + (ripples > 0.8)).clip(1))
    glitter = ripples - abs(river.x - _SUN.real) / (26 + river.y)
    for least, colour in ((0.05, SUNSET), (0.3, SUNSET + 2), (0.55, SUNSET + 4)):
        river.fill((glitter > least) & (river.y % 2 == 0), colour)


def _far_bank(canvas: Canvas) -> None:
    for seed, colour, tallest, width in ((3, DUSK + 4, 36, 10), (4, DUSK + 3, 20, 16)):
        roofs = _HORIZON - 4 - (canvas.noise(seed, width)[0] ** 2 * tallest).astype(int)
        canvas.fill((canvas.y >= roofs) & (canvas.y < _HORIZON), colour)
    is_window = (canvas.pixels == DUSK + 3) & (canvas.x % 2 == 0) & (canvas.y % 3 == 0)
    canvas.fill(is_window & (canvas.noise(5) < 0.12), SUNSET + 2)


def _towers(canvas: Canvas) -> None:
    foot = _HORIZON + 5
    for number, (x, width, height) in enumerate(_TOWERS):
        top = foot - height
        canvas.box(x + 4, top - 5, width - 10, 5, DUSK + 1)
        if height > 55:
            canvas.box(x + 8, top - 16, 1, 11, DUSK + 1)
            canvas.box(x + 8, top - 17, 1, 1, RED + 3)
        tower = canvas.part(x, top, width, height)
        tower.flood(DUSK + 1)
        tower.box(width - 4, 0, 4, height, DUSK + 2)
        is_window = (tower.x % 4 > 1) & (tower.y % 5 > 2) & (tower.x < width - 4)
        chance = tower.noise(number, 4, 5)
        tower.fill(is_window, np.select([chance < 0.1, chance < 0.3], [SUNSET + 3, SUNSET], DUSK))
    canvas.box(0, foot - 6, 196, 7, NIGHT + 1)
    for x in (338, 412):
        _crane(canvas.part(x, foot - 70, 66, 70))
    canvas.box(330, foot - 3, _WIDTH, 4, NIGHT + 1)


def _crane(canvas: Canvas) -> None:
    girders = [
        (10 + 69j, 14 + 24j),
        (28 + 69j, 24 + 24j),
        (12 + 48j, 26 + 48j),
        (2 + 24j, 63 + 24j),
    ]
    stays = [(19 + 4j, tip) for tip in (3 + 23j, 14 + 23j, 24 + 23j, 44 + 23j, 61 + 23j)]
    braces = [(12 + 48j, 28 + 68j), (26 + 48j, 14 + 26j), (52 + 24j, 52 + 42j)]
    for lines, width in ((girders, 2.6), (stays + braces, 1)):
        for start, end in lines:
            canvas.fill(canvas.line(start, end, width), DUSK + 1)
    canvas.box(4, 19, 10, 9, DUSK + 1)
    canvas.box(46, 42, 13, 6, DUSK + 1)
    canvas.box(19, 3, 1, 1, RED + 3)

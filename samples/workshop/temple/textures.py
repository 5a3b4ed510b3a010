"""Draws the temple's textures: mossy basalt, jade and red plaster, and the jungle round them."""

import numpy as np

from engine.model.art import Asset, Tile
from engine.model.posing import Floats
from samples.workshop.texture_drawing import (
    OFF_X,
    OFF_Y,
    RADIUS,
    RING,
    SIZE,
    Colour,
    Mask,
    X,
    Y,
    bitmap,
    blurred,
    brickwork,
    inlaid,
    noise,
    plain,
    polygon,
    rows,
    texture_sheet,
    voronoi,
)

_BASALT, _PALE, _SHADE, _RED = (146, 150, 138), (206, 204, 180), (44, 52, 52), (176, 74, 54)
_JADE, _GOLD, _WOOD, _EARTH = (62, 168, 128), (232, 184, 72), (196, 150, 84), (122, 94, 62)
_MOSS, _GRASS, _LEAF, _DEEP = (96, 132, 62), (104, 150, 62), (72, 140, 66), (22, 58, 44)

_STEP_FRET = """
    ................
    .......########.
    .......#......#.
    .....###.####.#.
    .....#...#..#.#.
    ...###...#....#.
    ...#.....######.
    ####............
    ................
"""


def _mixed(ground: Floats, over: Floats, share: Floats | Mask) -> Floats:
    part = np.asarray(share, float).clip(0, 1)[..., None]
    return np.asarray(ground * (1 - part) + over * part)


def _speckled(colour: Colour, seed: int) -> Floats:
    shade = 1 + 0.07 * noise(seed, 1, 2) + 0.08 * blurred(seed, 4, 4)
    return np.asarray(plain(colour, seed) * shade[..., None])


def _mossy(stone: Floats, seed: int, cover: float = 0) -> Floats:
    patches = blurred(seed, 16, 8) + 0.5 * blurred(seed + 1, 4, 4) + 0.15 * noise(seed)
    shade = stone.mean(axis=2, keepdims=True) / stone.mean()
    return _mixed(stone, _speckled(_MOSS, seed) * shade, np.minimum(3 * (patches + cover), 0.8))


def _with_leaves(
    ground: Floats, seed: int, count: int, colour: Colour, depth: int = SIZE
) -> Floats:
    """Return `ground` with leaves scattered down to row `depth`, each casting a shadow."""
    for x, y, turn, light in np.random.RandomState(seed).uniform(0, 1, (count, 4)):
        across, down = (X - x * SIZE + 32) % SIZE - 32, Y - y * depth
        down = (down + 32) % SIZE - 32 if depth == SIZE else down
        sine, cosine = np.sin(2.4 * turn - 1.2), np.cos(2.4 * turn - 1.2)
        along, aside = down * cosine + across * sine, across * cosine - down * sine
        leaf = np.abs(aside) < 3.2 * (1 - (along / 7) ** 2)
        shade = 0.75 + 0.4 * light + 0.12 * (aside > 0)
        ground = ground * (1 - 0.25 * np.roll(leaf, 2, axis=0))[..., None]
        ground = _mixed(ground, shade[..., None] * colour, leaf)
    return ground


def _basalt() -> Floats:
    return _mossy(brickwork(_BASALT, 32, 16, 12, vary=0.1), 21, -0.2)


def _cliff() -> Floats:
    joint, piece = voronoi(22, 8, squash=0.55)
    relief = np.clip(np.roll(joint, -1, axis=1) - joint, -1, 1) * (joint < 6)
    shade = 1 + 0.09 * piece + 0.08 * relief - 0.24 * (joint < 1.4)
    return _mossy(plain((124, 126, 116), 23) * shade[..., None], 24, -0.12)


def _cobbles(colour: Colour, between: Floats, seed: int, count: int) -> Floats:
    joint, piece = voronoi(seed, count)
    stones = plain(colour, seed) * (0.9 + 0.08 * piece + 0.02 * np.minimum(joint, 6))[..., None]
    return _mixed(stones, between, joint + 1.5 * blurred(seed, 4, 4) < 2.2)


def _grass() -> Floats:
    return _mixed(_speckled(_GRASS, 25), _speckled((78, 124, 56), 26), 0.5 + blurred(27, 16, 16))


def _foliage() -> Floats:
    return _with_leaves(_with_leaves(plain(_DEEP), 28, 70, (40, 96, 58)), 29, 48, _LEAF)


def _canopy() -> Floats:
    """Draw leaves against the sky."""
    far = _with_leaves(plain((240, 250, 214)), 30, 150, (168, 212, 104))
    return _with_leaves(far, 31, 60, (96, 164, 76))


def _bank() -> Floats:
    fringe = 7 + 4 * blurred(32, 4, SIZE) + 2 * noise(32, 1, SIZE) > Y
    earth = _cobbles((138, 116, 84), _speckled(_EARTH, 33) * 0.8, 33, 30)
    return _mixed(earth * (1 - 0.3 * np.roll(fringe, 2, axis=0))[..., None], _grass(), fringe)


def _fret() -> Floats:
    pattern = bitmap(_STEP_FRET)[(Y - 22) // 2 % 9, X // 2 % 16] & rows(22, 39)
    return inlaid(_basalt(), (rows(17, 44), _PALE), (rows(20, 41), _RED), (pattern, _PALE))


def _cornice() -> Floats:
    teeth = rows(20, 34) & (np.abs(X % 16 - 7.5) // 2 * 4 < 34 - Y)
    band = inlaid(
        _basalt(),
        (rows(0, 19), _PALE),
        (rows(4, 15), _SHADE),
        (np.hypot(X % 16 - 7.5, Y - 9.5) < 4.5, _JADE),
        (teeth, _RED),
    )
    return _with_leaves(band, 34, 5, _LEAF, 8)


def _mask() -> Floats:
    """Draw a carved face with round eyes and fangs."""
    eye, ear = np.hypot(OFF_X - 12, Y - 26), np.hypot(OFF_X - 25, Y - 41)
    return inlaid(
        plain(_BASALT, 35),
        (RING < 30, _SHADE),
        ((OFF_X < 22) & rows(12, 59), _PALE),
        ((OFF_X < 28) & rows(4, 13), _RED),
        ((OFF_X < 28) & rows(4, 10) & (OFF_X % 8 < 4), _JADE),
        (eye < 9, _JADE),
        (eye < 5.5, _GOLD),
        (eye < 3, _SHADE),
        (ear < 5, _GOLD),
        (ear < 2, _SHADE),
        (polygon((31, 27), (33, 27), (38, 40), (26, 40)), _BASALT),
        ((OFF_X < 17) & rows(43, 56), _RED),
        ((OFF_X < 14) & rows(46, 53), _SHADE),
        ((OFF_X < 14) & rows(46, 53) & (np.abs(OFF_X % 7 - 3.5) * 2.4 < 54 - Y), _PALE),
    )


def _panel() -> Floats:
    """Draw a plain panel, on which a lever stands out."""
    return inlaid(plain(_PALE, 36), (RING > 23, _RED), (RING > 27, _SHADE), (RING > 29, _BASALT))


def _rungs() -> Floats:
    """Draw a rung for each click: a ladder on a wall, and a monkey swing on a ceiling."""
    rung, rail = np.abs(Y % 16 - 1.5) < 2, np.abs(X % 32 - 15.5) > 13
    ground = _basalt() * (0.62 - 0.22 * np.roll(rung | rail, (3, 1), axis=(0, 1)))[..., None]
    return inlaid(ground, (rail, _EARTH), (rung, _WOOD), (rung & rail, _PALE))


def _sun_stone() -> Floats:
    rays = (np.arctan2(OFF_Y, OFF_X) * 16 / np.pi + 0.5) % 2 < 1
    return inlaid(
        plain(_PALE, 37),
        (RING > 29, _SHADE),
        (RADIUS < 28, _RED),
        (RADIUS < 25, _SHADE),
        ((RADIUS < 23) & rays, _JADE),
        (RADIUS < 14, _PALE),
        (OFF_X + OFF_Y < 12, _GOLD),
    )


def _track() -> Floats:
    """Draw stepped arrows that point up, which on a floor is north."""
    arrows = (Y - OFF_X // 4 * 4) % 32 < 8
    return inlaid(plain(_RED, 38), (arrows, _PALE), (OFF_X > 20, _SHADE), (OFF_X > 23, _BASALT))


def _mud(phase: float) -> Floats:
    swirl = np.sin(2 * np.pi * (2.5 * blurred(39, 16, 16) + phase))
    return np.asarray(_speckled((150, 118, 66), 40) * (1 + 0.06 * swirl)[..., None])


def _pebbles(phase: float) -> Floats:
    joint, _ = voronoi(41, 9, phase)
    bed = _cobbles((170, 176, 146), plain((104, 124, 96), 42), 42, 26)
    return np.asarray(bed * (0.88 + 0.3 * np.exp(-joint / 2))[..., None])


def textures() -> tuple[Asset, list[Tile]]:
    """Return the texture sheet and the tiles cut from it. A new room gets the first two."""
    images = {
        "paving": _mossy(brickwork((164, 162, 142), 32, 32, vary=0.09), 43, -0.3),
        "basalt": _basalt(),
        "overgrown": _with_leaves(_basalt(), 44, 34, _LEAF, 30),
        "fret": _fret(),
        "cornice": _cornice(),
        "mask": _mask(),
        "plaque": _panel(),
        "rungs": _rungs(),
        "sun-stone": _sun_stone(),
        "track": _track(),
        "jade": brickwork(_JADE, 16, 16, vary=0.14),
        "cliff": _cliff(),
        "creepers": _with_leaves(
            _with_leaves(_cliff(), 45, 40, (40, 96, 58), 34), 46, 30, _LEAF, 26
        ),
        "foliage": _foliage(),
        "canopy": _canopy(),
        "grass": _grass(),
        "path": _cobbles((184, 178, 150), _grass(), 47, 10),
        "bank": _bank(),
    }
    return texture_sheet("images/jungle.png", images, {"mud": _mud, "pebbles": _pebbles})

"""Draws the tomb's textures: sandstone, turquoise and gold, one tile to a sector."""

import numpy as np

from engine.model.art import Asset, Tile
from engine.model.posing import Floats
from samples.workshop.texture_drawing import (
    OFF_X,
    OFF_Y,
    RADIUS,
    RING,
    SIZE,
    Mask,
    X,
    Y,
    bitmap,
    blurred,
    brickwork,
    inlaid,
    plain,
    polygon,
    rows,
    texture_sheet,
    voronoi,
)

_SAND, _CREAM, _CLAY, _UMBER = (214, 176, 120), (238, 214, 164), (186, 140, 94), (120, 82, 56)
_TEAL, _AQUA, _NIGHT, _SLATE = (38, 140, 142), (104, 200, 190), (24, 62, 84), (104, 112, 118)
_GOLD, _RUST, _ROCK, _DAY = (240, 188, 66), (176, 76, 48), (160, 118, 84), (255, 248, 220)

_GLYPHS = """
    ..###.. ....... ..##... #.#.#.. ...#... ...##.. ....... ..###..
    .#...#. .#####. .####.. .#.#.#. ..###.. ..###.. ##..... .#...#.
    ..#.#.. #..#..# ..###.. ....... .##.##. ..###.. .#..##. #..#..#
    ####### .#####. ..####. #.#.#.. ##...## ..##... .#.#..# .#...#.
    ...#... ..#.#.. ...#### .#.#.#. ####### ..#.... ..#...# ..###..
    ...#... ..#..## ..#.#.. ....... ....... ..#.... ....... .......
    ...#... ....... .##.##. ####### ..###.. .###... ####### .#####.
"""
_MEANDER = """
    #######.
    #.....#.
    #.###.#.
    #.#...#.
    #.#####.
    #.......
"""


def _rock() -> Floats:
    joint, piece = voronoi(3, 11, squash=2.2)
    relief = np.clip(np.roll(joint, -1, axis=0) - joint, -1, 1) * (joint < 7)
    shade = 1 + 0.07 * piece + 0.07 * relief - 0.16 * (joint < 1.6) + 0.07 * blurred(5, 32, 2)
    return np.asarray(plain(_ROCK, 4) * shade[..., None])


def _sand() -> Floats:
    ripples = np.sin((Y + 9 * blurred(6, 16, 16)) * np.pi / 4)
    return np.asarray(plain((222, 186, 130), 7) * (1 + 0.025 * ripples)[..., None])


def _dado() -> Floats:
    """Draw lotus flowers and buds over a skirting."""
    flower, bud, rise = np.abs(X % 16 - 7.5), np.abs((X + 8) % 16 - 7.5), 53 - Y
    petals = rows(42, 52) & (flower < rise * 0.55) & ((rise < 8) | (flower % 3 < 1))
    return inlaid(
        brickwork(_SAND, 32, 16, 16),
        (rows(36, 57), _GOLD),
        (rows(38, 55), _TEAL),
        (petals, _CREAM),
        (np.hypot(bud * 2, Y - 50) < 4, _GOLD),
        (rows(58, 63), _UMBER),
    )


def _frieze() -> Floats:
    """Draw a cornice of leaves over a row of discs and a fringe."""
    leaves = rows(4, 24) & (np.hypot(X % 8 - 3.5, np.maximum(8 - Y, 0)) < 3.2)
    return inlaid(
        brickwork(_SAND, 32, 16, 16),
        (rows(0, 25), _CREAM),
        (leaves, _TEAL),
        (leaves & (X % 32 // 8 == 1), _RUST),
        (leaves & (X % 32 // 8 == 3), _NIGHT),
        (rows(26, 43), _GOLD),
        (rows(29, 40), _NIGHT),
        (np.hypot(X % 16 - 7.5, Y - 34.5) < 4, _GOLD),
        (rows(44, 52) & (np.abs(X % 8 - 3.5) * 2 < 52 - Y), _TEAL),
    )


def _waves() -> Floats:
    meander = bitmap(_MEANDER)[(Y - 42) // 2 % 6, X // 2 % 8] & rows(42, 53)
    return inlaid(
        brickwork(_SAND, 32, 16, 16),
        (rows(36, 57), _GOLD),
        (rows(38, 55), _NIGHT),
        (meander, _AQUA),
        (rows(58, 63), _TEAL),
    )


def _glyphs() -> Floats:
    signs = np.pad(bitmap(_GLYPHS).reshape(7, -1, 7).swapaxes(0, 1), ((0, 0), (0, 1), (1, 0)))
    columns = np.abs(X % 21 - 11) < 9
    x, y = np.clip((X % 21 - 2) // 2, 0, 7), (Y - 1) % 16 // 2
    writing = signs[(X // 21 * 3 + Y // 16 * 5) % len(signs), y, x] & columns
    return inlaid(
        plain(_CREAM, 8),
        (X % 21 == 0, _CLAY),
        (writing, _UMBER),
        (writing & ((X // 21 + Y // 16) % 3 == 1), _TEAL),
    )


def _panel() -> Floats:
    """Draw a plain panel, on which a lever or a keyhole stands out."""
    return inlaid(plain(_CREAM, 9), (RING > 24, _GOLD), (RING > 26, _TEAL), (RING > 30, _UMBER))


def _jackal() -> Floats:
    """Draw a jackal that lies on a shrine and faces right."""
    body = polygon(
        *((11, 48), (11, 40), (16, 34), (24, 35), (33, 33), (37, 26), (37, 20), (36, 7), (41, 16)),
        *((43, 8), (45, 18), (56, 22), (55, 25), (46, 26), (45, 34), (45, 43), (56, 45), (57, 48)),
    )
    tail = polygon((12, 42), (7, 47), (6, 57), (9, 55), (12, 48))
    return inlaid(
        plain(_CREAM, 9),
        (np.hypot(X - 20, Y - 19) < 8, _RUST),
        (rows(48, 63) & (OFF_X < 27), _GOLD),
        (rows(52, 58) & (OFF_X < 24) & (X % 6 > 2), _TEAL),
        (body | tail, _NIGHT),
        (body & (np.abs(Y - 14 - X * 0.4) < 1.6) & (X > 34), _GOLD),
        (rows(20, 21) & (np.abs(X - 44) < 2), _GOLD),
        (RING > 29, _TEAL),
    )


def _winged_sun() -> list[Floats]:
    """Draw a winged sun as three tiles, from left to right."""

    def part(shift: int) -> Floats:
        out = np.abs(X + shift - 31.5)
        top, bottom = 14 + 6 * np.exp(-out / 18), 56 - 34 * (out / 92) ** 2
        depth = (Y - top) / np.maximum(bottom - top, 1)
        wing = (depth >= 0) & (depth <= 1) & (out < 92)
        feathers = wing & ((out - Y * out / 80) % 6 > 1.4)
        radius = np.hypot(out, Y - 34)
        return inlaid(
            plain(_NIGHT, 10),
            (wing, _GOLD),
            (feathers & (depth > 0.2) & (depth < 0.5), _RUST),
            (feathers & (depth > 0.56) & (depth < 0.94), _TEAL),
            (radius < 23, _NIGHT),
            (radius < 21, _GOLD),
            (radius < 17, _RUST),
            (radius < 14, _GOLD),
            (OFF_Y > 28, _GOLD),
        )

    return [part(shift) for shift in (-SIZE, 0, SIZE)]


def _fluted() -> Floats:
    shade = 1 + 0.09 * np.cos((X % 8 - 2.5) * np.pi / 4) - 0.1 * (X % 8 == 7)
    return np.asarray(plain(_CREAM, 11) * 0.92 * shade[..., None])


def _capital() -> Floats:
    def petals(shift: int, tip: int) -> Mask:
        return np.asarray(rows(tip, 41) & (np.abs((X + shift) % 16 - 7.5) ** 2 < (Y - tip) * 2.2))

    return inlaid(
        _fluted(),
        (rows(0, 55), _GOLD),
        (rows(5, 41), _NIGHT),
        (petals(8, 7), _CREAM),
        (petals(0, 9), _TEAL),
        (rows(45, 47), _RUST),
        (rows(50, 52), _TEAL),
    )


def _stars() -> Floats:
    x, y = np.abs((X + Y // 32 * 16) % 32 - 16), np.abs(Y % 32 - 16)
    return inlaid(plain((34, 92, 118), 12), (np.sqrt(x) + np.sqrt(y) < 2.5, _GOLD))


def _seal() -> Floats:
    rays = (np.arctan2(OFF_Y, OFF_X) * 16 / np.pi + 0.5) % 2 < 1
    return inlaid(
        plain(_TEAL, 13),
        (RING > 28, _GOLD),
        (RADIUS < 25, _GOLD),
        (RADIUS < 23, _NIGHT),
        ((RADIUS < 20) & rays, _GOLD),
        (RADIUS < 10, _NIGHT),
        (RADIUS < 8, _GOLD),
    )


def _runner() -> Floats:
    """Draw the paving that marks the route."""
    diamonds = OFF_X + np.abs(Y % 32 - 15.5)
    return inlaid(
        plain(_TEAL, 14),
        (diamonds < 15, _CREAM),
        (diamonds < 12, _NIGHT),
        (diamonds < 6, _GOLD),
        (OFF_X > 21, _GOLD),
        (OFF_X > 24, _NIGHT),
        (OFF_X > 27, _CREAM),
    )


def _chevrons() -> Floats:
    """Draw chevrons that point up, which on a floor is north."""
    return inlaid(
        plain(_TEAL, 15),
        ((Y - OFF_X * 0.7) % 32 < 8, _GOLD),
        (OFF_X > 24, _NIGHT),
        (OFF_X > 27, _CREAM),
    )


def _ledge() -> Floats:
    """Draw a wall with the pale lip that marks a climbable ledge."""
    return inlaid(
        brickwork(_SAND, 32, 16, 16),
        (rows(0, 5), _CREAM),
        (rows(6, 10), _NIGHT),
        (rows(6, 10) & (X % 8 < 5), _TEAL),
    )


def _ripples(sway: float) -> Floats:
    joint, _ = voronoi(16, 9, sway)
    return np.asarray(brickwork(_AQUA, 16, 16) * (0.84 + 0.3 * np.exp(-joint / 2))[..., None])


def _cascade(fallen: float) -> Floats:
    streaks = np.roll(blurred(17, 2, 16) + blurred(18, 4, 32), round(fallen * SIZE), axis=0)
    foam = np.clip(0.45 + 0.6 * streaks, 0, 1)[..., None]
    water = foam * (220, 250, 244) + (1 - foam) * _TEAL
    return np.where((OFF_X < 24)[..., None], water, brickwork(_SLATE, 32, 32, 16))


def textures() -> tuple[Asset, list[Tile]]:
    """Return the texture sheet and the tiles cut from it. A new room gets the first two."""
    images = {
        "flagstones": brickwork(_CLAY, 32, 32),
        "sandstone": brickwork(_SAND, 32, 16, 16),
        "plaster": plain(_SAND, 2),
        "ledge": _ledge(),
        "dado": _dado(),
        "frieze": _frieze(),
        "waves": _waves(),
        "glyphs": _glyphs(),
        "panel": _panel(),
        "jackal": _jackal(),
        "jackal-left": _jackal()[:, ::-1],
        **dict(zip(("wing-left", "sun", "wing-right"), _winged_sun(), strict=True)),
        "plinth": inlaid(_fluted(), (rows(42, 57), _GOLD), (rows(45, 54), _TEAL), (Y > 57, _UMBER)),
        "fluted": _fluted(),
        "capital": _capital(),
        "stars": _stars(),
        "sky": np.full((SIZE, SIZE, 3), _DAY, float),
        "seal": _seal(),
        "runner": _runner(),
        "chevrons": _chevrons(),
        "mosaic": brickwork(_TEAL, 8, 8, vary=0.16),
        "gold": brickwork(_GOLD, 16, 16),
        "marble": inlaid(brickwork((226, 200, 150), 32, 32), (32 - OFF_X + 32 - OFF_Y < 9, _TEAL)),
        "slate": brickwork(_SLATE, 32, 32, 16),
        "rubble": brickwork(_SLATE, 16, 8, 6),
        "rock": _rock(),
        "sand": _sand(),
    }
    return texture_sheet("images/stone.png", images, {"ripples": _ripples, "cascade": _cascade})

"""Draws the tomb's textures: sandstone, turquoise and gold, one tile to a sector."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TypeAlias

import numpy as np
import numpy.typing as npt

from engine.model.art import Asset, Tile
from engine.model.posing import Floats
from formats.images import encode_png

Colour: TypeAlias = tuple[int, int, int]
Mask: TypeAlias = npt.NDArray[np.bool_]

SHEET = "images/stone.png"
SLICED = ("sandstone", "ledge", "rock", "slate", "mosaic")
"""These have tiles of their top half and quarter too, so that a low wall is not squashed."""

_SIZE, _COLUMNS = 64, 8
_Y, _X = np.mgrid[:_SIZE, :_SIZE]
_OFF_X, _OFF_Y = np.abs(_X - 31.5), np.abs(_Y - 31.5)
_RADIUS, _RING = np.hypot(_OFF_X, _OFF_Y), np.maximum(_OFF_X, _OFF_Y)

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


def _bitmap(drawing: str) -> Mask:
    return np.asarray(
        np.array([list("".join(row.split())) for row in drawing.strip().splitlines()]) == "#"
    )


def _noise(seed: int, wide: int = 1, high: int = 1) -> Floats:
    """Return random values from -1 to 1, in cells of this many pixels."""
    values = np.random.RandomState(seed).uniform(-1, 1, (_SIZE, _SIZE))
    return np.asarray(values[_Y // high, _X // wide])


def _blurred(seed: int, wide: int, high: int) -> Floats:
    """Return blurred noise that tiles without a seam."""
    values = _noise(seed, wide, high)
    for axis, size in enumerate((high, wide)):
        values = np.mean([np.roll(values, by, axis) for by in range(size)], axis=0)
    return values


def _plain(colour: Colour, seed: int = 0) -> Floats:
    shade = (
        1 + 0.05 * _blurred(seed, 16, 16) + 0.03 * _blurred(seed + 1, 8, 2) + 0.015 * _noise(seed)
    )
    return np.asarray(shade[..., None] * colour)


def _inlaid(ground: Floats, *inlays: tuple[Mask, Colour]) -> Floats:
    """Return `ground` with each inlay sunk into it, shadowed under its upper edge."""
    for mask, colour in inlays:
        shadow = 1 - 0.16 * ~np.roll(mask, 1, axis=0)
        ground = np.where(mask[..., None], _plain(colour) * shadow[..., None], ground)
    return ground


def _rows(first: int, last: int) -> Mask:
    return np.asarray((first <= _Y) & (last >= _Y))


def _polygon(*corners: tuple[int, int]) -> Mask:
    inside = np.zeros((_SIZE, _SIZE), bool)
    for (x0, y0), (x1, y1) in pairwise((*corners, corners[0])):
        if y0 != y1:
            inside ^= ((y0 > _Y) != (y1 > _Y)) & (x0 + (_Y - y0) * (x1 - x0) / (y1 - y0) > _X)
    return inside


def _brickwork(
    colour: Colour, width: int, height: int, stagger: int = 0, vary: float = 0.06
) -> Floats:
    along = (_X + _Y // height * stagger) % _SIZE
    stones = _noise(width + height)[_Y // height, along // width]
    x, y = along % width, _Y % height
    bevel = 0.06 * ((x == 1) | (y == 1)) - 0.06 * ((x == width - 1) | (y == height - 1))
    shade = np.where((x == 0) | (y == 0), 0.76, 1 + vary * stones + bevel)
    return np.asarray(_plain(colour, width) * shade[..., None])


def _voronoi(seed: int, count: int, sway: float = 0, squash: float = 1) -> tuple[Floats, Floats]:
    """Return each pixel's distance from a Voronoi edge, and its cell's shade from -1 to 1."""
    x, y, shade, phase = np.random.RandomState(seed).uniform(0, 1, (4, count, 1, 1))
    x, y = (
        _SIZE * at + 3 * wave(2 * np.pi * (phase + sway)) for at, wave in ((x, np.cos), (y, np.sin))
    )
    across, down = ((grid - at + _SIZE / 2) % _SIZE - _SIZE / 2 for grid, at in ((_X, x), (_Y, y)))
    away = np.hypot(across, down * squash)
    nearest, second = np.sort(away, axis=0)[:2]
    return second - nearest, 2 * shade.ravel()[away.argmin(axis=0)] - 1


def _rock() -> Floats:
    joint, piece = _voronoi(3, 11, squash=2.2)
    relief = np.clip(np.roll(joint, -1, axis=0) - joint, -1, 1) * (joint < 7)
    shade = 1 + 0.07 * piece + 0.07 * relief - 0.16 * (joint < 1.6) + 0.07 * _blurred(5, 32, 2)
    return np.asarray(_plain(_ROCK, 4) * shade[..., None])


def _sand() -> Floats:
    ripples = np.sin((_Y + 9 * _blurred(6, 16, 16)) * np.pi / 4)
    return np.asarray(_plain((222, 186, 130), 7) * (1 + 0.025 * ripples)[..., None])


def _dado() -> Floats:
    """Draw lotus flowers and buds over a skirting."""
    flower, bud, rise = np.abs(_X % 16 - 7.5), np.abs((_X + 8) % 16 - 7.5), 53 - _Y
    petals = _rows(42, 52) & (flower < rise * 0.55) & ((rise < 8) | (flower % 3 < 1))
    return _inlaid(
        _brickwork(_SAND, 32, 16, 16),
        (_rows(36, 57), _GOLD),
        (_rows(38, 55), _TEAL),
        (petals, _CREAM),
        (np.hypot(bud * 2, _Y - 50) < 4, _GOLD),
        (_rows(58, 63), _UMBER),
    )


def _frieze() -> Floats:
    """Draw a cornice of leaves over a row of discs and a fringe."""
    leaves = _rows(4, 24) & (np.hypot(_X % 8 - 3.5, np.maximum(8 - _Y, 0)) < 3.2)
    return _inlaid(
        _brickwork(_SAND, 32, 16, 16),
        (_rows(0, 25), _CREAM),
        (leaves, _TEAL),
        (leaves & (_X % 32 // 8 == 1), _RUST),
        (leaves & (_X % 32 // 8 == 3), _NIGHT),
        (_rows(26, 43), _GOLD),
        (_rows(29, 40), _NIGHT),
        (np.hypot(_X % 16 - 7.5, _Y - 34.5) < 4, _GOLD),
        (_rows(44, 52) & (np.abs(_X % 8 - 3.5) * 2 < 52 - _Y), _TEAL),
    )


def _waves() -> Floats:
    meander = _bitmap(_MEANDER)[(_Y - 42) // 2 % 6, _X // 2 % 8] & _rows(42, 53)
    return _inlaid(
        _brickwork(_SAND, 32, 16, 16),
        (_rows(36, 57), _GOLD),
        (_rows(38, 55), _NIGHT),
        (meander, _AQUA),
        (_rows(58, 63), _TEAL),
    )


def _glyphs() -> Floats:
    signs = np.pad(_bitmap(_GLYPHS).reshape(7, -1, 7).swapaxes(0, 1), ((0, 0), (0, 1), (1, 0)))
    columns = np.abs(_X % 21 - 11) < 9
    x, y = np.clip((_X % 21 - 2) // 2, 0, 7), (_Y - 1) % 16 // 2
    writing = signs[(_X // 21 * 3 + _Y // 16 * 5) % len(signs), y, x] & columns
    return _inlaid(
        _plain(_CREAM, 8),
        (_X % 21 == 0, _CLAY),
        (writing, _UMBER),
        (writing & ((_X // 21 + _Y // 16) % 3 == 1), _TEAL),
    )


def _panel() -> Floats:
    """Draw a plain panel, on which a lever or a keyhole stands out."""
    return _inlaid(
        _plain(_CREAM, 9), (_RING > 24, _GOLD), (_RING > 26, _TEAL), (_RING > 30, _UMBER)
    )


def _jackal() -> Floats:
    """Draw a jackal that lies on a shrine and faces right."""
    body = _polygon(
        *((11, 48), (11, 40), (16, 34), (24, 35), (33, 33), (37, 26), (37, 20), (36, 7), (41, 16)),
        *((43, 8), (45, 18), (56, 22), (55, 25), (46, 26), (45, 34), (45, 43), (56, 45), (57, 48)),
    )
    tail = _polygon((12, 42), (7, 47), (6, 57), (9, 55), (12, 48))
    return _inlaid(
        _plain(_CREAM, 9),
        (np.hypot(_X - 20, _Y - 19) < 8, _RUST),
        (_rows(48, 63) & (_OFF_X < 27), _GOLD),
        (_rows(52, 58) & (_OFF_X < 24) & (_X % 6 > 2), _TEAL),
        (body | tail, _NIGHT),
        (body & (np.abs(_Y - 14 - _X * 0.4) < 1.6) & (_X > 34), _GOLD),
        (_rows(20, 21) & (np.abs(_X - 44) < 2), _GOLD),
        (_RING > 29, _TEAL),
    )


def _winged_sun() -> list[Floats]:
    """Draw a winged sun as three tiles, from left to right."""

    def part(shift: int) -> Floats:
        out = np.abs(_X + shift - 31.5)
        top, bottom = 14 + 6 * np.exp(-out / 18), 56 - 34 * (out / 92) ** 2
        depth = (_Y - top) / np.maximum(bottom - top, 1)
        wing = (depth >= 0) & (depth <= 1) & (out < 92)
        feathers = wing & ((out - _Y * out / 80) % 6 > 1.4)
        radius = np.hypot(out, _Y - 34)
        return _inlaid(
            _plain(_NIGHT, 10),
            (wing, _GOLD),
            (feathers & (depth > 0.2) & (depth < 0.5), _RUST),
            (feathers & (depth > 0.56) & (depth < 0.94), _TEAL),
            (radius < 23, _NIGHT),
            (radius < 21, _GOLD),
            (radius < 17, _RUST),
            (radius < 14, _GOLD),
            (_OFF_Y > 28, _GOLD),
        )

    return [part(shift) for shift in (-_SIZE, 0, _SIZE)]


def _fluted() -> Floats:
    shade = 1 + 0.09 * np.cos((_X % 8 - 2.5) * np.pi / 4) - 0.1 * (_X % 8 == 7)
    return np.asarray(_plain(_CREAM, 11) * 0.92 * shade[..., None])


def _capital() -> Floats:
    def petals(shift: int, tip: int) -> Mask:
        return np.asarray(
            _rows(tip, 41) & (np.abs((_X + shift) % 16 - 7.5) ** 2 < (_Y - tip) * 2.2)
        )

    return _inlaid(
        _fluted(),
        (_rows(0, 55), _GOLD),
        (_rows(5, 41), _NIGHT),
        (petals(8, 7), _CREAM),
        (petals(0, 9), _TEAL),
        (_rows(45, 47), _RUST),
        (_rows(50, 52), _TEAL),
    )


def _stars() -> Floats:
    x, y = np.abs((_X + _Y // 32 * 16) % 32 - 16), np.abs(_Y % 32 - 16)
    return _inlaid(_plain((34, 92, 118), 12), (np.sqrt(x) + np.sqrt(y) < 2.5, _GOLD))


def _seal() -> Floats:
    rays = (np.arctan2(_OFF_Y, _OFF_X) * 16 / np.pi + 0.5) % 2 < 1
    return _inlaid(
        _plain(_TEAL, 13),
        (_RING > 28, _GOLD),
        (_RADIUS < 25, _GOLD),
        (_RADIUS < 23, _NIGHT),
        ((_RADIUS < 20) & rays, _GOLD),
        (_RADIUS < 10, _NIGHT),
        (_RADIUS < 8, _GOLD),
    )


def _runner() -> Floats:
    """Draw the paving that marks the route."""
    diamonds = _OFF_X + np.abs(_Y % 32 - 15.5)
    return _inlaid(
        _plain(_TEAL, 14),
        (diamonds < 15, _CREAM),
        (diamonds < 12, _NIGHT),
        (diamonds < 6, _GOLD),
        (_OFF_X > 21, _GOLD),
        (_OFF_X > 24, _NIGHT),
        (_OFF_X > 27, _CREAM),
    )


def _chevrons() -> Floats:
    """Draw chevrons that point up, which on a floor is north."""
    return _inlaid(
        _plain(_TEAL, 15),
        ((_Y - _OFF_X * 0.7) % 32 < 8, _GOLD),
        (_OFF_X > 24, _NIGHT),
        (_OFF_X > 27, _CREAM),
    )


def _ledge() -> Floats:
    """Draw a wall with the pale lip that marks a climbable ledge."""
    return _inlaid(
        _brickwork(_SAND, 32, 16, 16),
        (_rows(0, 5), _CREAM),
        (_rows(6, 10), _NIGHT),
        (_rows(6, 10) & (_X % 8 < 5), _TEAL),
    )


def _ripples(sway: float) -> Floats:
    joint, _ = _voronoi(16, 9, sway)
    return np.asarray(_brickwork(_AQUA, 16, 16) * (0.84 + 0.3 * np.exp(-joint / 2))[..., None])


def _cascade(fallen: float) -> Floats:
    streaks = np.roll(_blurred(17, 2, 16) + _blurred(18, 4, 32), round(fallen * _SIZE), axis=0)
    foam = np.clip(0.45 + 0.6 * streaks, 0, 1)[..., None]
    water = foam * (220, 250, 244) + (1 - foam) * _TEAL
    return np.where((_OFF_X < 24)[..., None], water, _brickwork(_SLATE, 32, 32, 16))


_ANIMATED = {"ripples": _ripples, "cascade": _cascade}
_FRAMES = 4


def _images() -> dict[str, Floats]:
    """Return each texture by name. A new room gets the first two."""
    images = {
        "flagstones": _brickwork(_CLAY, 32, 32),
        "sandstone": _brickwork(_SAND, 32, 16, 16),
        "plaster": _plain(_SAND, 2),
        "ledge": _ledge(),
        "dado": _dado(),
        "frieze": _frieze(),
        "waves": _waves(),
        "glyphs": _glyphs(),
        "panel": _panel(),
        "jackal": _jackal(),
        "jackal-left": _jackal()[:, ::-1],
        **dict(zip(("wing-left", "sun", "wing-right"), _winged_sun(), strict=True)),
        "plinth": _inlaid(
            _fluted(), (_rows(42, 57), _GOLD), (_rows(45, 54), _TEAL), (_Y > 57, _UMBER)
        ),
        "fluted": _fluted(),
        "capital": _capital(),
        "stars": _stars(),
        "sky": np.full((_SIZE, _SIZE, 3), _DAY, float),
        "seal": _seal(),
        "runner": _runner(),
        "chevrons": _chevrons(),
        "mosaic": _brickwork(_TEAL, 8, 8, vary=0.16),
        "gold": _brickwork(_GOLD, 16, 16),
        "marble": _inlaid(
            _brickwork((226, 200, 150), 32, 32), (32 - _OFF_X + 32 - _OFF_Y < 9, _TEAL)
        ),
        "slate": _brickwork(_SLATE, 32, 32, 16),
        "rubble": _brickwork(_SLATE, 16, 8, 6),
        "rock": _rock(),
        "sand": _sand(),
    }
    for name, draw in _ANIMATED.items():
        images |= {frame: draw(n / _FRAMES) for n, frame in enumerate(_frames_of(name))}
    return images


def _frames_of(name: str) -> list[str]:
    return [name, *(f"{name}-{n + 1}" for n in range(1, _FRAMES))]


def texture_sheet() -> tuple[Asset, list[Tile]]:
    """Return the texture sheet and the tiles cut from it."""
    images = _images()
    sheet = np.zeros((-(-len(images) // _COLUMNS) * _SIZE, _COLUMNS * _SIZE, 3))
    origins = {name: (n % _COLUMNS * _SIZE, n // _COLUMNS * _SIZE) for n, name in enumerate(images)}
    for name, (x, y) in origins.items():
        sheet[y : y + _SIZE, x : x + _SIZE] = images[name]
    # Few shades, since a Tomb Raider level has one palette for all its textures.
    pixels = (np.round(sheet / 4) * 4).clip(0, 255).astype(np.uint8)
    return Asset.from_bytes(SHEET, encode_png(pixels)), list(_tiles(origins))


def _tiles(origins: dict[str, tuple[int, int]]) -> Iterator[Tile]:
    def top_of(name: str, height: int) -> tuple[tuple[int, int], ...]:
        x, y = origins[name]
        return (x, y), (x + _SIZE, y), (x + _SIZE, y + height), (x, y + height)

    following = {a: b for name in _ANIMATED for a, b in pairwise([*_frames_of(name), name])}
    for name in origins:
        yield Tile(name, SHEET, top_of(name, _SIZE), next=following.get(name, ""))
    for name in SLICED:
        yield Tile(f"{name}-half", SHEET, top_of(name, _SIZE // 2))
        yield Tile(f"{name}-quarter", SHEET, top_of(name, _SIZE // 4))

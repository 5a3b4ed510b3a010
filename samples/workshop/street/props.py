"""The street's props and effects: crate, noodles, bottle, hoist, flash and dust."""

from cmath import rect
from collections.abc import Callable
from functools import partial
from math import tau
from typing import Any

import numpy as np
from msgspec.structs import replace

from engine.model.animation import Box, Frame, Loop, Motion, Platform
from engine.model.fighter import FAR_EDGE_LAYER, Fighter
from engine.model.objects import Object
from engine.model.openbor_enums import Remains
from samples.workshop.street import ground
from samples.workshop.street.animator import light_attack
from samples.workshop.street.assets import AssetCollector, animation, sprite_object
from samples.workshop.street.canvas import Canvas, border_mask, pixels_from_text, rounded
from samples.workshop.street.palette import GOLD, GREEN, INK, RED, STEEL, STONE, WHITE, WOOD
from samples.workshop.street.sounds import sound_id

_DECK = Platform(0, 0, -44, -50, 44, 50, 50, 9)
"""The hoist's platform. The hoist's position is the middle of its near edge."""
_HOIST_TRAVEL = 88

_CANVAS_SIZE, _MIDDLE = 96, 48 + 48j
_NOODLES = """
    ......w....w.......t.
    .....w....w......tt.t
    ......w....w...tt.tt.
    .......NNnNN.tt.tt...
    ...gGNNnNNnNttNt.....
    .WgGgNnNWWNNnNNnNWW..
    .WWNNnNWyyWnNNnNWWW..
    .rWWWWWWWWWWWWWWWRR..
    .rrRRRRRRRRRRRRLLRR..
    ..rrRWRWRWRWRWRLRR...
    ...rrRRRRRRRRRRRR....
    .....rrrRRRRRRR......
    .......wwWWWW........
"""


def props(collector: AssetCollector) -> list[Object]:
    return [
        *(make(collector) for make in (_crate, _noodles, _bottle, _hoist)),
        _effect(collector, "Flash", _draw_flash, frames=4, delay=4),
        _effect(collector, "Dust", _draw_dust, frames=5, delay=6),
    ]


def _crate(collector: AssetCollector) -> Object:
    whole = _frame(collector, "crate/whole", _draw_crate, 50, bodies=(Box(-17, 17, 0, 48),))
    planks = (
        _frame(collector, f"crate/planks-{n}", partial(_draw_planks, n), 7) for n in range(1, 6)
    )
    animations = [animation("idle", whole, loop=Loop()), animation("death", *planks)]
    fighter = Fighter(remains=Remains.VANISH, death_sound=sound_id("crack"), shadow=4)
    return sprite_object("Crate", "obstacle", animations, fighter, health=4)


def _noodles(collector: AssetCollector) -> Object:
    bowl = _frame(collector, "noodles/bowl", _draw_noodles, 50, bodies=(Box(-10, 10, 0, 12),))
    animations = [animation("idle", bowl, loop=Loop())]
    return sprite_object("Noodles", "item", animations, Fighter(shadow=2), health=50)


def _bottle(collector: AssetCollector) -> Object:
    hit = (light_attack((-6, 6, -6, 6), 7, depth=8, sound=sound_id("crack")),)
    spin = (
        _frame(collector, f"bottle/spin-{n + 1}", partial(_draw_bottle, n / 6), 5, attacks=hit)
        for n in range(6)
    )
    animations = [animation("idle", *spin, loop=Loop())]
    return sprite_object("Bottle", "pshot", animations, Fighter(speed=0.9, offscreen_limit=30))


def _hoist(collector: AssetCollector) -> Object:
    """Return a platform that waits at each side of the trench, and crosses by root motion."""
    canvas, position = Canvas.blank(108, 230), 54 + 226j
    _draw_hoist(canvas, position)
    still = Frame(collector.add_sprite("hoist/deck", canvas.pixels, position), 140, platform=_DECK)
    over, back = (
        [replace(still, delay=4, motion=Motion(step))] * (_HOIST_TRAVEL // 2) for step in (2, -2)
    )
    animations = [animation("idle", still, *over, still, *back, loop=Loop())]
    return sprite_object("Hoist", "none", animations, Fighter(layer=FAR_EDGE_LAYER - 10))


def _effect(
    collector: AssetCollector,
    name: str,
    draw: Callable[[int, Canvas], None],
    frames: int,
    delay: int,
) -> Object:
    ages = (
        _frame(collector, f"{name.lower()}/age-{n + 1}", partial(draw, n), delay)
        for n in range(frames)
    )
    return sprite_object(name, "none", [animation("idle", *ages)], Fighter())


def _frame(
    collector: AssetCollector, name: str, draw: Callable[[Canvas], None], delay: int, **fields: Any
) -> Frame:
    draw(canvas := Canvas.blank(_CANVAS_SIZE, _CANVAS_SIZE))
    return Frame(collector.add_sprite(name, canvas.pixels, _MIDDLE), delay, **fields)


def _draw_crate(canvas: Canvas) -> None:
    wood = canvas.part(30, 12, 39, 39)
    wood.fill(wood.polygon([31 + 7j, 38, 38 + 31j, 31 + 38j]), WOOD + 2 - (wood.x % 7 < 2))
    wood.fill(wood.polygon([7, 38, 31 + 7j, 7j]), WOOD + 4 - ((wood.x + wood.y) % 8 == 7))
    front = wood.part(0, 7, 32, 32)
    front.flood(WOOD + 2 - (front.x % 6 == 4))
    brace = abs(front.x + front.y - 31)
    front.fill(brace < 4, WOOD + np.where(brace < 3, 3, 1))
    for batten in ((0, 0, 5, 32), (27, 0, 5, 32), (0, 0, 32, 5), (0, 27, 32, 5)):
        front.bevelled_box(*batten, WOOD + 3)
    front.fill((front.x % 27 == 2) & (front.y % 27 == 2), WOOD)
    canvas.outline()


def _draw_planks(age: int, canvas: Canvas) -> None:
    for number, flight in enumerate((-6 - 7j, 6.5 - 8j, -3 - 11j, 2.5 - 12j, -5 - 2j, 5 - 3j)):
        middle = _MIDDLE - 14j + flight * (age + 0.6) + 1j * age**2 * (1.9 - number // 4 * 0.9)
        half = rect(8 - age * 0.6, number + age * (0.6 if number % 2 else -0.7))
        plank = canvas.line(middle - half, middle + half, 4)
        canvas.fill(plank, WOOD + 3 - ~np.roll(plank, -1, axis=0))
    canvas.outline()


def _draw_noodles(canvas: Canvas) -> None:
    key = {"W": WHITE, "w": STEEL + 3, "t": WOOD + 3, "N": GOLD + 4, "n": GOLD + 3, "y": GOLD + 2}
    key |= {"G": GREEN + 3, "g": GREEN + 2, "r": RED + 1, "R": RED + 2, "L": RED + 3}
    canvas.stamp(pixels_from_text(_NOODLES, key), 38, 36)
    canvas.outline()


def _draw_bottle(turn: float, canvas: Canvas) -> None:
    axis = rect(1, turn * tau)
    parts = (
        (-5, 1, 6, GREEN + 3),
        (2, 8, 2.8, GREEN + 3),
        (-2, -1, 5, GOLD + 4),
        (-5, -4, 2, GREEN + 4),
    )
    for start, end, width, colour in parts:
        canvas.fill(canvas.line(_MIDDLE + axis * start, _MIDDLE + axis * end, width), colour)
    canvas.outline()


def _draw_hoist(canvas: Canvas, position: complex) -> None:
    deck = replace(_DECK, x=position.real, z=position.imag)
    top = ground.block(canvas, deck, STEEL + 1)
    canvas.shade(-1 * (top & ((canvas.x + canvas.y // 4 * 4) % 8 < 3) & (canvas.y % 4 == 0)))
    hook = position - 150j
    for corner in (-41 - 56j, 41 - 56j):
        canvas.fill(canvas.line(hook, position + corner, 2), INK)
        canvas.fill(canvas.line(hook, position + corner, 1), STEEL + 2)
        canvas.fill(canvas.oval(position + corner, 2.5), GOLD + 2)
    canvas.fill((abs(canvas.x - hook.real) == 2) & (canvas.y < hook.imag), INK)
    pulley = canvas.oval(hook - 6j, 6.5, 8.5)
    canvas.fill(border_mask(pulley), INK)
    ground.hazard_stripes(canvas, pulley)


def _draw_flash(age: int, canvas: Canvas) -> None:
    """Draw a star that bursts outwards and burns out from its middle."""
    offset = canvas.points - _MIDDLE
    wave = abs(np.angle(offset * rect(1, 0.3)) / tau * 8 % 2 - 1)
    spikes = np.maximum(wave, 0.82 * (1 - wave)) ** 4
    reach = rounded(abs(offset) / (0.36 + 0.64 * spikes) / (12, 20, 23, 25)[age])
    is_alight = (reach < 1) & (rounded(abs(offset)) >= (0, 0, 9, 15)[age])
    colours = np.select([reach < 0.55, reach < 0.8], [WHITE, GOLD + 3], RED + 3)
    canvas.fill(is_alight, colours)


def _draw_dust(age: int, canvas: Canvas) -> None:
    for side, size in ((0.35, 0.7), (-0.4, 0.6), (1, 1), (-1, 1), (0.7, 0.8), (-0.7, 0.8)):
        centre = _MIDDLE + side * (13 + 5 * age) - (2 + age * size * 1.6) * 1j
        radius = (4.4, 6.4, 5.8, 4.2, 2.4)[age] * size
        is_lit = canvas.oval(centre + 1 - 1.5j, radius)
        canvas.fill(canvas.oval(centre, radius), STONE + 3 + is_lit)

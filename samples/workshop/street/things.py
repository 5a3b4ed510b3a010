"""What stands and lies about in the street, and the small effects."""

from collections.abc import Callable
from functools import partial
from typing import Any

from engine.model.animation import Animation, Attack, Box, Frame, Loop, Sprite
from engine.model.fighter import Fighter
from engine.model.objects import Object
from samples.workshop.street.art import INDEX, Pen, Studio
from samples.workshop.street.fighters import sprite_object

_SHEET, _FOOT = (48, 48), (24, 44)
_INK = INDEX["ink"]


def things(studio: Studio) -> list[Object]:
    def frame(
        name: str, draw: Callable[[Pen], object], delay: int, y: int = _FOOT[1], **fields: Any
    ) -> Frame:
        return Frame(
            Sprite(studio.picture(f"chars/things/{name}", _SHEET, draw), _FOOT[0], y),
            delay,
            **fields,
        )

    def playing(name: str, *frames: Frame, **fields: Any) -> Animation:
        return Animation(name, name, frames=frames, **fields)

    def item(name: str, draw: Callable[[Pen], object], **fields: Any) -> Object:
        lying = frame(name.lower(), draw, 50, bodies=(Box(-8, 8, 0, 12),))
        return sprite_object(name, "item", [playing("idle", lying, loop=Loop())], **fields)

    whole = frame("crate", _crate, 50, bodies=(Box(-18, 18, 0, 60),))
    crate = [playing("idle", whole, loop=Loop()), playing("fall", frame("planks", _planks, 50))]
    flashes = (frame(f"flash-{size}", partial(_star, size), 4, y=24) for size in (8, 15, 11))
    puffs = (frame(f"dust-{spread}", partial(_puffs, spread), 7) for spread in (6, 12, 18))
    burn = (Attack(Box(-8, 8, -8, 8), 10, knockdown=1),)
    sparks = (
        frame(f"flash-{size}", partial(_star, size), 5, y=24, attacks=burn) for size in (8, 11)
    )
    return [
        sprite_object("Crate", "obstacle", crate, health=8, fighter=Fighter(shadow=4)),
        item("Bun", _bun, health=40),
        item("Pipe", _pipe, fighter=Fighter("weapon", weapon_number=1)),
        sprite_object("Flash", "none", [playing("idle", *flashes)]),
        sprite_object("Dust", "none", [playing("idle", *puffs)]),
        sprite_object(
            "Spark", "pshot", [playing("idle", *sparks, loop=Loop())], fighter=Fighter(speed=2)
        ),
    ]


def _crate(pen: Pen) -> None:
    pen.rectangle((6, 8, 42, 44), INDEX["wood"], _INK)
    pen.rectangle((10, 12, 38, 40), outline=INDEX["dark wood"], width=2)
    pen.line((10, 40, 38, 12), INDEX["dark wood"], 3)


def _planks(pen: Pen) -> None:
    for plank in ((4, 40, 22, 28), (26, 42, 44, 34), (14, 18, 34, 24)):
        pen.line(plank, _INK, 7)
        pen.line(plank, INDEX["wood"], 5)


def _bun(pen: Pen) -> None:
    pen.ellipse((14, 32, 34, 44), INDEX["wood"], _INK)
    pen.line((17, 39, 31, 39), INDEX["light"], 2)


def _pipe(pen: Pen) -> None:
    pen.rectangle((10, 40, 38, 44), INDEX["steel"], _INK)


def _star(size: int, pen: Pen) -> None:
    for colour, radius in (("flame", size), ("light", size * 2 // 3)):
        for turn in (0, 45):
            pen.regular_polygon((24, 24, radius), 4, turn, INDEX[colour])


def _puffs(spread: int, pen: Pen) -> None:
    for side in (-1, 1):
        pen.circle((24 + side * spread, 42 - spread // 4), 6 - spread // 5, INDEX["steel"])

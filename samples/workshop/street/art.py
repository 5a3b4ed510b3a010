"""The street's pictures, all in one palette so that OpenBOR can use them as they are."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from engine.model.animation import Sprite
from engine.model.art import Asset
from engine.model.base import Id
from formats.images import encode_png

Pen = ImageDraw.ImageDraw
Point = tuple[int, int]

COLOURS = {
    "clear": (255, 0, 255),
    "ink": (20, 18, 28),
    "skin": (236, 184, 140),
    "hair": (70, 40, 30),
    "shirt": (60, 150, 230),
    "sleeve": (40, 105, 175),
    "trousers": (225, 225, 232),
    "far trousers": (170, 170, 186),
    "wood": (176, 122, 62),
    "dark wood": (112, 72, 38),
    "light": (255, 238, 150),
    "flame": (250, 140, 50),
    "steel": (172, 184, 198),
    "sky": (36, 40, 82),
    "tower": (52, 56, 104),
    "brick": (132, 70, 62),
    "mortar": (104, 56, 54),
    "pavement": (104, 104, 118),
    "road": (70, 72, 86),
}
INDEX = {name: number for number, name in enumerate(COLOURS)}

_SHEET, _FEET = (112, 96), (52, 90)


class Pose(NamedTuple):
    """Joints, forwards and upwards from between the feet. Of a pair, the far one is first."""

    hip: Point = (0, 30)
    neck: Point = (2, 52)
    hands: tuple[Point, Point] = ((16, 48), (10, 42))
    feet: tuple[Point, Point] = ((9, 0), (-9, 0))


class Studio:
    """Draws pictures, and keeps them as the project's files."""

    def __init__(self) -> None:
        self.assets: dict[Id, Asset] = {}

    def picture(self, name: str, size: Point, draw: Callable[[Pen], object]) -> Id:
        path = f"data/{name}.png"
        if path not in self.assets:
            image = Image.new("L", size)
            draw(ImageDraw.Draw(image))
            self.assets[path] = Asset.holding(path, encode_png(np.asarray(image), _table({})))
        return path

    def palette(self, name: str, changes: Mapping[str, tuple[int, int, int]]) -> Id:
        path = f"data/chars/{name}.act"
        self.assets[path] = Asset.holding(path, _table(changes))
        return path

    def figure(self, name: str, pose: Pose, armed: bool = False) -> Sprite:
        path = f"chars/figure/{name}{'-pipe' * armed}"
        return Sprite(
            self.picture(path, _SHEET, lambda pen: _draw_figure(pen, pose, armed)), *_FEET
        )


def _table(changes: Mapping[str, tuple[int, int, int]]) -> bytes:
    colours = {**COLOURS, **changes}.values()
    return bytes(part for colour in colours for part in colour).ljust(768, b"\0")


def _draw_figure(pen: Pen, pose: Pose, armed: bool) -> None:
    def at(point: Point) -> Point:
        return _FEET[0] + point[0], _FEET[1] - point[1] - 3

    def limb(start: Point, end: Point, bend: Point, colour: str, width: int) -> None:
        joint = ((start[0] + end[0]) // 2 + bend[0], (start[1] + end[1]) // 2 + bend[1])
        for shade, extra in (("ink", 2), (colour, 0)):
            pen.line([at(start), at(joint), at(end)], INDEX[shade], width + extra, "curve")

    def ball(centre: Point, radius: int, colour: str) -> None:
        pen.circle(at(centre), radius, INDEX[colour], INDEX["ink"])

    hip, neck = pose.hip, pose.neck
    for side, (sleeve, trousers) in enumerate((("sleeve", "far trousers"), ("shirt", "trousers"))):
        limb(hip, pose.feet[side], (3, 0), trousers, 7)
        ball(pose.feet[side], 4, "hair")
        if side:
            limb(hip, neck, (0, 0), "shirt", 13)
            head = (neck[0] + (neck[0] - hip[0]) // 3, neck[1] + (neck[1] - hip[1]) // 3)
            ball((head[0] - 1, head[1] + 2), 7, "hair")
            ball((head[0] + 1, head[1]), 6, "skin")
            pen.point(at((head[0] + 4, head[1] + 1)), INDEX["ink"])
        hand = pose.hands[side]
        if side and armed:
            limb(hand, (hand[0] + 22, hand[1] + (4 if hand[0] > 20 else 18)), (0, 0), "steel", 2)
        limb((neck[0], neck[1] - 3), hand, (-2, -3), sleeve, 5)
        ball(hand, 3, "skin")

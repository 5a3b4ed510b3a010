"""Draws a fighter's sprite from its appearance and a pose: a 2D skeleton, shaded and outlined.

Lengths are pixels, forwards and upwards from between the feet. Angles are degrees.
"""

from cmath import rect
from collections.abc import Mapping
from math import radians, sqrt
from typing import NamedTuple, TypeAlias

import numpy as np

from engine.model.animation import Box
from formats.images import Pixels
from samples.workshop.street.canvas import (
    Canvas,
    Mask,
    border_mask,
    pixels_from_text,
    project_on_segment,
    rounded,
)
from samples.workshop.street.palette import CLEAR, INK, SUNSET, WHITE, shaded

FEET = 72 + 112j
"""Where a fighter stands in its untrimmed image."""

_CANVAS_SIZE = (145, 130)
_SPINE, _UPPER_ARM, _FOREARM, _THIGH, _SHIN, _ANKLE, _FOOT = 20, 12, 12, 17, 16, 3, 6
_LIGHT = rect(1, radians(55))
_FAR, _NEAR = 0, 1

Point: TypeAlias = tuple[float, float]


class Smear(NamedTuple):
    """The motion trail of a fast attack: an arc of an oval that thickens towards its end."""

    centre: Point
    radii: Point
    start: float
    end: float


class BoneStyle(NamedTuple):
    """The shape and colours of one bone. Radii and colours are spread evenly along it."""

    radii: tuple[float, ...]
    colours: tuple[int, ...]
    front: int = CLEAR
    """What shows down the front, as a shirt does under an open jacket."""


_Bone: TypeAlias = tuple[complex, complex, BoneStyle]


class Pose(NamedTuple):
    """A 2D pose. Elbows and knees follow from hands and feet. In each pair the far one is first."""

    hip: Point
    lean: float
    hands: tuple[Point, Point]
    feet: tuple[Point, Point]
    hair: float = 25
    """The hair's angle backwards from hanging straight down."""
    tilt: float = 0
    """The head's angle backwards."""
    winces: bool = False
    is_turned: bool = False
    smear: Smear | None = None
    holds: BoneStyle | None = None
    """What the near hand holds."""


class Appearance(NamedTuple):
    name: str
    size: float
    """What poses are multiplied by."""
    head: str
    """A letter for each pixel. In a wince, the eyes `w` and `e` shut, and the mouth `o` opens."""
    key: Mapping[str, int]
    trunk: BoneStyle
    arm: tuple[BoneStyle, BoneStyle, BoneStyle]
    leg: tuple[BoneStyle, BoneStyle, BoneStyle]
    tail: BoneStyle | None = None
    """A ponytail."""


def portrait(build: Appearance, winces: bool = False) -> Pixels:
    skin = build.key["S"]
    face = {"w": skin, "e": skin, "o": INK} if winces else {"w": WHITE, "e": INK, "o": skin}
    return pixels_from_text(build.head, {"k": INK, **face, **build.key})


class FighterPainter:
    def __init__(self, build: Appearance, pose: Pose) -> None:
        self._build, self._pose = build, pose
        self._canvas = Canvas.blank(*_CANVAS_SIZE)
        self._points = (self._canvas.points - FEET).conjugate()
        self._up = _direction(90 - pose.lean)
        self._hip = self._scaled(pose.hip)
        self._neck = self._hip + self._up * _SPINE * build.size
        head = self._neck + (self._up + _direction(70 + pose.tilt)) * 3.6
        self._head = complex(*rounded([head.real, head.imag]).round())

    def body_box(self) -> Box:
        """Return the bbox: from the lower foot to the head, as wide as the trunk leans."""
        back, front = sorted((self._hip.real, self._head.real))
        width = max(self._build.trunk.radii) + 2
        bottom = min(y for _, y in self._pose.feet) * self._build.size
        return Box(int(back - width), int(front + width), int(bottom), int(self._head.imag) + 7)

    def draw(self) -> Pixels:
        """Draw the sprite, from the farthest part to the nearest."""
        self._draw_tail()
        self._draw_arm(_FAR)
        self._draw_leg(_FAR)
        self._draw_leg(_NEAR)
        self._draw_trunk()
        if self._scaled(self._pose.hands[_NEAR]).imag > self._head.imag > self._hip.imag + 9:
            self._draw_arm(_NEAR)  # A raised arm would hide the face.
            self._draw_head()
        else:
            self._draw_head()
            self._draw_arm(_NEAR)
        self._canvas.outline()
        if self._pose.smear:
            self._draw_smear(self._pose.smear)
        return self._canvas.pixels[:, :: -1 if self._pose.is_turned else 1]

    def _scaled(self, point: Point) -> complex:
        return complex(*point) * self._build.size

    def _draw_trunk(self) -> None:
        trunk, skin = self._build.trunk, self._build.key["s"]
        self._draw([(self._neck, self._head, BoneStyle((trunk.radii[-1] * 0.4,), (skin,)))])
        chest = self._neck - self._up * trunk.radii[-1] * 0.85
        is_below_hip = rounded(((self._points - self._hip) / self._up).real) < 0
        self._draw([(self._hip, chest, trunk)], seamless=is_below_hip)

    def _draw_arm(self, side: int) -> None:
        build, hand = self._build, self._scaled(self._pose.hands[side])
        chest, forward = self._neck - self._up * 4 * build.size, self._up * -1j
        # The shoulders turn as the near hand reaches out.
        reach = ((self._scaled(self._pose.hands[_NEAR]) - chest) / forward).real / build.size
        turn = min(max((reach - 18) / 10, -1), 0.7) * (1 if side == _NEAR else -1)
        shoulder = chest + forward * turn * build.trunk.radii[-1] * 0.7
        elbow = _mid_joint(shoulder, hand, _UPPER_ARM * build.size, _FOREARM * build.size, -1j)
        if side == _NEAR and self._pose.holds:
            self._draw([(hand, hand + 13 * _direction(105), self._pose.holds)])
        knuckles = hand + (hand - elbow) / abs(hand - elbow)
        bones = zip((shoulder, elbow, hand), (elbow, hand, knuckles), build.arm, strict=True)
        self._draw(list(bones), dim=side == _FAR)

    def _draw_leg(self, side: int) -> None:
        build, foot = self._build, self._pose.feet[side]
        hip = self._hip + self._up * (2j if side == _NEAR else -2j)
        ankle = self._scaled(foot) + _ANKLE * 1j
        knee = _mid_joint(hip, ankle, _THIGH * build.size, _SHIN * build.size, 1j)
        is_planted = foot[1] == 0 and self._pose.hip[1] > 10
        pointing = 1 if is_planted else (ankle - knee) / abs(ankle - knee) * _direction(65)
        toe = ankle + pointing * _FOOT * build.size
        bones = zip((hip, knee, ankle), (knee, ankle, toe), build.leg, strict=True)
        self._draw(list(bones), dim=side == _FAR)

    def _draw_tail(self) -> None:
        if tail := self._build.tail:
            root = self._head + (-7 + 5j) * _direction(self._pose.tilt)
            middle = root + 6 * _direction(190 - self._pose.hair / 3)
            tip = middle + 12 * _direction(270 - self._pose.hair)
            gathered = tail._replace(radii=(1.6, tail.radii[0]))
            self._draw([(root, middle, gathered), (middle, tip, tail)])

    def _draw_head(self) -> None:
        head = np.pad(portrait(self._build, self._pose.winces), 1)
        height, width = head.shape
        seen = (self._points - self._head) / _direction(self._pose.tilt)
        rows = (height - 8 - rounded(seen.imag)).round().clip(0, height - 1).astype(int)
        columns = (width // 2 + rounded(seen.real)).round().clip(0, width - 1).astype(int)
        self._composite(head[rows, columns])

    def _draw_smear(self, smear: Smear) -> None:
        offset = (self._points - self._scaled(smear.centre)) / self._build.size
        circular = offset.real / smear.radii[0] + 1j * offset.imag / smear.radii[1]
        middle, span = (smear.start + smear.end) / 2, smear.end - smear.start
        along = 0.5 + np.angle(circular / _direction(middle), deg=True) / span
        depth = rounded((1 - abs(circular)) / np.maximum(0.34 * along, 1e-3))
        is_swept = (rounded(abs(along - 0.5)) < 0.5) & (depth >= 0) & (depth < 1)
        colours = np.where(depth < 0.5, WHITE, SUNSET + 3)
        self._canvas.fill(is_swept & (self._canvas.pixels == CLEAR), colours)

    def _draw(self, bones: list[_Bone], dim: bool = False, seamless: Mask | None = None) -> None:
        """Draw bones as one smooth body part."""
        layer = np.zeros_like(self._canvas.pixels)
        for start, end, flesh in bones:
            near = _bone_bounds(start, end, max(flesh.radii))
            along, offset = project_on_segment(self._points[near], start, end)
            normal = offset / np.interp(along, np.linspace(0, 1, len(flesh.radii)), flesh.radii)
            inside = rounded(abs(normal)) <= 1
            along, normal = along[inside], normal[inside]
            colours = np.take(flesh.colours, (along * len(flesh.colours)).astype(int), mode="clip")
            if flesh.front:
                across = rounded((normal / (self._up * -1j)).real)
                is_open = (abs(across - 0.4) < 0.34) & (colours == flesh.colours[-1])
                colours = np.where(is_open, flesh.front, colours)
            lit = rounded((normal / _LIGHT).real) - 0.3 * dim
            layer[near][inside] = shaded(colours, np.digitize(lit, (-0.35, 0.4)) - 1)
        self._composite(layer, seamless)

    def _composite(self, layer: Pixels, seamless: Mask | None = None) -> None:
        """Draw a layer with a dark edge on whatever is behind it, except where `seamless`."""
        edge, pixels = border_mask(layer != CLEAR), self._canvas.pixels
        if seamless is not None:
            edge &= ~seamless
        pixels[edge] = shaded(pixels[edge], -3)
        self._canvas.fill(layer != CLEAR, layer)


def _bone_bounds(start: complex, end: complex, margin: float) -> tuple[slice, slice]:
    """Return the rows and columns of the image that a bone can cover."""
    middle, reach = FEET + (start + end).conjugate() / 2, abs(end - start) / 2 + margin + 2
    rows, columns = (
        slice(max(int(at - reach), 0), int(at + reach)) for at in (middle.imag, middle.real)
    )
    return rows, columns


def _direction(degrees: float) -> complex:
    return rect(1, radians(degrees))


def _mid_joint(root: complex, tip: complex, first: float, second: float, side: complex) -> complex:
    """Return where two bones of these lengths meet. They stretch to a tip that is out of reach."""
    span = abs(tip - root)
    along = (first**2 - second**2 + span**2) / (2 * span)
    return root + (tip - root) / span * (along + side * sqrt(max(first**2 - along**2, 0)))

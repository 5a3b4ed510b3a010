"""Applying a `drawmethod` to an image: its colours, size, shear and rotation."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from editor.render.blending import AVERAGE, SCREEN, blended, colour_of
from engine.model.animation import FULL_SIZE, Style
from engine.model.drawing import FLIP_ROTATE, FLIP_X, FLIP_Y, METHOD_FIELDS, Method
from engine.script.values import to_int

PLAIN = Style()

_MAX_SCALE = 8 * FULL_SIZE
_MAX_SHEAR = 8 * FULL_SIZE
_MAX_PIXELS = 1 << 24
_KEPT_VARIANTS = 24
_HALF_PIXEL = 0.499


class Anchored(NamedTuple):
    """An image, whose pixel (x, y) is drawn at the position that it is given."""

    picture: Image.Image
    x: int
    y: int


class Bitmap:
    """A decoded RGBA image, which keeps the last few ways in which it was styled."""

    def __init__(self, picture: Image.Image, is_trimmed: bool = True) -> None:
        self.picture = picture
        self._is_trimmed = is_trimmed
        """Whether OpenBOR cuts its empty edges off, as it does a sprite's and not a screen's."""
        self._variants: dict[tuple[int, int, Style, bool], Anchored | None] = {}

    def styled(
        self, x: int = 0, y: int = 0, style: Style | None = None, faces_left: bool = False
    ) -> Anchored | None:
        """Return it transformed about its pixel (x, y), or None if nothing is left to draw."""
        if style is None and not faces_left:
            return Anchored(self.picture, x, y)
        if (key := (x, y, style or PLAIN, faces_left)) not in self._variants:
            if len(self._variants) >= _KEPT_VARIANTS:
                self._variants.clear()
            made = _styled(Anchored(self.picture, x, y), *key[2:], self._is_trimmed)
            self._variants[key] = made
            return made
        return self._variants.get(key)


def style_of(method: Method) -> Style:
    """Return a script's drawmethod as a frame's. Its centre and its table are not part of that."""
    return _style_of(method.values)


def centre_of(method: Method) -> tuple[int, int]:
    return int(method.value("centerx")), int(method.value("centery"))


@lru_cache(maxsize=256)
def _style_of(values: tuple[float, ...]) -> Style:
    it = {name: to_int(value) for name, value in zip(METHOD_FIELDS, values, strict=True)}
    return Style(
        it["scalex"],
        it["scaley"],
        mirrored=bool(it["config"] & FLIP_X),
        upside_down=bool(it["config"] & FLIP_Y),
        turn=it["rotate"] % 360,
        blend=it["alpha"],
        remap=it["remap"],
        shear=it["shiftx"],
        mirrors_turn=bool(it["config"] & FLIP_ROTATE),
        fill=it["fillcolor"],
        tint=it["tintcolor"],
        tint_mode=it["tintmode"],
        red=it["channelr"],
        green=it["channelg"],
        blue=it["channelb"],
        columns=it["xrepeat"],
        rows=it["yrepeat"],
        column_span=it["xspan"],
        row_span=it["yspan"],
        clip=(it["clipx"], it["clipy"], it["clipw"], it["cliph"]),
    )


def _styled(image: Anchored, style: Style, faces_left: bool, is_trimmed: bool) -> Anchored | None:
    if style.width <= 0 or style.height <= 0:
        return None
    image, mirrored = (
        image._replace(picture=_recoloured(image.picture, style)),
        style.mirrored != faces_left,
    )
    size = min(style.width, _MAX_SCALE), min(style.height, _MAX_SCALE)
    if image.picture.width * image.picture.height * size[0] * size[1] > _MAX_PIXELS * FULL_SIZE**2:
        return None
    if style.turn % 360:
        angle = -style.turn if faces_left and style.mirrors_turn else style.turn
        return _rotated(_flipped(image, mirrored, style.upside_down), angle, size)
    if size != (FULL_SIZE, FULL_SIZE) or style.shear:
        box = image.picture.getbbox() if is_trimmed else (0, 0, *image.picture.size)
        return _scaled(image, box, size, mirrored, style) if box else None
    return _flipped(image, mirrored, style.upside_down)


def _recoloured(picture: Image.Image, style: Style) -> Image.Image:
    is_tinted = SCREEN <= style.tint_mode <= AVERAGE
    if not (style.fill or is_tinted):
        return picture
    colours = (
        Image.new("RGB", picture.size, colour_of(style.fill))
        if style.fill
        else picture.convert("RGB")
    )
    if is_tinted:
        tint = Image.new("RGB", picture.size, colour_of(style.tint))
        colours = blended(tint, colours, style.tint_mode)
    colours.putalpha(picture.getchannel("A"))
    return colours


def _flipped(image: Anchored, across: bool, down: bool) -> Anchored:
    picture, x, y = image
    if across:
        picture, x = picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT), picture.width - x
    if down:
        picture, y = picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM), picture.height - y
    return Anchored(picture, x, y)


def _rotated(image: Anchored, degrees: int, size: tuple[int, int]) -> Anchored:
    """Rotate an image clockwise, and then scale it along the screen's axes."""
    picture, x, y = image
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    forward = np.diag(size) / FULL_SIZE @ np.array([[cos, -sin], [sin, cos]])
    corners = forward @ np.array([[-x, picture.width - x] * 2, [-y] * 2 + [picture.height - y] * 2])
    low, high = np.floor(corners.min(axis=1).round(6)), np.ceil(corners.max(axis=1).round(6))
    back = np.linalg.inv(forward)
    # OpenBOR samples at each pixel's corner, and Pillow at its centre.
    matrix = np.column_stack([back, back @ (low - _HALF_PIXEL) + (x, y)]).ravel().tolist()
    width, height = (high - low).astype(int).tolist()
    turned = picture.transform((width, height), Image.Transform.AFFINE, matrix)
    return Anchored(turned, -int(low[0]), -int(low[1]))


def _scaled(
    image: Anchored,
    box: tuple[int, int, int, int],
    size: tuple[int, int],
    mirrored: bool,
    style: Style,
) -> Anchored | None:
    """Scale and shear an image. OpenBOR samples its drawn part from the bottom right, in 256ths."""
    columns, right = _samples(box[0], box[2], image.x, size[0], mirrored)
    rows, bottom = _samples(box[1], box[3], image.y, size[1], style.upside_down)
    if not (columns and rows):
        return None
    shear = min(max(style.shear, -_MAX_SHEAR), _MAX_SHEAR) * (-1 if style.upside_down else 1)
    above_bottom = np.arange(len(rows))[::-1]
    lefts = (right + (bottom * shear >> 8) - above_bottom * shear >> 8) - len(columns)
    left = int(lefts.min())
    if len(rows) * (int(lefts.max()) - left) > _MAX_PIXELS:
        return None
    source = np.asarray(image.picture).view(np.uint32)[:, :, 0]
    pixels = np.zeros((len(rows), int(lefts.max()) - left + len(columns)), np.uint32)
    places = (lefts - left)[:, None] + np.arange(len(columns))
    np.put_along_axis(pixels, places, source[np.ix_(rows, columns)], axis=1)
    picture = Image.fromarray(pixels.view(np.uint8).reshape(*pixels.shape, 4))
    return Anchored(picture, -left, len(rows) - (bottom >> 8))


def _samples(first: int, end: int, anchor: int, scale: int, flipped: bool) -> tuple[list[int], int]:
    """Return which pixels along one axis are drawn, and where the last ends, in 256ths."""
    step, count = FULL_SIZE**2 // scale, (end - first) * scale >> 8
    from_last = range(count - 1, -1, -1)
    if flipped:
        return [first + (n * step >> 8) for n in from_last], (anchor - first) * scale
    return [end + (-(n + 1) * step >> 8) for n in from_last], (end - anchor) * scale

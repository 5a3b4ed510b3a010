"""Applying a `drawmethod` to an image: its colours, size, shear and rotation."""

import math
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
import numpy.typing as npt
from msgspec.structs import replace
from PIL import Image

from editor.render.blending import AVERAGE, OPAQUE, SCREEN, Colour, blended, colour_of
from engine.model.animation import FULL_SIZE, Style
from engine.model.drawing import FLIP_ROTATE, FLIP_X, FLIP_Y, METHOD_FIELDS, Method
from engine.script.values import to_int

PLAIN = Style()

_Numbers: TypeAlias = npt.NDArray[np.int64]
_Box: TypeAlias = tuple[int, int, int, int]

_MAX_SCALE = 8 * FULL_SIZE
_MAX_SHEAR = 8 * FULL_SIZE
_MAX_PIXELS = 1 << 24
_KEPT_VARIANTS = 24
_NUDGE = 0.001
_NO_EDGE = (1 << 20, 1 << 20)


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
        self._variants: dict[tuple[object, ...], Anchored | None] = {}

    def drawn_box(self) -> _Box | None:
        """Return the part that OpenBOR keeps of it, or None if that is nothing."""
        return self.picture.getbbox() if self._is_trimmed else (0, 0, *self.picture.size)

    def styled(
        self,
        x: int = 0,
        y: int = 0,
        style: Style | None = None,
        faces_left: bool = False,
        room: tuple[int, int] = _NO_EDGE,
    ) -> Anchored | None:
        """Return it transformed about its pixel (x, y), or None if nothing is left to draw.

        `room` is the distance to the screen's right and bottom edges, where a scaled image is cut.
        """
        if style is None and not faces_left:
            return Anchored(self.picture, x, y)
        style, (width, height) = style or PLAIN, self.picture.size
        down = (abs(y) + height) * style.height >> 8
        reach = (abs(x) + width) * style.width + down * abs(style.shear) >> 8, down
        is_scaled = (style.width, style.height, style.shear) != (FULL_SIZE, FULL_SIZE, 0)
        if not is_scaled or (reach[0] < room[0] and reach[1] < room[1]):
            room = _NO_EDGE
        if (key := (x, y, style, faces_left, room)) in self._variants:
            return self._variants.get(key)
        if len(self._variants) >= _KEPT_VARIANTS:
            self._variants.clear()
        made = _styled(Anchored(self.picture, x, y), style, faces_left, self.drawn_box(), room)
        self._variants[key] = made
        return made


def style_of(method: Method) -> Style:
    """Return a script's drawmethod as a frame's. Its centre and its table are not part of that."""
    return _style_of(method.values)


def opacity_of(style: Style) -> Colour:
    """Return the opacity under the blend mode `AVERAGE`, which a tint overrules."""
    return OPAQUE if style.tint_mode > 0 else (style.red, style.green, style.blue)


def tinted_colour(colour: int, style: Style) -> int:
    if not style.tint_mode:
        return colour
    dot = _recoloured(Image.new("RGBA", (1, 1), colour_of(colour)), replace(style, fill=0))
    return int.from_bytes(dot.tobytes()[:3], "little")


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


def _styled(
    image: Anchored, style: Style, faces_left: bool, box: _Box | None, room: tuple[int, int]
) -> Anchored | None:
    if box is None or style.width <= 0 or style.height <= 0:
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
        return _scaled(image, box, size, mirrored, style, room)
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
    matrix = np.column_stack([back, back @ (low - 0.5) + (x, y) + _NUDGE]).ravel().tolist()
    width, height = (high - low).astype(int).tolist()
    turned = picture.transform((width, height), Image.Transform.AFFINE, matrix)
    return Anchored(turned, -int(low[0]), -int(low[1]))


def _scaled(
    image: Anchored,
    box: _Box,
    size: tuple[int, int],
    mirrored: bool,
    style: Style,
    room: tuple[int, int],
) -> Anchored | None:
    """Scale and shear an image. OpenBOR samples its drawn part from the bottom right, in 256ths."""
    across = _Axis(box[0], box[2], image.x, size[0], mirrored)
    down = _Axis(box[1], box[3], image.y, size[1], style.upside_down)
    shear = min(max(style.shear, -_MAX_SHEAR), _MAX_SHEAR) * (-1 if style.upside_down else 1)
    below = max(down.end - (room[1] << 8), 0)
    if (height := down.length - below >> 8) <= 0:
        return None
    from_last = np.arange(height)[::-1]
    rows = down.sampled(np.array(below), from_last)
    ends = across.end + (down.end * shear >> 8) - (below * shear >> 8) - from_last * shear
    beyond = np.maximum(ends - (room[0] << 8), 0)
    widths, rights = across.length - beyond >> 8, ends - beyond >> 8
    left, right = int((rights - widths).min()), int(rights.max())
    if not 0 < height * (right - left) <= _MAX_PIXELS:
        return None
    if not shear:  # Every row is sampled alike.
        beyond, widths, rights = beyond[:1], widths[:1], rights[:1]
    from_last = rights[:, None] - 1 - np.arange(left, right)
    source = np.asarray(image.picture).view(np.uint32)
    pixels = source.take(
        rows[:, None] * source.shape[1] + across.sampled(beyond[:, None], from_last)
    )
    pixels *= (from_last >= 0) & (from_last < widths[:, None])
    picture = Image.fromarray(pixels.view(np.uint8).reshape(*pixels.shape, 4))
    return Anchored(picture, -left, height - (down.end - below >> 8))


class _Axis:
    """How the pixels from `first` to `end` are scaled along one axis. Lengths are in 256ths."""

    def __init__(self, first: int, end: int, anchor: int, scale: int, flipped: bool) -> None:
        self.length = (end - first) * scale
        self.end = (anchor - first if flipped else end - anchor) * scale
        self._range = first, end - 1
        self._step = FULL_SIZE**2 // scale * (1 if flipped else -1)
        self._start = first << 8 if flipped else (end << 8) + self._step

    def sampled(self, cut: _Numbers, from_last: _Numbers) -> _Numbers:
        """Return the source of pixels that are counted from the last, with its end `cut` off."""
        places = self._start + (self._step * cut >> 8) + from_last * self._step
        return np.asarray(np.clip(places >> 8, *self._range))

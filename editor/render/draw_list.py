"""The things in one picture of a stage, which are drawn from the least Z to the greatest."""

from collections.abc import Callable
from functools import partial
from math import inf
from operator import itemgetter

import numpy as np
from PIL import Image, ImageDraw

from editor.render.blending import OPAQUE, Colour, colour_of, paste_blended
from editor.render.drawmethod import Bitmap, opacity_of
from engine.model.animation import Style
from formats.images import Pixels

_MAX_COORDINATE = 1 << 15
_MAX_REPEATS = 4096


class DrawList:
    """Collects images and shapes in screen pixels. Of two at one Z, the greater `order` covers.

    Colours are OpenBOR's numbers: red + 256 * green + 65536 * blue.
    """

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._items: list[tuple[int, int, Callable[[Image.Image], None]]] = []

    def add_image(
        self,
        picture: Image.Image,
        x: int,
        y: int,
        z: int,
        order: int = 0,
        blend: int = 0,
        opacity: Colour = OPAQUE,
    ) -> None:
        """Add an RGBA image with its top left corner at (x, y)."""
        if -picture.width < x < self.width and -picture.height < y < self.height:
            paste = partial(paste_blended, picture=picture, x=x, y=y, blend=blend, opacity=opacity)
            self._items.append((z, order, paste))

    def add_sprite(
        self,
        bitmap: Bitmap,
        x: int,
        y: int,
        z: int,
        order: int = 0,
        *,
        anchor: tuple[int, int] = (0, 0),
        style: Style | None = None,
        faces_left: bool = False,
        blend: int = 0,
        clip_origin: tuple[int, int] | None = None,
    ) -> None:
        """Add a bitmap with its pixel `anchor` at (x, y). `blend` counts if the style has none.

        The style's `clip` counts from `clip_origin`, or else from (x, y).
        """
        room = self.width - x, self.height - y
        if (image := bitmap.styled(*anchor, style, faces_left, room)) is None:
            return
        left, top = x - image.x, y - image.y
        if style is None:
            self.add_image(image.picture, left, top, z, order, blend)
            return
        mixing = style.blend if style.blend >= 0 else blend, opacity_of(style)
        clip_x, clip_y, clip_width, clip_height = style.clip
        x, y = clip_origin or (x, y)
        for copy in range(min(max(style.columns, 0) * style.rows, _MAX_REPEATS)):
            row, column = divmod(copy, style.columns)
            picture = image.picture
            at_x, at_y = left + column * style.column_span, top + row * style.row_span
            if clip_width > 0 and clip_height > 0:
                first = max(x + clip_x - at_x, 0), max(y + clip_y - at_y, 0)
                end_x = min(x + clip_x + clip_width - at_x, picture.width)
                end_y = min(y + clip_y + clip_height - at_y, picture.height)
                if end_x <= first[0] or end_y <= first[1]:
                    continue
                picture = picture.crop((*first, end_x, end_y))
                at_x, at_y = at_x + first[0], at_y + first[1]
            self.add_image(picture, at_x, at_y, z, order, *mixing)

    def add_box(
        self,
        x: int,
        y: int,
        width: int,
        height: int,
        z: int,
        colour: int,
        blend: int = 0,
        opacity: Colour = OPAQUE,
    ) -> None:
        """Add a filled rectangle. A dot is one of 1 by 1."""
        left, top = max(x, 0), max(y, 0)
        right, bottom = min(x + width, self.width), min(y + height, self.height)
        if right <= left or bottom <= top:
            return
        if blend > 0:
            picture = Image.new("RGBA", (right - left, bottom - top), colour_of(colour))
            self.add_image(picture, left, top, z, 0, blend, opacity)
        else:
            box = left, top, right, bottom
            self._items.append((z, 0, lambda canvas: canvas.paste(colour_of(colour), box)))

    def add_line(
        self,
        start: tuple[int, int],
        end: tuple[int, int],
        z: int,
        colour: int,
        blend: int = 0,
        opacity: Colour = OPAQUE,
    ) -> None:
        """Add a line that covers both of its ends."""
        (left, right), (top, bottom) = sorted((start[0], end[0])), sorted((start[1], end[1]))
        if left == right or top == bottom:
            self.add_box(left, top, right - left + 1, bottom - top + 1, z, colour, blend, opacity)
            return
        # Pillow walks every pixel of a line, even far off the image.
        if max(map(abs, (*start, *end))) < _MAX_COORDINATE:
            x, y = max(left, 0), max(top, 0)
            size = min(right + 1, self.width) - x, min(bottom + 1, self.height) - y
            if min(size) > 0:
                picture = Image.new("RGBA", size)
                points = start[0] - x, start[1] - y, end[0] - x, end[1] - y
                ImageDraw.Draw(picture).line(points, colour_of(colour))
                self.add_image(picture, x, y, z, 0, blend, opacity)

    def add_step(self, z: int, paint: Callable[[Image.Image], None]) -> None:
        """Add a function that paints on the picture when its depth has come."""
        self._items.append((z, 0, paint))

    def extend(self, other: "DrawList") -> None:
        self._items += other._items

    def paint(self, canvas: Image.Image, least_z: float = -inf, most_z: float = inf) -> None:
        """Paint the things between two depths on an RGB image of the list's size."""
        for z, _, paint in sorted(self._items, key=itemgetter(0, 1)):
            if least_z <= z <= most_z:
                paint(canvas)

    def draw(self, background: Colour = (0, 0, 0)) -> Pixels:
        """Return the picture."""
        self.paint(canvas := Image.new("RGB", (self.width, self.height), background))
        return np.asarray(canvas.convert("RGBA"))

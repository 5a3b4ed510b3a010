"""What scripts draw, as commands that never change. Only the renderer turns them into pixels."""

from collections.abc import Sequence
from typing import Final, NamedTuple, final

from engine.model.base import Id

METHOD_FIELDS: Final = (
    *("alpha", "centerx", "centery", "channelb", "channelg", "channelr"),
    *("clipx", "clipy", "clipw", "cliph", "remap", "table", "config", "fillcolor"),
    *("xrepeat", "yrepeat", "rotate", "scalex", "scaley", "shiftx", "xspan", "yspan", "tag"),
    *("tintcolor", "tintmode", "watermode", "perspective", "beginsize", "endsize"),
    *("amplitude", "wavelength", "wavespeed", "wavetime"),
)
"""A drawmethod's settings, in the order of the `DRAWMETHOD_PROPERTY_` constants."""
CONFIG: Final = METHOD_FIELDS.index("config")

# The flags of a drawmethod's `config`.
KEYS_BLACK: Final = 2
ENABLED: Final = 4
FLIP_ROTATE: Final = 8
FLIP_X: Final = 16
FLIP_Y: Final = 32

_USUAL: Final = {
    "alpha": -1,
    "remap": -1,
    "config": ENABLED,
    "xrepeat": 1,
    "yrepeat": 1,
    "scalex": 256,
    "scaley": 256,
    "channelr": 255,
    "channelg": 255,
    "channelb": 255,
}


class ColourTable(NamedTuple):
    """An object's palette, or from 1 one of its remaps."""

    object: Id
    remap: int


class Picture(NamedTuple):
    """What a script holds as a sprite. Its pixel (x, y) is drawn at the position that is given."""

    image: Id
    x: int = 0
    y: int = 0
    object: Id = ""
    """The object whose palette it has, if it is one of that object's frames."""
    mask: Id = ""


@final
class Method:
    """The settings of a drawmethod at one moment."""

    def __init__(self, values: tuple[float, ...], table: ColourTable | None) -> None:
        self.values = values
        """One for each of `METHOD_FIELDS`."""
        self.table = table

    def value(self, name: str) -> float:
        return self.values[METHOD_FIELDS.index(name)]

    def flag(self, flag: int) -> int:
        return int(self.values[CONFIG]) & flag

    def changed(self, field: int, value: float) -> "Method":
        values = self.values
        if values[field] == value:
            return self
        copy = list(values)
        copy[field] = value
        return Method(tuple(copy), self.table)

    def with_flag(self, flag: int, is_set: bool) -> "Method":
        others = int(self.values[CONFIG]) & ~flag
        return self.changed(CONFIG, float(others | flag if is_set else others))


PLAIN_METHOD: Final = Method(tuple([float(_USUAL.get(it, 0)) for it in METHOD_FIELDS]), None)


class DrawCommand:
    """One thing that a script has drawn."""


@final
class DrawSprite(DrawCommand):
    def __init__(
        self, picture: Picture, x: int, y: int, z: int, order: int, method: Method
    ) -> None:
        self.picture, self.method = picture, method
        self.x, self.y, self.z, self.order = x, y, z, order


@final
class DrawText(DrawCommand):
    def __init__(self, text: str, x: int, y: int, font: int, layer: int) -> None:
        self.text, self.x, self.y, self.font, self.layer = text, x, y, font, layer


@final
class DrawShape(DrawCommand):
    """A line between two points, or a box from a corner with a size."""

    def __init__(
        self,
        is_line: bool,
        numbers: tuple[int, int, int, int],
        z: int,
        colour: int,
        blend: int,
        method: Method,
    ) -> None:
        self.is_line, self.numbers, self.z = is_line, numbers, z
        self.colour, self.blend, self.method = colour, blend, method


@final
class DrawScreen(DrawCommand):
    """Shows the screen with this number as it is at the end of the tick."""

    def __init__(self, screen: int, x: int, y: int, z: int, method: Method) -> None:
        self.screen, self.x, self.y, self.z, self.method = screen, x, y, z, method


@final
class DrawQueue(DrawCommand):
    """Draws those of the tick's first `count` commands that are between two depths."""

    def __init__(self, tick: int, count: int, least_z: int, most_z: int, x: int, y: int) -> None:
        self.tick, self.count, self.least_z, self.most_z = tick, count, least_z, most_z
        self.x, self.y = x, y


DRAW_STAGE: Final = DrawCommand()
"""Stands for the scenery, the HUD, the text objects and the entities."""
CLEAR_QUEUE: Final = DrawCommand()
"""Drops all the commands before it, but for what `DrawQueue` has drawn of them."""


class ScreenView(NamedTuple):
    """A script's screen: its size, and what has been drawn on it since it was cleared."""

    width: int
    height: int
    commands: Sequence[DrawCommand]

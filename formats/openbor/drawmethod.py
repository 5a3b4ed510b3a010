"""Reading and writing `drawmethod` lines."""

import re

from msgspec.structs import asdict, replace

from engine.model.animation import FULL_SIZE, Style
from engine.model.fighter_defaults import float32
from formats.openbor.grammar import (
    Argument,
    Grammar,
    Values,
    flags,
    group,
    integers,
    read_arguments,
)
from formats.openbor.line_editor import format_arguments
from formats.openbor.text import Line, format_number

STYLE_COMMANDS = ("drawmethod", "nodrawmethod")
PLAIN_STYLE = Style()

_OPAQUE = 255
_NUMBER = re.compile(r"[+-]?[0-9]")
_COLOUR = re.compile(r"([0-9]+)[^_]*_([0-9]+).*_([0-9]+)")


def _parts_of(whole: int, *names: str) -> tuple[Argument, ...]:
    """Return arguments that are written as fractions, where 1 stands for `whole`."""

    def read(line: Line, position: int) -> int:
        value = int(float32(float32(line.decimal(position)) * whole))
        return value % 256 if whole == _OPAQUE else value

    def spell(value: int) -> str:
        # Half a step more, since reading cuts the rest off.
        return format_number((value + 0.5 * bool(value % whole)) / whole)

    return tuple(Argument(name, read, spell) for name in names)


def _colour(name: str) -> tuple[Argument, ...]:
    """Return an argument that is a number, or red, green and blue joined by `_`."""

    def read(line: Line, position: int) -> int:
        if found := _COLOUR.match(line.word(position)):
            return int.from_bytes([int(part[:9]) % 256 for part in found.groups()], "little")
        return line.integer(position)

    def spell(colour: int) -> str:
        is_rgb = 0 < colour < 1 << 24
        return "_".join(map(str, colour.to_bytes(3, "little"))) if is_rgb else str(colour)

    return (Argument(name, read, spell),)


_IN_ORDER = (
    *integers("width", "height"),
    *flags("mirrored", "upside_down"),
    *integers("shear", "blend", "remap"),
    *_colour("fill"),
    *integers("turn"),
    *flags("mirrors_turn"),
)
"""The words of a line of numbers."""

_PROPERTIES: Grammar = {
    "scalex": _parts_of(FULL_SIZE, "width"),
    "scaley": _parts_of(FULL_SIZE, "height"),
    "flipx": flags("mirrored"),
    "flipy": flags("upside_down"),
    "shiftx": _parts_of(FULL_SIZE, "shear"),
    "alpha": integers("blend"),
    "remap": integers("remap"),
    "fillcolor": _colour("fill"),
    "rotate": integers("turn"),
    "fliprotate": flags("mirrors_turn"),
    "tintmode": integers("tint_mode"),
    "tintcolor": _colour("tint"),
    "channelr": _parts_of(_OPAQUE, "red"),
    "channelg": _parts_of(_OPAQUE, "green"),
    "channelb": _parts_of(_OPAQUE, "blue"),
    "xrepeat": integers("columns"),
    "yrepeat": integers("rows"),
    "xspan": integers("column_span"),
    "yspan": integers("row_span"),
    "clip": group("clip", integers("x", "y", "width", "height")),
}
_SHORTHANDS: Grammar = {
    "scale": _parts_of(FULL_SIZE, "width", "height"),
    "channel": _parts_of(_OPAQUE, "red", "green", "blue"),
}
"""Properties whose missing numbers are the same as their first."""


def apply_drawmethod(style: Style, line: Line) -> Style:
    """Return the style after a `drawmethod` line. An unknown property changes nothing."""
    name, values = line.word(1).lower(), Values()
    if _NUMBER.match(name):
        read_arguments(values, line, _IN_ORDER)
    elif name in _PROPERTIES:
        read_arguments(values, Line("", line.words[1:]), _PROPERTIES[name])
    for at, each in enumerate(_SHORTHANDS.get(name, ()), 2):
        values[each.name] = each.read(line, at if line.word(at) else 2)
    style = replace(style, **values)
    if style.width < 0:
        style = replace(style, width=-style.width, mirrored=not style.mirrored)
    if style.height < 0:
        style = replace(style, height=-style.height, upside_down=not style.upside_down)
    return style


def style_lines(before: Style, wanted: Style | None) -> list[list[str]]:
    """Return the words of the lines that give a style, where earlier lines have set `before`."""
    if wanted is None:
        return [["nodrawmethod"]]
    values, in_order = asdict(wanted), {each.name for each in _IN_ORDER}
    numbers = format_arguments(_IN_ORDER if wanted.mirrors_turn else _IN_ORDER[:-1], values)
    others = (
        ["drawmethod", word, *format_arguments((each,), values)]
        for word, (each,) in _PROPERTIES.items()
        if each.name not in in_order and getattr(before, each.name) != values[each.name]
    )
    return [["drawmethod", *numbers], *others]


def sets_whole_style(line: Line) -> bool:
    """Return whether a line is the first that `style_lines` would write for what it sets."""
    style = apply_drawmethod(PLAIN_STYLE, line) if line.command == "drawmethod" else None
    return list(line.words) == style_lines(PLAIN_STYLE, style)[0]

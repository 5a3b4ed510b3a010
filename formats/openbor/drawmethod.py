"""`drawmethod`, which is either ten numbers or one property with its values."""

from msgspec.structs import replace

from engine.model.animation import FULL_SIZE, Style
from formats.openbor.text import Line

STYLE_COMMANDS = ("drawmethod", "nodrawmethod")

_SCALES = {"scale": ("width", "height"), "scalex": ("width",), "scaley": ("height",)}
_NUMBERS = {"rotate": "turn", "alpha": "blend", "remap": "remap"}
_FLAGS = {"flipx": "mirrored", "flipy": "upside_down"}


def apply_drawmethod(style: Style | None, line: Line) -> Style | None:
    """Return the style after a `drawmethod` or `nodrawmethod` line, or None for the default."""
    name, style = line.word(1).lower(), style or Style()
    if line.command == "nodrawmethod" or name in ("off", "reset"):
        return None
    if name in _SCALES:
        sizes = (line.decimal(2), line.decimal(3 if line.word(3) else 2))
        pairs = zip(_SCALES[name], sizes, strict=False)
        style = replace(style, **{field: int(size * FULL_SIZE) for field, size in pairs})
    elif name in _NUMBERS:
        style = replace(style, **{_NUMBERS[name]: line.integer(2)})
    elif name in _FLAGS:
        style = replace(style, **{_FLAGS[name]: line.integer(2) != 0})
    elif not name[:1].isalpha():
        width, height, mirrored, upside_down, _, blend, remap, _, turn = map(
            line.integer, range(1, 10)
        )
        style = Style(width, height, mirrored != 0, upside_down != 0, turn, blend, remap)
    return None if style == Style() else style


def ignored_property(line: Line) -> str:
    """Return the name of the unsimulated property that a line sets, or ""."""
    name = line.word(1).lower()
    is_followed = name in (*_SCALES, *_NUMBERS, *_FLAGS, "off", "reset") or not name[:1].isalpha()
    return "" if is_followed else f"drawmethod {name}"


def style_words(style: Style | None) -> list[str]:
    """Return the words of the line that sets a whole style."""
    if style is None:
        return ["nodrawmethod"]
    shape = (style.width, style.height, int(style.mirrored), int(style.upside_down))
    return ["drawmethod", *map(str, (*shape, 0, style.blend, style.remap, 0, style.turn))]


def sets_whole_style(line: Line) -> bool:
    """Return whether a line is exactly what `style_words` writes, and sets nothing else."""
    return list(line.words) == style_words(apply_drawmethod(None, line))

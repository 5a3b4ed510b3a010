"""OpenBOR's bars for health and MP."""

from editor.render.blending import MULTIPLY
from editor.render.draw_list import DrawList
from engine.model.fighter_display import LifeBar
from engine.model.hud import Hud, Place

HEALTH = (
    *("color500", "color25", "color50", "color100", "color200", "color300", "color400"),
    *("color500", "blackbox", "whitebox", "whitebox"),
)
"""The colours of a bar by their step: what is behind it, three for emptying, and each refill."""
ENERGY = ("colormagic2", *["colormagic"] * 3, *["colormagic2", "colormagic"] * 3, "colormagic2")


def add_bar(
    things: DrawList,
    hud: Hud,
    bar: LifeBar,
    place: Place,
    z: int,
    value: int,
    most: int,
    colours: tuple[str, ...] = HEALTH,
) -> None:
    """Add a bar that shows `value` of `most`, with its frame's corner at `place`."""
    length = bar.height if bar.is_vertical else bar.width
    length = length if bar.is_ratio else min(length, most)
    if min(length, most) <= 0:
        return
    value = min(max(value, 0), most)
    if bar.is_ratio:
        filled = max(value * length // most, min(value, 1))
        front, back = (value * 5 // most + 1, 8) if hud.has_graded_bars else (2, 1)
    else:
        filled = value and (value - 1) % length + 1
        front, back = (
            _steps(value, length) if hud.has_graded_bars else (2, 5 if value > length else 1)
        )

    def box(x: int, y: int, size: Place, layer: int, colour: str, blend: int = 0) -> None:
        things.add_box(place[0] + x, place[1] + y, *size, z + layer, hud.colours[colour], blend)

    width, height = (bar.width, length) if bar.is_vertical else (length, bar.height)
    is_clear = bar.is_ratio or value <= length
    box(1, 1, (width, height), 1 + bar.back_layer, colours[back], MULTIPLY * is_clear)
    if bar.is_vertical:
        box(1, 1 + length - filled, (width, filled), 2 + bar.bar_layer, colours[front])
    else:
        box(1, 1, (filled, height), 2 + bar.bar_layer, colours[front])
    if not bar.no_border:
        add_frame(
            things,
            (*place, width + 1, height + 1),
            z + 3 + bar.border_layer,
            hud.colours["whitebox"],
        )
        box(0, height + 2, (width + 2, 1), bar.border_layer, "blackbox")
        box(width + 2, 1, (1, height + 2), bar.border_layer, "blackbox")


def add_frame(things: DrawList, box: tuple[int, int, int, int], z: int, colour: int) -> None:
    """Add a rectangle's outline. Its far sides are `width` and `height` from its near ones."""
    x, y, width, height = box
    for across in (y, y + height):
        things.add_box(x, across, width + 1, 1, z, colour)
    for down in (x, x + width):
        things.add_box(down, y, 1, height + 1, z, colour)


def _steps(value: int, length: int) -> tuple[int, int]:
    """Return the steps of the filled part and of what is behind it, where a point is a pixel."""
    if value <= length:
        return 1 + (value > length // 4) + (value > length // 2), 0
    step = value // (length + 1) + 3
    return (step, step - 1) if step < len(HEALTH) else (len(HEALTH) - 1,) * 2

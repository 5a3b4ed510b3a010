"""The built-ins that draw sprites, shapes and text, on the game's screen or on a script's own."""

from typing import Final

from engine.behaviours.builtins.arguments import (
    integer_or,
    module_image,
    output_of,
    world_of,
)
from engine.model.drawing import (
    CLEAR_QUEUE,
    KEYS_BLACK,
    METHOD_FIELDS,
    PLAIN_METHOD,
    DrawCommand,
    DrawQueue,
    DrawScreen,
    DrawShape,
    DrawSprite,
    DrawText,
    Picture,
)
from engine.model.image_bounds import drawn_bounds, drawn_index
from engine.script.builtins.arguments import integer_at, text_at, value_at, wrong_argument
from engine.script.builtins.table import Builtin, ByName, Entry
from engine.script.machine import Machine
from engine.script.state import ENTRY_BYTES
from engine.script.values import MAX_INT, MIN_INT, Value
from engine.sim.stage.output import COMMAND_BYTES, LONGEST_TEXT, Screen

_ALPHA: Final = METHOD_FIELDS.index("alpha")
_BLEND_MODES: Final = 7
_LARGEST_SCREEN: Final = 4096
_SCREEN_COMMANDS: Final = 1024
"""How many commands a screen keeps. Some scripts draw over the old ones and never clear it."""
_PIXEL_FORMATS: Final = (1, 3)
"""`PIXEL_x8` for a sprite, and `PIXEL_32` for a screen."""


def _picture_at(args: list[Value], position: int) -> Picture:
    picture = value_at(args, position)
    if not isinstance(picture, Picture):
        raise wrong_argument(args, position, "a sprite")
    return picture


def _screen_at(args: list[Value], position: int) -> Screen:
    screen = value_at(args, position)
    if not isinstance(screen, Screen):
        raise wrong_argument(args, position, "a screen")
    return screen


def _blend_at(args: list[Value], position: int) -> int:
    return max(integer_or(args, position, 0), 0) % _BLEND_MODES


def _draw_on(machine: Machine, screen: Screen, command: DrawCommand) -> None:
    machine.spend_memory(COMMAND_BYTES)
    if len(screen.commands) >= _SCREEN_COMMANDS:
        del screen.commands[: _SCREEN_COMMANDS // 4]
    screen.commands.append(command)


def _load_sprite(machine: Machine, args: list[Value]) -> Value:
    machine.spend_memory(ENTRY_BYTES)
    image = module_image(machine, text_at(args, 0))
    mask = module_image(machine, text_at(args, 1)) if len(args) > 1 else ""
    return Picture(image, 0, 0, "", mask) if image else None


def _draw_sprite(machine: Machine, args: list[Value]) -> Value:
    output, picture, order = output_of(machine), _picture_at(args, 0), integer_or(args, 4, 0)
    x, y, z = integer_at(args, 1), integer_at(args, 2), integer_at(args, 3)
    output.draw(DrawSprite(picture, x, y, z, order, output.common.method))
    return None


def _draw_sprite_to_screen(machine: Machine, args: list[Value]) -> Value:
    x, y, method = integer_at(args, 2), integer_at(args, 3), output_of(machine).common.method
    _draw_on(machine, _screen_at(args, 1), DrawSprite(_picture_at(args, 0), x, y, 0, 0, method))
    return None


def _text_from(machine: Machine, args: list[Value], first: int) -> DrawText:
    x, y, font = integer_at(args, first), integer_at(args, first + 1), integer_at(args, first + 2)
    text = machine.text_of(value_at(args, first + 3))[:LONGEST_TEXT]
    return DrawText(text, x, y, font, integer_or(args, first + 4, 0))


def _draw_string(machine: Machine, args: list[Value]) -> Value:
    output_of(machine).draw(_text_from(machine, args, 0))
    return None


def _draw_string_to_screen(machine: Machine, args: list[Value]) -> Value:
    _draw_on(machine, _screen_at(args, 0), _text_from(machine, args, 1))
    return None


def _string_width(machine: Machine, args: list[Value]) -> Value:
    text, number, hud = text_at(args, 0), integer_at(args, 1), machine.project.hud
    font = hud.font(number) if hud else None
    machine.spend_steps(len(text))
    return font.width_of(text) if font else 0


def _shape(kind: str, is_on_screen: bool) -> Builtin:
    """Return the built-in for a "box", a "line" or a "dot". One for a screen takes no depth."""
    first, is_dot, is_line = int(is_on_screen), kind == "dot", kind == "line"
    colour_at = 3 if is_dot else 5

    def draw(machine: Machine, args: list[Value]) -> Value:
        output, x, y = output_of(machine), integer_at(args, first), integer_at(args, first + 1)
        across = 1 if is_dot else integer_at(args, first + 2)
        down = 1 if is_dot else integer_at(args, first + 3)
        z = 0 if is_on_screen else integer_at(args, colour_at - 1)
        colour, blend = integer_at(args, colour_at), _blend_at(args, colour_at + 1)
        shape = DrawShape(is_line, (x, y, across, down), z, colour, blend, output.common.method)
        if is_on_screen:
            _draw_on(machine, _screen_at(args, 0), shape)
        else:
            output.draw(shape)
        return None

    return draw


def _allocate_screen(machine: Machine, args: list[Value]) -> Value:
    for position in (0, 1):
        if not 0 <= integer_at(args, position) <= _LARGEST_SCREEN:
            raise wrong_argument(args, position, f"from 0 to {_LARGEST_SCREEN}")
    machine.spend_memory(ENTRY_BYTES)
    output = output_of(machine)
    output.screens_made += 1
    # OpenBOR cuts a screen's width to a multiple of 4.
    return Screen(output.screens_made, integer_at(args, 0) & ~3, integer_at(args, 1))


def _clear_screen(machine: Machine, args: list[Value]) -> Value:
    _screen_at(args, 0).commands = []
    return None


def _draw_screen(machine: Machine, args: list[Value]) -> Value:
    output, screen = output_of(machine), _screen_at(args, 0)
    method = output.common.method
    if len(args) > 4:
        method = PLAIN_METHOD.changed(_ALPHA, float(_blend_at(args, 4))).with_flag(KEYS_BLACK, True)
    x, y, z = integer_at(args, 1), integer_at(args, 2), integer_at(args, 3)
    output.shown_screens[screen.number] = screen
    output.draw(DrawScreen(screen.number, x, y, z, method))
    return None


def _draw_queue(machine: Machine, args: list[Value]) -> Value:
    output, tick = output_of(machine), world_of(machine).state.tick
    least, most = integer_or(args, 2, MIN_INT), integer_or(args, 3, MAX_INT)
    x, y = integer_or(args, 4, 0), integer_or(args, 5, 0)
    command = DrawQueue(tick, len(output.queue), least, most, x, y)
    screen = output.game_screen if value_at(args, 0) is None else _screen_at(args, 0)
    # A new picture of the stage covers that of an earlier tick, with what was drawn over it.
    if any([isinstance(it, DrawQueue) and it.tick != tick for it in screen.commands]):  # noqa: C419
        screen.commands = []
    machine.spend_steps(len(screen.commands))
    _draw_on(machine, screen, command)
    return None


def _clear_queue(machine: Machine, args: list[Value]) -> Value:
    output_of(machine).draw(CLEAR_QUEUE)
    return None


def bounds_of(machine: Machine, image: str) -> tuple[int, int, int, int]:
    """Return the left, top, width and height of what OpenBOR keeps of an image."""
    asset = machine.project.assets.get(image)
    return drawn_bounds(asset) if asset else (0, 0, 0, 0)


def _measure(which: int) -> Builtin:
    """Return the reader of a sprite's or screen's centre X, centre Y, width, height or format."""

    def read(machine: Machine, args: list[Value]) -> Value:
        screen = value_at(args, 0)
        if isinstance(screen, Screen):
            return [0, 0, screen.width, screen.height, _PIXEL_FORMATS[1]][which]
        picture = _picture_at(args, 0)
        left, top, width, height = bounds_of(machine, picture.image)
        return [picture.x - left, picture.y - top, width, height, _PIXEL_FORMATS[0]][which]

    return read


def _pixel(machine: Machine, args: list[Value]) -> Value:
    if isinstance(value_at(args, 0), Screen):
        machine.note_unsupported("the graphics property pixel of a screen")
        return None
    asset = machine.project.assets.get(_picture_at(args, 0).image)
    return drawn_index(asset, integer_at(args, 2), integer_at(args, 3)) if asset else 0


def _palette(machine: Machine, args: list[Value]) -> Value:
    picture = value_at(args, 0)
    if isinstance(picture, Picture) and picture.object:
        return output_of(machine).pointers.table(picture.object, 0)
    return None


_GRAPHICS: Final[dict[str, Entry]] = {
    "centerx": _measure(0),
    "centery": _measure(1),
    "width": _measure(2),
    "srcwidth": _measure(2),
    "height": _measure(3),
    "srcheight": _measure(3),
    "pixelformat": _measure(4),
    "palette": _palette,
    "pixel": _pixel,
}

DRAWING: Final[dict[str, Entry]] = {
    "loadsprite": _load_sprite,
    "drawsprite": _draw_sprite,
    "drawspritetoscreen": _draw_sprite_to_screen,
    "drawstring": _draw_string,
    "drawstringtoscreen": _draw_string_to_screen,
    "strwidth": _string_width,
    **{f"draw{kind}": _shape(kind, False) for kind in ("box", "line", "dot")},
    **{f"draw{kind}toscreen": _shape(kind, True) for kind in ("box", "line", "dot")},
    "allocscreen": _allocate_screen,
    "clearscreen": _clear_screen,
    "drawscreen": _draw_screen,
    "drawspriteq": _draw_queue,
    "clearspriteq": _clear_queue,
    "getgfxproperty": ByName("graphics property", 1, _GRAPHICS),
}

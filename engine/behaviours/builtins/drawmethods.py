"""The built-ins that read and change drawmethods, in both of OpenBOR's families."""

from typing import Final, final

from engine.behaviours.builtins.arguments import integer_or, output_of
from engine.model.drawing import (
    ENABLED,
    FLIP_ROTATE,
    FLIP_X,
    FLIP_Y,
    KEYS_BLACK,
    METHOD_FIELDS,
    PLAIN_METHOD,
    ColourTable,
    Method,
)
from engine.script.builtins.arguments import float_at, integer_at, value_at, wrong_argument
from engine.script.builtins.table import Builtin, ByName, Entry
from engine.script.machine import Machine
from engine.script.values import Value, to_int
from engine.sim.stage.actor import Actor, Handle
from engine.sim.stage.output import Drawmethod

_FLAGS: Final = {
    "enabled": ENABLED,
    "flag": ENABLED,
    "fliprotate": FLIP_ROTATE,
    "flipx": FLIP_X,
    "flipy": FLIP_Y,
    "transbg": KEYS_BLACK,
}
_SHARED_PLACES: Final = {
    "beginsize": "amplitude",
    "endsize": "wavelength",
    "perspective": "wavespeed",
}
"""The settings of sheared water, each of which is kept in the place of one of the waves'."""
_DECIMALS: Final = ("beginsize", "endsize", "wavelength", "wavespeed")
_LONG_NAMES: Final = {
    "background_transparency": "transbg",
    "center_x": "centerx",
    "center_y": "centery",
    "channel_blue": "channelb",
    "channel_green": "channelg",
    "channel_red": "channelr",
    "clip_position_x": "clipx",
    "clip_position_y": "clipy",
    "clip_size_x": "clipw",
    "clip_size_y": "cliph",
    "colorset_index": "remap",
    "colorset_table": "table",
    "enable": "enabled",
    "fill_color": "fillcolor",
    "flip_x": "flipx",
    "flip_y": "flipy",
    "repeat_x": "xrepeat",
    "repeat_y": "yrepeat",
    "rotate_flip": "fliprotate",
    "scale_x": "scalex",
    "scale_y": "scaley",
    "shift_x": "shiftx",
    "span_x": "xspan",
    "span_y": "yspan",
    "tint_color": "tintcolor",
    "tint_mode": "tintmode",
    "water_mode": "watermode",
    "water_perspective": "perspective",
    "water_size_begin": "beginsize",
    "water_size_end": "endsize",
    "water_wave_amplitude": "amplitude",
    "water_wave_length": "wavelength",
    "water_wave_speed": "wavespeed",
    "water_wave_time": "wavetime",
}
"""The names that `get_drawmethod_property` took before 4.0."""
_LISTED: Final = (
    *("enabled", "scalex", "scaley", "flipx", "flipy", "shiftx", "alpha", "remap", "fillcolor"),
    *("rotate", "fliprotate", "transbg", "table", "centerx", "centery"),
)
"""The arguments of `setdrawmethod`, after the entity."""
_DISABLED: Final = PLAIN_METHOD.with_flag(ENABLED, False)


def drawmethod_of(actor: Actor) -> Drawmethod:
    """Return an actor's own drawmethod, which counts once a script has enabled it."""
    own = actor.effects.drawmethod
    if own is None:
        own = actor.effects.drawmethod = Drawmethod(_DISABLED)
    return own


def table_at(args: list[Value], position: int) -> ColourTable | None:
    table = value_at(args, position)
    if table is None or isinstance(table, ColourTable):
        return table
    raise wrong_argument(args, position, "a colour table")


def _drawmethod_at(machine: Machine, args: list[Value], position: int) -> Drawmethod:
    """Return a drawmethod, an entity's, or for NULL the common one."""
    pointer = value_at(args, position)
    if pointer is None:
        return output_of(machine).common
    if isinstance(pointer, Handle):
        return drawmethod_of(pointer.actor)
    if not isinstance(pointer, Drawmethod):
        raise wrong_argument(args, position, "an entity or a drawmethod")
    return pointer


def _store(machine: Machine, args: list[Value], method: Method) -> None:
    target = _drawmethod_at(machine, args, 0)
    if target is not output_of(machine).default:
        target.method = method


@final
class _Setting:
    """Reads and writes one setting of a drawmethod."""

    def __init__(self, name: str) -> None:
        self.flag: int = _FLAGS.get(name, 0)
        self.is_table = name == "table"
        self.is_decimal = name in _DECIMALS
        self.is_byte = name.startswith("channel")
        self.place = 0 if self.flag else METHOD_FIELDS.index(_SHARED_PLACES.get(name, name))

    def read(self, machine: Machine, args: list[Value]) -> Value:
        method = _drawmethod_at(machine, args, 0).method
        if self.is_table:
            return method.table
        if self.flag:
            return method.flag(self.flag)
        value = method.values[self.place]
        if self.is_decimal:
            return value
        return to_int(value)

    def write(self, machine: Machine, args: list[Value]) -> Value:
        _store(machine, args, self.changed(_drawmethod_at(machine, args, 0).method, args, 2))
        return None

    def changed(self, method: Method, args: list[Value], position: int) -> Method:
        if self.is_table:
            return Method(method.values, table_at(args, position))
        if self.is_decimal:
            return method.changed(self.place, float_at(args, position))
        number = integer_at(args, position)
        if self.flag:
            return method.with_flag(self.flag, number != 0)
        return method.changed(self.place, float(number & 255 if self.is_byte else number))


_SETTINGS: Final = {name: _Setting(name) for name in [*METHOD_FIELDS, *_FLAGS]}


def _reset(machine: Machine, args: list[Value]) -> Value:
    if integer_at(args, 2):
        _store(machine, args, PLAIN_METHOD)
    return None


def _clip(machine: Machine, args: list[Value]) -> Value:
    method = _drawmethod_at(machine, args, 0).method
    for place, name in enumerate(("clipx", "clipy", "clipw", "cliph")):
        method = _SETTINGS[name].changed(method, args, 2 + place)
    _store(machine, args, method)
    return None


def _wave_time(machine: Machine, args: list[Value]) -> Value:
    """`changedrawmethod` takes the time in ticks, and keeps how far the waves have come."""
    method = _drawmethod_at(machine, args, 0).method
    phase = to_int(integer_at(args, 2) * method.values[_SETTINGS["wavespeed"].place])
    _store(machine, args, method.changed(_SETTINGS["wavetime"].place, float(phase)))
    return None


def _set_all(machine: Machine, args: list[Value]) -> Value:
    """Set a drawmethod's listed values. A number that is left out is 0, and the table stays."""
    method = _drawmethod_at(machine, args, 0).method
    for place, name in enumerate(_LISTED):
        if name != "table":
            method = _SETTINGS[name].changed(method, [integer_or(args, place + 1, 0)], 0)
        elif place + 1 < len(args):
            method = Method(method.values, table_at(args, place + 1))
    _store(machine, args, method)
    return None


def _allocate(machine: Machine, args: list[Value]) -> Value:
    made = Drawmethod(PLAIN_METHOD)
    machine.spend_memory(made.size())
    return made


def _copy(machine: Machine, args: list[Value]) -> Value:
    _store(machine, args, _drawmethod_at(machine, args, 1).method)
    return None


def _by_every_name(by_short_name: dict[str, Builtin]) -> dict[str | int, Entry]:
    choices: dict[str | int, Entry] = {}
    for name, entry in by_short_name.items():
        choices[name] = entry
    for long_name, name in _LONG_NAMES.items():
        choices[long_name] = by_short_name[name]
    for number, name in enumerate(METHOD_FIELDS):
        choices[number] = by_short_name[name]
    return choices


_READERS: Final = _by_every_name({name: it.read for name, it in _SETTINGS.items()})
_WRITERS: Final = _by_every_name({name: it.write for name, it in _SETTINGS.items()})
_CHANGERS: Final[dict[str | int, Entry]] = {
    **_WRITERS,
    "reset": _reset,
    "clip": _clip,
    "wavetime": _wave_time,
}

DRAWMETHODS: Final[dict[str, Entry]] = {
    "getdrawmethod": ByName("drawmethod property", 1, _READERS),
    "get_drawmethod_property": ByName("drawmethod property", 1, _READERS),
    "changedrawmethod": ByName("drawmethod property", 1, _CHANGERS),
    "set_drawmethod_property": ByName("drawmethod property", 1, _WRITERS),
    "setdrawmethod": _set_all,
    "allocate_drawmethod": _allocate,
    "copy_drawmethod": _copy,
}

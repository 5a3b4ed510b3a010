"""The built-ins that change a stage's layers, palette, light and shadows."""

from typing import Final

from engine.behaviours.builtins.arguments import world_of
from engine.model.placed_layers import PlacedLayer, changed_layer, layer_named, layer_setting
from engine.script.builtins.arguments import (
    float_at,
    integer_at,
    text_at,
    value_at,
    wrong_argument,
)
from engine.script.builtins.table import Builtin, ByName, Entry
from engine.script.machine import Machine
from engine.script.values import Value

_STEPS_TO_FIND_LAYER: Final = 100
_FIELDS: Final = {
    "alpha": "blend",
    "amplitude": "amplitude",
    "bgspeedratio": "speed_ratio",
    "enabled": "is_shown",
    "neon": "neon",
    "quake": "quakes",
    "transparency": "cutout",
    "watermode": "water",
    "wavelength": "wavelength",
    "wavespeed": "wave_speed",
    "z": "depth",
    "xoffset": "x",
    "xratio": "lag_x",
    "xrepeat": "columns",
    "xspacing": "gap_x",
    "zoffset": "y",
    "zratio": "lag_z",
    "zrepeat": "rows",
    "zspacing": "gap_y",
}
_DECIMALS: Final = ("speed_ratio", "wave_speed", "lag_x", "lag_z")
_LARGEST: Final = 1e9


def _layer_in(machine: Machine, args: list[Value]) -> PlacedLayer:
    machine.spend_steps(_STEPS_TO_FIND_LAYER)
    world = world_of(machine)
    layer = layer_named(world.stage, text_at(args, 0).lower(), integer_at(args, 1))
    if layer is None:
        raise wrong_argument(args, 1, "the number of a layer of that type")
    return layer


def _reader(field: str) -> Builtin:
    def read(machine: Machine, args: list[Value]) -> Value:
        changes = world_of(machine).memory.scenery.layer_changes
        value = layer_setting(changed_layer(_layer_in(machine, args), changes), field)
        if field in _DECIMALS:
            return value
        return int(value)

    return read


def _writer(field: str) -> Builtin:
    def write(machine: Machine, args: list[Value]) -> Value:
        is_decimal = field in _DECIMALS or field == "wavelength"
        value = float_at(args, 3) if is_decimal else float(integer_at(args, 3))
        if is_decimal and not -_LARGEST < value < _LARGEST:
            raise wrong_argument(args, 3, "a finite number")
        layer, changes = _layer_in(machine, args), world_of(machine).memory.scenery.layer_changes
        changes[layer.kind, layer.number, field] = value
        return None

    return write


def _change_palette(machine: Machine, args: list[Value]) -> Value:
    world, number = world_of(machine), integer_at(args, 0)
    world.memory.scenery.palette = number if 0 < number <= len(world.stage.palettes) else 0
    return None


def _change_light(machine: Machine, args: list[Value]) -> Value:
    """NULL leaves a direction as it is."""
    scenery = world_of(machine).memory.scenery
    x = scenery.light[0] if value_at(args, 0) is None else integer_at(args, 0)
    z = scenery.light[1] if value_at(args, 1) is None else integer_at(args, 1)
    scenery.light = (x, z)
    return None


def _change_shadow_colour(machine: Machine, args: list[Value]) -> Value:
    shadow = world_of(machine).memory.scenery.shadow
    shadow["color"] = integer_at(args, 0)
    if len(args) > 1:
        shadow["alpha"] = integer_at(args, 1)
    return None


_READERS: Final[dict[str, Entry]] = {name: _reader(field) for name, field in _FIELDS.items()}
_WRITERS: Final[dict[str, Entry]] = {name: _writer(field) for name, field in _FIELDS.items()}

SCENERY: Final[dict[str, Entry]] = {
    "getlayerproperty": ByName("layer property", 2, _READERS),
    "changelayerproperty": ByName("layer property", 2, _WRITERS),
    "changepalette": _change_palette,
    "changelight": _change_light,
    "changeshadowcolor": _change_shadow_colour,
}

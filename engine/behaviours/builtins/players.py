"""The built-ins that read and change a player: keys, lives, score and character."""

from typing import Final

from engine.behaviours.builtins.arguments import integer_or, model_named, name_of_model, world_of
from engine.behaviours.builtins.entity_values import change_weapon
from engine.behaviours.builtins.properties import (
    Computed,
    Derived,
    Family,
    Integer,
    Link,
    Property,
    Switch,
)
from engine.script.builtins.arguments import text_at
from engine.script.builtins.table import Entry
from engine.script.constants import fixed_constants
from engine.script.machine import Machine
from engine.script.values import Value
from engine.sim.stage.pads import Pad
from engine.sim.stage.players import MOST_SCORE
from engine.sim.stage.world import StageWorld

_PRESSED: Final = 1
_RELEASED: Final = 2
_KEYS: Final = {
    name.removeprefix("FLAG_").lower(): key
    for name, key in fixed_constants().items()
    if name.startswith("FLAG_")
}


def _pad(world: StageWorld, args: list[Value]) -> Pad:
    return world.pads[integer_or(args, 0, 0) % len(world.pads)]


def _player_keys(machine: Machine, args: list[Value]) -> Value:
    """Return the last key's flag if all those named are held (0), pressed (1) or let go (2)."""
    pad, when = _pad(world_of(machine), args), integer_or(args, 1, 0)
    keys = pad.pressed if when == _PRESSED else pad.released if when == _RELEASED else pad.held
    found = 0
    for position in range(2, len(args)):
        name = args[position]
        found = keys & _KEYS.get(name.lower(), 0) if keys and isinstance(name, str) else 0
        if not found:
            break
    return found


def _set_character(world: StageWorld, pad: Pad, args: list[Value], at: int) -> None:
    pad.object = model_named(world, text_at(args, at)) or text_at(args, at)


def _set_score(world: StageWorld, pad: Pad, score: int) -> None:
    pad.score = max(min(score, MOST_SCORE), 0)


def _set_weapon(world: StageWorld, pad: Pad, args: list[Value], at: int) -> None:
    if pad.actor is not None:
        change_weapon(world, pad.actor, args, at)


def _credits(world: StageWorld, pad: Pad) -> Value:
    return pad.credits if world.setting.options.own_credits else world.credits


def _set_credits(world: StageWorld, pad: Pad, count: int) -> None:
    if world.setting.options.own_credits:
        pad.credits = count
    else:
        world.credits = count


def _remap_count(world: StageWorld, pad: Pad) -> Value:
    obj = world.project.objects.get(pad.object)
    return len(obj.remaps) + 1 if obj else 0


def _weapon_count(world: StageWorld, pad: Pad) -> Value:
    obj = world.project.objects.get(pad.object)
    return len(obj.fighter.weapons) if obj and obj.fighter else 0


_PROPERTIES: Final[dict[str, Property[Pad]]] = {
    "ent": Link("actor"),
    "entity": Link("actor"),
    "name": Computed(lambda world, it, _args, _at: name_of_model(world, it.object), _set_character),
    "colourmap": Integer("remap"),
    "mapcount": Derived(_remap_count),
    "score": Derived(lambda _, it: it.score, _set_score),
    "lives": Integer("lives"),
    "credits": Derived(_credits, _set_credits),
    "hasplayed": Switch("has_played"),
    "joining": Switch("is_joining"),
    "spawnhealth": Integer("spawn_health"),
    "spawnmp": Integer("spawn_energy"),
    "weapon": Computed(lambda _, it, _args, _at: it.weapon, _set_weapon),
    "weapnum": Integer("weapon"),
    "numweapons": Derived(_weapon_count),
    "keys": Integer("held"),
    "newkeys": Integer("pressed"),
    "releasekeys": Integer("released"),
    "playkeys": Integer("pending"),
    "disablekeys": Integer("disabled"),
}
_FAMILY: Final = Family("player property", _PROPERTIES, _pad, 1)

PLAYERS: Final[dict[str, Entry]] = {
    "playerkeys": _player_keys,
    "getplayerproperty": _FAMILY.reader(),
    "changeplayerproperty": _FAMILY.writer(),
}

"""The built-ins that spawn entities and projectiles, and those that tell of models."""

from typing import Final

from msgspec.structs import replace

from engine.behaviours.brawler.shooting import throw_knife, toss_bomb
from engine.behaviours.builtins.arguments import (
    float32_or,
    handle_of,
    integer_or,
    model_named,
    optional_actor_at,
    world_of,
)
from engine.model.animation_settings import Projectile
from engine.model.fighter_defaults import launch_height
from engine.model.project import listed_objects
from engine.script.builtins.arguments import integer_at, text_at, value_at, wrong_argument
from engine.script.builtins.table import Builtin, ByName, Entry
from engine.script.machine import Machine
from engine.script.values import Value, is_number
from engine.sim.stage.actor import LEFT, RIGHT
from engine.sim.stage.hooks import SpawnEntry
from engine.sim.stage.spawning import spawn_entry
from engine.terrain.float32 import f32

_STEPS_TO_SPAWN: Final = 2000
_BOMB: Final = 1
_USUAL_PROJECTILE: Final = Projectile()
_USUAL_HEIGHT: Final = 70.0
_NUMBERS: Final = {
    "aggression": ("aggression",),
    "alpha": ("blend",),
    "credit": ("credit",),
    "dying": ("dying_remap", "dying_slowly", "dying_fast"),
    "health": ("health",),
    "2phealth": ("health_for_two",),
    "3phealth": ("health_for_three",),
    "4phealth": ("health_for_four",),
    "itemhealth": ("item_health",),
    "itemmap": ("item_remap",),
    "map": ("remap",),
    "mp": ("energy",),
    "multiple": ("score_multiple",),
}
_SWITCHES: Final = {"boss": "boss", "flip": "faces_right", "nolife": "hides_health"}
_TEXTS: Final = {"alias": "alias", "itemalias": "item_alias"}
_ITEMS: Final = ("item", "2pitem", "3pitem", "4pitem")


def _set_field(machine: Machine, args: list[Value]) -> Value:
    """Set a field of the spawn entry. Return 1, or 0 for a value that is not a number."""
    world, name = world_of(machine), text_at(args, 0).lower()
    changes: dict[str, object] = {}
    if name == "name":
        changes["object"] = model_named(world, text_at(args, 1))
    elif name in _ITEMS:
        changes["item"] = model_named(world, text_at(args, 1))
        changes["item_least_players"] = _ITEMS.index(name) + 1
    elif name in _TEXTS:
        changes[_TEXTS[name]] = text_at(args, 1)
    else:
        fields = _NUMBERS.get(name) or ((_SWITCHES[name],) if name in _SWITCHES else tuple("xzy"))
        for position, field in enumerate(fields, 1):
            if not is_number(value_at(args, position)):
                break
            if name in _NUMBERS:
                changes[field] = integer_at(args, position)
            elif name in _SWITCHES:
                changes[field] = integer_at(args, position) != 0
            else:
                changes[field] = float32_or(args, position, 0.0)
    entry = world.scripts.spawn_entry
    entry.spawn = replace(entry.spawn, **changes)
    return int(bool(changes))


def _set_parent(machine: Machine, args: list[Value]) -> Value:
    world_of(machine).scripts.spawn_entry.parent = optional_actor_at(args, 1)
    return 1


def _set_type(machine: Machine, args: list[Value]) -> Value:
    world_of(machine).scripts.spawn_entry.type = integer_or(args, 1, 0)
    return 1


def _set_weapon(machine: Machine, args: list[Value]) -> Value:
    """OpenBOR 4 takes the weapon's name, and never gives the weapon."""
    text_at(args, 1)
    return 1


def _clear_entry(machine: Machine, args: list[Value]) -> Value:
    world_of(machine).scripts.spawn_entry = SpawnEntry()
    return None


def _spawn(machine: Machine, args: list[Value]) -> Value:
    world = world_of(machine)
    entry = world.scripts.spawn_entry
    machine.spend_steps(_STEPS_TO_SPAWN)
    world.memory.bosses_left += entry.spawn.boss
    if not entry.spawn.object:
        return None
    return handle_of(spawn_entry(world, entry.spawn, "", entry.parent, entry.type))


def _projectile(machine: Machine, args: list[Value]) -> Value:
    """Have the acting entity shoot. After a first argument of 1, the place counts from it."""
    world, first = world_of(machine), value_at(args, 0)
    is_relative = isinstance(first, int) and first != 0
    args = args[1:] if is_relative else args
    name, actor = value_at(args, 0), world.scripts.acting
    model = model_named(world, name) if isinstance(name, str) else ""
    if not model or actor is None:
        return None
    machine.spend_steps(_STEPS_TO_SPAWN)
    launch = toss_bomb if integer_or(args, 6, 0) == _BOMB else throw_knife
    missile = launch(world, actor, model, _USUAL_PROJECTILE, _USUAL_HEIGHT)
    if missile is None:
        return None
    shoots = any(frame.shots for frame in actor.clip.frames)
    up = float(launch_height(actor.animation)) if shoots else 0.0
    if is_relative:
        x = actor.x + actor.ahead(float32_or(args, 1, 0.0))
        z, y = actor.z + float32_or(args, 2, 0.0), actor.y + float32_or(args, 3, up)
        missile.yaw = actor.yaw
    else:
        x, z = float32_or(args, 1, actor.x), float32_or(args, 2, actor.z)
        y = float32_or(args, 3, actor.y + up if shoots else _USUAL_HEIGHT)
        missile.yaw = RIGHT if integer_or(args, 4, int(actor.yaw > 0)) else LEFT
    world.index.move_to(missile, f32(x), f32(z))
    missile.y, missile.floor, missile.motion.is_steered = f32(y), actor.floor, True
    missile.effects.set_remap(integer_or(args, 7, 0), len(missile.object.remaps))
    return missile.handle


def _load_model(machine: Machine, args: list[Value]) -> Value:
    """Every model is loaded already, so this only tells whether there is one of that name."""
    return model_named(world_of(machine), text_at(args, 0)) or None


def _model_property(machine: Machine, args: list[Value]) -> Value:
    """Return a model's property: 0 if loaded, 1 and 2 its name, 3 its path, 4 if selectable."""
    world, key = world_of(machine), value_at(args, 0)
    models = listed_objects(world.project)
    machine.spend_steps(len(models))
    if isinstance(key, str):
        obj = world.project.objects.get(model_named(world, key))
    else:
        obj = models[integer_at(args, 0)] if 0 <= integer_at(args, 0) < len(models) else None
    if obj is None:
        raise wrong_argument(args, 0, "the name or the number of a model")
    is_loaded = obj.id not in world.setting.options.on_demand
    values: list[Value] = [int(is_loaded), obj.name, obj.name, obj.file]
    values.append(int(obj.behaviour == "player"))
    number = integer_at(args, 1)
    return values[number] if 0 <= number < len(values) else None


_FIELDS: Final[dict[str, Builtin]] = {
    **dict.fromkeys(("name", "coords", *_ITEMS, *_TEXTS, *_SWITCHES, *_NUMBERS), _set_field),
    "parent": _set_parent,
    "type": _set_type,
    "weapon": _set_weapon,
}

SPAWNING: Final[dict[str, Entry]] = {
    "setspawnentry": ByName("spawn entry field", 0, _FIELDS),
    "clearspawnentry": _clear_entry,
    "spawn": _spawn,
    "projectile": _projectile,
    "loadmodel": _load_model,
    "getmodelproperty": _model_property,
}

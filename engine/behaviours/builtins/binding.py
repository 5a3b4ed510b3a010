"""The built-ins that bind one entity to another."""

from typing import Final

from engine.behaviours.builtins.arguments import actor_at, integer_or, optional_actor_at, world_of
from engine.behaviours.builtins.properties import Derived, Family, Integer, Link, Property
from engine.script.builtins.arguments import integer_at, value_at, wrong_argument
from engine.script.builtins.table import Entry
from engine.script.machine import Machine
from engine.script.values import Value
from engine.sim.stage import flags
from engine.sim.stage.actor import Actor
from engine.sim.stage.actor_parts import Binding
from engine.sim.stage.binding import follow_binding
from engine.sim.stage.world import StageWorld

_BEHIND_TARGET: Final = -1


def binding_of(actor: Actor) -> Binding:
    binding = actor.binding = actor.binding or Binding()
    return binding


def _bind(machine: Machine, args: list[Value]) -> Value:
    """Bind an entity to another. An offset that is NULL leaves that axis free."""
    actor = optional_actor_at(args, 0)
    if actor is None:
        return None
    binding = binding_of(actor)
    binding.config, binding.target = 0, optional_actor_at(args, 1)
    if binding.target is None:
        return None
    if value_at(args, 2) is not None:
        binding.x, binding.config = integer_at(args, 2), flags.BIND_X
    if value_at(args, 3) is not None:
        binding.z, binding.config = integer_at(args, 3), binding.config | flags.BIND_Z
    if value_at(args, 4) is not None:
        binding.y, binding.config = integer_at(args, 4), binding.config | flags.BIND_Y
    binding.turns = integer_or(args, 5, binding.turns)
    binding.config += integer_or(args, 6, 0)
    binding.sort_id = integer_or(args, 7, _BEHIND_TARGET)
    follow_binding(world_of(machine), actor)
    return None


def _update(machine: Machine, args: list[Value]) -> Value:
    follow_binding(world_of(machine), actor_at(args, 0))
    return None


def _part_of_config(meanings: dict[int, int]) -> Property[Binding]:
    """Return a property of older versions, each of whose flags is now one of `config`."""

    def read(world: StageWorld, binding: Binding) -> Value:
        return sum([old for old, flag in meanings.items() if binding.config & flag])

    def write(world: StageWorld, binding: Binding, value: int) -> None:
        chosen = sum([flag for old, flag in meanings.items() if value & old])
        binding.config = binding.config & ~sum(meanings.values()) | chosen

    return Derived(read, write)


def _animation(world: StageWorld, binding: Binding) -> Value:
    return max(world.scripts.library.numbering.animation_number(binding.animation), 0)


def _set_animation(world: StageWorld, binding: Binding, number: int) -> None:
    binding.animation = world.scripts.library.numbering.animation_name(number)


def _binding(world: StageWorld, args: list[Value]) -> Binding:
    binding = value_at(args, 0)
    if not isinstance(binding, Binding):
        raise wrong_argument(args, 0, "an entity's bind property")
    return binding


_PROPERTIES: Final[dict[str, Property[Binding]]] = {
    "target": Link("target"),
    "config": Integer("config"),
    "offset_x": Integer("x"),
    "offset_y": Integer("y"),
    "offset_z": Integer("z"),
    "direction": Integer("turns"),
    "direction_adjust": Integer("turns"),
    "sort_id": Integer("sort_id"),
    "tag": Integer("tag"),
    "meta_tag": Integer("tag"),
    "animation_id": Derived(_animation, _set_animation),
    "animation_frame": Integer("frame"),
    "animation_match": _part_of_config({1 << bit: flags.BIND_ANIMATION << bit for bit in range(6)}),
    "override": _part_of_config({1 << bit: flags.BIND_BARS_LANDING << bit for bit in range(5)}),
    "mode_x": _part_of_config({1: flags.BIND_X, 2: flags.BIND_X_TO_STAGE}),
    "mode_y": _part_of_config({1: flags.BIND_Y, 2: flags.BIND_Y_TO_STAGE}),
    "mode_z": _part_of_config({1: flags.BIND_Z, 2: flags.BIND_Z_TO_STAGE}),
}
_FAMILY: Final = Family("bind property", _PROPERTIES, _binding, 1, "BIND_PROPERTY_")

BINDING: Final[dict[str, Entry]] = {
    "bindentity": _bind,
    "update_bind": _update,
    "get_bind_property": _FAMILY.reader(),
    "set_bind_property": _FAMILY.writer(),
}

"""Reads those arguments of a built-in that stand for something on the stage or in the module."""

from typing import Final, cast

from engine.model.base import Id
from engine.script.builtins.arguments import float_at, integer_at, value_at, wrong_argument
from engine.script.machine import Machine
from engine.script.values import Value, is_number, to_float
from engine.sim.clips import Clip
from engine.sim.stage.actor import Actor, Handle
from engine.sim.stage.hooks import StageScripts
from engine.sim.stage.output import ScriptOutput
from engine.sim.stage.world import StageWorld
from engine.terrain.float32 import f32

STEPS_TO_FIND_FILE: Final = 50
_IMAGE_ENDINGS: Final = ("", ".png", ".gif", ".pcx", ".bmp")
_LARGEST: Final = 1e9
"""No position or speed that a script gives is greater, so that none becomes infinite."""


def world_of(machine: Machine) -> StageWorld:
    return cast(StageScripts, machine).world


def output_of(machine: Machine) -> ScriptOutput:
    return cast(StageScripts, machine).output


def actor_at(args: list[Value], position: int) -> Actor:
    handle = value_at(args, position)
    if not isinstance(handle, Handle):
        raise wrong_argument(args, position, "an entity")
    return handle.actor


def optional_actor_at(args: list[Value], position: int) -> Actor | None:
    """Return an entity, or None for NULL and for the 0 that scripts write in its place."""
    handle = value_at(args, position)
    if isinstance(handle, Handle):
        return handle.actor
    return None if handle is None or handle == 0 else actor_at(args, position)


def handle_of(actor: Actor | None) -> Value:
    return None if actor is None else actor.handle


def integer_or(args: list[Value], position: int, default: int) -> int:
    """Return a number, or `default` for an argument that is anything else."""
    return integer_at(args, position) if is_number(value_at(args, position)) else default


def float32_at(args: list[Value], position: int) -> float:
    return _stored(float_at(args, position))


def float32_or(args: list[Value], position: int, default: float) -> float:
    """Return a number, or `default` for an argument that is anything else."""
    value = value_at(args, position)
    return _stored(to_float(value)) if is_number(value) else default


def _stored(number: float) -> float:
    if -_LARGEST < number < _LARGEST:
        return f32(number)
    return _LARGEST if number > 0 else -_LARGEST


def model_named(world: StageWorld, name: str) -> Id:
    """Return the id of the object that has this name or id, in any letter case, or ""."""
    objects, wanted = world.project.objects, name.lower()
    if wanted in objects:
        return wanted
    return next((obj.id for obj in objects if obj.name.lower() == wanted), "")


def name_of_model(world: StageWorld, model: Id) -> str:
    obj = world.project.objects.get(model)
    return obj.name if obj else model


def clip_numbered(world: StageWorld, actor: Actor, number: int) -> Clip | None:
    """Return the actor's animation that has this `ANI_` number, if it has it."""
    return actor.clips.by_role(world.scripts.library.numbering.animation_name(number))


def module_file(machine: Machine, path: str) -> Id:
    """Return the id of one of the module's files, or "" if it has no such file."""
    machine.spend_steps(STEPS_TO_FIND_FILE + len(path))
    asset = machine.library.files.find(path)
    return asset.id if asset else ""


def module_image(machine: Machine, path: str) -> Id:
    """Return what `module_file` does, for a path that may lack an image's ending."""
    for ending in _IMAGE_ENDINGS:
        if found := module_file(machine, path + ending):
            return found
    return ""

"""What the built-ins for pictures and sounds share."""

from typing import Final

from engine.model.base import Id
from engine.script.builtins.arguments import integer_at
from engine.script.machine import Machine
from engine.script.values import Value
from engine.sim.stage.hooks import StageScripts
from engine.sim.stage.output import ScriptOutput
from engine.sim.stage.world import StageWorld

STEPS_TO_FIND_FILE: Final = 50
_IMAGE_ENDINGS: Final = ("", ".png", ".gif", ".pcx", ".bmp")


def world_of(machine: Machine) -> StageWorld:
    assert isinstance(machine, StageScripts)
    return machine.world


def output_of(machine: Machine) -> ScriptOutput:
    assert isinstance(machine, StageScripts)
    return machine.output


def integer_or(args: list[Value], position: int, default: int) -> int:
    """Return a number that may be left out."""
    return integer_at(args, position) if position < len(args) else default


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

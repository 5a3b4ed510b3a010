"""The table of all the built-ins that need no World, and those that belong to the language."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from engine.model.scripts import Hook
from engine.script.builtins.arguments import integer_at, text_at, value_at, wrong_argument
from engine.script.builtins.arrays import ARRAYS, Array
from engine.script.builtins.maths import MATHS
from engine.script.builtins.streams import STREAMS
from engine.script.builtins.strings import STRINGS
from engine.script.builtins.table import Builtins, CallSite, Entry, Shortcut
from engine.script.builtins.variables import VARIABLES
from engine.script.calls import Unsupported
from engine.script.expressions import Constant, Node
from engine.script.state import ENTRY_BYTES, Instance, Script
from engine.script.values import Value, is_pointer

if TYPE_CHECKING:
    from engine.script.machine import Machine

LOG_ENTRIES: Final = 500
_LONGEST_LOG_ENTRY: Final = 512
_STEPS_TO_LOOK_UP: Final = 50


def _null(machine: Machine, args: list[Value]) -> Value:
    return None


def _fold_null(site: CallSite) -> Node | None:
    return None if site.arguments else Constant(None)


def _is_empty(machine: Machine, args: list[Value]) -> Value:
    return 1 if value_at(args, 0) is None else 0


def _type_of(machine: Machine, args: list[Value]) -> Value:
    """Return a value's type, as one of the `VT_` constants."""
    value = value_at(args, 0)
    if isinstance(value, int):
        return 1
    if isinstance(value, float):
        return 2
    if isinstance(value, str):
        return 6
    return 0 if value is None else 5


def _constant(machine: Machine, args: list[Value]) -> Value:
    name = value_at(args, 0)
    if not isinstance(name, str):
        return integer_at(args, 0)
    machine.spend_steps(_STEPS_TO_LOOK_UP + len(name))
    value = machine.library.numbering.constant(name)
    if value is None:
        machine.note_unsupported(f"the constant {name.upper()}")
    return value


def _fold_constant(site: CallSite) -> Node | None:
    name = site.literal(0)
    if not isinstance(name, str) or len(site.arguments) > 1:
        return None
    value = site.numbering.constant(name)
    if value is None:
        return Unsupported(f"the constant {name.upper()}", [], site.place, site.numbering.names)
    return Constant(value)


def _log(machine: Machine, args: list[Value]) -> Value:
    machine.log.append(machine.text_of(value_at(args, 0))[:_LONGEST_LOG_ENTRY])
    if len(machine.log) > LOG_ENTRIES:
        del machine.log[0]
    return None


def _exit(machine: Machine, args: list[Value]) -> Value:
    machine.running.script.is_running = False
    return None


def _free(machine: Machine, args: list[Value]) -> Value:
    pointer = value_at(args, 0)
    if isinstance(pointer, Array):
        pointer.free()
    elif isinstance(pointer, Instance):
        machine.destroy(pointer, 2)
    elif is_pointer(pointer):
        machine.free(pointer)
    return None


def _instance_in(args: list[Value]) -> Instance:
    instance = value_at(args, 0)
    if not isinstance(instance, Instance):
        raise wrong_argument(args, 0, "a script")
    return instance


def _allocate_script(machine: Machine, args: list[Value]) -> Value:
    machine.spend_memory(4 * ENTRY_BYTES)
    return Instance(Script(None, None))


def _load_script(machine: Machine, args: list[Value]) -> Value:
    """Load a file into a script, in place of any that it had."""
    script, path = _instance_in(args).script, text_at(args, 1)
    if script.is_running:
        raise wrong_argument(args, 0, "a script that is not running")
    machine.spend_steps(_STEPS_TO_LOOK_UP + len(path))
    asset = machine.library.files.find(path)
    if asset is not None:
        script.hook, script.program = Hook("", asset.id), None
    return None


def _compile_script(machine: Machine, args: list[Value]) -> Value:
    machine.create(_instance_in(args), is_copy=False, clears=1)
    return None


def _execute_script(machine: Machine, args: list[Value]) -> Value:
    machine.run(_instance_in(args))
    return None


_LANGUAGE: Final[dict[str, Entry]] = {
    "NULL": Shortcut(_null, _fold_null),
    "isempty": _is_empty,
    "typeof": _type_of,
    "openborconstant": Shortcut(_constant, _fold_constant),
    "log": _log,
    "exit": _exit,
    "free": _free,
    "allocscript": _allocate_script,
    "loadscript": _load_script,
    "compilescript": _compile_script,
    "executescript": _execute_script,
}

STANDARD: Final = Builtins(_LANGUAGE | MATHS | STRINGS | VARIABLES | ARRAYS | STREAMS)

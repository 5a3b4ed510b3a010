"""The built-ins of local and global variables. `read` and `write` serve any `Variables`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from engine.script.builtins.arguments import integer_at, value_at
from engine.script.builtins.table import CallSite, Entry, Shortcut
from engine.script.calls import GetGlobal, GetLocal
from engine.script.expressions import Node
from engine.script.state import CELL_BYTES, ENTRY_BYTES, Variables
from engine.script.values import Value

if TYPE_CHECKING:
    from engine.script.machine import Machine


def read(variables: Variables, args: list[Value], position: int) -> Value:
    """Return the variable that an argument names or numbers, or NULL."""
    key = value_at(args, position)
    if isinstance(key, str):
        return variables.get(key)
    index = integer_at(args, position)
    return variables.indexed[index] if 0 <= index < len(variables.indexed) else None


def write(machine: Machine, variables: Variables, args: list[Value], position: int) -> Value:
    """Set the variable that an argument names or numbers to the next argument. Return 1 if done."""
    key, value = value_at(args, position), value_at(args, position + 1)
    if isinstance(key, str):
        if not key:
            return 0
        if key not in variables.named:
            machine.spend_memory(ENTRY_BYTES)
        variables.set(key, value)
        return 1
    index = integer_at(args, position)
    if index < 0:
        return 0
    missing = index + 1 - len(variables.indexed)
    if missing > 0:
        machine.spend_memory(missing * CELL_BYTES)
        variables.indexed.extend([None] * missing)
    variables.indexed[index] = value
    return 1


def _get_local(machine: Machine, args: list[Value]) -> Value:
    return read(machine.running, args, 0)


def _set_local(machine: Machine, args: list[Value]) -> Value:
    return write(machine, machine.running, args, 0)


def _clear_local(machine: Machine, args: list[Value]) -> Value:
    machine.running.clear()
    return None


def _get_global(machine: Machine, args: list[Value]) -> Value:
    return read(machine.globals, args, 0)


def _set_global(machine: Machine, args: list[Value]) -> Value:
    return write(machine, machine.globals, args, 0)


def _clear_global(machine: Machine, args: list[Value]) -> Value:
    machine.globals.clear()
    return None


def _local_by_literal(site: CallSite) -> Node | None:
    name = site.literal(0)
    return GetLocal(name) if isinstance(name, str) and len(site.arguments) == 1 else None


def _global_by_literal(site: CallSite) -> Node | None:
    name = site.literal(0)
    return GetGlobal(name) if isinstance(name, str) and len(site.arguments) == 1 else None


VARIABLES: Final[dict[str, Entry]] = {
    "getlocalvar": Shortcut(_get_local, _local_by_literal),
    "setlocalvar": _set_local,
    "clearlocalvar": _clear_local,
    "getscriptvar": _get_local,
    "setscriptvar": _set_local,
    "getglobalvar": Shortcut(_get_global, _global_by_literal),
    "setglobalvar": _set_global,
    "clearglobalvar": _clear_global,
    "getindexedvar": _get_global,
    "setindexedvar": _set_global,
}

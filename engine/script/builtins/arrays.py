"""Arrays, and their built-ins."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from engine.script.builtins.arguments import integer_at, value_at, wrong_argument
from engine.script.builtins.table import Entry
from engine.script.builtins.variables import read, write
from engine.script.errors import ScriptError
from engine.script.state import CELL_BYTES, ENTRY_BYTES, Variables
from engine.script.values import Value

if TYPE_CHECKING:
    from engine.script.machine import Machine

_CELLS_PER_STEP: Final = 32


@final
class Array(Variables):
    """Values by number and by name. The names are in an order, which `next` walks.

    Using a name moves the cursor to it, and a new name goes in after the cursor.
    """

    def __init__(self, length: int) -> None:
        super().__init__()
        self.indexed = [None] * length
        self.cursor = ""
        # A ring of the names, in which "" is before the first and after the last.
        self.following: dict[str, str] = {"": ""}
        self.preceding: dict[str, str] = {"": ""}
        self.is_freed = False

    def get(self, name: str) -> Value:
        if name in self.named:
            self.cursor = name
        return self.named.get(name)

    def set(self, name: str, value: Value) -> None:
        if name not in self.named:
            after = self.following[self.cursor]
            self._join(self.cursor, name)
            self._join(name, after)
        self.named[name] = value
        self.cursor = name

    def remove(self, name: str) -> None:
        del self.named[name]
        self.cursor = self.preceding.pop(name)
        self._join(self.cursor, self.following.pop(name))

    def move(self, links: dict[str, str]) -> int:
        """Move the cursor along `following` or `preceding`. Return 0 at the end."""
        name = links[self.cursor]
        if name:
            self.cursor = name
        return 1 if name else 0

    def free(self) -> None:
        self.clear()
        self.cursor, self.following, self.preceding, self.is_freed = "", {}, {}, True

    def _join(self, first: str, second: str) -> None:
        self.following[first], self.preceding[second] = second, first


def _array_in(args: list[Value]) -> Array:
    array = value_at(args, 0)
    if not isinstance(array, Array):
        raise wrong_argument(args, 0, "an array")
    if array.is_freed:
        raise ScriptError("the array has been freed")
    return array


def _array(machine: Machine, args: list[Value]) -> Value:
    length = integer_at(args, 0)
    if length < 0:
        raise wrong_argument(args, 0, "0 or more")
    machine.spend_memory(ENTRY_BYTES + length * CELL_BYTES)
    return Array(length)


def _is_array(machine: Machine, args: list[Value]) -> Value:
    array = value_at(args, 0)
    return 1 if isinstance(array, Array) and not array.is_freed else 0


def _size(machine: Machine, args: list[Value]) -> Value:
    array = _array_in(args)
    return len(array.named) or len(array.indexed)


def _get(machine: Machine, args: list[Value]) -> Value:
    return read(_array_in(args), args, 1)


def _set(machine: Machine, args: list[Value]) -> Value:
    write(machine, _array_in(args), args, 1)
    return None


def _add(machine: Machine, args: list[Value]) -> Value:
    array = _array_in(args)
    if isinstance(value_at(args, 1), str):
        return _set(machine, args)
    machine.spend_memory(CELL_BYTES)
    array.indexed.insert(_shifted_index(machine, args, len(array.indexed)), value_at(args, 2))
    return None


def _delete(machine: Machine, args: list[Value]) -> Value:
    array, key = _array_in(args), value_at(args, 1)
    if not isinstance(key, str):
        array.indexed.pop(_shifted_index(machine, args, len(array.indexed) - 1))
    elif key in array.named:
        array.remove(key)
    else:
        raise wrong_argument(args, 1, "a name in the array")
    return None


def _shifted_index(machine: Machine, args: list[Value], highest: int) -> int:
    """Return the index from which values are about to move, and count the steps for that."""
    index = integer_at(args, 1)
    if not 0 <= index <= highest:
        raise wrong_argument(args, 1, "an index in the array")
    machine.spend_steps((highest - index) // _CELLS_PER_STEP)
    return index


def _reset(machine: Machine, args: list[Value]) -> Value:
    array = _array_in(args)
    array.cursor = ""
    return array.move(array.following)


def _next(machine: Machine, args: list[Value]) -> Value:
    array = _array_in(args)
    return array.move(array.following)


def _previous(machine: Machine, args: list[Value]) -> Value:
    array = _array_in(args)
    return array.move(array.preceding)


def _is_first(machine: Machine, args: list[Value]) -> Value:
    array = _array_in(args)
    return 0 if array.preceding[array.cursor] else 1


def _is_last(machine: Machine, args: list[Value]) -> Value:
    array = _array_in(args)
    return 0 if array.following[array.cursor] else 1


def _key(machine: Machine, args: list[Value]) -> Value:
    cursor = _array_in(args).cursor
    return cursor if cursor else None


def _value(machine: Machine, args: list[Value]) -> Value:
    array = _array_in(args)
    return array.named.get(array.cursor)


ARRAYS: Final[dict[str, Entry]] = {
    "array": _array,
    "isarray": _is_array,
    "size": _size,
    "get": _get,
    "set": _set,
    "add": _add,
    "delete": _delete,
    "reset": _reset,
    "next": _next,
    "previous": _previous,
    "isfirst": _is_first,
    "islast": _is_last,
    "key": _key,
    "value": _value,
}

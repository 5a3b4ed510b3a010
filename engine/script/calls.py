"""The nodes that calls compile to. Arguments are worked out from the last to the first."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, final

from engine.script.errors import Abandoned, Place, ScriptError
from engine.script.expressions import NEXT, RETURN_VALUE, Node
from engine.script.program import Function
from engine.script.values import Value

if TYPE_CHECKING:
    from engine.script.machine import Machine


def _evaluate(arguments: list[Node], machine: Machine, slots: list[Value]) -> list[Value]:
    index = len(arguments)
    if index == 1:
        return [arguments[0].value(machine, slots)]
    if index == 2:
        second = arguments[1].value(machine, slots)
        return [arguments[0].value(machine, slots), second]
    results: list[Value] = [None] * index
    while index > 0:
        index -= 1
        results[index] = arguments[index].value(machine, slots)
    return results


@final
class Call(Node):
    """Calls a script's function. One that returns nothing gives this call's previous result."""

    def __init__(self, function: Function, arguments: list[Node], slot: int, place: Place) -> None:
        self.function = function
        self.arguments = arguments
        self.slot = slot
        """Where the result is kept, if it is used."""
        self.place = place

    def value(self, machine: Machine, slots: list[Value]) -> Value:
        if self._call(machine, slots) == RETURN_VALUE:
            slots[self.slot] = machine.returned
        return slots[self.slot]

    def run(self, machine: Machine, slots: list[Value]) -> int:
        self._call(machine, slots)
        return NEXT

    def _call(self, machine: Machine, slots: list[Value]) -> int:
        try:
            return machine.call(self.function, _evaluate(self.arguments, machine, slots))
        except ScriptError as error:
            error.locate(self.place)
            raise


@final
class CallBuiltin(Node):
    def __init__(
        self,
        name: str,
        function: Callable[[Machine, list[Value]], Value],
        arguments: list[Node],
        place: Place,
    ) -> None:
        self.name = name
        self.function = function
        self.arguments = arguments
        self.place = place

    def value(self, machine: Machine, slots: list[Value]) -> Value:
        arguments = _evaluate(self.arguments, machine, slots)
        machine.place = self.place
        try:
            result = self.function(machine, arguments)
        except ScriptError as error:
            if not error.stack:
                error.message = f"{self.name}: {error.message}"
            error.locate(self.place)
            raise
        if not machine.running.script.is_running:
            raise Abandoned
        return result


@final
class Unsupported(Node):
    """A built-in, a property or a constant that Sectorsmith lacks. It gives NULL."""

    def __init__(
        self, what: str, arguments: list[Node], place: Place, known: Iterable[object] = ()
    ) -> None:
        """`what` ends in the name. `known` are those of its kind, one of which it may misspell."""
        self.what = what
        self.known = known
        self.arguments = arguments
        self.place = place

    def value(self, machine: Machine, slots: list[Value]) -> Value:
        _evaluate(self.arguments, machine, slots)
        machine.place = self.place
        machine.note_unsupported(self.what)
        return None


@final
class GetLocal(Node):
    """`getlocalvar` of a literal name."""

    def __init__(self, name: str) -> None:
        self.name = name

    def value(self, machine: Machine, slots: list[Value]) -> Value:
        return machine.running.named.get(self.name)


@final
class GetGlobal(Node):
    """`getglobalvar` of a literal name."""

    def __init__(self, name: str) -> None:
        self.name = name

    def value(self, machine: Machine, slots: list[Value]) -> Value:
        return machine.globals.named.get(self.name)

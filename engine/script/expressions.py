"""The nodes that expressions compile to. They are immutable, and shared between runs.

Each method takes the machine, and the storage of the running function's variables.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from engine.script import values
from engine.script.values import Value, is_true

if TYPE_CHECKING:
    from engine.script.machine import Machine

# How a statement ended.
NEXT: Final = 0
BREAK: Final = 1
CONTINUE: Final = 2
RETURN: Final = 3
RETURN_VALUE: Final = 4
"""The value is in `Machine.returned`."""


class Node:
    """An expression, which overrides `value`, or a statement, which overrides `run`."""

    def value(self, machine: Machine, slots: list[Value]) -> Value:
        raise NotImplementedError

    def test(self, machine: Machine, slots: list[Value]) -> bool:
        return is_true(self.value(machine, slots))

    def run(self, machine: Machine, slots: list[Value]) -> int:
        self.value(machine, slots)
        return NEXT


@final
class Constant(Node):
    def __init__(self, constant: Value) -> None:
        self.constant = constant

    def value(self, machine: Machine, slots: list[Value]) -> Value:
        return self.constant


@final
class Load(Node):
    """Reads a variable of the running function."""

    def __init__(self, slot: int) -> None:
        self.slot = slot

    def value(self, machine: Machine, slots: list[Value]) -> Value:
        return slots[self.slot]


@final
class LoadFileLevel(Node):
    def __init__(self, slot: int) -> None:
        self.slot = slot

    def value(self, machine: Machine, slots: list[Value]) -> Value:
        return machine.file_slots[self.slot]


@final
class Store(Node):
    """Assigns to a variable of the running function."""

    def __init__(self, slot: int, source: Node) -> None:
        self.slot = slot
        self.source = source

    def value(self, machine: Machine, slots: list[Value]) -> Value:
        value = slots[self.slot] = self.source.value(machine, slots)
        return value

    def run(self, machine: Machine, slots: list[Value]) -> int:
        slots[self.slot] = self.source.value(machine, slots)
        return NEXT


@final
class StoreFileLevel(Node):
    def __init__(self, slot: int, source: Node) -> None:
        self.slot = slot
        self.source = source

    def value(self, machine: Machine, slots: list[Value]) -> Value:
        value = self.source.value(machine, slots)
        machine.file_slots[self.slot] = value
        return value


@final
class Increment(Node):
    def __init__(self, operand: Node, step: int) -> None:
        self.operand = operand
        self.step = step

    def value(self, machine: Machine, slots: list[Value]) -> Value:
        return values.increment(self.operand.value(machine, slots), self.step)


@final
class Negate(Node):
    def __init__(self, operand: Node) -> None:
        self.operand = operand

    def value(self, machine: Machine, slots: list[Value]) -> Value:
        return values.negate(self.operand.value(machine, slots))


@final
class Invert(Node):
    def __init__(self, operand: Node) -> None:
        self.operand = operand

    def value(self, machine: Machine, slots: list[Value]) -> Value:
        return values.invert(self.operand.value(machine, slots))


@final
class Not(Node):
    def __init__(self, operand: Node) -> None:
        self.operand = operand

    def value(self, machine: Machine, slots: list[Value]) -> Value:
        return 0 if self.operand.test(machine, slots) else 1

    def test(self, machine: Machine, slots: list[Value]) -> bool:
        return not self.operand.test(machine, slots)


@final
class Choice(Node):
    """The `?:` operator."""

    def __init__(self, condition: Node, if_true: Node, if_false: Node) -> None:
        self.condition = condition
        self.if_true = if_true
        self.if_false = if_false

    def value(self, machine: Machine, slots: list[Value]) -> Value:
        chosen = self.if_true if self.condition.test(machine, slots) else self.if_false
        return chosen.value(machine, slots)


class Binary(Node):
    """An operator that works out its left operand, and then always its right one."""

    def __init__(self, left: Node, right: Node, variant: int = 0) -> None:
        self.left = left
        self.right = right
        self.variant = variant
        """Which of its class's operators it is."""

    def apply(self, left: Value, right: Value) -> Value:
        """Return the result for two literals."""
        raise NotImplementedError


@final
class ValueBefore(Binary):
    """Gives its left operand, for `x++`."""

    def value(self, machine: Machine, slots: list[Value]) -> Value:
        before = self.left.value(machine, slots)
        self.right.run(machine, slots)
        return before


@final
class Add(Binary):
    def apply(self, left: Value, right: Value) -> Value:
        if isinstance(left, str) or isinstance(right, str):
            return values.plain_text(left) + values.plain_text(right)
        return values.add_numbers(left, right)

    def value(self, machine: Machine, slots: list[Value]) -> Value:
        left, right = self.left.value(machine, slots), self.right.value(machine, slots)
        if isinstance(left, str) or isinstance(right, str):
            return machine.new_text(machine.text_of(left) + machine.text_of(right))
        return values.add_numbers(left, right)


@final
class Subtract(Binary):
    def apply(self, left: Value, right: Value) -> Value:
        return values.subtract(left, right)

    def value(self, machine: Machine, slots: list[Value]) -> Value:
        return values.subtract(self.left.value(machine, slots), self.right.value(machine, slots))


@final
class Multiply(Binary):
    def apply(self, left: Value, right: Value) -> Value:
        return values.multiply(left, right)

    def value(self, machine: Machine, slots: list[Value]) -> Value:
        return values.multiply(self.left.value(machine, slots), self.right.value(machine, slots))


@final
class Divide(Binary):
    def apply(self, left: Value, right: Value) -> Value:
        return values.divide(left, right)

    def value(self, machine: Machine, slots: list[Value]) -> Value:
        return values.divide(self.left.value(machine, slots), self.right.value(machine, slots))


@final
class IntegerOperator(Binary):
    """`%` or a bit operator."""

    def apply(self, left: Value, right: Value) -> Value:
        return values.combine_integers(self.variant, left, right)

    def value(self, machine: Machine, slots: list[Value]) -> Value:
        return self.apply(self.left.value(machine, slots), self.right.value(machine, slots))


class Condition(Binary):
    """An operator that gives 0 or 1. It overrides `test`, which boxes no number."""

    def value(self, machine: Machine, slots: list[Value]) -> Value:
        return 1 if self.test(machine, slots) else 0


@final
class Equality(Condition):
    """`==` if the variant is 1, and `!=` if it is 0."""

    def apply(self, left: Value, right: Value) -> Value:
        return int(values.are_equal(left, right) == (self.variant == 1))

    def test(self, machine: Machine, slots: list[Value]) -> bool:
        left, right = self.left.value(machine, slots), self.right.value(machine, slots)
        return values.are_equal(left, right) == (self.variant == 1)


@final
class Relation(Condition):
    """`<` and the like. The variant has a bit for each order that makes it true."""

    def apply(self, left: Value, right: Value) -> Value:
        return int(values.order_of(left, right) & self.variant != 0)

    def test(self, machine: Machine, slots: list[Value]) -> bool:
        left, right = self.left.value(machine, slots), self.right.value(machine, slots)
        return values.order_of(left, right) & self.variant != 0


@final
class Logic(Condition):
    """`&&` if the variant is 1, and `||` if it is 0."""

    def apply(self, left: Value, right: Value) -> Value:
        return int(self._combine(is_true(left), is_true(right)))

    def test(self, machine: Machine, slots: list[Value]) -> bool:
        return self._combine(self.left.test(machine, slots), self.right.test(machine, slots))

    def _combine(self, left: bool, right: bool) -> bool:
        return (left and right) if self.variant == 1 else (left or right)

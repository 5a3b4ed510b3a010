"""The nodes that statements compile to. `run` returns how the statement ended."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from engine.script.errors import Place, ScriptError
from engine.script.expressions import BREAK, CONTINUE, NEXT, RETURN_VALUE, Node
from engine.script.values import Value, is_pointer

if TYPE_CHECKING:
    from engine.script.machine import Machine


@final
class Block(Node):
    """Statements in a row."""

    def __init__(self, statements: list[Node], places: list[Place], steps: int) -> None:
        self.statements = statements
        self.places = places
        self.steps = steps
        """What a run costs: one step for each node that is not in an inner block."""

    def run(self, machine: Machine, slots: list[Value]) -> int:
        return self.run_from(0, machine, slots)

    def run_from(self, index: int, machine: Machine, slots: list[Value]) -> int:
        machine.steps_left -= self.steps
        statements = self.statements
        try:
            while index < len(statements):
                ending = statements[index].run(machine, slots)
                if ending != NEXT:
                    return ending
                index += 1
        except ScriptError as error:
            error.locate(self.places[index])
            raise
        return NEXT


@final
class Branch(Node):
    """An `if` with all its `else if`s. A last `else` has a condition that is always true."""

    def __init__(self, conditions: list[Node], blocks: list[Block]) -> None:
        self.conditions = conditions
        self.blocks = blocks

    def run(self, machine: Machine, slots: list[Value]) -> int:
        for index in range(len(self.conditions)):
            if self.conditions[index].test(machine, slots):
                return self.blocks[index].run_from(0, machine, slots)
        return NEXT


@final
class Switch(Node):
    def __init__(self, subject: Node, cases: dict[Value, int], default: int, body: Block) -> None:
        self.subject = subject
        self.cases = cases
        """The index in the body at which each case starts."""
        self.default = default
        self.body = body

    def run(self, machine: Machine, slots: list[Value]) -> int:
        subject = self.subject.value(machine, slots)
        start = self.default if is_pointer(subject) else self.cases.get(subject, self.default)
        ending = self.body.run_from(start, machine, slots)
        return NEXT if ending == BREAK else ending


@final
class Loop(Node):
    """A `for` or a `while` loop."""

    def __init__(self, condition: Node, step: Node | None, body: Block, steps: int) -> None:
        self.condition = condition
        self.step = step
        self.body = body
        self.steps = steps

    def run(self, machine: Machine, slots: list[Value]) -> int:
        step = self.step
        while self.condition.test(machine, slots):
            machine.spend_steps(self.steps)
            ending = self.body.run_from(0, machine, slots)
            if ending == BREAK:
                break
            if ending > CONTINUE:
                return ending
            if step is not None:
                step.run(machine, slots)
        return NEXT


@final
class DoLoop(Node):
    """A `do` loop. As in OpenBOR, `continue` starts it again without testing the condition."""

    def __init__(self, condition: Node, body: Block, steps: int) -> None:
        self.condition = condition
        self.body = body
        self.steps = steps

    def run(self, machine: Machine, slots: list[Value]) -> int:
        while True:
            machine.spend_steps(self.steps)
            ending = self.body.run_from(0, machine, slots)
            if ending > CONTINUE:
                return ending
            if ending == BREAK or (ending == NEXT and not self.condition.test(machine, slots)):
                return NEXT


@final
class Jump(Node):
    """`break`, `continue`, or `return` without a value."""

    def __init__(self, ending: int) -> None:
        self.ending = ending

    def run(self, machine: Machine, slots: list[Value]) -> int:
        return self.ending


@final
class Return(Node):
    def __init__(self, result: Node) -> None:
        self.result = result

    def run(self, machine: Machine, slots: list[Value]) -> int:
        machine.returned = self.result.value(machine, slots)
        return RETURN_VALUE


@final
class FrameCalls(Node):
    """An animation's `@cmd` calls, looked up by the value of the script's variable `frame`."""

    def __init__(self, frame: Node, blocks: dict[int, Block]) -> None:
        self.frame = frame
        self.blocks = blocks

    def run(self, machine: Machine, slots: list[Value]) -> int:
        frame = self.frame.value(machine, slots)
        block = self.blocks.get(frame) if isinstance(frame, int) else None
        return NEXT if block is None else block.run_from(0, machine, slots)


@final
class Fail(Node):
    """Stands for code that cannot be compiled, and reports why when it is reached."""

    def __init__(self, message: str, place: Place) -> None:
        self.message = message
        self.place = place

    def value(self, machine: Machine, slots: list[Value]) -> Value:
        raise ScriptError(self.message, self.place)

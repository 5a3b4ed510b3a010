"""Compiles the parse trees of expressions to nodes, and folds those of literals."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import Any, Protocol

from engine.script import expressions as nodes
from engine.script import values
from engine.script.builtins.names import OPENBOR_BUILTINS
from engine.script.builtins.table import Builtins, CallSite, compile_call
from engine.script.calls import Call, Unsupported
from engine.script.errors import Place, ScriptError
from engine.script.expressions import Binary, Constant, Node
from engine.script.literals import leading_integer, number_value
from engine.script.numbering import Numbering
from engine.script.parser import Syntax
from engine.script.program import Function
from engine.script.statements import Fail
from engine.script.tokens import Token, string_value

MAX_NESTING = 200
_LONGEST_FOLDED = 1000

_OPERATORS: dict[str, tuple[type[Binary], int]] = {
    "+": (nodes.Add, 0),
    "-": (nodes.Subtract, 0),
    "*": (nodes.Multiply, 0),
    "/": (nodes.Divide, 0),
    "%": (nodes.IntegerOperator, values.REMAINDER),
    "&": (nodes.IntegerOperator, values.BIT_AND),
    "|": (nodes.IntegerOperator, values.BIT_OR),
    "^": (nodes.IntegerOperator, values.BIT_XOR),
    "<<": (nodes.IntegerOperator, values.SHIFT_LEFT),
    ">>": (nodes.IntegerOperator, values.SHIFT_RIGHT),
    "==": (nodes.Equality, 1),
    "!=": (nodes.Equality, 0),
    "<": (nodes.Relation, values.LESS),
    "<=": (nodes.Relation, values.LESS | values.SAME),
    ">": (nodes.Relation, values.GREATER),
    ">=": (nodes.Relation, values.GREATER | values.SAME),
    "&&": (nodes.Logic, 1),
    "||": (nodes.Logic, 0),
}


class Names(Protocol):
    """What the names that a function does not declare itself mean."""

    builtins: Builtins
    numbering: Numbering

    def function(self, name: str) -> Function | None: ...


class ExpressionCompiler:
    """Compiles the expressions of one function, and lays out its storage."""

    def __init__(self, names: Names, file_slots: dict[str, int], place: Place) -> None:
        self._names = names
        self.file_slots = file_slots
        self.place = place
        """Where the latest token was. It stands in for the tokens of an `@cmd`, which have none."""
        self.slot_names: list[str] = []
        self.scopes: list[dict[str, int]] = [{}]
        self.errors: list[ScriptError] = []
        """What is wrong. The code is still made, and raises each error when it comes to it."""
        self.unsupported: list[Unsupported] = []
        self.steps = 0
        self.depth = 0
        self._uses = Counter[str]()

    def token(self, matched: Any) -> Token:
        """Return the token behind one of the parser's, and move on to its place."""
        token: Token = matched.value
        if token.place.file:
            self.place = token.place
        return token

    def new_slot(self, name: str) -> int:
        self._uses[name] += 1
        self.slot_names.append(f"{name} {self._uses[name]}")
        return len(self.slot_names) - 1

    def fail(self, message: str, place: Place | None = None) -> Node:
        self.errors.append(ScriptError(message, place or self.place))
        return Fail(message, place or self.place)

    def descend(self) -> None:
        """Go one level deeper into the tree. The caller takes 1 off `depth` afterwards."""
        self.steps += 1
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise ScriptError(f"the code is nested over {MAX_NESTING} deep", self.place)

    def expression(self, tree: Syntax) -> Node:
        self.descend()
        node = _RULES[tree.data](self, *tree.children)
        self.depth -= 1
        return node

    def load(self, name: str) -> Node:
        if (slot := self._local_slot(name)) is not None:
            return nodes.Load(slot)
        if name in self.file_slots:
            return nodes.LoadFileLevel(self.file_slots[name])
        return self.fail(f"the variable {name} is not declared")

    def store(self, name: str, source: Node) -> Node:
        if (slot := self._local_slot(name)) is not None:
            return nodes.Store(slot, source)
        if name in self.file_slots:
            return nodes.StoreFileLevel(self.file_slots[name], source)
        return self.fail(f"the variable {name} is not declared")

    def _local_slot(self, name: str) -> int | None:
        for scope in reversed(self.scopes):
            if name in scope:
                return scope[name]
        return None

    def _name(self, name: Any) -> Node:
        return self.load(self.token(name).text)

    def _number(self, literal: Any) -> Node:
        return Constant(number_value(self.token(literal).text))

    def _string(self, literal: Any) -> Node:
        return Constant(string_value(self.token(literal).text))

    def _assignment(self, target: Any, operator: Any, source: Syntax) -> Node:
        name, combine = self.token(target).text, self.token(operator).text[:-1]
        if combine:
            return self.store(name, _binary(self.load(name), combine, self.expression(source)))
        return self.store(name, self.expression(source))

    def _step_before(self, operator: Any, target: Any) -> Node:
        name, step = self.token(target).text, 1 if self.token(operator).text == "++" else -1
        return self.store(name, nodes.Increment(self.load(name), step))

    def _step_after(self, target: Any, operator: Any) -> Node:
        return nodes.ValueBefore(self._name(target), self._step_before(operator, target))

    def _binary(self, left: Syntax, operator: Any, right: Syntax) -> Node:
        return _binary(self.expression(left), self.token(operator).text, self.expression(right))

    def _choice(self, condition: Syntax, _: Any, if_true: Syntax, if_false: Syntax) -> Node:
        test, first, second = map(self.expression, (condition, if_true, if_false))
        if isinstance(test, Constant):
            return first if values.is_true(test.constant) else second
        return nodes.Choice(test, first, second)

    def _unary(self, matched: Any, tree: Syntax) -> Node:
        operator, operand = self.token(matched).text, self.expression(tree)
        if operator == "+":
            return operand
        if not isinstance(operand, Constant):
            return {"-": nodes.Negate, "~": nodes.Invert, "!": nodes.Not}[operator](operand)
        constant = operand.constant
        if operator == "!" and tree.data == "number" and isinstance(constant, float):
            # OpenBOR looks only at the whole part of a literal here.
            return Constant(float(not leading_integer(tree.children[0].value.text)))
        if operator == "!":
            return Constant(int(not values.is_true(constant)))
        return Constant(values.negate(constant) if operator == "-" else values.invert(constant))

    def _call(self, matched: Any, *lists: Syntax) -> Node:
        # `@cmd f()` is read as `f()()`. Only the last brackets count.
        name, place = self.token(matched).text, self.place
        arguments = [self.expression(each) for each in lists[-1].children]
        if function := self._names.function(name):
            return Call(function, arguments, self.new_slot(f"{name}()"), place)
        if entry := self._names.builtins.entries.get(name):
            node = compile_call(entry, CallSite(name, arguments, place, self._names.numbering))
        elif name in OPENBOR_BUILTINS:
            node = Unsupported(f"the built-in {name}", arguments, place)
        else:
            return self.fail(f"there is no function {name}", place)
        if isinstance(node, Unsupported):
            self.unsupported.append(node)
        return node


def _binary(left: Node, operator: str, right: Node) -> Node:
    kind, variant = _OPERATORS[operator]
    node = kind(left, right, variant)
    if isinstance(left, Constant) and isinstance(right, Constant):
        result = node.apply(left.constant, right.constant)
        if not (isinstance(result, str) and len(result) > _LONGEST_FOLDED):
            return Constant(result)
    return node


_RULES: dict[str, Callable[..., Node]] = {
    "name": ExpressionCompiler._name,
    "number": ExpressionCompiler._number,
    "string": ExpressionCompiler._string,
    "assignment": ExpressionCompiler._assignment,
    "step_before": ExpressionCompiler._step_before,
    "step_after": ExpressionCompiler._step_after,
    "binary": ExpressionCompiler._binary,
    "choice": ExpressionCompiler._choice,
    "unary": ExpressionCompiler._unary,
    "call": ExpressionCompiler._call,
}

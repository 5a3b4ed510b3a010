"""Compiles the parse trees of functions and statements to nodes."""

from collections.abc import Callable, Iterable
from typing import Any

from engine.script import statements as nodes
from engine.script.errors import Place, ScriptError
from engine.script.expression_compiler import ExpressionCompiler, Names
from engine.script.expressions import BREAK, CONTINUE, RETURN, Constant, Node, ValueBefore
from engine.script.parser import Syntax
from engine.script.program import Code
from engine.script.statements import Block
from engine.script.values import Value


class Compiler(ExpressionCompiler):
    """Compiles one function. Each `Block` is built between `begin_block` and `end_block`."""

    def __init__(self, names: Names, file_slots: dict[str, int], place: Place) -> None:
        super().__init__(names, file_slots, place)
        self.file_scope: set[str] | None = None
        """If given, the variables of the outermost block. They are kept in `file_slots`."""
        self.calls: Callable[[int], Node] | None = None
        """Compiles a numbered group of an animation's `@cmd` lines."""
        self._statements: list[Node] = []
        self._places: list[Place] = []
        self._outer: list[tuple[list[Node], list[Place], int]] = []
        self._parameters = 0
        self._exits: list[str] = []
        """The enclosing loops and switches."""

    def code(self, build: Callable[["Compiler"], None]) -> Code:
        """Return the code that `build` adds. If that has a syntax error, the code raises it."""
        try:
            build(self)
        except ScriptError as error:
            place = error.place if error.file else self.place
            self._statements, self._places = [self.fail(error.message, place)], [place]
        body = Block(self._statements, self._places, self.steps)
        return Code(body, tuple(self.slot_names), self._parameters)

    def add_function(self, tree: Syntax) -> None:
        parameters, body = tree.children
        for parameter in parameters.children:
            name = self.token(parameter.children[0]).text if parameter.children else ""
            self.scopes[0].setdefault(name, self.new_slot(name))
        self._parameters = len(parameters.children)
        self.scopes.append({})
        self.add_all(body.children)

    def add_all(self, trees: Iterable[Syntax]) -> None:
        for tree in trees:
            self.descend()
            _RULES[tree.data](self, *tree.children)
            self.depth -= 1

    def add(self, node: Node, place: Place | None = None) -> None:
        self._statements.append(node)
        self._places.append(place or self.place)

    def declare(self, name: str) -> None:
        """Declare a variable. A second one of that name in the same block is the same variable."""
        if self.file_scope is None or len(self.scopes) > 1:
            if name not in self.scopes[-1]:
                self.scopes[-1][name] = self.new_slot(name)
        elif name not in self.file_scope:
            self.file_scope.add(name)
            if name in self.file_slots:
                self.file_slots[f"{name} hidden"] = self.file_slots.pop(name)
            self.file_slots[name] = len(self.file_slots)

    def begin_block(self) -> None:
        self._outer.append((self._statements, self._places, self.steps))
        self._statements, self._places, self.steps = [], [], 0

    def end_block(self) -> Block:
        block = Block(self._statements, self._places, self.steps)
        self._statements, self._places, self.steps = self._outer.pop()
        return block

    def _body(self, tree: Syntax, exit_kind: str = "") -> Block:
        self._exits.append(exit_kind)
        self.begin_block()
        self.add_all([tree])
        self._exits.pop()
        return self.end_block()

    def _effect(self, tree: Syntax) -> Node:
        """Compile an expression whose value is not used."""
        node = self.expression(tree)
        return node.right if isinstance(node, ValueBefore) else node

    def _block(self, statements: Syntax) -> None:
        self.scopes.append({})
        self.add_all(statements.children)
        self.scopes.pop()

    def _declaration(self, *variables: Syntax) -> None:
        for variable in variables:
            matched, _, source = variable.children
            name, place = self.token(matched).text, self.place
            self.declare(name)
            if source is not None:
                self.add(self.store(name, self.expression(source)), place)

    def _evaluation(self, tree: Syntax) -> None:
        if tree.data != "name":  # OpenBOR drops a name on its own, even one that is not declared.
            self.add(self._effect(tree))

    def _nothing(self) -> None:
        pass

    def _branch(self, word: Any, test: Syntax, body: Syntax, rest: Syntax | None = None) -> None:
        self.token(word)
        place = self.place
        conditions, blocks = [self.expression(test)], [self._body(body)]
        while rest is not None and rest.data == "branch":
            _, test, body, *more = rest.children
            conditions.append(self.expression(test))
            blocks.append(self._body(body))
            rest = more[0] if more else None
        if rest is not None:
            conditions.append(Constant(1))
            blocks.append(self._body(rest))
        self.add(nodes.Branch(conditions, blocks), place)

    def _switch(self, word: Any, test: Syntax, *parts: Syntax) -> None:
        self.token(word)
        place, subject = self.place, self.expression(test)
        cases: dict[Value, int] = {}
        default = None
        self.scopes.append({})
        self._exits.append("switch")
        self.begin_block()
        for part in parts:
            if part.data != "label":
                self.add_all([part])
            elif self.token(part.children[0]).kind == "default":
                default = len(self._statements)
            elif isinstance(label := self.expression(part.children[1]), Constant):
                cases.setdefault(label.constant, len(self._statements))
            else:
                raise ScriptError("a case must be a literal", self.place)
        body = self.end_block()
        self._exits.pop()
        self.scopes.pop()
        default = len(body.statements) if default is None else default
        self.add(nodes.Switch(subject, cases, default, body), place)

    def _while_loop(self, word: Any, test: Syntax, body: Syntax) -> None:
        self._for_loop(word, None, test, None, body)

    def _for_loop(
        self,
        word: Any,
        first: Syntax | None,
        test: Syntax | None,
        step: Syntax | None,
        body: Syntax,
    ) -> None:
        self.token(word)
        place = self.place
        self.add_all([first] if first else [])
        before = self.steps
        condition = self.expression(test) if test else Constant(1)
        then = self._effect(step) if step else None
        steps = self.steps - before + 1
        self.add(nodes.Loop(condition, then, self._body(body, "loop"), steps), place)

    def _do_loop(self, word: Any, body: Syntax, _: Any, test: Syntax, *skipped: Any) -> None:
        self.token(word)
        place, block, before = self.place, self._body(body, "loop"), self.steps
        condition = self.expression(test)
        self.add(nodes.DoLoop(condition, block, self.steps - before), place)

    def _jump(self, matched: Any) -> None:
        word = self.token(matched).text
        if "loop" in self._exits or (word == "break" and "switch" in self._exits):
            self.add(nodes.Jump(BREAK if word == "break" else CONTINUE))
        else:
            self.add(self.fail(f"`{word}` is not inside a loop"))

    def _leave(self, word: Any, result: Syntax | None) -> None:
        self.token(word)
        self.add(nodes.Return(self.expression(result)) if result else nodes.Jump(RETURN))

    def _calls(self, matched: Any) -> None:
        assert self.calls is not None
        self.add(self.calls(int(self.token(matched).text)))


_RULES: dict[str, Callable[..., None]] = {
    "block": Compiler._block,
    "declaration": Compiler._declaration,
    "evaluation": Compiler._evaluation,
    "nothing": Compiler._nothing,
    "branch": Compiler._branch,
    "switch": Compiler._switch,
    "while_loop": Compiler._while_loop,
    "for_loop": Compiler._for_loop,
    "do_loop": Compiler._do_loop,
    "jump": Compiler._jump,
    "leave": Compiler._leave,
    "calls": Compiler._calls,
}

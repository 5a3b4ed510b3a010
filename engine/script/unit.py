"""One script with all that it includes: preprocessed, and cut into functions."""

from collections.abc import Callable
from functools import cached_property, partial

from engine.script.builtins.table import Builtins
from engine.script.compiler import Compiler
from engine.script.declarations import Declarations
from engine.script.errors import Place, ScriptError
from engine.script.expressions import Constant
from engine.script.files import ModuleFiles, file_key
from engine.script.macros import Macro
from engine.script.numbering import Numbering
from engine.script.parser import parse
from engine.script.preprocessor import Preprocessor
from engine.script.program import Code, Function, Program
from engine.script.statements import Block, Fail
from engine.script.tokens import Section, Token
from engine.script.values import is_true

COMMON_HEADER = "data/scripts/openbor.h"
"""If a module has this file, every script that is not imported begins with it."""


class Linker:
    """What all the scripts of a module share: its files, its imports and the built-ins."""

    def __init__(self, files: ModuleFiles, builtins: Builtins, numbering: Numbering) -> None:
        self.files, self.builtins, self.numbering = files, builtins, numbering
        self._imports: dict[str, Unit] = {}

    def imported(self, path: str, named_at: Place) -> "Unit":
        """Return an imported file. Raises `ScriptError` if it cannot be preprocessed."""
        key = file_key(path)
        if key not in self._imports:
            self._imports[key] = Unit(self, self.files.sections(path, named_at), f"import {key}")
        return self._imports[key]

    def function(self, name: str) -> Function | None:
        """Return nothing: the condition of an `#if` can call no function."""
        return None

    def preprocessor(self, defined: dict[str, Macro]) -> Preprocessor:
        return Preprocessor(self.files, self._holds, defined.copy())

    def _holds(self, tokens: list[Token]) -> bool:
        result = Compiler(self, {}, tokens[0].place).expression(parse("expression", tokens))
        return isinstance(result, Constant) and is_true(result.constant)


class Imports:
    """The functions that some code can call: its own, and those of the files that it imports."""

    def __init__(
        self, linker: Linker, own: dict[str, Function], paths: list[tuple[str, Place]]
    ) -> None:
        self.builtins, self.numbering = linker.builtins, linker.numbering
        self.paths = paths
        self._linker, self._own = linker, own

    def function(self, name: str) -> Function | None:
        return self._own.get(name) or self._imported.get(name)

    @cached_property
    def _imported(self) -> dict[str, Function]:
        """A later import wins. What an imported file imports is not passed on."""
        units = [self._linker.imported(path, place) for path, place in self.paths]
        return {name: function for unit in units for name, function in unit.functions.items()}


class Unit:
    """A script's functions, each of which is compiled when it is first called."""

    def __init__(self, linker: Linker, sections: list[Section], imported_from: str = "") -> None:
        """Raises `ScriptError` for a fault in a directive or between the functions."""
        if not imported_from and linker.files.find(COMMON_HEADER):
            sections = linker.files.sections(COMMON_HEADER, Place(COMMON_HEADER)) + sections
        preprocessor = linker.preprocessor({})
        declarations = Declarations(preprocessor.run(sections))
        self.macros = preprocessor.macros.defined
        self.functions: dict[str, Function] = {}
        self.names = Imports(linker, self.functions, preprocessor.imports)
        self.bodies: dict[str, list[Token]] = {}
        self.variables = declarations.variables
        self.file_slots: dict[str, int] = {}
        if self.variables:
            for declaration in parse("statements", self.variables).children:
                for variable in declaration.children if declaration.data == "declaration" else ():
                    name = variable.children[0].value.text
                    self.file_slots.setdefault(name, len(self.file_slots))
        self.file_names = tuple(self.file_slots)
        for token, tokens in declarations.functions:
            if token.text not in self.functions:  # The first of one name counts.
                build = partial(add_function, tokens)
                function = self.functions[token.text] = self.lazy(token.text, token.place, build)
                function.imported_from, function.file_names = imported_from, self.file_names
                self.bodies[token.text] = tokens

    def lazy(self, name: str, place: Place, build: Callable[[Compiler], None]) -> Function:
        return Function(name, place, lambda: self.compiler(place).code(build))

    def compiler(self, place: Place) -> Compiler:
        return Compiler(self.names, self.file_slots, place)

    def add_initialisers(self, compiler: Compiler) -> None:
        compiler.file_scope = set(self.file_slots)
        compiler.add_all(parse("statements", self.variables).children)

    @cached_property
    def program(self) -> Program:
        """The unit as a hook's script. An imported file's initialisers are never run."""
        program = Program(self.file_names, self.functions)
        if any(token.kind == "=" for token in self.variables):
            place = self.variables[0].place
            program.initialisers = self.lazy("file level", place, self.add_initialisers)
        return program


def add_function(tokens: list[Token], compiler: Compiler) -> None:
    compiler.add_function(parse("function", tokens))


def failing_program(error: ScriptError) -> Program:
    """Return a program that raises an error when it is run."""
    code = Code(Block([Fail(error.message, error.place)], [error.place], 1), (), 0)
    return Program((), {"main": Function("main", error.place, lambda: code)})

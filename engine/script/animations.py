"""Puts a model's animation script together from its `animationscript`, `@script` and `@cmd` lines.

OpenBOR appends all of it to `main`. Here each animation is a function of its own, which is compiled
when it is first played. So the variables of `main` are kept at file level, where it sees them.
"""

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache, partial

from engine.model.animation import Animation
from engine.model.cache import identity_cache
from engine.model.commands import Script
from engine.model.objects import Object
from engine.model.scripts import Hook
from engine.script.calls import GetLocal
from engine.script.compiler import Compiler
from engine.script.errors import Place, ScriptError
from engine.script.expressions import RETURN, Node
from engine.script.files import cached_sections
from engine.script.macros import Macro, Macros
from engine.script.parser import parse
from engine.script.places import SourcePlaces
from engine.script.preprocessor import Preprocessor
from engine.script.program import AnimationCode, Code, Function, Program
from engine.script.statements import FrameCalls, Jump
from engine.script.tokens import Token, tokens_of
from engine.script.unit import Imports, Linker, Unit

FILE_EVENT, EVERY_FRAME_EVENT = "animationscript", "@script"
_WORD = re.compile(r"""(?:"(?:\\.|[^"\\])*"?|'[^']*'?|[^ \t])[^ \t]*""")
_Call = tuple[int, str]
"""The frame and the text of an `@cmd`."""


def hooks_of(obj: Object, event: str) -> list[Hook]:
    return [hook for hook in obj.fighter.scripts if hook.event == event] if obj.fighter else []


@identity_cache(keep=4096)
def has_animation_script(obj: Object) -> bool:
    has_hook = hooks_of(obj, FILE_EVENT) or hooks_of(obj, EVERY_FRAME_EVENT)
    return bool(has_hook) or any(it.scripts or _calls_in(it) for it in obj.animations)


class AnimationScript:
    """Makes the `Program` of one model. Raises `ScriptError` for a fault in a directive."""

    def __init__(self, linker: Linker, unit: Unit, obj: Object, returns_after_calls: bool) -> None:
        """`unit` is the model's `animationscript`, which is empty if it has none."""
        self.unit, self._places = unit, SourcePlaces(obj)
        self._returns_after_calls = returns_after_calls
        self.file_slots = unit.file_slots.copy()
        preprocessor = linker.preprocessor(unit.macros)
        every_frame = [
            token
            for hook in hooks_of(obj, EVERY_FRAME_EVENT)
            for token in self._tokens(preprocessor, hook.code, "")
        ]
        self.builders: list[tuple[Place, Callable[[Compiler], None]]] = []
        """What compiles each animation that has code."""
        handles, codes = dict[str, int](), list[AnimationCode]()
        for animation in obj.animations:
            calls = _calls_in(animation)
            if calls or animation.scripts:
                blocks = [
                    self._tokens(preprocessor, it.code, animation.id) for it in animation.scripts
                ]
                build = partial(self._add_animation, animation, blocks, preprocessor.macros.defined)
                place = self._places.of_animation(animation)
                self.builders.append((place, build))
                function = Function(
                    f"anim {animation.id}", place, partial(self._code, place, build)
                )
                handles[animation.id] = len(codes)
                codes.append(AnimationCode(function, None if blocks else {it[0] for it in calls}))
        self.names = Imports(linker, unit.functions, unit.names.paths + preprocessor.imports)
        own = unit.functions.get("main")
        self.main = self.compiler(own.place if own else Place(self._places.file))
        main = self.main.code(partial(self._add_main, every_frame))
        file_names = tuple(sorted(self.file_slots, key=self.file_slots.__getitem__))
        self.program = program = Program(file_names, unit.functions)
        program.main = Function("main", main.body.places[0], lambda: main)
        program.initialisers = unit.program.initialisers
        program.handles, program.animations = handles, codes
        program.handle_slot = self.file_slots["animhandle"]
        program.runs_on_every_frame = len(main.body.statements) != 2 or bool(program.initialisers)

    def compiler(self, place: Place) -> Compiler:
        return Compiler(self.names, self.file_slots, place)

    def _code(self, place: Place, build: Callable[[Compiler], None]) -> Code:
        return self.compiler(place).code(build)

    def _tokens(self, preprocessor: Preprocessor, code: str, animation: str) -> list[Token]:
        sections = cached_sections(code, self._places.of_code(code, animation))
        if any(section.is_directive for section in sections):
            # The animations above keep the macros as they were.
            preprocessor.macros.defined = preprocessor.macros.defined.copy()
        return preprocessor.run(sections)

    def _add_main(self, every_frame: list[Token], compiler: Compiler) -> None:
        compiler.file_scope = set()
        for name in ("frame", "animhandle"):
            compiler.declare(name)
            compiler.add(compiler.store(name, GetLocal(name)))
        if "main" in self.unit.bodies:
            compiler.add_all(parse("function", self.unit.bodies["main"]).children[1].children)
        if every_frame:
            compiler.add_all(parse("statements", every_frame).children)

    def _add_animation(
        self,
        animation: Animation,
        blocks: list[list[Token]],
        defined: dict[str, Macro],
        compiler: Compiler,
    ) -> None:
        """Compile the blocks in their order, with each run of calls between them as one table."""
        calls = _calls_in(animation)
        cuts = sorted(it.calls_before for it in animation.scripts)
        groups: list[list[tuple[_Call, Place]]] = [[] for _ in range(len(blocks) + 1)]
        for index, placed in enumerate(
            zip(calls, self._places.of_calls(animation, calls), strict=True)
        ):
            groups[bisect_right(cuts, index)].append(placed)
        compiler.calls = lambda group: self._table(groups[group], Macros(defined), compiler)
        tokens: list[Token] = []
        for number, block in enumerate([*blocks, []]):
            if groups[number]:
                tokens.append(Token("CALLS", str(number), groups[number][0][1]))
            tokens += block
        # A brace that one block opens may be closed by a later one.
        compiler.add_all(parse("statements", tokens).children)

    def _table(self, calls: list[tuple[_Call, Place]], macros: Macros, compiler: Compiler) -> Node:
        by_frame: dict[int, list[tuple[str, Place]]] = {}
        for (frame, text), place in calls:
            by_frame.setdefault(frame, []).append((text, place))
        blocks = {}
        for frame, lines in by_frame.items():
            compiler.begin_block()
            for text, compiler.place in lines:
                try:
                    tree = parse("statements", macros.expand(_call_tokens(text)))
                except ScriptError as error:
                    compiler.add(compiler.fail(error.message))
                else:
                    compiler.add_all(tree.children)
            if self._returns_after_calls:
                compiler.add(Jump(RETURN))
            blocks[frame] = compiler.end_block()
        return FrameCalls(compiler.load("frame"), blocks)


@identity_cache(keep=1 << 16)
def _calls_in(animation: Animation) -> list[_Call]:
    return [
        (number, command.text)
        for number, frame in enumerate(animation.frames)
        for command in frame.commands
        if isinstance(command, Script) and command.text.strip()
    ]


@lru_cache(maxsize=8192)
def _call_tokens(text: str) -> list[Token]:
    """Return an `@cmd` as a statement. Each word after the function is one argument."""
    function, *arguments = _WORD.findall(text)
    return tokens_of(f"{function}({', '.join(arguments)}\n);", Place(""))

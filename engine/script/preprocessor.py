"""Follows a script's directives: `#include`, `#import`, `#define` and the conditions."""

from collections.abc import Callable
from typing import Final, final

from engine.script.errors import Place, ScriptError
from engine.script.files import ModuleFiles
from engine.script.macros import Macro, Macros
from engine.script.tokens import Section, Token

MAX_INCLUDE_DEPTH: Final = 64

# The states of an open `#if`.
_TAKING: Final = 0
_SEEKING: Final = 1
_FINISHED: Final = 2


@final
class Preprocessor:
    """Turns the pieces of one script into its tokens. Macros last from one piece to the next."""

    def __init__(
        self, files: ModuleFiles, holds: Callable[[list[Token]], bool], defined: dict[str, Macro]
    ) -> None:
        """`holds` works out the expression of an `#if`, in which only literals are left."""
        self.macros = Macros(defined)
        self.imports: list[tuple[str, Place]] = []
        self._files = files
        self._holds = holds
        self._conditions: list[int] = []
        self._openers: list[Token] = []

    def run(self, sections: list[Section], depth: int = 0) -> list[Token]:
        done: list[Token] = []
        for section in sections:
            first = section.tokens[0]
            self.macros.spend(len(section.tokens), first.place)
            if not section.is_directive:
                if self._is_taking():
                    done.extend(self.macros.expand_section(section))
            elif first.text in ("if", "ifdef", "ifndef", "elif", "else", "endif"):
                self._branch(first, section.tokens[1:])
            elif self._is_taking():
                done.extend(self._directive(first, section.tokens[1:], depth))
        if not (depth or self._is_taking()):
            # OpenBOR hangs on this, but accepts an open `#if` whose code is taken.
            opener = self._openers[-1]
            raise ScriptError(f"#{opener.text} has no #endif", opener.place)
        return done

    def _is_taking(self) -> bool:
        return not self._conditions or self._conditions[-1] == _TAKING

    def _directive(self, word: Token, rest: list[Token], depth: int) -> list[Token]:
        name, place = word.text, word.place
        if name == "define":
            self.macros.define(rest, place)
        elif name in ("include", "import"):
            if not rest or rest[0].kind != "STRING":
                raise ScriptError(f"#{name} needs a path in quotes", place)
            path = rest[0].text[1:-1]
            if name == "import":
                self.imports.append((path, place))
            elif depth >= MAX_INCLUDE_DEPTH:
                raise ScriptError(f"{path} includes itself, or is included too deeply", place)
            else:
                return self.run(self._files.sections(path, place), depth + 1)
        elif name == "undef":
            self.macros.defined.pop(rest[0].text if rest else "", None)
        elif name == "error":
            raise ScriptError("#error " + " ".join([token.text for token in rest]), place)
        elif name not in ("warning", "pragma"):
            raise ScriptError(f"#{name} is not a directive", place)
        return []

    def _branch(self, word: Token, rest: list[Token]) -> None:
        conditions = self._conditions
        if word.text.startswith("if"):
            conditions.append(_SEEKING if self._is_taking() else _FINISHED)
            self._openers.append(word)
        elif not conditions:
            raise ScriptError(f"#{word.text} has no #if", word.place)
        if word.text == "endif":
            conditions.pop()
            self._openers.pop()
        elif conditions[-1] != _SEEKING:
            conditions[-1] = _FINISHED
        elif word.text == "else" or self._is_met(word, rest):
            conditions[-1] = _TAKING

    def _is_met(self, word: Token, rest: list[Token]) -> bool:
        if not rest:
            raise ScriptError(f"#{word.text} needs a condition", word.place)
        if word.text in ("ifdef", "ifndef"):
            # Unlike `defined`, these do not see a macro that has parameters.
            macro = self.macros.defined.get(rest[0].text)
            return (macro is not None and macro.parameters is None) == (word.text == "ifdef")
        tokens: list[Token] = []
        is_asked = False
        for token in rest:
            if token.text == "defined":
                is_asked = True
            elif is_asked and token.kind == "NAME":
                answer = "1" if token.text in self.macros.defined else "0"
                tokens.append(Token("NUMBER", answer, token.place))
                is_asked = False
            else:
                tokens.append(token)
        zero = Token("NUMBER", "0", word.place)
        literals = [zero if it.kind == "NAME" else it for it in self.macros.expand(tokens)]
        if not literals:
            raise ScriptError(f"#{word.text} needs a condition", word.place)
        return self._holds(literals)

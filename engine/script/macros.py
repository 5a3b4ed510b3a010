"""Defines and expands the preprocessor's macros."""

from typing import Final, final

from engine.script.errors import Place, ScriptError
from engine.script.tokens import Section, Token, tokens_of

MAX_TOKENS: Final = 500_000
"""How many tokens the includes and macros of one script may come to."""
_MAX_NESTING: Final = 64
_MAX_JOINED: Final = 4096
_END: Final = "end of macro"


@final
class Macro:
    """A `#define`. `parameters` is None if it has no brackets."""

    def __init__(self, parameters: list[str] | None, body: list[Token]) -> None:
        self.parameters = parameters
        self.body = body


@final
class Macros:
    """The macros that are defined at one point of a script."""

    def __init__(self, defined: dict[str, Macro]) -> None:
        self.defined = defined
        self._tokens_left = MAX_TOKENS

    def define(self, tokens: list[Token], place: Place) -> None:
        """Add a macro, given the tokens after `#define`."""
        if not tokens or not tokens[0].text.isidentifier():
            raise ScriptError("#define needs a name", place)
        if len(tokens) == 1 or tokens[1].kind != "(" or tokens[1].follows_space:
            self.defined[tokens[0].text] = Macro(None, tokens[1:])
            return
        words = [token.text for token in tokens]
        if ")" not in words:
            raise ScriptError(f"the parameters of {words[0]} have no closing bracket", place)
        end = words.index(")")
        parameters = [word for word in words[2:end] if word != ","]
        self.defined[words[0]] = Macro(parameters, tokens[end + 1 :])

    def spend(self, tokens: int, place: Place) -> None:
        """Count tokens against the script's limit."""
        self._tokens_left -= tokens
        if self._tokens_left < 0:
            raise ScriptError(f"includes and macros come to over {MAX_TOKENS:,} tokens", place)

    def expand_section(self, section: Section) -> list[Token]:
        for word in section.words:
            if word in self.defined or word in ("__LINE__", "__FILE__"):
                return self.expand(section.tokens)
        return section.tokens

    def expand(self, tokens: list[Token]) -> list[Token]:
        """Replace macros by their bodies, whose tokens take the place where the macro is used."""
        return self._expand(tokens, set(), 0)

    def _expand(self, tokens: list[Token], active: set[str], depth: int) -> list[Token]:
        done: list[Token] = []
        waiting = tokens[::-1]
        while waiting:
            token = waiting.pop()
            macro = self.defined.get(token.text)
            if token.kind == _END:
                active.discard(token.text)
            elif macro is None or token.text in active:
                done.append(_predefined(token))
            elif macro.parameters is not None and not _is_bracket_next(waiting):
                done.append(token)
            else:
                arguments: dict[str, list[Token]] = {}
                if macro.parameters is not None:
                    if depth > _MAX_NESTING:
                        raise ScriptError("macros are nested too deeply", token.place)
                    written = _take_arguments(token, len(macro.parameters), waiting, active)
                    for name, argument in zip(macro.parameters, written, strict=True):
                        self.spend(len(argument), token.place)
                        arguments[name] = self._expand(argument, active, depth + 1)
                active.add(token.text)
                waiting.append(Token(_END, token.text, token.place))
                waiting.extend(self._substitute(macro, arguments, token.place)[::-1])
        return done

    def _substitute(
        self, macro: Macro, arguments: dict[str, list[Token]], place: Place
    ) -> list[Token]:
        result: list[Token] = []
        operator = ""
        self.spend(1, place)
        for token in macro.body:
            if token.kind in ("#", "##"):
                operator = token.kind
                continue
            argument = arguments.get(token.text)
            tokens = [Token(token.kind, token.text, place)] if argument is None else argument
            self.spend(len(tokens) + 1, place)
            if operator == "#":
                text = _joined(tokens, " ", place).replace("\\", "\\\\").replace('"', '\\"')
                tokens = [Token("STRING", f'"{text}"', place)]
            elif operator == "##" and result and tokens:
                pasted = _joined([result.pop(), tokens[0]], "", place)
                tokens = tokens_of(pasted, place) + tokens[1:]
            result.extend(tokens)
            operator = ""
        return result


def _joined(tokens: list[Token], gap: str, place: Place) -> str:
    if sum([len(token.text) for token in tokens]) > _MAX_JOINED:
        raise ScriptError("a macro makes too long a word", place)
    return gap.join([token.text for token in tokens])


def _predefined(token: Token) -> Token:
    if token.text == "__LINE__":
        return Token("NUMBER", str(token.place.line), token.place)
    if token.text == "__FILE__":
        return Token("STRING", f'"{token.place.file}"', token.place)
    return token


def _is_bracket_next(waiting: list[Token]) -> bool:
    index = len(waiting) - 1
    while index >= 0 and waiting[index].kind == _END:
        index -= 1
    return index >= 0 and waiting[index].kind == "("


def _take_arguments(
    name: Token, count: int, waiting: list[Token], active: set[str]
) -> list[list[Token]]:
    """Remove a macro's brackets from the end of `waiting`, and return what is between them."""
    arguments: list[list[Token]] = [[]]
    depth = 0
    while waiting:
        token = waiting.pop()
        if token.kind == _END:
            active.discard(token.text)
        elif depth == 1 and token.kind == ")":
            if count == 0 and len(arguments) == 1 and not arguments[0]:
                return []
            if len(arguments) != count:
                message = f"the macro {name.text} takes {count} arguments, not {len(arguments)}"
                raise ScriptError(message, name.place)
            return arguments
        elif depth == 1 and token.kind == ",":
            arguments.append([])
        else:
            if depth:
                arguments[-1].append(token)
            depth += 1 if token.kind == "(" else -1 if token.kind == ")" else 0
    raise ScriptError(f"the arguments of {name.text} have no closing bracket", name.place)

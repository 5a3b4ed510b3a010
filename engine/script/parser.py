"""Parses preprocessed tokens with lark. It is imported, and the grammar built, on first use."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from engine.script.errors import Place, ScriptError
from engine.script.tokens import Token

if TYPE_CHECKING:
    from lark import Lark

_GRAMMAR = r"""
function: _OPEN parameters _CLOSE _BEGIN statements _END
parameters: (parameter (_COMMA parameter)*)?
parameter: _type NAME?
_type: _TYPE+

statements: statement*
?statement: _BEGIN statements _END -> block
    | _type variable (_COMMA variable)* _SEMICOLON -> declaration
    | expression _stop -> evaluation
    | _SEMICOLON -> nothing
    | IF _OPEN expression _stop statement (_ELSE statement)? -> branch
    | SWITCH _OPEN expression _stop _BEGIN (label | statement)* _END -> switch
    | WHILE _OPEN expression _stop statement -> while_loop
    | DO statement WHILE _OPEN expression _stop _any -> do_loop
    | FOR _OPEN statement [expression] _stop [expression] _stop statement -> for_loop
    | (BREAK | CONTINUE) _stop -> jump
    | RETURN [expression] _stop -> leave
    | CALLS -> calls
// OpenBOR skips the token where a semicolon or a bracket should be. Real modules rely on it.
_stop: _SEMICOLON | _COMMA | _CLOSE | _COLON
_any: _stop | NAME
variable: NAME [ASSIGN expression]
label: CASE unary _COLON | DEFAULT _COLON

?expression: choice | NAME (ASSIGN | UPDATE) expression -> assignment
?choice: either | either QUESTION expression _COLON choice
?either: both | either OR both -> binary
?both: bit_or | both AND bit_or -> binary
?bit_or: bit_xor | bit_or BIT_OR bit_xor -> binary
?bit_xor: bit_and | bit_xor BIT_XOR bit_and -> binary
?bit_and: equality | bit_and BIT_AND equality -> binary
?equality: relation | equality EQUALITY relation -> binary
?relation: shift | relation RELATION shift -> binary
?shift: sum | shift SHIFT sum -> binary
?sum: product | sum SIGN product -> binary
?product: unary | product PRODUCT unary -> binary
?unary: primary | (SIGN | NOT) unary | STEP NAME -> step_before
?primary: NAME -> name
    | NUMBER -> number
    | STRING -> string
    | NAME STEP -> step_after
    | _OPEN expression _stop
    | call
call: NAME arguments+
arguments: _OPEN (expression (_COMMA expression)*)? _CLOSE
"""
_TERMINALS = {
    **{kind: kind for kind in ("NAME", "NUMBER", "STRING", "CALLS")},
    **{word: word.upper() for word in ("if", "switch", "case", "default", "while", "do", "for")},
    **{word: word.upper() for word in ("break", "continue", "return")},
    "TYPE": "_TYPE",
    "else": "_ELSE",
    "(": "_OPEN",
    ")": "_CLOSE",
    "{": "_BEGIN",
    "}": "_END",
    ",": "_COMMA",
    ";": "_SEMICOLON",
    ":": "_COLON",
    "?": "QUESTION",
    "=": "ASSIGN",
    "||": "OR",
    "&&": "AND",
    "|": "BIT_OR",
    "^": "BIT_XOR",
    "&": "BIT_AND",
    **dict.fromkeys(("+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="), "UPDATE"),
    **dict.fromkeys(("==", "!="), "EQUALITY"),
    **dict.fromkeys(("<", "<=", ">", ">="), "RELATION"),
    **dict.fromkeys(("<<", ">>"), "SHIFT"),
    **dict.fromkeys(("+", "-"), "SIGN"),
    **dict.fromkeys(("*", "/", "%"), "PRODUCT"),
    **dict.fromkeys(("!", "~"), "NOT"),
    **dict.fromkeys(("++", "--"), "STEP"),
}


class Syntax:
    """A node of the parse tree: a rule of the grammar, and what it matched."""

    __slots__ = ("children", "data")

    def __init__(self, data: str, children: list[Any]) -> None:
        self.data = data
        self.children = children
        """Nodes, None for a part that is left out, and tokens, whose `value` is our `Token`."""


def parse(rule: str, tokens: list[Token]) -> Syntax:
    """Parse a `function`, `statements` or an `expression`. Equal tokens give the same tree."""
    return _parse(rule, _TokenRun(tokens))


class _TokenRun:
    """Tokens as a cache key. A macro makes new ones in each script that includes its file."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self._key = tuple([it.text for it in tokens]), tuple([it.place for it in tokens])

    def __hash__(self) -> int:
        return hash((self._key[0], self._key[1][:1]))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _TokenRun) and self._key == other._key


@lru_cache(maxsize=8192)
def _parse(rule: str, run: _TokenRun) -> Syntax:
    from lark import UnexpectedToken

    parser: Any = _parser()
    try:
        tree: Syntax = parser.parse(run.tokens, rule)
    except UnexpectedToken as error:
        raise _syntax_error(run.tokens, error.token.value, error.expected) from None
    return tree


def _syntax_error(tokens: list[Token], found: object, expected: set[str]) -> ScriptError:
    if not isinstance(found, Token):
        what = "a `}` is missing" if "_END" in expected else "the code ends too early"
        return ScriptError(f"syntax error: {what}", tokens[-1].place if tokens else Place(""))
    before = tokens[max(tokens.index(found) - 1, 0)]
    if "_SEMICOLON" in expected and "_BEGIN" not in expected and before.place != found.place:
        return ScriptError(
            f"syntax error: a `;` or `)` is missing after `{before.text}`", before.place
        )
    return ScriptError(f"syntax error: unexpected `{found.text[:40]}`", found.place)


@cache
def _parser() -> Lark:
    import lark

    class Lexer(lark.lexer.Lexer):
        def __init__(self, settings: object) -> None:
            pass

        def lex(self, tokens: list[Token]) -> Iterator[lark.Token]:  # type: ignore[override]
            for token in tokens:
                wrapper = lark.Token(_TERMINALS.get(token.kind, "OTHER"), "")
                wrapper.value = token
                yield wrapper

    grammar = f"{_GRAMMAR}%declare {' '.join(sorted(set(_TERMINALS.values())))}"
    starts = ["function", "statements", "expression"]
    return lark.Lark(grammar, parser="lalr", lexer=Lexer, start=starts, tree_class=Syntax)

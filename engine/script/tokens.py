"""Splits a script's text into tokens, and those into directives and the code between them."""

import re
from typing import Final, final

from engine.script.errors import Place, ScriptError

_TOKEN: Final = re.compile(
    r"""[ \t\x1a\xa0\udca0\ufeff]*+(?:
      (?P<NAME>[A-Za-z_][A-Za-z_0-9]*)
    | (?P<newline>[\n\f])
    | (?P<comment>//(?:\\\n|[^\n\f])*+|/\*.*?(?:\*/|\Z)|\\\n)
    | (?P<NUMBER>0[xX][0-9a-fA-F]*[uUlL]?
        |(?:[0-9]+\.[0-9]*|\.[0-9]+)(?:[eE][0-9]*)?[fFlL]?|[0-9]+(?:[eE][0-9]*[fFlL]?|[uUlL])?)
    | (?P<STRING>"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\\n])?')
    | (?P<symbol><<=?|>>=?|\+\+|--|&&|\|\||\#\#|[-+*/%&|^=!<>]=?|[;{},:()\[\].~?\#"])
    | (?P<stray>.)
    | (?P<end>\Z)
    )""",
    re.VERBOSE | re.DOTALL,
)
_TYPES: Final = ("void", "char", "short", "int", "long", "float", "double")
_FLOW: Final = ("if", "else", "switch", "case", "default", "while", "do", "for")
_KINDS: Final = {
    **dict.fromkeys((*_TYPES, "const", "signed", "unsigned"), "TYPE"),
    **{word: word for word in (*_FLOW, "break", "continue", "return")},
}
_ESCAPE: Final = re.compile(r"""\\([srnt0"'\\])""")
_ESCAPED: Final = {"s": " ", "r": "\r", "n": "\n", "t": "\t", "0": "\0"}


@final
class Token:
    """A word, a literal or a symbol."""

    def __init__(self, kind: str, text: str, place: Place, follows_space: bool = True) -> None:
        self.kind = kind
        """`NAME`, `TYPE`, `NUMBER` or `STRING`, or else the keyword or the symbol itself."""
        self.text = text
        self.place = place
        self.follows_space = follows_space


@final
class Section:
    """One directive without its `#`, or all the code between two directives."""

    def __init__(self, tokens: list[Token], is_directive: bool) -> None:
        self.tokens = tokens
        self.is_directive = is_directive
        self.words: set[str] = {token.text for token in tokens}


def sections_of(text: str, start: Place) -> list[Section]:
    """Tokenise a text whose first line is at `start`. If that is line 0, all tokens are there."""
    sections: list[Section] = []
    tokens: list[Token] = []
    place, is_directive, is_line_start, end = start, False, True, -1
    for found in _TOKEN.finditer(plain_line_ends(text).partition("\0")[0]):
        kind = found.lastgroup or ""
        word: str = found[kind]
        if kind == "newline":
            if is_directive:
                sections.append(Section(tokens, True))
                tokens, is_directive = [], False
            is_line_start = True
        elif word == "#" and is_line_start:
            sections.append(Section(tokens, False))
            tokens, is_directive, is_line_start = [], True, False
        elif word == '"':
            raise ScriptError("this string has no closing quote", place)
        elif kind != "comment" and kind != "end":
            known = word if kind == "symbol" else _KINDS.get(word, kind)
            tokens.append(Token(known, word, place, found.start(kind) != end))
            is_line_start, end = False, found.end()
        if "\n" in word and start.line:
            place = Place(start.file, place.line + word.count("\n"))
    sections.append(Section(tokens, is_directive))
    return [section for section in sections if section.tokens]


def tokens_of(text: str, start: Place) -> list[Token]:
    """Tokenise a text that has no directives."""
    return [token for section in sections_of(text, start) for token in section.tokens]


def plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def string_value(literal: str) -> str:
    """Return the text of a string literal. An unknown escape keeps its backslash."""
    return _ESCAPE.sub(_unescape, literal[1:-1]).partition("\0")[0]


def _unescape(found: re.Match[str]) -> str:
    return _ESCAPED.get(found[1], found[1])

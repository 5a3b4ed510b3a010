"""Cuts a script's tokens into its functions and file-level variables, without parsing them.

So a function that is never called costs a run nothing more.
"""

from typing import final

from engine.script.errors import ScriptError
from engine.script.tokens import Token


@final
class Declarations:
    """The top level of a script."""

    def __init__(self, tokens: list[Token]) -> None:
        self.functions: list[tuple[Token, list[Token]]] = []
        """Each function's name, and its tokens from the opening bracket on."""
        self.variables: list[Token] = []
        """The declarations of file-level variables, one after another."""
        start = 0
        while start < len(tokens):
            start = start + 1 if tokens[start].kind == ";" else self._take(tokens, start)

    def _take(self, tokens: list[Token], start: int) -> int:
        """Add the declaration that begins at `start`, and return where the next begins."""
        name = start
        while name < len(tokens) - 1 and tokens[name].kind == "TYPE":
            name += 1
        if name == start or tokens[name].kind != "NAME":
            message = f"expected a function or a variable, not `{tokens[name].text}`"
            raise ScriptError(message, tokens[name].place)
        is_function = name + 1 < len(tokens) and tokens[name + 1].kind == "("
        end = _end_of(tokens, name)
        if not is_function:
            self.variables.extend(tokens[start:end])
        elif tokens[end - 1].kind != ";" or tokens[end - 2].kind != ")" or end == len(tokens):
            self.functions.append((tokens[name], tokens[name + 1 : end]))
        return end


def _end_of(tokens: list[Token], start: int) -> int:
    depth = 0
    for index in range(start, len(tokens)):
        kind = tokens[index].kind
        if kind == "{":
            depth += 1
        elif kind == "}":
            depth -= 1
            if depth <= 0:
                return index + 1
        elif depth == 0 and kind == ";":
            return index + 1
    return len(tokens)

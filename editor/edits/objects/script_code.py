"""Reading OpenBOR script: its tokens, its calls and the functions that it defines."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.model.animation import Animation
from engine.model.commands import Script
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import ResourceKind
from formats.registry import text_format

TOKEN = re.compile(
    r"""(?P<comment>//[^\r\n]*|/\*.*?(?:\*/|\Z))
    |(?P<frame>getlocalvar\s*\(\s*"frame"\s*\)|frame\b)
    |"(?:[^"\\\r\n]|\\.)*"?|'(?:[^'\\\r\n]|\\.)*'?
    |[\w.]+|[=!<>]=|&&|\|\||<<|>>|\S""",
    re.VERBOSE | re.DOTALL,
)
_TYPES = ("void", "int", "float", "char")


class Call(NamedTuple):
    function: str
    arguments: list[list[str]]
    """The tokens of each."""


class Function(NamedTuple):
    parameters: list[str]
    body: list[str]


def tokens_of(code: str) -> list[str]:
    """Return the tokens without comments, and with `frame` for `getlocalvar("frame")`."""
    found = (it for it in TOKEN.finditer(code) if it.lastgroup != "comment")
    return ["frame" if it.lastgroup == "frame" else it[0] for it in found]


def calls_in(tokens: Sequence[str]) -> Iterator[Call]:
    """Yield each name that is followed by arguments in brackets."""
    for at in range(len(tokens) - 1):
        if tokens[at + 1] == "(" and tokens[at].isidentifier():
            yield Call(tokens[at], _bracketed(tokens, at + 1)[0])


def animation_calls(animation: Animation) -> Iterator[Call]:
    """Yield the calls of an animation's `@cmd` lines and of its `@script`."""
    for text in command_texts(animation):
        function, *arguments = re.findall(r'(?:"[^"]*"|\S)+', text) or [""]
        yield Call(function, [tokens_of(it) for it in arguments])
    for script in animation.scripts:
        yield from calls_in(tokens_of(script.code))


def command_texts(animation: Animation) -> list[str]:
    """Return the function and arguments of each `@cmd`."""
    commands = (it for frame in animation.frames for it in frame.commands)
    return [it.text for it in commands if isinstance(it, Script)]


def functions_in(code: str) -> dict[str, Function]:
    """Return the functions that a script defines, by name."""
    tokens, found = tokens_of(code), {}
    for at in range(len(tokens) - 2):
        if tokens[at] in _TYPES and tokens[at + 2] == "(":
            parameters, start = _bracketed(tokens, at + 2)
            if tokens[start : start + 1] == ["{"]:
                body = tokens[start : _bracketed(tokens, start)[1]]
                found[tokens[at + 1]] = Function([it[-1] for it in parameters if it], body)
    return found


def named_texts(project: Project, obj: Object) -> list[str]:
    """Return the text of each script file that a model names, directly or not."""
    links = text_format().links(project)
    return [links.text(it.id) for it in links.named_by(obj) if it.kind is ResourceKind.ASSETS]


def _bracketed(tokens: Sequence[str], start: int) -> tuple[list[list[str]], int]:
    """Return what the bracket at `start` holds, split at its commas, and the index after it."""
    parts: list[list[str]] = [[]]
    depth = 0
    for at in range(start + 1, len(tokens)):
        depth += (tokens[at] in ("(", "{")) - (tokens[at] in (")", "}"))
        if depth < 0:
            return parts, at + 1
        if tokens[at] == "," and not depth:
            parts.append([])
        else:
            parts[-1].append(tokens[at])
    return parts, len(tokens)

"""The files that a module's texts and scripts name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.model.base import Id
from formats.images import IMAGE_ENDINGS
from formats.openbor.folder import ModuleFiles

_MEDIA_ENDINGS = (*IMAGE_ENDINGS, ".act", ".wav", ".ogg", ".oga", ".bor", ".webm")
_IMPLIED_ENDINGS = ("", *IMAGE_ENDINGS, ".ogg", ".oga", ".bor")
"""Pictures and music may be named without their ending."""

_WORD = r"""
    "(?P<string>[^"\r\n]*)"(?P<joined>\s*\+)?
    | \#(?:include|import|define)\b | (?:\#|//)[^\r\n]*
    | (?P<word>[^ \t\r\n"\#]+)"""
_IN_TEXT = re.compile(_WORD, re.VERBOSE)
_IN_SCRIPT = re.compile(r"/\*(?s:.*?)(?:\*/|\Z) |" + _WORD, re.VERBOSE)


class Mentions(NamedTuple):
    words: set[str]
    """Words and strings as they are written, except those in comments."""
    prefixes: set[str]
    """Strings that a script adds to, and folders."""


def is_text(key: Id) -> bool:
    """Return whether a file may be a text. A script can have any ending."""
    return not key.lower().endswith(_MEDIA_ENDINGS)


def mentions_in(key: Id, content: bytes) -> Mentions:
    """Return all that might name a file or a model in a text or a script."""
    if b"\0" in content[:1024]:
        return Mentions(set(), set())
    pattern = _IN_TEXT if key.lower().endswith(".txt") else _IN_SCRIPT
    found = set(pattern.findall(content.decode(errors="surrogateescape")))
    words = {word or string.replace("\\\\", "\\") for string, _, word in found} - {""}
    joined = {string.replace("\\\\", "\\") for string, plus, _ in found if plus and string}
    return Mentions(words, joined | {it for it in words if it.endswith(("/", "\\"))})


def files_named(words: set[str], files: ModuleFiles) -> Iterator[tuple[str, Id]]:
    """Yield each path among the words, with any implied ending, and the key of its file."""
    for word in words:
        if "/" in word or "\\" in word or "." in word:
            for ending in _IMPLIED_ENDINGS:
                if (key := files.key(word + ending)) in files.names:
                    yield word + ending, key

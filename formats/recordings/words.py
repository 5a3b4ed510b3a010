"""Tokenising a line of a recording. A word with special characters is a JSON string."""

import json
import re
from collections.abc import Collection
from difflib import get_close_matches

_WORD = re.compile(r'"(?:[^"\\]|\\.)*"(?!\S)|\S+')
_PLAIN = re.compile(r"[A-Za-z0-9_./:-]+")
_NUMBER = re.compile(r"-?[0-9]+")
_LONGEST_NUMBER, _LONGEST_QUOTED = 9, 40


class RecordingSyntaxError(Exception):
    """A syntax error in a line of a recording."""


def word(text: str) -> str:
    """Return text as one word, quoted only if need be."""
    return text if _PLAIN.fullmatch(text) else quoted(text)


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


class WordReader:
    """Reads a line word by word. `what` names the expected word in error messages."""

    def __init__(self, line: str) -> None:
        self._left: list[str] = _WORD.findall(line)[::-1]

    def __bool__(self) -> bool:
        return bool(self._left)

    @property
    def starts_with_digit(self) -> bool:
        return self._left[-1].lstrip("-")[:1].isdigit()

    def text(self, what: str) -> str:
        found = self._next(what)
        if found[0] in "“”„'":
            raise RecordingSyntaxError(f'{what} needs straight double quotes, as in "this"')
        if found[0] != '"' and not found.isprintable():
            raise RecordingSyntaxError(f"{what} has an invisible character in it: {_shown(found)}")
        if found[0] != '"':
            return found
        try:
            return str(json.loads(found, strict=False))
        except ValueError:
            raise RecordingSyntaxError(
                f"{what} has no closing quote, or a stray backslash"
            ) from None

    def number(self, what: str, least: int | None = None) -> int:
        found = self._next(what)
        if not _NUMBER.fullmatch(found):
            raise RecordingSyntaxError(f"{what} must be a whole number, and is {_shown(found)}")
        if len(found.lstrip("-")) > _LONGEST_NUMBER:
            raise RecordingSyntaxError(f"{what} has more than {_LONGEST_NUMBER} digits")
        if least is not None and int(found) < least:
            raise RecordingSyntaxError(f"{what} must be {least} or more, and is {found}")
        return int(found)

    def one_of(self, known: Collection[str], what: str) -> str:
        """Read a keyword, which must be among `known`."""
        found = self._next(what)
        if found.lower() in known:
            return found.lower()
        near = get_close_matches(found.lower()[:_LONGEST_QUOTED], list(known), n=1)
        advice = f"Did you mean `{near[0]}`?" if near else f"There is: {', '.join(known)}"
        raise RecordingSyntaxError(f"{_shown(found)} is not {what}. {advice}")

    def accept(self, keyword: str) -> bool:
        """Skip the next word if it is `keyword`, and return whether it was."""
        is_next = bool(self._left) and self._left[-1].lower() == keyword
        if is_next:
            self._left.pop()
        return is_next

    def finish(self) -> None:
        """Raise an error if any word is left."""
        if self._left:
            raise RecordingSyntaxError(
                f"{_shown(self._left[-1])} is one word too many. Text with spaces goes in quotes"
            )

    def _next(self, what: str) -> str:
        if not self._left:
            raise RecordingSyntaxError(f"the line ends where {what} should be")
        return self._left.pop()


def _shown(found: str) -> str:
    """Return a word shortened and escaped for an error message."""
    start = "".join(it if it.isprintable() else ascii(it)[1:-1] for it in found[:_LONGEST_QUOTED])
    return f"`{start}…`" if len(found) > _LONGEST_QUOTED else f"`{start}`"

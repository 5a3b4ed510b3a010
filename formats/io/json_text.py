"""JSON text to plain values. A typing mistake in it gets its line and its cause."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeAlias

from formats.errors import FormatError
from formats.io.text import line_at
from formats.limits import LARGEST_NUMBER

Place: TypeAlias = tuple[str | int, ...]
"""The keys and positions that lead to a value."""

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[][{},:]|[^][{},:"\s]+')
_MAYBE_HUGE = re.compile(r"[\s\[,:]-?(?:[0-9]{10}|[0-9.]++[eE]\+?[0-9]|NaN|Infinity)")


def parse_json(text: str, path: Path) -> Any:
    try:
        plain = json.loads(text, object_pairs_hook=_without_repeats, parse_float=_number)
        if _MAYBE_HUGE.search(text):
            _require_sane_numbers(text, path)
    except json.JSONDecodeError as error:
        raise _mistyped(error, path) from error
    except _RepeatedKey:
        raise _repeated_key(text, path) from None
    except (RecursionError, ValueError) as error:
        raise FormatError(path, "is nested too deeply, or holds an endless number") from error
    return plain


def line_of(place: Place, text: str) -> int:
    """Where a value of well-formed JSON begins, or 1 if there is none at that place."""
    at = next((token.start() for each, token in _values(text) if each == place), 0)
    return line_at(text, at)


def _number(token: str) -> float:
    """Scripts and spreadsheets write whole numbers as `4.0`."""
    number = float(token)
    return int(number) if number.is_integer() else number


def _mistyped(error: json.JSONDecodeError, path: Path) -> FormatError:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    cause, position = f"{error.msg} at column {error.colno}", error.pos
    if not after:
        cause, position = "is cut short" if before else "is empty", len(before)
    elif before.endswith(",") and after[0] in "]}":
        cause, position = f"the comma before `{after[0]}` is one too many", len(before)
    elif after.startswith(("//", "/*", "#")):
        cause = "JSON has no comments; remove this one"
    elif after.startswith("```"):
        cause = "the ``` round pasted code is no part of JSON; remove it"
    elif "',' delimiter" in error.msg:
        cause = f"a comma or a closing bracket is missing before `{after.splitlines()[0][:20]}`"
    return FormatError(path, cause, line_at(error.doc, position))


class _RepeatedKey(Exception):
    pass


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Otherwise the last would win without a word, after a careless merge for instance."""
    if len(fields := dict(pairs)) < len(pairs):
        raise _RepeatedKey
    return fields


def _repeated_key(text: str, path: Path) -> FormatError:
    seen = set()
    for place, token in _values(text):
        if place in seen:
            return FormatError(path, f"`{place[-1]}` is given twice", line_at(text, token.start()))
        seen.add(place)
    return FormatError(path, "a key is given twice")


def _require_sane_numbers(text: str, path: Path) -> None:
    for found in _TOKEN.finditer(text):
        token = found[0]
        is_number = token[0] in "-0123456789NI"
        if is_number and not -LARGEST_NUMBER - 1 <= float(token) <= LARGEST_NUMBER:
            cause = f"{token[:20]} is out of range: numbers stay within {LARGEST_NUMBER:,} of 0"
            raise FormatError(path, cause, line_at(text, found.start()))


def _values(text: str) -> Iterator[tuple[Place, re.Match[str]]]:
    """The first token of each value of well-formed JSON, with the way to it."""
    place: list[str | int] = []
    expects_key = False
    for token in _TOKEN.finditer(text):
        mark = token[0]
        if mark in ("]", "}"):
            place.pop()
        elif mark == ",":
            if isinstance(place[-1], int):
                place[-1] += 1
            expects_key = isinstance(place[-1], str)
        elif expects_key:
            place[-1], expects_key = json.loads(mark), False
        elif mark != ":":
            yield tuple(place), token
            if mark in ("[", "{"):
                place.append(0 if mark == "[" else "")
                expects_key = mark == "{"

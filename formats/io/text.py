"""Decoding text files in any encoding, and parsing JSON with errors that name line and cause."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeAlias

from formats.errors import FormatError
from formats.limits import LARGEST_NUMBER


def text_of(content: bytes, path: Path | str) -> str:
    """Return a file's text with LF line ends. A merge conflict in it is refused."""
    text = decode_text(content, path)
    if "\r" in text:
        text = re.sub(r"\r\r?\n|\r", "\n", text)
    if conflict := re.search(r"\n(<<<<<<<|=======|>>>>>>>)", f"\n{text}"):
        raise FormatError(
            path, "holds an unresolved merge conflict", line_at(text, conflict.start())
        )
    return text


def decode_text(content: bytes, path: Path | str) -> str:
    """Decode UTF-8 or UTF-16, with or without a byte order mark."""
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise FormatError(path, "is neither UTF-8 nor UTF-16 text", line) from error


def line_at(text: str, position: int) -> int:
    """Return the number of the line that a character position is on, from 1."""
    return text.count("\n", 0, position) + 1


JsonPath: TypeAlias = tuple[str | int, ...]
"""The keys and positions that lead to a value."""

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[][{},:]|[^][{},:"\s]+')
_SEED = re.compile(r'"seed"\s*:\s*(-?[0-9]{1,20})\s*[,}]')
"""A scenario's seed, which is only a pattern of bits and so may be unsigned."""
_MAYBE_HUGE = re.compile(r"[\s\[,:]-?(?:[0-9]{10}|[0-9.]++[eE]\+?[0-9]|NaN|Infinity)")
_DIGITS_AS_ZERO = bytes.maketrans(b"123456789E", b"000000000e")


def parse_json(text: str, path: Path) -> Any:
    """Return JSON text as plain values. Repeated keys and huge numbers are refused."""
    try:
        plain = json.loads(text, object_pairs_hook=_without_repeats, parse_float=_parse_decimal)
        if _may_hold_a_huge_number(text):
            _require_sane_numbers(text, path)
    except json.JSONDecodeError as error:
        raise _syntax_error(error, path) from error
    except _RepeatedKey:
        raise _repeated_key_error(text, path) from None
    except (RecursionError, ValueError) as error:
        raise FormatError(path, "is nested too deeply, or holds an endless number") from error
    return plain


def line_of(place: JsonPath, text: str) -> int:
    """Return the line on which the value at `place` begins, or 1 if there is none."""
    at = next((token.start() for each, token in _value_tokens(text) if each == place), 0)
    return line_at(text, at)


def _parse_decimal(token: str) -> float:
    """Parse a decimal. `4.0` becomes an int, as scripts write whole numbers that way."""
    number = float(token)
    return int(number) if number.is_integer() else number


def _syntax_error(error: json.JSONDecodeError, path: Path) -> FormatError:
    """Return an error that names the likely typing mistake behind a JSON syntax error."""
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
    """Return the pairs as a dict, refusing a repeated key such as a bad merge leaves."""
    if len(fields := dict(pairs)) < len(pairs):
        raise _RepeatedKey
    return fields


def _repeated_key_error(text: str, path: Path) -> FormatError:
    """Return an error that names the first repeated key and its line."""
    seen = set()
    for place, token in _value_tokens(text):
        if place in seen:
            return FormatError(path, f"`{place[-1]}` is given twice", line_at(text, token.start()))
        seen.add(place)
    return FormatError(path, "a key is given twice")


def _may_hold_a_huge_number(text: str) -> bool:
    # The pattern alone takes longer than parsing, so plain searches come first.
    plain = text.encode(errors="surrogatepass").translate(_DIGITS_AS_ZERO)
    signs = (b"0" * 10, b"0e", b"NaN", b"Infinity")
    return any(sign in plain for sign in signs) and bool(_MAYBE_HUGE.search(text))


def _require_sane_numbers(text: str, path: Path) -> None:
    seeds = {found.start(1) for found in _SEED.finditer(text)}
    for found in _TOKEN.finditer(text):
        token = found[0]
        is_number = token[0] in "-0123456789NI" and found.start() not in seeds
        if is_number and not -LARGEST_NUMBER - 1 <= float(token) <= LARGEST_NUMBER:
            cause = f"{token[:20]} is out of range: numbers stay within {LARGEST_NUMBER:,} of 0"
            raise FormatError(path, cause, line_at(text, found.start()))


def _value_tokens(text: str) -> Iterator[tuple[JsonPath, re.Match[str]]]:
    """Yield the path and the first token of each value of well-formed JSON."""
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

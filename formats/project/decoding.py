"""JSON text to model values. A mistake in it gets its line and its cause."""

import difflib
import json
import re
import typing
from collections.abc import Iterator
from contextlib import suppress
from math import ceil
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import msgspec
import numpy as np

from engine.model.base import Frozen, Table, frozen
from formats.errors import FormatError
from formats.limits import JSON_VALUES, LARGEST_NUMBER, LARGEST_TEXT, MEGABYTE, Limit
from formats.texts import line_at, text_of

Value = TypeVar("Value")
Place: TypeAlias = tuple[str | int, ...]
"""The keys and positions that lead to a value."""

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[][{},:]|[^][{},:"\s]+')
_MAYBE_HUGE = re.compile(r"[\s\[,:]-?(?:[0-9]{10}|[0-9.]++[eE]\+?[0-9]|NaN|Infinity)")
_STEP = re.compile(r"\.(\w+)|\[([0-9]+)\]")
_WHERE = re.compile(r" - at `\$([^`]*)`")


def decode_json(content: bytes, kind: type[Value], path: Path) -> Value:
    require_readable_size(content, path)
    text = text_of(content, path)
    try:
        plain = json.loads(text, object_pairs_hook=_without_repeats, parse_float=_number)
        if _MAYBE_HUGE.search(text):
            _require_sane_numbers(text, path)
        return _convert(plain, kind)
    except json.JSONDecodeError as error:
        raise _mistyped(error, path) from error
    except _RepeatedKey:
        raise _repeated_key(text, path) from None
    except msgspec.ValidationError as error:
        raise _explained(str(error), text, path) from error
    except (RecursionError, ValueError) as error:
        raise FormatError(path, "is nested too deeply, or holds an endless number") from error


def require_readable_size(content: bytes, path: Path | str) -> None:
    """A save asks too, so that it never writes what could not be opened again."""
    Limit(LARGEST_TEXT // MEGABYTE, "MB of text").require(ceil(len(content) / MEGABYTE), path)
    JSON_VALUES.require(content.count(b"{") + content.count(b"["), path)


def _convert(plain: object, kind: type[Value]) -> Value:
    return msgspec.convert(plain, kind, dec_hook=_build, str_keys=True)


def _build(kind: Any, plain: Any) -> Any:
    if kind is np.ndarray:
        with suppress(ValueError):
            array = np.array(plain)
            if not array.size or array.dtype.kind == "i":
                return frozen(array)
        raise ValueError("Expected whole numbers in rows of equal length")
    (row,) = typing.get_args(kind)
    try:
        rows: list[Any] = _convert(plain, list[row])  # type: ignore[valid-type]
    except msgspec.ValidationError as error:
        raise ValueError(str(error)) from error  # So that msgspec adds where the table is.
    table = Table[Any](rows)
    if len(table) != len(rows):
        repeated = next(each.id for each in rows if table[each.id] is not each)
        raise ValueError(f"Two entries have the id {repeated}")
    return table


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


def _explained(message: str, text: str, path: Path) -> FormatError:
    """msgspec names the place from the inside out, once for each table that it is in."""
    route = "".join(reversed(_WHERE.findall(message)))
    cause = _WHERE.sub("", message)
    place: Place = tuple(key or int(number) for key, number in _STEP.findall(route))
    if unknown := re.search(r"unknown field `(.*)`", cause):
        place = (*place, unknown[1])
        meant = difflib.get_close_matches(unknown[1].lower(), _field_names(Frozen), 1, 0.75)
        if meant and meant[0] != unknown[1]:
            cause += f" (is it `{meant[0]}`?)"
    if route:
        cause += f", at {route.lstrip('.')}"
    at = next((token.start() for each, token in _values(text) if each == place), 0)
    return FormatError(path, cause, line_at(text, at))


def _field_names(kind: type[Frozen]) -> list[str]:
    inherited = (name for each in kind.__subclasses__() for name in _field_names(each))
    return sorted({*kind.__struct_fields__, *inherited})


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

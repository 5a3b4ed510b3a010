"""Decoding JSON text into model values, with errors that give the line and the cause."""

import difflib
import re
import typing
from contextlib import suppress
from math import ceil
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np

from engine.model.base import Table, frozen
from formats.errors import FormatError, wrong_version
from formats.io.text import JsonPath, line_of, parse_json, text_of
from formats.limits import JSON_VALUES, LARGEST_TEXT, MEGABYTE, Limit
from formats.project.migration import migrate

Value = TypeVar("Value")

_STEP = re.compile(r"\.(\w+)|\[([0-9]+)\]")
_WHERE = re.compile(r" - at `\$([^`]*)`")


class _Versioned(msgspec.Struct):
    version: int


def decode_json(content: bytes, kind: type[Value], path: Path) -> Value:
    """Return a JSON file as a value of type `kind`, migrated to the newest version."""
    require_readable_size(content, path)
    text = text_of(content, path)
    plain = parse_json(text, path)
    try:
        return _convert(migrate(plain, kind), kind)
    except msgspec.ValidationError as error:
        raise _validation_error(str(error), kind, text, path) from error
    except UnicodeError as error:
        raise FormatError(path, "has a \\u escape that stands for no character") from error


def require_version(content: bytes, known: int, what: str, path: Path) -> int:
    """Return the file's format version, or raise if it is not from 1 to `known`."""
    if not 1 <= (version := decode_json(content, _Versioned, path).version) <= known:
        raise FormatError(path, wrong_version(what, version, known))
    return version


def require_readable_size(content: bytes, path: Path | str) -> None:
    """Raise `FormatError` if a text is too large to open. A save checks this too."""
    Limit(LARGEST_TEXT // MEGABYTE, "MB of text").require(ceil(len(content) / MEGABYTE), path)
    JSON_VALUES.require(content.count(b"{") + content.count(b"["), path)


def _convert(plain: object, kind: type[Value]) -> Value:
    return msgspec.convert(plain, kind, dec_hook=_decode_hook, str_keys=True)


def _decode_hook(kind: Any, plain: Any) -> Any:
    """Decode the types that msgspec does not know: arrays and tables."""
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


def _validation_error(message: str, kind: type, text: str, path: Path) -> FormatError:
    """Return msgspec's validation error with its line, its path and any likely field name.

    msgspec gives the path from the inside out, once for each table that the value is in.
    """
    route = "".join(reversed(_WHERE.findall(message)))
    cause = _WHERE.sub("", message)
    place: JsonPath = tuple(key or int(number) for key, number in _STEP.findall(route))
    if unknown := re.search(r"unknown field `(.*)`", cause):
        place = (*place, unknown[1])
        meant = difflib.get_close_matches(unknown[1].lower(), _field_names(kind), 1, 0.75)
        if meant and meant[0] != unknown[1]:
            cause += f" (is it `{meant[0]}`?)"
    if route:
        cause += f", at {route.lstrip('.')}"
    return FormatError(path, cause, line_of(place, text))


def _field_names(kind: Any) -> set[str]:
    """Return the field names of every struct that a value of this type can hold."""
    if isinstance(kind, type) and issubclass(kind, msgspec.Struct):
        fields = msgspec.structs.fields(kind)
        return {it.name for it in fields}.union(*(_field_names(it.type) for it in fields))
    return set().union(*map(_field_names, typing.get_args(kind)))

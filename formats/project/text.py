"""Encoding model values as JSON with one grid row, frame or item to a line, and decoding them."""

import functools
import json
import typing
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np

from engine.model.art import Sound
from engine.model.base import Table
from engine.model.level import Item, SoundSource, Viewpoint
from engine.model.navigation import LinkOverride
from engine.model.recording import Recording
from engine.model.trigger import Trigger
from formats.project.decoding import decode_json
from formats.recordings import text as recordings

Value = TypeVar("Value")

_line = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
_PLAIN_TYPES = frozenset([str, int, bool, type(None)])
_WIDEST_LINE = 100
_ONE_TO_A_LINE = {"frames", "tiles", "boxes", "transitions"}
"""Lists whose elements never share or span lines, which is what lets git merge them."""
_TEXT_LINES = {"source", "files"}
"""Lists of text that have one element to a line, if they have several."""
_ONE_LINE = (Item, LinkOverride, Sound, SoundSource, Trigger, Viewpoint)
"""Types whose whole file is one line.

Git takes a deleted file and a new one with many lines in common for a rename, and would carry
changes from one to the other.
"""


def encode(value: object) -> bytes:
    """Return a model value as the bytes of its file."""
    if isinstance(value, Recording):
        return recordings.encode(value)
    plain = as_plain(value)
    text = _line(plain) if isinstance(value, _ONE_LINE) else _layout(plain, "")
    # Bytes of a foreign file that were not UTF-8 come out as JSON escapes.
    return (text + "\n").encode(errors="backslashreplace")


def decode(content: bytes, kind: type[Value], path: Path) -> Value:
    """Return a file's bytes as a value of type `kind`."""
    if kind is Recording:
        return typing.cast(Value, recordings.decode(content, path))
    return decode_json(content, kind, path)


def as_plain(value: Any) -> Any:
    """Return a model value as plain JSON data, without the fields that have their default."""
    if type(value) in _PLAIN_TYPES:
        return value
    if isinstance(value, msgspec.Struct):
        config = value.__struct_config__
        plain = {config.tag_field: config.tag} if config.tag_field else {}
        for name, default in _defaults(type(value)):
            field = getattr(value, name)
            if not _is_default(field, default):
                plain[name] = as_plain(field)
        return plain
    if isinstance(value, np.ndarray):
        return value.tolist()
    if isinstance(value, (tuple, list, Table)):
        return [as_plain(each) for each in value]
    if isinstance(value, dict):
        return {key: as_plain(each) for key, each in value.items()}
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value


def _is_default(field: object, default: object) -> bool:
    if isinstance(field, np.ndarray):
        return isinstance(default, np.ndarray) and not field.size
    return field == default


@functools.cache
def _defaults(kind: type[msgspec.Struct]) -> list[tuple[str, object]]:
    return [
        (f.name, f.default if f.default_factory is msgspec.NODEFAULT else f.default_factory())
        for f in msgspec.structs.fields(kind)
    ]


def _layout(value: Any, indent: str, name: str = "") -> str:
    """Format JSON data with the line breaks that let git merge it."""
    inner = indent + "  "
    if isinstance(value, dict) and value and (not indent or _is_multiline(value)):
        lines = [f"{_line(str(key))}: {_layout(each, inner, key)}" for key, each in value.items()]
        return "{\n" + ",\n".join(inner + line for line in lines) + f"\n{indent}}}"
    if isinstance(value, list) and (_is_multiline(value) or (name in _TEXT_LINES and value[1:])):
        flat = name in _ONE_TO_A_LINE or isinstance(value[0], list)
        lines = [_line(each) if flat else _layout(each, inner) for each in value]
        return "[\n" + ",\n".join(inner + line for line in lines) + f"\n{indent}]"
    return _line(value)


def _is_multiline(value: Any) -> bool:
    """Return whether a value is written over several lines."""
    if isinstance(value, dict):
        is_nested = "source" in value or any(map(_is_multiline, value.values()))
        return is_nested or len(_line(value)) > _WIDEST_LINE
    return isinstance(value, list) and bool(value) and isinstance(value[0], (list, dict))

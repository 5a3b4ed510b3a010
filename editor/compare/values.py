"""Generic operations on model values for diff and merge: equality, references and id mapping."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar, cast

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from engine.model.art import Asset
from engine.model.base import Id, Table
from formats.errors import FormatError

Value = TypeVar("Value")

ABSENT: Any = object()
"""Stands for a row that a version does not have."""

_NO_REFERENCES = ("name", "alias", "role", "behaviour")


def same(a: Any, b: Any) -> bool:
    """Return whether two values are equal. An asset whose file is gone equals no other."""
    if a is b:
        return True
    if isinstance(a, np.ndarray) or isinstance(b, np.ndarray):
        return np.array_equal(a, b)
    try:
        return bool(a == b)
    except FormatError:  # An asset whose file has gone.
        return False


def may_be_reference(field: str) -> bool:
    return field not in _NO_REFERENCES


def has_ids(*lists: tuple[Any, ...]) -> bool:
    """Return whether every element of these lists has a unique id."""
    return all(len({getattr(row, "id", "") for row in rows} - {""}) == len(rows) for rows in lists)


def is_list(*tuples: tuple[Any, ...]) -> bool:
    """Return whether these tuples are lists of elements, rather than positions or colours."""
    return all(isinstance(each, Struct | tuple) for rows in tuples for each in rows)


def referenced_ids(value: Any) -> Iterator[str]:
    """Yield every string in a value that may be the id of something else."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Struct):
        for field in value.__struct_fields__:
            if field != "id" and may_be_reference(field):
                yield from referenced_ids(getattr(value, field))
    elif isinstance(value, tuple | Table):
        for each in value:
            yield from referenced_ids(each)


def with_ids(value: Value, ids: Mapping[Id, Id]) -> Value:
    """Return the value with these ids replaced at any depth, sharing its unchanged parts."""

    def visit(part: Any) -> Any:
        if isinstance(part, str):
            return ids.get(part, part)
        if isinstance(part, Asset) and part.id in ids:
            return Asset(ids[part.id], part.read)
        if isinstance(part, Struct):
            olds = {f: getattr(part, f) for f in part.__struct_fields__ if may_be_reference(f)}
            changes = {f: new for f, old in olds.items() if (new := visit(old)) is not old}
            return replace(part, **changes) if changes else part
        if isinstance(part, tuple | Table):
            rows = [visit(row) for row in part]
            is_kept = all(a is b for a, b in zip(rows, part, strict=True))
            return part if is_kept else type(part)(rows)
        return part

    return cast(Value, visit(value)) if ids else value

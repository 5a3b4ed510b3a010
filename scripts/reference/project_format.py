"""Generates docs/project-format.md from the model's structs."""

import ast
import enum
import inspect
import textwrap
import types
import typing
from itertools import pairwise
from pathlib import Path

import msgspec
import numpy as np

from engine.model.base import Table
from formats.project import parts
from formats.project.text import as_plain

PAGE = Path(__file__).parents[2] / "docs/project-format.md"
HEAD = f"""# Project format, version {parts.VERSION}

Every field of every JSON file in a project. [Files](files.md) says how the folder is laid out.
`python -m scripts.reference` makes this page from the model.

A field with no default is required. An unknown field is an error. A *grid* is nested lists of
whole numbers, and a *table* is a list whose entries have different ids.

In rooms a sector is 1024 units wide, a click is 256 high, +Y is up and a full turn is 65536. On a
stage, lengths are pixels and speeds are pixels in 1/100 s. Other things are named by their `id`,
and images by their path under `assets/`. A word in brackets is OpenBOR's keyword for a field.
"""
TYPE_NAMES = {int: "whole", float: "number", str: "text", bool: "true or false", np.ndarray: "grid"}
TYPE_NAMES[type(None)] = "null"


def page() -> str:
    pending: list[type] = []
    files = [f"| `{name}` | {_describe_type(cls, pending)} |" for name, cls in parts.KINDS.items()]
    sections = {}
    for cls in pending:  # `_section` appends the structs that it meets.
        if cls.__name__ not in sections:
            sections[cls.__name__] = _section(cls, pending)
    index = "\n".join(["| File | Holds |", "|---|---|", *files])
    return "\n".join([HEAD, index, *(sections[name] for name in sorted(sections))]) + "\n"


def _section(cls: type, pending: list[type]) -> str:
    docs, config = _docstrings(cls), cls.__struct_config__
    lines = [f"\n## {cls.__name__}\n"]
    lines += [textwrap.fill(docs[""], 100), ""] if "" in docs else []
    lines += ["| Field | Type | Default | Meaning |", "|---|---|---|---|"]
    if config.tag_field:
        lines.append(f'| `{config.tag_field}` | `"{config.tag}"` | | |')
    for field in msgspec.structs.fields(cls):
        cells = (_describe_type(field.type, pending), _default(field), docs.get(field.name, ""))
        lines.append(f"| `{field.name}` | {' | '.join(cells)} |")
    return "\n".join(lines)


def _default(field: msgspec.structs.FieldInfo) -> str:
    if field.required:
        return ""
    value = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
    return f"`{msgspec.json.format(msgspec.json.encode(as_plain(value)), indent=0).decode()}`"


def _describe_type(cls: typing.Any, pending: list[type]) -> str:
    """Return a type in words, and add the structs that it names to `pending`."""
    origin, arguments = typing.get_origin(cls), typing.get_args(cls)
    if origin is typing.Literal:
        return " or ".join(f'`"{each}"`' for each in arguments)
    inner = [_describe_type(each, pending) for each in arguments if each is not ...]
    if origin in (types.UnionType, typing.Union):
        return " or ".join(inner)
    if origin is Table:
        return f"table of {inner[0]}"
    if origin is dict:
        return f"{inner[1]} by {inner[0]}"
    if origin:
        is_list = ... in arguments or origin is not tuple
        return f"list of {inner[0]}" if is_list else f"[{', '.join(inner)}]"
    if issubclass(cls, enum.Enum):
        return " or ".join(f'`"{each.value}"`' for each in cls)
    if cls in TYPE_NAMES:
        return TYPE_NAMES[cls]
    pending.append(cls)
    return f"[{cls.__name__}](#{cls.__name__.lower()})"


def _docstrings(cls: type) -> dict[str, str]:
    """Return a struct's field docstrings by name, and its own under the empty name."""
    docs = {"": cls.__doc__} if cls.__doc__ else {}
    for owner in cls.__mro__:
        if owner.__module__.startswith(("engine", "formats")):
            (definition,) = ast.parse(inspect.getsource(owner)).body
            for field, note in pairwise(definition.body):
                if isinstance(field, ast.AnnAssign) and isinstance(note, ast.Expr):
                    docs.setdefault(field.target.id, note.value.value)
    return {name: " ".join(text.split()) for name, text in docs.items()}

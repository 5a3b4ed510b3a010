"""The manual's page of the project format, from the model."""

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
PLAIN = {int: "whole", float: "number", str: "text", bool: "true or false", np.ndarray: "grid"}
PLAIN[type(None)] = "null"


def page() -> str:
    waiting: list[type] = []
    files = [f"| `{name}` | {_spelt(kind, waiting)} |" for name, kind in parts.KINDS.items()]
    sections = {}
    for kind in waiting:  # It grows.
        if kind.__name__ not in sections:
            sections[kind.__name__] = _section(kind, waiting)
    index = "\n".join(["| File | Holds |", "|---|---|", *files])
    return "\n".join([HEAD, index, *(sections[name] for name in sorted(sections))]) + "\n"


def _section(kind: type, waiting: list[type]) -> str:
    notes, config = _notes(kind), kind.__struct_config__
    lines = [f"\n## {kind.__name__}\n"]
    lines += [textwrap.fill(notes[""], 100), ""] if "" in notes else []
    lines += ["| Field | Type | Default | Meaning |", "|---|---|---|---|"]
    if config.tag_field:
        lines.append(f'| `{config.tag_field}` | `"{config.tag}"` | | |')
    for field in msgspec.structs.fields(kind):
        cells = (_spelt(field.type, waiting), _default(field), notes.get(field.name, ""))
        lines.append(f"| `{field.name}` | {' | '.join(cells)} |")
    return "\n".join(lines)


def _default(field: msgspec.structs.FieldInfo) -> str:
    if field.required:
        return ""
    value = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
    return f"`{msgspec.json.format(msgspec.json.encode(as_plain(value)), indent=0).decode()}`"


def _spelt(kind: typing.Any, waiting: list[type]) -> str:
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin is typing.Literal:
        return " or ".join(f'`"{each}"`' for each in arguments)
    inner = [_spelt(each, waiting) for each in arguments if each is not ...]
    if origin in (types.UnionType, typing.Union):
        return " or ".join(inner)
    if origin is Table:
        return f"table of {inner[0]}"
    if origin is dict:
        return f"{inner[1]} by {inner[0]}"
    if origin:
        is_list = ... in arguments or origin is not tuple
        return f"list of {inner[0]}" if is_list else f"[{', '.join(inner)}]"
    if issubclass(kind, enum.Enum):
        return " or ".join(f'`"{each.value}"`' for each in kind)
    if kind in PLAIN:
        return PLAIN[kind]
    waiting.append(kind)
    return f"[{kind.__name__}](#{kind.__name__.lower()})"


def _notes(kind: type) -> dict[str, str]:
    """The strings that follow its fields in the source, and under no name its own."""
    notes = {"": kind.__doc__} if kind.__doc__ else {}
    for owner in kind.__mro__:
        if owner.__module__.startswith(("engine", "formats")):
            (definition,) = ast.parse(inspect.getsource(owner)).body
            for field, note in pairwise(definition.body):
                if isinstance(field, ast.AnnAssign) and isinstance(note, ast.Expr):
                    notes.setdefault(field.target.id, note.value.value)
    return {name: " ".join(text.split()) for name, text in notes.items()}

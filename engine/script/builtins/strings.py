"""The built-ins of strings. Lengths count bytes, as they do in OpenBOR."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from engine.script.builtins.arguments import integer_at, text_at
from engine.script.builtins.table import Entry
from engine.script.literals import leading_float, leading_integer
from engine.script.values import Value

if TYPE_CHECKING:
    from engine.script.machine import Machine

_BYTES_PER_STEP: Final = 16


def encoded(text: str) -> bytes:
    """Return a string as the module's files would hold it."""
    return text.encode("utf-8", "surrogateescape")


def decoded(content: bytes) -> str:
    return content.decode("utf-8", "surrogateescape")


def _scanned_at(machine: Machine, args: list[Value], position: int) -> str:
    """Return a string that the built-in goes through, and count the steps for that."""
    text = text_at(args, position)
    machine.spend_steps(len(text) // _BYTES_PER_STEP)
    return text


def _length(machine: Machine, args: list[Value]) -> Value:
    return len(encoded(_scanned_at(machine, args, 0)))


def _left(machine: Machine, args: list[Value]) -> Value:
    content = encoded(_scanned_at(machine, args, 0))
    return machine.new_text(decoded(content[: max(integer_at(args, 1), 0)]))


def _right(machine: Machine, args: list[Value]) -> Value:
    """Return a text without its first characters. The count is not from the end."""
    content, count = encoded(_scanned_at(machine, args, 0)), max(integer_at(args, 1), 0)
    return machine.new_text(decoded(content[count:])) if content else -1


def _from_first(machine: Machine, args: list[Value]) -> Value:
    text = _scanned_at(machine, args, 0)
    start = text.find(text_at(args, 1))
    return -1 if start < 0 else machine.new_text(text[start:])


def _from_last(machine: Machine, args: list[Value]) -> Value:
    text = _scanned_at(machine, args, 0)
    start = text.rfind(text_at(args, 1)[:1])
    return -1 if start < 0 else machine.new_text(text[start:])


def _to_int(machine: Machine, args: list[Value]) -> Value:
    return leading_integer(_scanned_at(machine, args, 0))


def _to_float(machine: Machine, args: list[Value]) -> Value:
    return leading_float(_scanned_at(machine, args, 0))


STRINGS: Final[dict[str, Entry]] = {
    "strlength": _length,
    "strleft": _left,
    "strright": _right,
    "strinfirst": _from_first,
    "strinlast": _from_last,
    "string_to_int": _to_int,
    "string_to_float": _to_float,
}

"""Reads numbers out of text as C does: from its start, as far as it makes sense."""

import re

from engine.script.values import wrapped

_INTEGER = re.compile(r"\s*([+-]?)0*([0-9]{1,19})")
_FLOAT = re.compile(r"\s*[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?", re.ASCII)
_HEX = re.compile(r"0[xX]([0-9a-fA-F]*)")


def leading_integer(text: str) -> int:
    found = _INTEGER.match(text)
    return wrapped(int(found[1] + found[2])) if found else 0


def leading_float(text: str) -> float:
    found = _FLOAT.match(text)
    return float(found[0]) if found else 0.0


def number_value(literal: str) -> int | float:
    """Return the value of a number token. A leading zero does not make it octal."""
    if found := _HEX.match(literal):
        return wrapped(int(found[1] or "0", 16))
    is_float = any(mark in literal for mark in ".eE")
    return leading_float(literal) if is_float else leading_integer(literal)

"""Reads a built-in's arguments by position. One of the wrong kind raises `ScriptError`."""

from engine.script.errors import ScriptError
from engine.script.values import Value, is_number, to_float, to_int


def value_at(args: list[Value], position: int) -> Value:
    """Return an argument of any kind, or NULL if it is left out."""
    return args[position] if position < len(args) else None


def integer_at(args: list[Value], position: int) -> int:
    """Return a number, cut towards zero."""
    value = value_at(args, position)
    if not is_number(value):
        raise wrong_argument(args, position, "a number")
    return to_int(value)


def float_at(args: list[Value], position: int) -> float:
    value = value_at(args, position)
    if not is_number(value):
        raise wrong_argument(args, position, "a number")
    return to_float(value)


def text_at(args: list[Value], position: int) -> str:
    value = value_at(args, position)
    if not isinstance(value, str):
        raise wrong_argument(args, position, "a string")
    return value


def wrong_argument(args: list[Value], position: int, wanted: str) -> ScriptError:
    """Return the error for an argument that is not what is `wanted`, such as "an entity"."""
    value = value_at(args, position)
    if value is None:
        given = "NULL" if position < len(args) else "missing"
    elif isinstance(value, str):
        given = f'"{value[:40]}"'
    else:
        given = str(value) if is_number(value) else "another kind of pointer"
    return ScriptError(f"argument {position + 1} must be {wanted}, but is {given}")

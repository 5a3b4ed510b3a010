"""A script's values, and the operators on them.

A value is None for NULL, an `int` of 32 bits, a `float` or a `str`. Any other object is a pointer,
which a script can only store, compare and hand to built-ins.
"""

import math
from typing import Final, TypeAlias

Value: TypeAlias = object

MIN_INT: Final = -2147483648
MAX_INT: Final = 2147483647
NULL_TEXT: Final = "<VT_EMPTY>   Unitialized"
"""What joining NULL to a string adds. Scripts put it into the names of variables."""

REMAINDER: Final = 0
BIT_AND: Final = 1
BIT_OR: Final = 2
BIT_XOR: Final = 3
SHIFT_LEFT: Final = 4
SHIFT_RIGHT: Final = 5

LESS: Final = 1
SAME: Final = 2
GREATER: Final = 4


def is_true(value: Value) -> bool:
    if isinstance(value, int):
        return value != 0
    if value is None:
        return False
    if isinstance(value, float):
        return value != 0.0
    if isinstance(value, str):
        return len(value) != 0
    return True


def is_number(value: Value) -> bool:
    return isinstance(value, (int, float))


def is_pointer(value: Value) -> bool:
    return value is not None and not isinstance(value, (int, float, str))


def to_float(number: Value) -> float:
    if isinstance(number, float):
        return number
    assert isinstance(number, int)
    return float(number)


def to_int(number: Value) -> int:
    """Cut a number towards zero. A float that does not fit gives the lowest integer."""
    if isinstance(number, int):
        return number
    assert isinstance(number, float)
    return int(number) if -2147483649.0 < number < 2147483648.0 else MIN_INT


def wrapped(number: int) -> int:
    """Return the lowest 32 bits as a signed integer."""
    return number if MIN_INT <= number <= MAX_INT else ((number - MIN_INT) & 0xFFFFFFFF) + MIN_INT


def _fitted(number: int) -> int:
    return number if MIN_INT <= number <= MAX_INT else MIN_INT


def plain_text(value: Value) -> str:
    """Return what joining a value to a string adds. `Machine.text_of` takes pointers too."""
    if isinstance(value, str):
        return value
    if isinstance(value, int):
        return str(int(value))
    return f"{value:.6f}" if isinstance(value, float) else NULL_TEXT


def add_numbers(left: Value, right: Value) -> Value:
    if isinstance(left, int) and isinstance(right, int):
        return _fitted(left + right)
    return to_float(left) + to_float(right) if is_number(left) and is_number(right) else None


def subtract(left: Value, right: Value) -> Value:
    if isinstance(left, int) and isinstance(right, int):
        return _fitted(left - right)
    return to_float(left) - to_float(right) if is_number(left) and is_number(right) else None


def multiply(left: Value, right: Value) -> Value:
    if isinstance(left, int) and isinstance(right, int):
        return _fitted(left * right)
    return to_float(left) * to_float(right) if is_number(left) and is_number(right) else None


def divide(left: Value, right: Value) -> Value:
    if not (is_number(left) and is_number(right) and is_true(right)):
        return None
    quotient = to_float(left) / to_float(right)
    if isinstance(left, int) and isinstance(right, int):
        return _fitted(int(quotient))
    return quotient


def combine_integers(operator: int, left: Value, right: Value) -> Value:
    """Apply `%` or a bit operator, which cut floats first."""
    if not (is_number(left) and is_number(right)):
        return None
    first, second = to_int(left), to_int(right)
    if operator == BIT_AND:
        return first & second
    if operator == BIT_OR:
        return first | second
    if operator == BIT_XOR:
        return first ^ second
    if operator == SHIFT_LEFT:
        return wrapped(first << (second & 31))
    if operator == SHIFT_RIGHT:
        return wrapped((first & 0xFFFFFFFF) >> (second & 31))
    if second == 0:
        return None
    rest = abs(first) % abs(second)
    return -rest if first < 0 else rest


def are_equal(left: Value, right: Value) -> bool:
    if isinstance(left, int) and isinstance(right, int):
        return left == right
    if isinstance(left, str):
        return isinstance(right, str) and left == right
    if is_number(left) and is_number(right):
        return to_float(left) == to_float(right)
    return left is right


def order_of(left: Value, right: Value) -> int:
    """Return `LESS`, `SAME` or `GREATER`, or 0 for values that have no order."""
    if isinstance(left, int) and isinstance(right, int):
        return LESS if left < right else SAME if left == right else GREATER
    if is_number(left) and is_number(right):
        first, second = to_float(left), to_float(right)
        if math.isnan(first) or math.isnan(second):
            return 0
        return LESS if first < second else SAME if first == second else GREATER
    if isinstance(left, str) and isinstance(right, str):
        return LESS if left < right else SAME if left == right else GREATER
    return 0


def negate(value: Value) -> Value:
    if isinstance(value, int):
        return wrapped(-value)
    return -value if isinstance(value, float) else value


def invert(value: Value) -> Value:
    return ~value if isinstance(value, int) else value


def increment(value: Value, step: int) -> Value:
    if isinstance(value, int):
        return wrapped(value + step)
    return value + step if isinstance(value, float) else value

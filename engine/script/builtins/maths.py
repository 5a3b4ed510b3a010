"""The built-ins of arithmetic. Angles are in degrees."""

from __future__ import annotations

import math
import struct
from typing import TYPE_CHECKING, Final

from engine.script.builtins.arguments import float_at, integer_at
from engine.script.builtins.table import Entry
from engine.script.values import Value, to_int

if TYPE_CHECKING:
    from engine.script.machine import Machine

_ROUGH_PI: Final = 3.14159265
_MAX_FLOAT32: Final = 3.4028234663852886e38
_INVERSE_ROOT_BITS: Final = 0x5F375A86


def _float32(number: float) -> float:
    if abs(number) > _MAX_FLOAT32:
        return math.copysign(math.inf, number)
    rounded: float = struct.unpack("f", struct.pack("f", number))[0]
    return rounded


_SINES: Final = [_float32(math.sin(math.radians(angle))) for angle in range(360)]
_COSINES: Final = [_float32(math.cos(math.radians(angle))) for angle in range(360)]


def _sin(machine: Machine, args: list[Value]) -> Value:
    return _SINES[integer_at(args, 0) % 360]


def _cos(machine: Machine, args: list[Value]) -> Value:
    return _COSINES[integer_at(args, 0) % 360]


def _smooth_sin(machine: Machine, args: list[Value]) -> Value:
    angle = float_at(args, 0) * _ROUGH_PI / 180.0
    return math.nan if math.isinf(angle) else math.sin(angle)


def _smooth_cos(machine: Machine, args: list[Value]) -> Value:
    angle = float_at(args, 0) * _ROUGH_PI / 180.0
    return math.nan if math.isinf(angle) else math.cos(angle)


def _asin(machine: Machine, args: list[Value]) -> Value:
    sine = float_at(args, 0)
    return math.asin(sine) * 180.0 / _ROUGH_PI if abs(sine) <= 1 else math.nan


def _acos(machine: Machine, args: list[Value]) -> Value:
    """Near 0, OpenBOR gives the arc sine."""
    cosine = float_at(args, 0)
    if abs(cosine) <= 0.4:
        return _asin(machine, args)
    return math.acos(cosine) * 180.0 / _ROUGH_PI if abs(cosine) <= 1 else math.nan


def _atan(machine: Machine, args: list[Value]) -> Value:
    """OpenBOR has no result for a slope over 2."""
    slope = float_at(args, 0)
    return math.atan(slope) * 180.0 / _ROUGH_PI if abs(slope) <= 2 else math.nan


def _sqrt(machine: Machine, args: list[Value]) -> Value:
    """OpenBOR's root is up to 0.2% too large: it is the fast inverse one, with one Newton step."""
    number = _float32(float_at(args, 0))
    if not 0 <= number < math.inf:
        return math.nan
    bits: int = struct.unpack("I", struct.pack("f", abs(number)))[0]
    guess: float = struct.unpack("f", struct.pack("I", _INVERSE_ROOT_BITS - bits // 2))[0]
    error = _float32(_float32(_float32(number / 2) * guess) * guess)
    return 1 / _float32(guess * _float32(1.5 - error))


def _pow(machine: Machine, args: list[Value]) -> Value:
    base, exponent = float_at(args, 0), float_at(args, 1)
    try:
        return math.pow(base, exponent)
    except OverflowError:
        return -math.inf if base < 0 and exponent % 2 == 1 else math.inf
    except ValueError:
        return math.inf if base == 0 else math.nan


def _trunc(machine: Machine, args: list[Value]) -> Value:
    return to_int(float_at(args, 0))


def _round(machine: Machine, args: list[Value]) -> Value:
    number = float_at(args, 0)
    fraction, whole = math.modf(abs(number))
    return math.copysign(whole + 1 if fraction >= 0.5 else whole, number)


def _rgbcolor(machine: Machine, args: list[Value]) -> Value:
    """Red is in the lowest byte."""
    red, green, blue = integer_at(args, 0), integer_at(args, 1), integer_at(args, 2)
    return red & 255 | (green & 255) << 8 | (blue & 255) << 16


MATHS: Final[dict[str, Entry]] = {
    "sin": _sin,
    "cos": _cos,
    "ssin": _smooth_sin,
    "scos": _smooth_cos,
    "asin": _asin,
    "acos": _acos,
    "atan": _atan,
    "sqrt": _sqrt,
    "pow": _pow,
    "trunc": _trunc,
    "round": _round,
    "rgbcolor": _rgbcolor,
}

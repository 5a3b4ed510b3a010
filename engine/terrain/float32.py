"""Rounding to float32. OpenBOR keeps positions in it, which decides on which tick things happen."""

from struct import Struct
from typing import Final

_FLOAT32: Final = Struct("f")
_SPLITTER: Final = 536870913.0
"""2 ** 29 + 1, since a float has 29 more bits than a float32."""


def f32(number: float) -> float:
    """Round a number to a 32-bit float.

    Zero loses its sign, which would depend on whether a whole number was compiled to a float.
    """
    if 1e-37 < abs(number) < 1e38:
        # Veltkamp's splitting. It must not be compiled to fused multiply-adds.
        scaled = number * _SPLITTER
        return scaled - (scaled - number)
    rounded: float = _FLOAT32.unpack(_FLOAT32.pack(number))[0] if number else 0.0
    return rounded

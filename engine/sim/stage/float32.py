"""OpenBOR keeps positions and speeds in 32 bits, and that decides on which tick things happen."""

from struct import Struct

_pack, _unpack = Struct("f").pack, Struct("f").unpack


def f32(number: float) -> float:
    """Round a number to a 32-bit float."""
    rounded: float = _unpack(_pack(number))[0]
    return rounded

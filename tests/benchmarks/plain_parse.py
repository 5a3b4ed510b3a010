"""The baseline for reading a .PHD: the same layout in construct alone, with no model."""

from construct import Array, Bytes, FormatField, Prefixed, PrefixedArray, Struct

from formats.tr import layout
from formats.tr.games import Game

_TR1 = layout.layout_of(Game.TR1)


def _element(dtype):
    if dtype.names:
        return Struct(*(name / _element(dtype[name]) for name in dtype.names))
    if dtype.subdtype is None:
        return FormatField("<", {"i": "l", "I": "L"}.get(dtype.char, dtype.char))
    # Nobody would parse a picture pixel by pixel.
    return Bytes(dtype.itemsize) if dtype.base.itemsize == 1 else _nested(dtype.base, dtype.shape)


def _nested(dtype, shape):
    return Array(shape[0], _nested(dtype, shape[1:])) if shape else _element(dtype)


def _plain(field):
    inner = getattr(field, "subcon", None)
    if field.name == "rooms":
        return field.name / PrefixedArray(layout.Int16ul, Struct(*map(_plain, _TR1.room.subcons)))
    if not isinstance(inner, layout.Rows):
        return field
    if inner.prefix is None:
        return field.name / Array(inner.length, _element(inner.dtype))
    if inner.dtype.itemsize == 1:
        return field.name / Prefixed(inner.prefix, layout.GreedyBytes)
    return field.name / PrefixedArray(inner.prefix, _element(inner.dtype))


PLAIN_LEVEL = Struct(*map(_plain, _TR1.level.subcons))

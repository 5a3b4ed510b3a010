"""Reading and writing the chunks that hold three floats: vertices, angles and boxes' corners."""

from collections.abc import Iterable

import numpy as np
import numpy.typing as npt

from engine.model.base import Point
from engine.model.posing import Floats
from formats.chunks import VECTOR, Chunk, chunk, floats, parent

BOX_CORNERS = (b"W2BBMin", b"W2BBMax")
_FARTHEST = 1 << 20
"""The limit of any length or angle. The games stop at 32,767."""


def finite(values: npt.ArrayLike) -> Floats:
    """Return floats within the limit, with 0 for any that is not a number."""
    with np.errstate(invalid="ignore"):
        array = np.array(values, np.float64)
    array[np.isnan(array)] = 0
    return array.clip(-_FARTHEST, _FARTHEST)


def read_point(vector: Chunk | None) -> Point:
    """Return a chunk's vector in whole units, cut off as Tomb Editor's compiler does."""
    x, y, z = map(whole, vector.unpack(VECTOR)) if vector else (0, 0, 0)
    return x, y, z


def whole(value: float) -> int:
    """Return a float cut off to a whole number, or 0 if it is beyond the limit."""
    return int(value) if abs(value) <= _FARTHEST else 0


def read_vectors(holder: Chunk | None, name: bytes) -> Floats:
    """Return the vectors of all the children of this name, as rows."""
    if holder is None:
        return np.zeros((0, 3))
    header = _header(name)
    stride = len(header) + VECTOR.size
    count, surplus = divmod(holder.end - holder.start - 1, stride)
    if count > 0 and not surplus:
        rows = np.frombuffer(holder.data, np.uint8, count * stride, holder.start).reshape(count, -1)
        if rows[:, : len(header)].tobytes() == header * count:
            return finite(rows[:, len(header) :].copy().view("<f4"))
    found = [child.unpack(VECTOR) for child in holder.children() if child.name == name]
    return finite(found).reshape(-1, 3)


def vector_chunks(name: bytes, rows: npt.ArrayLike) -> bytes:
    """Return a chunk of this name for each row of three numbers, end to end."""
    header, packed = _header(name), np.array(rows, "<f4").reshape(-1, 3).view(np.uint8)
    headers = np.tile(np.frombuffer(header, np.uint8), (len(packed), 1))
    return np.hstack([headers, packed]).tobytes()


def box_chunk(name: bytes, first: Iterable[float], second: Iterable[float]) -> Chunk:
    """Return a box with these as its "min" and "max" corners."""
    corners = zip(BOX_CORNERS, (first, second), strict=True)
    return parent(name, [chunk(corner, floats(*point)) for corner, point in corners])


def _header(name: bytes) -> bytes:
    return bytes([len(name), *name, VECTOR.size])

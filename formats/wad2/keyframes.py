"""Reading and writing the keyframes of a library's animations."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from engine.model.animation import Keyframes
from engine.model.base import FULL_TURN, frozen
from engine.model.posing import Floats
from formats.chunks import VECTOR, Chunk, chunk, floats
from formats.wad2.vectors import BOX_CORNERS, box_chunk, finite, vector_chunks

KEYFRAME = b"W2Kf"
_OFFSET, _BOX, _ANGLE = b"W2KfOffs", b"W2KfBB", b"W2KfA"
_BEFORE_ANGLES = 3
"""A keyframe is read as rows: its offset, its box's two corners, and then each bone's angles."""
_PER_DEGREE = FULL_TURN / 360


class _Layout(NamedTuple):
    """Where one keyframe's payload has its vectors. Most keyframes of an object share it."""

    rows: list[int]
    vector_bytes: npt.NDArray[np.intp]
    other_bytes: npt.NDArray[np.intp]
    others: bytes
    """The payload without its vectors: names and lengths."""


class KeyframeReader:
    """Reads the keyframes of one object, all those of an animation at once."""

    def __init__(self, bone_count: int) -> None:
        self._row_count = _BEFORE_ANGLES + bone_count
        self._layouts: dict[int, _Layout] = {}

    def read(self, keyframes: Sequence[Chunk], spacing: int) -> Keyframes | None:
        if not keyframes:
            return None
        rows = self._read_alike(keyframes)
        if rows is None:
            rows = np.zeros((len(keyframes), self._row_count, 3))
            for number, keyframe in enumerate(keyframes):
                for row, vector in self._vectors(keyframe).items():
                    rows[number, row] = vector.unpack(VECTOR)
        rows = finite(rows)
        angles = (rows[:, _BEFORE_ANGLES:] * _PER_DEGREE).round().astype(np.int64).astype(np.int16)
        bounds = np.sort(rows[:, 1:_BEFORE_ANGLES], axis=1).transpose(0, 2, 1).reshape(-1, 6)
        return Keyframes(spacing, frozen(rows[:, 0].round()), frozen(angles), frozen(bounds))

    def _read_alike(self, keyframes: Sequence[Chunk]) -> Floats | None:
        """Return the rows of keyframes that differ only in their floats, or else None."""
        first = keyframes[0]
        size = first.end - first.start
        if any(it.end - it.start != size for it in keyframes):
            return None
        if size not in self._layouts:
            self._layouts[size] = self._layout(first)
        layout = self._layouts[size]
        joined = b"".join([it.payload for it in keyframes])
        payloads = np.frombuffer(joined, np.uint8).reshape(len(keyframes), size)
        if payloads[:, layout.other_bytes].tobytes() != layout.others * len(keyframes):
            return None
        rows = np.zeros((len(keyframes), self._row_count, 3), "<f4")
        found = np.frombuffer(payloads[:, layout.vector_bytes].tobytes(), "<f4")
        rows[:, layout.rows] = found.reshape(len(keyframes), len(layout.rows), 3)
        return finite(rows)

    def _layout(self, keyframe: Chunk) -> _Layout:
        vectors = self._vectors(keyframe)
        for vector in vectors.values():
            vector.unpack(VECTOR)  # Refuses one that is too short.
        starts = np.array([it.start - keyframe.start for it in vectors.values()], np.intp)
        vector_bytes = (starts[:, None] + np.arange(VECTOR.size)).ravel()
        payload = np.frombuffer(keyframe.payload, np.uint8)
        other_bytes = np.delete(np.arange(len(payload)), vector_bytes)
        return _Layout(list(vectors), vector_bytes, other_bytes, payload[other_bytes].tobytes())

    def _vectors(self, keyframe: Chunk) -> dict[int, Chunk]:
        """Return a keyframe's vectors by their rows. Angles beyond the last bone are left out."""
        children = keyframe.children()
        parts = {child.name: child for child in children}
        box = parts[_BOX].by_name() if _BOX in parts else {}
        angles = (child for child in children if child.name == _ANGLE)
        found = [parts.get(_OFFSET), *map(box.get, BOX_CORNERS), *angles]
        return {row: it for row, it in enumerate(found[: self._row_count]) if it}


def keyframe_chunks(keyframes: Keyframes) -> Iterator[Chunk]:
    """Yield a chunk for each keyframe."""
    degrees = keyframes.angles % FULL_TURN / _PER_DEGREE
    rows = zip(keyframes.roots.tolist(), keyframes.bounds.tolist(), degrees, strict=True)
    for root, (left, right, bottom, top, back, front), angles in rows:
        # Tomb Editor calls the top the least Y, as a level does.
        box = box_chunk(_BOX, (left, top, back), (right, bottom, front))
        offset = chunk(_OFFSET, floats(*root))
        yield chunk(KEYFRAME, offset.raw, box.raw, vector_chunks(_ANGLE, angles), b"\0")

"""One vertex buffer for all of a level's rooms, so that many rooms take one draw call."""

from collections.abc import Sequence

import moderngl
import numpy as np

from editor.render.atlas import BONE_COLUMN, VERTEX_BYTES, Atlas
from editor.render.batches import RoomMask
from editor.render.scene import RoomMesh
from editor.render.shaders import WATER_TINT, WET_ROOM

_START, _COUNT, _PERIOD, _STEP = range(4)
"""A slot's first vertex, its length, and the period and loaded step of its animated textures."""
_NOT_LOADED = -1
_SPARE = 1 << 16
"""Vertices of space at the end, for the new meshes of edited rooms."""


class RoomBuffer:
    """Gives each room a slot in `buffer`, and fills it when the room is first drawn."""

    def __init__(self, context: moderngl.Context) -> None:
        self.buffer = context.buffer(reserve=VERTEX_BYTES, dynamic=True)
        self.clear()

    def clear(self) -> None:
        self._rooms: Sequence[RoomMesh] = ()
        self._slots = np.zeros((0, 4), int)
        self._used = self._capacity = 0

    def load(
        self, rooms: Sequence[RoomMesh], shown: RoomMask, atlas: Atlas, step: int
    ) -> list[tuple[int, int]]:
        """Upload what is missing, and return the first vertex and length of each run to draw."""
        if rooms is not self._rooms:
            self._set_rooms(rooms)
        starts, counts, periods, steps = self._slots.T
        for number in (shown & (steps != step % periods)).nonzero()[0].tolist():
            self._upload(number, atlas, step)
        starts, ends = starts[shown], (starts + counts)[shown]
        (breaks,) = (starts[1:] != ends[:-1]).nonzero()
        firsts = np.concatenate([starts[:1], starts[breaks + 1]])
        lengths = np.concatenate([ends[breaks], ends[-1:]]) - firsts
        return list(zip(firsts.tolist(), lengths.tolist(), strict=True))

    def _set_rooms(self, rooms: Sequence[RoomMesh]) -> None:
        """Keep the slots of the rooms that are the same, and put the others at the end."""
        known = {(id(it.mesh), it.origin, it.tint): n for n, it in enumerate(self._rooms)}
        old = np.array([known.get((id(it.mesh), it.origin, it.tint), -1) for it in rooms], int)
        slots = np.vstack([self._slots, (0, 0, 1, _NOT_LOADED)])[old]
        slots[:, _COUNT] = [it.corners for it in rooms]
        is_new = old < 0
        if self._used + slots[is_new, _COUNT].sum() > self._capacity:
            is_new[:], slots[:, _STEP] = True, _NOT_LOADED
            self._used, self._capacity = 0, int(slots[:, _COUNT].sum()) * 5 // 4 + _SPARE
            self.buffer.orphan(self._capacity * VERTEX_BYTES)
        counts = slots[is_new, _COUNT]
        slots[is_new, _START] = self._used + counts.cumsum() - counts
        self._rooms, self._slots, self._used = rooms, slots, self._used + int(counts.sum())

    def _upload(self, number: int, atlas: Atlas, step: int) -> None:
        room, slot = self._rooms[number], self._slots[number]
        period = atlas.animation_period(room.mesh)
        slot[_PERIOD], slot[_STEP] = period, step % period
        if room.corners:
            vertices = atlas.vertices(room.mesh, step % period).copy()
            vertices[:, :3] += np.array(room.origin, np.float32)
            vertices[:, BONE_COLUMN] = WET_ROOM if room.tint == WATER_TINT else 0
            self.buffer.write(vertices, int(slot[_START]) * VERTEX_BYTES)

"""The byte layout of a Tomb Raider 1 PC level, and nothing about what it means.

Parsing and building are exact inverses. Tables come out as read-only numpy views.
"""

from typing import Any

import numpy as np
import numpy.typing as npt
from construct import (
    Bytes,
    Construct,
    GreedyBytes,
    If,
    Int16sl,
    Int16ul,
    Int32sl,
    Int32ul,
    PrefixedArray,
    StreamError,
    Struct,
    stream_read,
    stream_write,
    this,
)

Records = npt.NDArray[Any]

VERSION = 32
PAGE_SIZE = 256
NO_ROOM = 255
NONE_16 = 0xFFFF
WALL_HEIGHT = -127
SOUND_NUMBERS = 256
STATIC_NUMBERS = 50
OBJECT_NUMBERS = 191
SAMPLE_RATE = 11025
TICK_RATE = 30


def flag_if(flag: int, is_set: bool) -> int:
    """Return `flag` if `is_set`, or else 0."""
    return flag if is_set else 0


def _record(**fields: Any) -> np.dtype[Any]:
    return np.dtype(list(fields.items()))


I16, U16, I32, U32 = "<i2", "<u2", "<i4", "<u4"
_SHORT_POINT, _POINT = (I16, 3), (I32, 3)

ROOM_VERTEX = _record(position=_SHORT_POINT, shade=I16)
QUAD = _record(corners=(U16, 4), texture=U16)
TRIANGLE = _record(corners=(U16, 3), texture=U16)
ROOM_SPRITE = _record(vertex=U16, texture=U16)
PORTAL = _record(room=U16, normal=_SHORT_POINT, corners=(I16, (4, 3)))
SECTOR = _record(floor_data=U16, box=U16, below="u1", floor="i1", above="u1", ceiling="i1")
LIGHT = _record(position=_POINT, strength=I16, reach=I32)
ROOM_STATIC = _record(position=_POINT, yaw=I16, shade=I16, id=U16)
ANIMATION = _record(
    keyframes=U32,
    spacing="u1",
    unused="u1",
    state=U16,
    speed=I32,
    acceleration=I32,
    first_frame=U16,
    last_frame=U16,
    next_animation=U16,
    next_frame=U16,
    change_count=U16,
    first_change=U16,
    command_count=U16,
    first_command=U16,
)
STATE_CHANGE = _record(goal=U16, dispatch_count=U16, first_dispatch=U16)
DISPATCH = _record(low=U16, high=U16, animation=U16, frame=U16)
MODEL = _record(id=U32, mesh_count=U16, first_mesh=U16, tree=U32, keyframes=U32, animation=U16)
STATIC = _record(id=U32, mesh=U16, drawn=(I16, 6), solid=(I16, 6), flags=U16)
OBJECT_TEXTURE = _record(blend=U16, page=U16, corners=(U16, (4, 2)))
SPRITE_TEXTURE = _record(page=U16, x="u1", y="u1", width=U16, height=U16, edges=(I16, 4))
SPRITE_SEQUENCE = _record(id=I32, negative_length=I16, first=I16)
CAMERA = _record(position=_POINT, room_or_strength=I16, flags_or_box=U16)
SOUND_SOURCE = _record(position=_POINT, sound=U16, flags=U16)
BOX = _record(min_z=I32, max_z=I32, min_x=I32, max_x=I32, height=I16, overlap=U16)
ITEM = _record(object=I16, room=I16, position=_POINT, yaw=I16, shade=I16, flags=U16)
SOUND_DETAIL = _record(first_sample=U16, volume=U16, chance=U16, flags=U16)


class Rows(Construct):  # type: ignore[misc]
    """A table of numpy records. Its length is a prefix field, a number or an expression."""

    def __init__(self, length: Any, dtype: Any) -> None:
        super().__init__()
        self.prefix = length if isinstance(length, Construct) else None
        self.length = length
        self.dtype = np.dtype(dtype)

    def _parse(self, stream: Any, context: Any, path: str) -> Records:
        if self.prefix is not None:
            count = self.prefix._parsereport(stream, context, path)
        else:
            count = self.length(context) if callable(self.length) else self.length
        if count < 0:
            raise StreamError(f"a count of {count}", path=path)
        return np.frombuffer(stream_read(stream, count * self.dtype.itemsize, path), self.dtype)

    def _build(self, rows: Records, stream: Any, context: Any, path: str) -> Records:
        if self.prefix is not None:
            self.prefix._build(len(rows), stream, context, path)
        content = np.ascontiguousarray(rows, self.dtype.base).tobytes()
        stream_write(stream, content, len(content), path)
        return rows


ROOM_GEOMETRY = Struct(
    "vertices" / Rows(Int16ul, ROOM_VERTEX),
    "quads" / Rows(Int16ul, QUAD),
    "triangles" / Rows(Int16ul, TRIANGLE),
    "sprites" / Rows(Int16ul, ROOM_SPRITE),
)

ROOM = Struct(
    "x" / Int32sl,
    "z" / Int32sl,
    "bottom" / Int32sl,
    "top" / Int32sl,
    "geometry" / Rows(Int32ul, U16),
    "portals" / Rows(Int16ul, PORTAL),
    "depth" / Int16ul,
    "width" / Int16ul,
    "sectors" / Rows(this.depth * this.width, SECTOR),
    "ambient" / Int16sl,
    "lights" / Rows(Int16ul, LIGHT),
    "statics" / Rows(Int16ul, ROOM_STATIC),
    "alternate" / Int16sl,
    "flags" / Int16ul,
)

MESH = Struct(
    "centre" / Rows(3, I16),
    "radius" / Int32sl,
    "vertices" / Rows(Int16sl, _SHORT_POINT),
    "normal_count" / Int16sl,
    "normals" / Rows(lambda mesh: max(mesh.normal_count, 0), _SHORT_POINT),
    "shades" / Rows(lambda mesh: max(-mesh.normal_count, 0), I16),
    "quads" / Rows(Int16sl, QUAD),
    "triangles" / Rows(Int16sl, TRIANGLE),
    "coloured_quads" / Rows(Int16sl, QUAD),
    "coloured_triangles" / Rows(Int16sl, TRIANGLE),
)

_PALETTE = Rows(256, ("u1", 3))

LEVEL = Struct(
    "version" / Int32ul,
    "texture_pages" / Rows(Int32ul, ("u1", (PAGE_SIZE, PAGE_SIZE))),
    "unused" / Int32ul,
    "rooms" / PrefixedArray(Int16ul, ROOM),
    "floor_data" / Rows(Int32ul, U16),
    "mesh_data" / Rows(Int32ul, U16),
    "mesh_offsets" / Rows(Int32ul, U32),
    "animations" / Rows(Int32ul, ANIMATION),
    "state_changes" / Rows(Int32ul, STATE_CHANGE),
    "dispatches" / Rows(Int32ul, DISPATCH),
    "commands" / Rows(Int32ul, I16),
    "mesh_tree" / Rows(Int32ul, I32),
    "keyframes" / Rows(Int32ul, I16),
    "models" / Rows(Int32ul, MODEL),
    "static_meshes" / Rows(Int32ul, STATIC),
    "object_textures" / Rows(Int32ul, OBJECT_TEXTURE),
    "sprite_textures" / Rows(Int32ul, SPRITE_TEXTURE),
    "sprite_sequences" / Rows(Int32ul, SPRITE_SEQUENCE),
    "early_palette" / If(this._params.palette_is_early, _PALETTE),
    "cameras" / Rows(Int32ul, CAMERA),
    "sound_sources" / Rows(Int32ul, SOUND_SOURCE),
    "boxes" / Rows(Int32ul, BOX),
    "overlaps" / Rows(Int32ul, U16),
    "zones" / Rows(lambda level: 6 * len(level.boxes), U16),
    "animated_textures" / Rows(Int32ul, U16),
    "items_" / Rows(Int32ul, ITEM),
    "light_map" / Bytes(8192),
    "late_palette" / If(lambda level: not level._params.palette_is_early, _PALETTE),
    "cinematic_frames" / Rows(Int16ul, (I16, 8)),
    "demo" / Rows(Int16ul, "u1"),
    "sound_map" / Rows(SOUND_NUMBERS, I16),
    "sound_details" / Rows(Int32ul, SOUND_DETAIL),
    "samples" / Rows(Int32ul, "u1"),
    "sample_offsets" / Rows(Int32ul, U32),
    "trailing" / GreedyBytes,
)

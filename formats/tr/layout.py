"""The byte layout of a Tomb Raider 1, 2 or 3 PC level, and nothing about what it means.

Parsing and building are exact inverses. Tables come out as read-only numpy views.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import numpy.typing as npt
from construct import (
    Bytes,
    Construct,
    GreedyBytes,
    If,
    Int8ul,
    Int16sl,
    Int16ul,
    Int32sl,
    Int32ul,
    PrefixedArray,
    StreamError,
    Struct,
    len_,
    stream_read,
    stream_write,
    this,
)

from formats.tr.games import Game

Records = npt.NDArray[Any]

PAGE_SIZE = 256
NO_ROOM = 255
NONE_16 = 0xFFFF
WALL_HEIGHT = -127
SAMPLE_RATE = 11025
TICK_RATE = 30


def flag_if(flag: int, is_set: bool) -> int:
    """Return `flag` if `is_set`, or else 0."""
    return flag if is_set else 0


def _record(**fields: Any) -> np.dtype[Any]:
    return np.dtype(list(fields.items()))


I16, U16, I32, U32 = "<i2", "<u2", "<i4", "<u4"
_SHORT_POINT, _POINT = (I16, 3), (I32, 3)

QUAD = _record(corners=(U16, 4), texture=U16)
TRIANGLE = _record(corners=(U16, 3), texture=U16)
ROOM_SPRITE = _record(vertex=U16, texture=U16)
PORTAL = _record(room=U16, normal=_SHORT_POINT, corners=(I16, (4, 3)))
SECTOR = _record(floor_data=U16, box=U16, below="u1", floor="i1", above="u1", ceiling="i1")
ANIMATION = _record(
    keyframes=U32,
    spacing="u1",
    keyframe_size="u1",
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
_PAGE = (PAGE_SIZE, PAGE_SIZE)


@dataclass(frozen=True)
class Layout:
    """The records and tables in which one game's level files differ from the others'."""

    game: Game
    versions: tuple[int, ...]
    """The first words that its files can have. A new file gets the first."""
    room_vertex: np.dtype[Any]
    light: np.dtype[Any]
    room_static: np.dtype[Any]
    box: np.dtype[Any]
    item: np.dtype[Any]
    sound_detail: np.dtype[Any]
    ground_zones: int
    """How many zones for walking each flip state has, before its one for flying."""
    sound_numbers: int
    static_numbers: int = 50

    @cached_property
    def room_geometry(self) -> Struct:
        return Struct(
            "vertices" / Rows(Int16ul, self.room_vertex),
            "quads" / Rows(Int16ul, QUAD),
            "triangles" / Rows(Int16ul, TRIANGLE),
            "sprites" / Rows(Int16ul, ROOM_SPRITE),
        )

    @cached_property
    def room(self) -> Struct:
        return Struct(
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
            *self._only_in([Game.TR2], "ambient_2" / Int16sl),
            *self._only_in(_LATER, "light_mode" / Int16sl),
            "lights" / Rows(Int16ul, self.light),
            "statics" / Rows(Int16ul, self.room_static),
            "alternate" / Int16sl,
            "flags" / Int16ul,
            *self._only_in(
                [Game.TR3], "water_scheme" / Int8ul, "reverb" / Int8ul, "filler" / Int8ul
            ),
        )

    @cached_property
    def level(self) -> Struct:
        """Return the whole file. Its parameter `palette_is_early` is true of a .TUB's layout."""
        object_textures = "object_textures" / Rows(Int32ul, OBJECT_TEXTURE)
        zone_tables = 2 * (self.ground_zones + 1)
        return Struct(
            "version" / Int32ul,
            *self._only_in(_LATER, "palette" / _PALETTE, "palette_16" / Rows(256, ("u1", 4))),
            "texture_pages" / Rows(Int32ul, ("u1", _PAGE)),
            *self._only_in(
                _LATER, "texture_pages_16" / Rows(len_(this.texture_pages), (U16, _PAGE))
            ),
            "unused" / Int32ul,
            "rooms" / PrefixedArray(Int16ul, self.room),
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
            *self._only_in([Game.TR1, Game.TR2], object_textures),
            "sprite_textures" / Rows(Int32ul, SPRITE_TEXTURE),
            "sprite_sequences" / Rows(Int32ul, SPRITE_SEQUENCE),
            *self._only_in([Game.TR1], "early_palette" / If(_is_early, _PALETTE)),
            "cameras" / Rows(Int32ul, CAMERA),
            "sound_sources" / Rows(Int32ul, SOUND_SOURCE),
            "boxes" / Rows(Int32ul, self.box),
            "overlaps" / Rows(Int32ul, U16),
            "zones" / Rows(zone_tables * len_(this.boxes), U16),
            "animated_textures" / Rows(Int32ul, U16),
            *self._only_in([Game.TR3], object_textures),
            "items_" / Rows(Int32ul, self.item),
            "light_map" / Bytes(8192),
            *self._only_in([Game.TR1], "late_palette" / If(lambda it: not _is_early(it), _PALETTE)),
            "cinematic_frames" / Rows(Int16ul, (I16, 8)),
            "demo" / Rows(Int16ul, "u1"),
            "sound_map" / Rows(self.sound_numbers, I16),
            "sound_details" / Rows(Int32ul, self.sound_detail),
            *self._only_in(
                [Game.TR1], "samples" / Rows(Int32ul, "u1"), "sample_offsets" / Rows(Int32ul, U32)
            ),
            *self._only_in(_LATER, "sample_numbers" / Rows(Int32ul, U32)),
            "trailing" / GreedyBytes,
        )

    def _only_in(self, games: list[Game], *fields: Construct) -> tuple[Construct, ...]:
        return fields if self.game in games else ()


def _is_early(level: Any) -> bool:
    return bool(level._params.palette_is_early)


_LATER = [Game.TR2, Game.TR3]
_TR1 = Layout(
    Game.TR1,
    versions=(0x20,),
    room_vertex=_record(position=_SHORT_POINT, shade=I16),
    light=_record(position=_POINT, strength=I16, reach=I32),
    room_static=_record(position=_POINT, yaw=I16, shade=I16, id=U16),
    box=_record(min_z=I32, max_z=I32, min_x=I32, max_x=I32, height=I16, overlap=U16),
    item=_record(object=I16, room=I16, position=_POINT, yaw=I16, shade=I16, flags=U16),
    sound_detail=_record(first_sample=U16, volume=U16, chance=U16, flags=U16),
    ground_zones=2,
    sound_numbers=256,
)
# Tomb Raider 2 has a second value of each light, for rooms that flicker or fade at sunset.
_TR2 = Layout(
    Game.TR2,
    versions=(0x2D,),
    room_vertex=_record(position=_SHORT_POINT, base_shade=I16, attributes=U16, shade=I16),
    light=_record(position=_POINT, strength=I16, strength_2=I16, reach=I32, reach_2=I32),
    room_static=_record(position=_POINT, yaw=I16, shade=I16, shade_2=I16, id=U16),
    box=_record(min_z="u1", max_z="u1", min_x="u1", max_x="u1", height=I16, overlap=U16),
    item=_record(object=I16, room=I16, position=_POINT, yaw=I16, shade=I16, shade_2=I16, flags=U16),
    sound_detail=_TR1.sound_detail,
    ground_zones=4,
    sound_numbers=370,
)
# In Tomb Raider 3 a `shade` is a colour of 15 bits, and a sun's `strength` and `reach` are the
# three 16-bit parts of its direction.
_TR3 = replace(
    _TR2,
    game=Game.TR3,
    static_numbers=70,
    versions=(0xFF180038, 0xFF080038, 0xFF180034),
    light=_record(position=_POINT, colour=("u1", 3), is_sun="u1", strength=I32, reach=I32),
    sound_detail=_record(
        first_sample=U16, volume="u1", range="u1", chance="u1", pitch="i1", flags=U16
    ),
)
LAYOUTS = {it.game: it for it in (_TR1, _TR2, _TR3)}


def layout_of(game: Game) -> Layout:
    """Return the layout of a game's levels. A later game's projects are compiled for the third."""
    return LAYOUTS[game.compiled_as.original]

"""The records in a room's `TeObjects`: each chunk name's fields, read and written alike."""

import struct
from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from typing import Any, NamedTuple

from formats.chunks import Chunk, Cursor, chunk, leb


class Kind(StrEnum):
    """What a record places, in the words that the window uses."""

    MOVEABLE = "moveable"
    STATIC = "static mesh"
    CAMERA = "camera"
    SINK = "sink"
    SPRITE = "sprite"
    SOUND_SOURCE = "sound source"
    LIGHT = "light"
    PORTAL = "portal"
    TRIGGER = "trigger"
    FLYBY = "flyby camera"
    MEMO = "memo"
    GHOST_BLOCK = "ghost block"
    VOLUME = "volume"
    IMPORTED_GEOMETRY = "imported geometry"
    UNKNOWN = "unknown object"


_MOVEABLE = "slot:I ocb:h hidden:B clear_body:B bits:B"
_TURNED = "position:3f yaw:f"
_AIMED = f"{_TURNED} pitch:f roll:f"
_LIGHT = (
    f"type:leb {_TURNED} pitch:f intensity:f colour:3f inner:f outer:f inner_angle:f "
    "outer_angle:f enabled:B obstructed:B dynamic:B static:B"
)
_AREA = "west:leb south:leb east:leb north:leb"
_FLYBY = f"{_AIMED} script:leb speed:f fov:f flags:leb number:leb sequence:leb"
_GHOST = "x:leb z:leb " + " ".join(
    f"{side}_{corner}:leb" for side in ("floor", "ceiling") for corner in ("sw", "nw", "se", "ne")
)

_LAYOUTS: Mapping[Kind, Mapping[str, str]] = {
    Kind.MOVEABLE: {
        "TeMov TeMov2": f"{_TURNED} script:leb {_MOVEABLE}",
        "TeMov3 TeMov4": f"{_TURNED} script:leb {_MOVEABLE} colour:3f",
        "TeMovTen": f"{_TURNED} script:leb {_MOVEABLE} colour:3f name:text",
        "TeMovTen2": f"{_AIMED} script:leb {_MOVEABLE} colour:3f name:text",
    },
    Kind.STATIC: {
        "TeSta TeSta2": f"{_TURNED} script:leb slot:I colour:3f unused:f ocb:h",
        "TeSta3": f"{_TURNED} script:leb slot:I colour:3f ocb:h",
        "TeStaTen": f"{_TURNED} script:leb slot:I colour:3f ocb:h name:text",
        "TeStaTen2": f"{_AIMED} scale:f script:leb slot:I colour:3f ocb:h name:text",
    },
    Kind.CAMERA: {
        "TeCam": "position:3f script:leb mode:B",
        "TeCam2": "position:3f script:leb mode:B glide:B",
        "TeCam3": "position:3f script:leb mode:B glide:B glides_out:B",
        "TeCamTen": "position:3f script:leb mode:B glide:B name:text",
    },
    Kind.SINK: {
        "TeSin": "position:3f script:leb strength:h",
        "TeSinTen": "position:3f script:leb strength:h name:text",
    },
    Kind.SPRITE: {
        "TeSpr": "position:3f picture:H",
        "TeSpr2": "position:3f sequence:i frame:i",
        "TeSpr3": "position:3f sequence:i frame:i colour:3f",
    },
    Kind.SOUND_SOURCE: {
        "TeSou TeSou2 TeSou3": "position:3f",
        "TeSou4": "position:3f sound:i",
        "TeSndSrc TeSound": "position:3f sound:i when:i",
        "TeSoundRealFinal": "position:3f sound:i when:i script:leb",
        "TeSoundTen": "position:3f sound:i when:i name:text",
    },
    Kind.LIGHT: {
        "TeLig": _LIGHT,
        "TeLig2": f"{_LIGHT} on_imported:B",
        "TeLig3 TeLig4": f"{_LIGHT} on_imported:B quality:B",
        "TeLig5": f"{_LIGHT} on_imported:B quality:B casts_shadows:B",
    },
    Kind.PORTAL: {"TePor TePor2": f"{_AREA} room:leb direction:B opacity:B"},
    Kind.TRIGGER: {
        "TeTri": f"{_AREA} type:leb action:leb number:leb object:leb timer:leb bits:leb once:B",
        "TeTri2 TeTri3": _AREA,
    },
    Kind.FLYBY: {"TeFly TeFly2": _FLYBY},
    Kind.MEMO: {"TeMemo TeMemo2": "position:3f name:text"},
    Kind.GHOST_BLOCK: {"TeGhost TeGhost2": _GHOST},
    Kind.IMPORTED_GEOMETRY: {
        "TeImp TeImp2": f"{_AIMED} scale:f",
        "TeImp3": f"{_AIMED} scale:f model:leb",
        "TeImp4": f"{_AIMED} scale:f colour:3f model:leb",
    },
}
_VOLUMES = (b"TeVolumeTest", b"TeVolume1", b"TeVolume2", b"TeVolume3", b"TeVolume4")
_BOX, _SPHERE = b"\0", b"\1"

_NEWEST = {
    Kind.MOVEABLE: (b"TeMov4", b"TeMovTen2"),
    Kind.STATIC: (b"TeSta3", b"TeStaTen2"),
    Kind.CAMERA: (b"TeCam3", b"TeCamTen"),
    Kind.SINK: (b"TeSin", b"TeSinTen"),
    Kind.SPRITE: (b"TeSpr3", b"TeSpr3"),
    Kind.SOUND_SOURCE: (b"TeSoundRealFinal", b"TeSoundTen"),
    Kind.LIGHT: (b"TeLig5", b"TeLig5"),
    Kind.PORTAL: (b"TePor", b"TePor"),
    Kind.TRIGGER: (b"TeTri2", b"TeTri2"),
}
"""The chunk that a new record gets: for the classic games, and for TombEngine."""

DEFAULTS: Mapping[str, Any] = {
    "script": -1,
    "colour": (1.0, 1.0, 1.0),
    "scale": 1.0,
    "name": b"",
    "sound": -1,
    "when": 3,
    **dict.fromkeys(("enabled", "obstructed", "dynamic", "static", "on_imported"), 1),
}
"""What a field is in a record that lacks it. All others are 0."""

_BY_NAME = {
    name.encode(): (kind, layout)
    for kind, variants in _LAYOUTS.items()
    for names, layout in variants.items()
    for name in names.split()
}


class Record(NamedTuple):
    """One thing in a room. It is written back as it was read, but for the fields that change."""

    kind: Kind
    chunk: Chunk
    layout: str
    values: Mapping[str, Any]
    tail: bytes
    """All that follows the fields that are known here."""

    def get(self, field: str) -> Any:
        """Return a field, or its default if this variant lacks it."""
        return self.values.get(field, DEFAULTS.get(field, 0))

    @property
    def id(self) -> int:
        """The number by which triggers name it."""
        return int(self.values["id"])

    def patched(self, changes: Mapping[str, Any], tail: bytes | None = None) -> "Record":
        """Return the record with other values, in a newer variant if its own lacks a field."""
        changes = {name: new for name, new in changes.items() if new != self.get(name)}
        if not changes and tail in (None, self.tail):
            return self
        values = {**self.values, **changes}
        if not changes.keys() <= self.values.keys():
            return new_record(self.kind, values, is_tomb_engine="name" in self.values)
        tail = self.tail if tail is None else tail
        payload = _encode(self.layout, values) + tail
        return self._replace(chunk=self.chunk.with_payload(payload), values=values, tail=tail)


def read_record(stored: Chunk) -> Record:
    """Return a record of any chunk. One of an unknown name has no fields."""
    kind, layout = _BY_NAME.get(stored.name) or _volume_layout(stored)
    if kind is Kind.UNKNOWN:
        return Record(kind, stored, "", {}, stored.payload)
    cursor = stored.fields()
    values = {name: _read_field(cursor, code) for name, code in _fields(layout)}
    return Record(kind, stored, layout, values, cursor.rest())


def new_record(
    kind: Kind, values: Mapping[str, Any], is_tomb_engine: bool = False, tail: bytes = b""
) -> Record:
    """Return a record in its kind's newest variant, with defaults for the missing values."""
    name = _NEWEST[kind][is_tomb_engine]
    layout = _BY_NAME[name][1]
    every = {field: values.get(field, DEFAULTS.get(field, 0)) for field, _ in _fields(layout)}
    return Record(kind, chunk(name, _encode(layout, every), tail), layout, every, tail)


def _volume_layout(stored: Chunk) -> tuple[Kind, str]:
    """Return a volume's layout, which depends on its shape."""
    if stored.name in _VOLUMES:
        cursor = stored.fields()
        cursor.leb()
        roll = " roll:f" if stored.name in _VOLUMES[3:] else ""
        shapes = {_BOX: f"size:3f yaw:f pitch:f{roll}", _SPHERE: "scale:f"}
        if shape := shapes.get(cursor.take(1)):
            return Kind.VOLUME, f"shape:B {shape} position:3f"
    return Kind.UNKNOWN, ""


@cache
def _fields(layout: str) -> list[tuple[str, str | struct.Struct]]:
    pairs = (field.split(":") for field in f"id:leb {layout}".split())
    return [
        (n, code if code in ("leb", "text") else struct.Struct(f"<{code}")) for n, code in pairs
    ]


def _read_field(cursor: Cursor, code: str | struct.Struct) -> Any:
    if isinstance(code, str):
        return cursor.leb() if code == "leb" else cursor.take(cursor.int32())
    values = cursor.unpack(code)
    return values if len(values) > 1 else values[0]


def _encode(layout: str, values: Mapping[str, Any]) -> bytes:
    return b"".join(_encode_field(values[name], code) for name, code in _fields(layout))


def _encode_field(value: Any, code: str | struct.Struct) -> bytes:
    if isinstance(code, str):
        return leb(value) if code == "leb" else struct.pack("<i", len(value)) + value
    return code.pack(*value) if isinstance(value, tuple) else code.pack(value)

"""Reading what is placed in rooms: items, static meshes, lights, cameras, sounds and markers."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from engine.model.angles import wrap
from engine.model.art import Billboard
from engine.model.base import FULL_TURN, NEUTRAL_LIGHT, WHITE, Colour, Id, Point, Table
from engine.model.heights import SECTOR
from engine.model.level import Item, SoundSource, Viewpoint
from engine.model.lights import Light, LightKind
from engine.model.markers import RoomMarker
from engine.model.objects import Object
from engine.model.room import Decal, Prop
from engine.model.trigger import ALL_BITS
from formats.chunks import DamagedChunk
from formats.prj2.records import Kind, Record
from formats.prj2.stored import StoredProject, StoredRoom
from formats.tr.ids import id_of, number_of

LIGHT_KINDS = {0: LightKind.POINT, 1: LightKind.SHADOW, 2: LightKind.SPOT, 4: LightKind.SUN}
ALWAYS, WHEN_NORMAL, WHEN_FLIPPED, WITH_ITS_ROOM = range(4)

_OTHER_LIGHTS = {3: "effect light", 5: "fog bulb"}
_ALWAYS_MARKED = (Kind.FLYBY, Kind.MEMO, Kind.GHOST_BLOCK, Kind.VOLUME, Kind.IMPORTED_GEOMETRY)
_CONE = ("inner_angle", "outer_angle")
_LARGEST = 1 << 24
_LONGEST_NAME = 60


def whole(value: float) -> int:
    """Round a stored float, which a damaged file may have made anything."""
    if not abs(value) < _LARGEST:
        raise DamagedChunk(f"something in a room has {value:g} for a place, an angle or a light")
    return round(value)


def angle_of(degrees: float) -> int:
    return wrap(whole(degrees % 360 * FULL_TURN / 360))


def light_of(colour: Sequence[float], intensity: float = 1.0) -> tuple[int, Colour]:
    """Return a light level and a hue, from a colour in which 1 is normal brightness."""
    peak = max(colour)
    if not peak > 0:
        return 0, WHITE
    red, green, blue = (whole(max(part, 0) / peak * 255) for part in colour)
    return whole(peak * intensity * NEUTRAL_LIGHT), (red, green, blue)


def position_of(record: Record, room: StoredRoom) -> Point:
    x, y, z = map(whole, record.get("position"))
    return x + room.origin[0], y + room.origin[1], z + room.origin[2]


def read_items(
    stored: StoredProject, objects: Table[Object], bases: Mapping[Id, Id]
) -> Iterator[Item]:
    """Yield the moveables. `bases` has the base room of each room."""
    seen = Counter[Id]()
    for room in stored.rooms:
        for record in room.of_kind(Kind.MOVEABLE):
            obj = objects[id_of("object", record.get("slot"))]
            seen[obj.id] += 1
            usual = f"{obj.name} {seen[obj.id]}" if record.get("slot") else obj.name
            light, colour = light_of(record.get("colour"))
            yield Item(
                id_of("item", record.id),
                _script_name(record) or usual,
                obj.id,
                bases[room.id],
                position_of(record, room),
                angle_of(record.get("yaw")),
                bits=record.get("bits") & ALL_BITS,
                hidden=bool(record.get("hidden")),
                light=None if record.get("colour") == (1, 1, 1) else light,
                colour=colour,
                ocb=record.get("ocb"),
            )


def read_viewpoints(stored: StoredProject, bases: Mapping[Id, Id]) -> Iterator[Viewpoint]:
    for kind, title in ((Kind.CAMERA, "Camera"), (Kind.SINK, "Sink")):
        placed = [(room, it) for room in stored.rooms for it in room.of_kind(kind)]
        for number, (room, record) in enumerate(placed, 1):
            yield Viewpoint(
                id_of("viewpoint", record.id),
                _script_name(record) or f"{title} {number}",
                position_of(record, room),
                bases[room.id] if kind is Kind.CAMERA else "",
                record.get("strength"),
            )


def read_sound_sources(stored: StoredProject, bases: Mapping[Id, Id]) -> Iterator[SoundSource]:
    flipping = {base for room, base in bases.items() if room != base}
    for room in stored.rooms:
        own = WHEN_NORMAL if room.id in flipping else ALWAYS
        own = own if bases[room.id] == room.id else WHEN_FLIPPED
        for record in room.of_kind(Kind.SOUND_SOURCE):
            when = own if record.get("when") == WITH_ITS_ROOM else record.get("when")
            if record.get("sound") >= 0:
                name, sound = id_of("source", record.id), id_of("sound", record.get("sound"))
                position = position_of(record, room)
                yield SoundSource(name, sound, position, when != WHEN_FLIPPED, when != WHEN_NORMAL)


def read_props(room: StoredRoom) -> Iterator[Prop]:
    for record in room.of_kind(Kind.STATIC):
        light, colour = light_of(record.get("colour"))
        scenery, yaw = id_of("scenery", record.get("slot")), angle_of(record.get("yaw"))
        yield Prop(scenery, position_of(record, room), yaw, light, id_of("prop", record.id), colour)


def read_lights(room: StoredRoom) -> Iterator[Light]:
    for record in room.of_kind(Kind.LIGHT):
        if not _light_marker(record):
            kind = LIGHT_KINDS[record.get("type")]
            # A shadow is stored as a light of negative intensity.
            intensity = record.get("intensity") * (-1 if kind is LightKind.SHADOW else 1)
            strength, colour = light_of(record.get("colour"), intensity)
            inner, outer = (whole(record.get(it) * FULL_TURN / 360) for it in _CONE)
            yield Light(
                position_of(record, room),
                strength,
                max(whole(record.get("outer") * SECTOR), 1),
                id_of("light", record.id),
                kind,
                colour,
                whole(record.get("inner") * SECTOR),
                angle_of(record.get("yaw")),
                angle_of(record.get("pitch")),
                (inner, outer),
            )


def read_decals(room: StoredRoom, objects: Table[Object]) -> Iterator[tuple[Record, Decal]]:
    """Yield each sprite that the libraries have a picture for."""
    for record in room.of_kind(Kind.SPRITE):
        if billboard := _billboard(record, objects):
            light = light_of(record.get("colour"))[0]
            yield record, Decal(billboard, position_of(record, room), light)


def read_markers(
    room: StoredRoom, objects: Table[Object], models: Mapping[int, str]
) -> Iterator[RoomMarker]:
    """Yield a marker for all else that has a place. `models` names the imported geometry."""
    for record in room.records:
        if not (kind := _marker_kind(record, objects)):
            continue
        name = _script_name(record) or kind.capitalize()
        if record.kind is Kind.FLYBY:
            name = f"Flyby {record.get('sequence')}, camera {record.get('number')}"
        elif "model" in record.values:
            name = models.get(record.get("model")) or name
        is_ghost = record.kind is Kind.GHOST_BLOCK
        position = _ghost_position(record, room) if is_ghost else position_of(record, room)
        yaw = angle_of(record.get("yaw"))
        yield RoomMarker(id_of("marker", record.id), kind, name, position, yaw)


def _marker_kind(record: Record, objects: Table[Object]) -> str:
    if record.kind is Kind.LIGHT:
        return _light_marker(record)
    if record.kind is Kind.SOUND_SOURCE and record.get("sound") < 0:
        return "empty sound source"
    if record.kind is Kind.SPRITE and not _billboard(record, objects):
        return "missing sprite"
    return record.kind.value if record.kind in _ALWAYS_MARKED else ""


def _light_marker(record: Record) -> str:
    """Return the kind of marker that a light becomes, if the model has no such light."""
    if record.get("type") not in LIGHT_KINDS:
        return _OTHER_LIGHTS.get(record.get("type"), "unknown light")
    return "" if record.get("enabled") else "disabled light"


def _ghost_position(record: Record, room: StoredRoom) -> Point:
    x, z = (min(max(record.get(axis), 0), room.size[n] - 1) for n, axis in enumerate("xz"))
    floor = int(room.sectors.grids["floor_corners"][x, z].max())
    middle = SECTOR // 2
    return room.origin[0] + x * SECTOR + middle, floor, room.origin[2] + z * SECTOR + middle


def _billboard(record: Record, objects: Table[Object]) -> Billboard | None:
    if "picture" in record.values:  # The oldest sprites count through all the sequences.
        in_order = sorted(objects, key=lambda it: number_of("object", it.id) or 0)
        pictures = tuple(picture for obj in in_order for picture in obj.billboards)
        frame = record.get("picture")
    else:
        sequence = objects.get(id_of("object", record.get("sequence")))
        pictures, frame = sequence.billboards if sequence else (), record.get("frame")
    return pictures[frame] if 0 <= frame < len(pictures) else None


def _script_name(record: Record) -> str:
    """Return the name that TombEngine's scripts know a thing by, or the start of a memo."""
    return " ".join(record.get("name").decode(errors="replace").split())[:_LONGEST_NAME]

"""Writing what is placed in rooms. A record changes only in the fields that an edit changed."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias

from engine.model.angles import QUARTER_TURN, wrap
from engine.model.art import Billboard
from engine.model.base import FULL_TURN, NEUTRAL_LIGHT, WHITE, Colour, Id, Point, Table
from engine.model.heights import SECTOR
from engine.model.level import Item, Level, SoundSource, Viewpoint, room_at
from engine.model.lights import Light, LightKind
from engine.model.markers import RoomMarker
from engine.model.objects import Object
from engine.model.room import Decal, Prop, Room
from formats.prj2 import things
from formats.prj2.patching import Draft, Placement
from formats.prj2.records import Kind, Record, new_record
from formats.tr.ids import number_of

Fields: TypeAlias = list[dict[str, Any]]
"""A thing's values for its record, in groups that are written together or not at all."""

_LIGHT_TYPES = {kind: number for number, kind in things.LIGHT_KINDS.items()}
_GHOST_CORNERS = ("nw", "ne", "se", "sw")
_ALMOST_ONE = 1 + 2**-16
"""An item whose colour is exactly white takes its room's light."""


class ThingWriter:
    """Makes the records of a level's things, and notes their ids in the draft."""

    def __init__(self, draft: Draft, objects: Table[Object]) -> None:
        self._draft, self._objects = draft, objects
        self._as_read = {it.id: it for it in _all_things(draft.before)}

    def placements(self) -> Iterator[Placement]:
        level = self._draft.level
        glides = {a.target: a.shot.glide for t in level.triggers for a in t.actions if a.shot}
        for item in level.items.by_id():
            yield self._placed(item, Kind.MOVEABLE, self._home(item, item.room), _item_fields)
        for it in level.viewpoints.by_id():
            kind = Kind.CAMERA if it.room else Kind.SINK
            placed = self._placed(it, kind, self._home(it, it.room), _viewpoint_fields)
            glide = {"glide": glides[it.id]} if it.id in glides and it.room else {}
            yield placed._replace(record=placed.record.patched(glide))
        for source in level.sound_sources.by_id():
            yield self._sound_source(source)
        for room in level.rooms.by_id():
            yield from (self._placed(it, Kind.STATIC, room.id, _prop_fields) for it in room.props)
            yield from (self._placed(it, Kind.LIGHT, room.id, _light_fields) for it in room.lights)
            yield from filter(None, (self._marker(it, room) for it in room.markers))
            yield from self._sprites(room)

    def _stored(self, thing: Any) -> tuple[Id, Record] | None:
        """Return the room and record that a thing was read from, unless a copy has taken them."""
        if thing.id not in self._as_read or thing.id in self._draft.record_ids:
            return None
        room, record = self._draft.stored.records[int(thing.id.rpartition("-")[2])]
        return room.id, record

    def _home(self, thing: Item | Viewpoint | SoundSource, named: Id) -> Id:
        """Return the room that lists a thing: the one that did, if it is still that thing's."""
        level, stored = self._draft.level, self._stored(thing)
        nearest = named or room_at(level, thing.position)
        if stored and (old := level.rooms.get(stored[0])):
            is_inside = old.is_inner(old.cell_at(thing.position[0], thing.position[2]))
            is_unmoved = not named and self._as_read[thing.id].position == thing.position
            if level.base_room_id(old.id) == nearest or (is_unmoved and (is_inside or not nearest)):
                return old.id
        return nearest if nearest in level.rooms else level.rooms.by_id()[0].id

    def _placed(
        self, thing: Any, kind: Kind, room: Id, fields: Callable[[Any, Point], Fields]
    ) -> Placement:
        draft, stored = self._draft, self._stored(thing)
        wanted = fields(thing, draft.origins[room])
        if stored and stored[1].kind is kind:
            home, record = stored
            as_read = fields(self._as_read[thing.id], draft.stored_rooms[home].origin)
            changed = [new for new, old in zip(wanted, as_read, strict=True) if new != old]
            placed = Placement(room, record.patched(_joined(changed)), record.id)
        else:
            values = {"id": draft.new_id(), **_joined(wanted)}
            placed = Placement(room, new_record(kind, values, draft.is_tomb_engine))
        draft.record_ids.setdefault(thing.id, placed.record.id)
        return placed

    def _sound_source(self, source: SoundSource) -> Placement:
        level, room = self._draft.level, self._home(source, "")
        placed = self._placed(source, Kind.SOUND_SOURCE, room, _sound_fields)
        is_flipped = room in level.alternates
        with_room = (not is_flipped, is_flipped or room not in level.flip_partners)
        is_automatic = placed.record.get("when") == things.WITH_ITS_ROOM
        if is_automatic and with_room != (source.when_normal, source.when_flipped):
            return placed._replace(record=placed.record.patched({"when": _when(source)}))
        return placed

    def _marker(self, marker: RoomMarker, room: Room) -> Placement | None:
        if (stored := self._stored(marker)) is None:
            return None
        record = stored[1]

        def fields(it: RoomMarker, origin: Point) -> Fields:
            if record.kind is Kind.GHOST_BLOCK:
                return _ghost_fields(it, origin, record)
            roll = (-record.get("roll") % 360) if it.is_mirrored else record.get("roll")
            groups: Fields = [_position(it, origin), {"yaw": _degrees(it.yaw)}, {"roll": roll}]
            return [group for group in groups if group.keys() <= record.values.keys()]

        return self._placed(marker, record.kind, room.id, fields)

    def _sprites(self, room: Room) -> Iterator[Placement]:
        """Yield a room's sprites, which have no ids, each in a stored record of its picture."""
        draft, stored = self._draft, self._draft.stored_rooms.get(room.id)
        unused = list(things.read_decals(stored, draft.reading.project.objects)) if stored else []
        for decal in room.decals:
            wanted = _decal_fields(decal, draft.origins[room.id])
            alike = [pair for pair in unused if pair[1].billboard == decal.billboard]
            if stored and alike:
                record, old = pair = next((it for it in alike if it[1] == decal), alike[0])
                unused.remove(pair)
                as_read = _decal_fields(old, stored.origin)
                changed = [group for group in wanted if group not in as_read]
                yield Placement(room.id, record.patched(_joined(changed)), record.id)
            elif picture := _picture_of(decal.billboard, self._objects):
                values = {"id": draft.new_id(), **picture, **_joined(wanted)}
                yield Placement(room.id, new_record(Kind.SPRITE, values))


def stored_colour(light: int, colour: Colour) -> tuple[float, ...]:
    """Return a light level and a hue as the one colour that is stored."""
    return tuple(part / 255 * light / NEUTRAL_LIGHT for part in colour)


def _all_things(level: Level) -> Iterator[Any]:
    yield from (*level.items, *level.viewpoints, *level.sound_sources)
    for room in level.rooms:
        yield from (*room.props, *room.lights, *room.markers)


def _joined(groups: Iterable[dict[str, Any]]) -> dict[str, Any]:
    return {name: value for group in groups for name, value in group.items()}


def _position(thing: Any, origin: Point) -> dict[str, Any]:
    return {"position": tuple(a - b for a, b in zip(thing.position, origin, strict=True))}


def _degrees(angle: int) -> float:
    return angle % FULL_TURN * 360 / FULL_TURN


def _item_fields(item: Item, origin: Point) -> Fields:
    colour = (1.0, 1.0, 1.0) if item.light is None else stored_colour(item.light, item.colour)
    if item.light is not None and colour == (1, 1, 1):
        colour = (_ALMOST_ONE,) * 3
    return [
        _position(item, origin),
        {"yaw": _degrees(item.yaw)},
        {"slot": number_of("object", item.object)},
        {"ocb": item.ocb},
        {"hidden": int(item.hidden)},
        {"bits": item.bits},
        {"colour": colour},
    ]


def _prop_fields(prop: Prop, origin: Point) -> Fields:
    return [
        _position(prop, origin),
        {"yaw": _degrees(prop.yaw)},
        {"slot": number_of("scenery", prop.scenery)},
        {"colour": stored_colour(prop.light, prop.colour)},
    ]


def _viewpoint_fields(viewpoint: Viewpoint, origin: Point) -> Fields:
    return [
        _position(viewpoint, origin),
        {} if viewpoint.room else {"strength": viewpoint.strength},
    ]


def _sound_fields(source: SoundSource, origin: Point) -> Fields:
    sound = number_of("sound", source.sound)
    return [_position(source, origin), {"sound": sound}, {"when": _when(source)}]


def _when(source: SoundSource) -> int:
    if source.when_normal == source.when_flipped:
        return things.ALWAYS
    return things.WHEN_NORMAL if source.when_normal else things.WHEN_FLIPPED


def _light_fields(light: Light, origin: Point) -> Fields:
    strength = -abs(light.strength) if light.kind is LightKind.SHADOW else light.strength
    # Without an inner range, `reach` is where it has half its strength.
    outer = light.reach * (2 if light.inner_reach is None else 1)
    return [
        _position(light, origin),
        {"type": _LIGHT_TYPES[light.kind]},
        {"yaw": _degrees(light.yaw)},
        {"pitch": wrap(light.pitch) * 360 / FULL_TURN},
        {
            "intensity": strength / NEUTRAL_LIGHT,
            "colour": stored_colour(NEUTRAL_LIGHT, light.colour),
        },
        {"inner": (light.inner_reach or 0) / SECTOR},
        {"outer": outer / SECTOR},
        {"inner_angle": _degrees(light.cone[0])},
        {"outer_angle": _degrees(light.cone[1])},
    ]


def _decal_fields(decal: Decal, origin: Point) -> Fields:
    return [_position(decal, origin), {"colour": stored_colour(decal.light, WHITE)}]


def _ghost_fields(marker: RoomMarker, origin: Point, record: Record) -> Fields:
    """Return a ghost block's sector, and its corners as its room has been turned."""
    x, _, z = _position(marker, origin)["position"]
    quarters = marker.yaw // QUARTER_TURN
    corners: dict[str, int] = {}
    for number, corner in enumerate(_GHOST_CORNERS):
        now = _GHOST_CORNERS[((1 - number if marker.is_mirrored else number) + quarters) % 4]
        corners |= {f"{it}_{now}": record.get(f"{it}_{corner}") for it in ("floor", "ceiling")}
    return [{"x": x // SECTOR, "z": z // SECTOR}, corners]


def _picture_of(billboard: Billboard, objects: Table[Object]) -> dict[str, int]:
    for obj in objects:
        if billboard in obj.billboards and (number := number_of("object", obj.id)) is not None:
            return {"sequence": number, "frame": obj.billboards.index(billboard)}
    return {}

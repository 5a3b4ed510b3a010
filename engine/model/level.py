"""A level of sector rooms, and what is placed in it."""

from collections.abc import Mapping
from functools import cached_property

import msgspec

from engine.model.base import Frozen, Id, Point, Table
from engine.model.cache import by_room
from engine.model.cinema import CameraFrame, Demo
from engine.model.navigation import LinkOverride, Navigation
from engine.model.room import CLICK, Room
from engine.model.trigger import Trigger


class Item(Frozen, frozen=True):
    """One placed instance of an Object."""

    id: Id
    name: str
    object: Id
    room: Id
    position: Point
    yaw: int = 0
    """0 faces +Z, and a quarter turn +X."""
    bits: int = 0
    """Code bits set from the start. All five mean that it starts on, and a trigger turns it off."""
    hidden: bool = False
    """Until it is triggered."""
    light: int | None = None
    """None lights it by its room."""


class Viewpoint(Frozen, frozen=True):
    """A fixed camera, or the place that a current pulls towards."""

    id: Id
    name: str
    position: Point
    room: Id = ""
    strength: int = 0


class SoundSource(Frozen, frozen=True):
    id: Id
    sound: Id
    position: Point
    when_normal: bool = True
    when_flipped: bool = True


class Level(Frozen, frozen=True):
    id: Id
    name: str
    rooms: Table[Room] = msgspec.field(default_factory=Table)
    items: Table[Item] = msgspec.field(default_factory=Table)
    triggers: Table[Trigger] = msgspec.field(default_factory=Table)
    viewpoints: Table[Viewpoint] = msgspec.field(default_factory=Table)
    sound_sources: Table[SoundSource] = msgspec.field(default_factory=Table)
    links: Table[LinkOverride] = msgspec.field(default_factory=Table)
    cutscene: tuple[CameraFrame, ...] = ()
    demo: Demo | None = None
    navigation: Navigation | None = None
    """What an imported level came with. It is dropped when the geometry changes."""

    @cached_property
    def alternates(self) -> frozenset[Id]:
        """The rooms that exist only while the map is flipped."""
        return frozenset(_flip_pairs(self.rooms).values())

    @cached_property
    def twins(self) -> dict[Id, Id]:
        """For each room that flips, the room that takes its place, and the other way round."""
        pairs = _flip_pairs(self.rooms)
        return pairs | {alternate: normal for normal, alternate in pairs.items()}

    def known_as(self, room: Id) -> Id:
        """The id that portals and items know a room by, which an alternate room borrows."""
        return self.twins[room] if room in self.alternates else room

    def layout(self, flipped: bool = False) -> Mapping[Id, Room]:
        """The rooms of one flip state, under the ids that they are known by."""
        return room_layout(self.rooms, flipped)

    def layout_round(self, room: Id) -> Mapping[Id, Room]:
        """The flip state in which a room exists."""
        return self.layout(room in self.alternates)


@by_room
def room_layout(rooms: Table[Room], flipped: bool) -> Mapping[Id, Room]:
    pairs = _flip_pairs(rooms)
    alternates = set(pairs.values())
    return {
        room.id: rooms[pairs[room.id]] if flipped and room.id in pairs else room
        for room in rooms
        if room.id not in alternates
    }


@by_room
def _flip_pairs(rooms: Table[Room]) -> dict[Id, Id]:
    """A flip only swaps two rooms, so the normal one is whichever the portals lead to.

    Some real files lead to the alternate, and in others two rooms name each other.
    """
    pairs: dict[Id, Id] = {}
    for room in Table(room for room in rooms if room.alternate).by_id():
        if room.alternate in rooms and room.alternate != room.id and room.id not in pairs.values():
            pairs[room.id] = room.alternate
    entered = {portal.room for room in rooms for portal in room.portals} if pairs else set()
    return dict((b, a) if b in entered and a not in entered else (a, b) for a, b in pairs.items())


def room_at(level: Level, position: Point) -> Id:
    """Return the unflipped room that a point is in, or the nearest over or under it."""
    x, y, z = position
    over = (room for room in level.layout().values() if room.is_inner(room.cell_at(x, z)))
    distances = ((max(r.heights[0] * CLICK - y, y - r.heights[1] * CLICK, 0), r.id) for r in over)
    return min(distances, default=(0, ""))[1]

"""A level of sector rooms, and what is placed in it."""

from collections.abc import Mapping
from functools import cached_property
from typing import TypeAlias

import msgspec
import numpy as np

from engine.model.base import WHITE, Colour, Frozen, Id, Ints, Point, Table, frozen
from engine.model.cache import room_cache
from engine.model.cinema import CameraFrame, Demo
from engine.model.heights import CLICK, SECTOR
from engine.model.navigation import LinkOverride, Navigation
from engine.model.room import Room
from engine.model.trigger import Trigger


class Item(Frozen, frozen=True):
    """An object placed in a level."""

    id: Id
    name: str
    object: Id
    """The object's id."""
    room: Id
    """The id of the room that it is in."""
    position: Point
    """X, Y and Z in the level. A sector is 1024 wide, and +Y is up."""
    yaw: int = 0
    """The way that it faces: 0 is +Z, 16384 is +X, and 65536 is a full turn."""
    bits: int = 0
    """Its code bits, as a mask from 0 to 31. With 31 it starts on, and a trigger turns it off."""
    hidden: bool = False
    """Whether it is invisible until it is triggered."""
    light: int | None = None
    """Its light level (0 black, 4096 normal). Null uses the room's light."""
    colour: Colour = WHITE
    """The colour of its own light."""
    ocb: int = 0
    """The object code bits of Tomb Raider 4 and later, whose meaning depends on the object."""


class Viewpoint(Frozen, frozen=True):
    """A fixed camera, or a sink that a current pulls towards."""

    id: Id
    name: str
    position: Point
    """X, Y and Z in the level."""
    room: Id = ""
    """The id of the room that a camera is in."""
    strength: int = 0
    """A sink's strength. It pulls by 6 units a tick for each 1."""


class SoundSource(Frozen, frozen=True):
    """A place in a level at which a sound plays."""

    id: Id
    sound: Id
    position: Point
    """X, Y and Z in the level."""
    when_normal: bool = True
    """Whether it plays while the flip map is off."""
    when_flipped: bool = True
    """Whether it plays while the flip map is on."""


Flipped: TypeAlias = bool | frozenset[int | None]
"""Whether all rooms are flipped, or else the flip groups that are."""


class Level(Frozen, frozen=True):
    """A level of sector rooms. In a project, its tables and navigation are files of their own."""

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
    """The boxes that an imported level came with. They are dropped when its geometry changes."""
    order: int = 0
    """Its place among the project's levels. Those with the same number are played by name."""
    meant_soft_locks: tuple[str, ...] = ()
    """The soft locks that the designer wants, each as an item's id or as `ROOM X,Z`."""

    @cached_property
    def alternates(self) -> frozenset[Id]:
        """Return the ids of the rooms that exist only while the map is flipped."""
        return frozenset(_flip_pairs(self.rooms).values())

    @cached_property
    def flip_partners(self) -> dict[Id, Id]:
        """Map each room that flips to its alternate, and each alternate back to its room."""
        pairs = _flip_pairs(self.rooms)
        return pairs | {alternate: normal for normal, alternate in pairs.items()}

    @cached_property
    def flip_groups(self) -> frozenset[int]:
        """Return the flip slots that swap only some rooms."""
        groups = (self.rooms[name].flip_group for name in _flip_pairs(self.rooms))
        return frozenset(group for group in groups if group is not None)

    def base_room_id(self, room: Id) -> Id:
        """Return the id that portals and items use for a room. An alternate uses its base's."""
        return self.flip_partners[room] if room in self.alternates else room

    def layout(self, flipped: Flipped = False) -> Mapping[Id, Room]:
        """Return the rooms of one flip state, under the ids that portals and items use."""
        return room_layout(self.rooms, flipped)

    def layout_containing(self, room: Id) -> Mapping[Id, Room]:
        """Return the `layout` of the flip state in which a room exists."""
        return self.layout(room in self.alternates)


@room_cache
def room_layout(rooms: Table[Room], flipped: Flipped) -> Mapping[Id, Room]:
    if not (pairs := _flip_pairs(rooms)):
        return rooms.mapping
    alternates = set(pairs.values())
    if not isinstance(flipped, bool):
        pairs = {name: other for name, other in pairs.items() if rooms[name].flip_group in flipped}
    return {
        room.id: rooms[pairs[room.id]] if flipped and room.id in pairs else room
        for room in rooms
        if room.id not in alternates
    }


@room_cache
def _flip_pairs(rooms: Table[Room]) -> dict[Id, Id]:
    """Map each base room to its alternate. The base room is the one that portals lead to.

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
    rooms, (west, south, east, north) = _inner_edges(level.rooms)
    column, row = x // SECTOR, z // SECTOR
    is_over = (west <= column) & (column < east) & (south <= row) & (row < north)
    over = [rooms[index] for index in np.flatnonzero(is_over)]
    distances = ((max(r.heights[0] * CLICK - y, y - r.heights[1] * CLICK, 0), r.id) for r in over)
    return min(distances, default=(0, ""))[1]


@room_cache
def _inner_edges(rooms: Table[Room]) -> tuple[list[Room], Ints]:
    """Return the unflipped rooms, and the west, south, east and north edges of their insides."""
    normal = list(room_layout(rooms, False).values())
    edges = [(r.x + 1, r.z + 1, r.x + r.size[0] - 1, r.z + r.size[1] - 1) for r in normal]
    return normal, frozen(edges).reshape(-1, 4).T

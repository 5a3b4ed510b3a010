"""A level from above, with one pixel for each sector. X runs to the right, and Z up."""

from collections.abc import Iterable, Mapping
from enum import IntEnum, StrEnum
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from editor.render import legend
from engine.model.base import Id, Ints, Table
from engine.model.level import Item, Level
from engine.model.memo import by_identity, by_room
from engine.model.navigation import NO_BOX, NO_ZONE, Navigation, RoomBoxes, ZoneKind
from engine.model.objects import Object
from engine.model.posing import Floats
from engine.model.room import MAX_CLICKS, SECTOR, Cell, Flag, Room, Side
from formats.images import Pixels

Segment = tuple[float, float, float, float]

ROUTE = legend.ROUTE

_WALL, _OPEN_FLOOR, _WET = int(Flag.WALL), 1 << 16, 1 << 17


class Scope(StrEnum):
    ALL = "All rooms"
    NEIGHBOURS = "Room and neighbours"
    ROOM = "This room"


class Layers(NamedTuple):
    zones: ZoneKind | None = ZoneKind.GROUND_1
    boxes: bool = True
    overlaps: bool = False
    triggers: bool = True
    things: bool = True
    flipped: bool = False
    scope: Scope = Scope.ALL
    heights: tuple[int, int] = (-MAX_CLICKS, MAX_CLICKS)
    """Rooms that lie wholly outside these are hidden."""


class Outline(NamedTuple):
    """In sectors."""

    segments: list[Segment]
    colour: legend.Rgb
    width: float
    dashed: bool = False


class Pin(NamedTuple):
    """A thing or an entity. Only what has a yaw points somewhere."""

    id: Id
    name: str
    x: float
    z: float
    yaw: int | None
    colour: legend.Rgb


class Channel(IntEnum):
    OWNER = 0
    FLOOR = 1
    FLAGS = 2
    BOX = 3


def shown_rooms(level: Level, current: Id, layers: Layers) -> Mapping[Id, Room]:
    layout, room = level.layout(layers.flipped), level.rooms.get(current)
    if layers.scope is not Scope.ALL and room is not None:
        beside = (p.room for p in room.portals if layers.scope is Scope.NEIGHBOURS)
        layout = {n: layout[n] for n in (*beside, level.known_as(current)) if n in layout}
    low, high = layers.heights
    if layers.heights == Layers().heights:
        return layout
    return {
        n: r
        for n, r in layout.items()
        if r is room or (r.heights[0] <= high and r.heights[1] > low)
    }


class Plan:
    """Where rooms lie over each other, the one nearest in height to the `current` one shows."""

    x: int
    z: int
    rooms: list[Room]
    """From far to near."""
    sectors: Ints
    """Indexed [x, z, channel], from (`x`, `z`)."""
    pixels: Pixels
    _usual_floor: float

    def __init__(
        self,
        level: Level,
        objects: Table[Object],
        navigation: Navigation,
        current: Id = "",
        layers: Layers | None = None,
        previous: "Plan | None" = None,
    ) -> None:
        self.level, self.objects, self.navigation = level, objects, navigation
        self.current, self.layers = current, layers or Layers()
        self.shown = shown_rooms(level, current, self.layers)
        if not (previous and self._patch(previous)):
            self._paint_all()

    @property
    def size(self) -> Cell:
        return self.sectors.shape[0], self.sectors.shape[1]

    def sector_at(self, x: float, z: float) -> tuple[Room, Cell] | None:
        column, row = int(x // 1) - self.x, int(z // 1) - self.z
        is_inside = 0 <= column < self.size[0] and 0 <= row < self.size[1]
        if not is_inside or (owner := self.sectors[column, row, Channel.OWNER]) < 0:
            return None
        return self.rooms[owner], self.rooms[owner].cell_at(x * SECTOR, z * SECTOR)

    def box_at(self, room: Room, cell: Cell) -> int:
        return int(_channels(room, self.navigation.rooms.get(room.id))[cell][Channel.BOX])

    def has_open_floor(self, sectors: Ints) -> Ints:
        return sectors[..., Channel.FLAGS] & _OPEN_FLOOR

    def pin(self, identifier: Id, name: str, kind: Id, x: float, z: float, yaw: int) -> Pin:
        return _pin(self.objects, identifier, name, kind, x, z, yaw)

    def pins(self) -> list[Pin]:
        return self._pins

    @cached_property
    def _pins(self) -> list[Pin]:
        if not self.layers.things:
            return []
        level, room = self.level, self.level.rooms.get(self.current)
        others: list[tuple[Any, str, legend.Rgb]] = [
            *((each, each.name, legend.VIEWPOINT) for each in level.viewpoints),
            *((each, "Sound", legend.SOUND) for each in level.sound_sources),
            # These are many, and so only the current room's are shown.
            *((each, "", legend.LIGHT) for each in (room.lights if room else ())),
            *((each, "", legend.PROP) for each in (room.props if room else ())),
        ]
        pins = [
            Pin(t.id, name, t.position[0] / SECTOR, t.position[2] / SECTOR, None, c)
            for t, name, c in others
        ]
        return pins + [
            pin for home, pin in _item_pins(level.items, self.objects) if home in self.shown
        ]

    def _patch(self, previous: "Plan") -> bool:
        """A stroke changes only the current room, which is on top of all the others."""
        old, room = (
            previous.rooms[-1] if previous.rooms else None,
            self.level.rooms.get(self.current),
        )
        if old is None or room is None or previous.navigation is not self.navigation:
            return False
        is_same_place = (old.id, old.x, old.z, old.size) == (room.id, room.x, room.z, room.size)
        if (
            not is_same_place
            or previous.layers != self.layers
            or len(previous.shown) != len(self.shown)
        ):
            return False
        pairs = zip(previous.shown.values(), self.shown.values(), strict=True)
        if any(a is not b and b is not room for a, b in pairs):
            return False
        self.x, self.z, self.rooms = previous.x, previous.z, [*previous.rooms[:-1], room]
        self.sectors, self.pixels = previous.sectors.copy(), previous.pixels.copy()
        self._usual_floor = previous._usual_floor
        self._paint(len(self.rooms) - 1)
        inside = self._place_of(room, border=1)
        self.pixels[inside] = self._coloured(self.sectors[inside])
        return True

    def _paint_all(self) -> None:
        self.rooms = rooms = _far_to_near(self.shown.values(), self.level.rooms.get(self.current))
        self._usual_floor = float(np.median(rooms[-1].floor)) if rooms else 0
        self.x = min((room.x for room in rooms), default=0)
        self.z = min((room.z for room in rooms), default=0)
        width = max((room.x + room.size[0] - self.x for room in rooms), default=1)
        depth = max((room.z + room.size[1] - self.z for room in rooms), default=1)
        self.sectors = np.full((width, depth, len(Channel)), (-1, 0, 0, NO_BOX), np.int32)
        has_room = np.zeros((width, depth), bool)
        for number, room in enumerate(rooms):
            has_room[self._place_of(room)] = True
            self._paint(number)
        self.pixels = self._coloured(self.sectors)
        self.pixels[~has_room] = 0

    def _place_of(self, room: Room, border: int = 0) -> tuple[slice, slice]:
        x, z = room.x - self.x, room.z - self.z
        return np.s_[x + border : x + room.size[0] - border, z + border : z + room.size[1] - border]

    def _paint(self, number: int) -> None:
        room = self.rooms[number]
        source = _channels(room, self.navigation.rooms.get(room.id))[1:-1, 1:-1]
        target = self.sectors[self._place_of(room, border=1)]
        if room.id == self.current:
            target[:] = source
            target[..., Channel.OWNER] = number
        else:  # Its walls do not hide another room's floor.
            shows = (source[..., Channel.FLAGS] & _WALL == 0) | (target[..., Channel.OWNER] < 0)
            target[shows] = source[shows] + (number, 0, 0, 0)

    def _coloured(self, sectors: Ints) -> Pixels:
        owners, floors, flags, boxes = np.moveaxis(sectors, 2, 0)
        colours = np.where((flags & _WET != 0)[..., None], legend.WATER, legend.FLOOR).astype(float)
        if kind := self.layers.zones:
            colours = _box_colours(self.navigation, kind, self.layers.flipped)[boxes]
        colours[flags & Flag.UNWALKABLE != 0] = legend.UNWALKABLE
        colours[flags & Flag.LAVA != 0] = legend.LAVA
        shade = 1 + 0.06 * (floors - self._usual_floor)
        colours *= (shade.clip(0.6, 1.3) * np.where(flags & _OPEN_FLOOR, 0.55, 1))[..., None]
        colours[flags & Flag.WALL != 0] = legend.WALL
        colours[owners < 0] = legend.BORDER
        return np.dstack([colours.clip(0, 255), np.full(owners.shape, 255)]).astype(np.uint8)


@by_room
def _channels(room: Room, boxes: RoomBoxes | None) -> Ints:
    """Navigation that is a few edits old may not have the room yet, or have it at another size."""
    channels = np.zeros((*room.size, len(Channel)), np.int32)
    channels[..., Channel.FLOOR] = room.floor
    channels[..., Channel.FLAGS] = room.flags | _WET * room.water
    for x, z in room.leads_to[Side.FLOOR]:
        channels[x, z, Channel.FLAGS] |= _OPEN_FLOOR
    numbers = boxes.of_sector if boxes and boxes.of_sector.shape == room.size else NO_BOX
    channels[..., Channel.BOX] = np.where(room.flags & _WALL, NO_BOX, numbers)
    return channels


@by_identity(keep=2)
def _box_colours(navigation: Navigation, kind: ZoneKind, flipped: bool) -> Floats:
    """One row more than there are boxes, for NO_BOX."""
    zones = np.array([*navigation.zones_of(kind, flipped), NO_ZONE])
    colours = np.array(legend.ZONES, float)[(zones - 1) % len(legend.ZONES)]
    colours[zones == NO_ZONE] = legend.NO_ZONE
    return np.asarray(colours)


@by_identity(keep=2)
def _item_pins(items: Table[Item], objects: Table[Object]) -> list[tuple[Id, Pin]]:
    return [
        (i.room, _pin(objects, i.id, i.name, i.object, i.position[0], i.position[2], i.yaw))
        for i in items
    ]


def _pin(
    objects: Table[Object], identifier: Id, name: str, kind: Id, x: float, z: float, yaw: int
) -> Pin:
    found = objects.get(kind)
    colour = legend.ITEMS.get(found.behaviour if found else "", legend.OTHER_ITEM)
    return Pin(identifier, name, x / SECTOR, z / SECTOR, yaw, colour)


def _far_to_near(rooms: Iterable[Room], current: Room | None) -> list[Room]:
    if current is None:
        return sorted(rooms, key=lambda room: room.heights[0])
    return sorted(rooms, key=lambda r: (r is current, -abs(r.heights[0] - current.heights[0])))

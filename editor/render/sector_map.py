"""A level from above, with one pixel for each sector. X runs to the right, and Z up."""

from collections.abc import Iterable, Mapping
from enum import IntEnum, StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from editor.render import legend
from editor.render.pins import Pin, fixture_pins, item_pins
from editor.render.zone_colours import ZoneColours
from engine.model.base import Id, Ints, Table
from engine.model.cache import by_room
from engine.model.level import Level
from engine.model.navigation import NO_BOX, Navigation, RoomBoxes, ZoneKind
from engine.model.objects import Object
from engine.model.room import MAX_CLICKS, SECTOR, Cell, Flag, Rectangle, Room, Side
from formats.images import Pixels

Segment = tuple[float, float, float, float]

OPEN_FLOOR = 1 << 16
"""Among a sector's flags."""
_WALL, _WET = int(Flag.WALL), 1 << 17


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


class SectorMap:
    """Where rooms lie over each other, the one nearest in height to the `current` one shows."""

    x: int
    z: int
    rooms: list[Room]
    """From far to near."""
    sectors: Ints
    """Indexed [x, z, channel], from (`x`, `z`)."""
    pixels: Pixels
    _usual_floor: float
    _colourings: dict[tuple[ZoneKind, bool], ZoneColours]
    """The latest of each kind and flip state, handed from plan to plan."""

    def __init__(
        self,
        level: Level,
        objects: Table[Object],
        navigation: Navigation,
        current: Id = "",
        layers: Layers | None = None,
        previous: "SectorMap | None" = None,
    ) -> None:
        self.level, self.objects, self.navigation = level, objects, navigation
        self.current, self.layers = current, layers or Layers()
        self.shown = shown_rooms(level, current, self.layers)
        self._colourings = dict(previous._colourings) if previous else {}
        self.zones = self._colour_zones(self.layers.zones) if self.layers.zones else None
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

    def window(self, area: Rectangle) -> tuple[Cell, Ints]:
        """The sectors in an area of the level, and where the first of them is."""
        x, z = max(area[0] - self.x, 0), max(area[1] - self.z, 0)
        end_x, end_z = max(area[2] + 1 - self.x, 0), max(area[3] + 1 - self.z, 0)
        return (self.x + x, self.z + z), self.sectors[x:end_x, z:end_z]

    def rooms_in(self, area: Rectangle) -> list[Room]:
        """Those that show there, from far to near."""
        owners = self.window(area)[1][..., Channel.OWNER]
        return [self.rooms[number] for number in np.unique(owners[owners >= 0]).tolist()]

    def shows_most_of(self, room: Room) -> bool:
        owners = self.sectors[self._place_of(room, border=1)][..., Channel.OWNER]
        return self.rooms[np.bincount(owners.ravel()).argmax()] is room if owners.size else False

    @cached_property
    def pins(self) -> list[Pin]:
        if not self.layers.things:
            return []
        items = item_pins(self.level.items, self.objects)
        fixtures = fixture_pins(self.level, self.level.rooms.get(self.current))
        return fixtures + [pin for home, pin in items if home in self.shown]

    def _colour_zones(self, kind: ZoneKind) -> ZoneColours:
        flipped, known = self.layers.flipped, self._colourings
        colours = known.get((kind, flipped))
        if colours is None or colours.navigation is not self.navigation:
            before = colours or known.get((kind, not flipped))
            colours = known[kind, flipped] = ZoneColours(self.navigation, kind, flipped, before)
        return colours

    def _patch(self, previous: "SectorMap") -> bool:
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
        shade = (1 + 0.06 * (floors - self._usual_floor)).clip(0.6, 1.3)
        shade[flags & OPEN_FLOOR != 0] *= 0.6
        if self.zones:
            # Without hues, zones are told apart by lightness, which height must then leave alone.
            colours, shade = self.zones.of_box[boxes], np.ones_like(shade)
        colours[flags & Flag.UNWALKABLE != 0] = legend.UNWALKABLE
        colours[flags & Flag.LAVA != 0] = legend.LAVA
        colours *= shade[..., None]
        colours[flags & Flag.WALL != 0] = legend.WALL
        colours[owners < 0] = legend.BORDER
        opacity = np.where(owners < 0, legend.BORDER_OPACITY, 255)
        return np.dstack([colours.clip(0, 255), opacity]).astype(np.uint8)


@by_room
def _channels(room: Room, boxes: RoomBoxes | None) -> Ints:
    """Navigation that is a few edits old may not have the room yet, or have it at another size."""
    channels = np.zeros((*room.size, len(Channel)), np.int32)
    channels[..., Channel.FLOOR] = room.floor
    channels[..., Channel.FLAGS] = room.flags | _WET * room.water
    for x, z in room.leads_to[Side.FLOOR]:
        channels[x, z, Channel.FLAGS] |= OPEN_FLOOR
    numbers = boxes.of_sector if boxes and boxes.of_sector.shape == room.size else NO_BOX
    channels[..., Channel.BOX] = np.where(room.flags & _WALL, NO_BOX, numbers)
    return channels


def _far_to_near(rooms: Iterable[Room], current: Room | None) -> list[Room]:
    if current is None:
        return sorted(rooms, key=lambda room: room.heights[0])
    return sorted(rooms, key=lambda r: (r is current, -abs(r.heights[0] - current.heights[0])))

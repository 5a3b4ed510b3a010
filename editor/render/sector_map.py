"""The sector map: a level from above, one pixel per sector. X runs to the right, and Z up."""

from collections.abc import Iterable, Mapping
from enum import IntEnum, StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from editor.render import legend
from editor.render.pins import Pin, item_pins, non_item_pins
from editor.render.zone_colours import ZoneColours
from engine.model.base import Id, Ints, Table
from engine.model.cache import room_cache
from engine.model.level import Level
from engine.model.navigation import NO_BOX, Navigation, RoomBoxes, ZoneKind
from engine.model.objects import Object
from engine.model.room import MAX_CLICKS, SECTOR, Cell, Flag, Rectangle, Room, Side
from formats.images import Pixels

Segment = tuple[float, float, float, float]

OPEN_FLOOR = 1 << 16
"""An extra bit in the FLAGS channel: the sector has a floor portal."""
_WALL, _WATER = int(Flag.WALL), 1 << 17


class RoomScope(StrEnum):
    """Which rooms the map shows."""

    ALL = "All rooms"
    NEIGHBOURS = "Room and neighbours"
    ROOM = "This room"


class MapLayers(NamedTuple):
    """The map's display options."""

    zones: ZoneKind | None = ZoneKind.GROUND_1
    boxes: bool = True
    overlaps: bool = False
    triggers: bool = True
    things: bool = True
    flipped: bool = False
    scope: RoomScope = RoomScope.ALL
    heights: tuple[int, int] = (-MAX_CLICKS, MAX_CLICKS)
    """Rooms that lie wholly outside these are hidden."""


class Outline(NamedTuple):
    """Line segments of one style, in sector coordinates."""

    segments: list[Segment]
    colour: legend.Rgb
    width: float
    dashed: bool = False


class Channel(IntEnum):
    """The last index of `SectorMap.sectors`. OWNER is an index into `rooms`, or -1."""

    OWNER = 0
    FLOOR = 1
    FLAGS = 2
    BOX = 3


def shown_rooms(level: Level, current: Id, layers: MapLayers) -> Mapping[Id, Room]:
    """Return the rooms that the scope, flip state and height range of `layers` let through."""
    layout, room = level.layout(layers.flipped), level.rooms.get(current)
    if layers.scope is not RoomScope.ALL and room is not None:
        beside = (p.room for p in room.portals if layers.scope is RoomScope.NEIGHBOURS)
        layout = {n: layout[n] for n in (*beside, level.base_room_id(current)) if n in layout}
    low, high = layers.heights
    if layers.heights == MapLayers().heights:
        return layout
    return {
        n: r
        for n, r in layout.items()
        if r is room or (r.heights[0] <= high and r.heights[1] > low)
    }


class SectorMap:
    """A level's top-down image. Of stacked rooms, the one nearest in height to `current` shows."""

    x: int
    z: int
    rooms: list[Room]
    """The shown rooms in drawing order, with the current room last."""
    sectors: Ints
    """Indexed [x, z, channel], from (`x`, `z`)."""
    pixels: Pixels
    _median_floor: float
    _zone_colour_cache: dict[tuple[ZoneKind, bool], ZoneColours]
    """The latest colours for each zone kind and flip state, passed on to the next map."""

    def __init__(
        self,
        level: Level,
        objects: Table[Object],
        navigation: Navigation,
        current: Id = "",
        layers: MapLayers | None = None,
        previous: "SectorMap | None" = None,
    ) -> None:
        self.level, self.objects, self.navigation = level, objects, navigation
        self.current, self.layers = current, layers or MapLayers()
        self.shown = shown_rooms(level, current, self.layers)
        self._zone_colour_cache = dict(previous._zone_colour_cache) if previous else {}
        self.zones = self._colour_zones(self.layers.zones) if self.layers.zones else None
        if not (previous and self._repaint_current_room(previous)):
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
        """Return the position of an area's first sector, and the sectors in the area."""
        x, z = max(area[0] - self.x, 0), max(area[1] - self.z, 0)
        end_x, end_z = max(area[2] + 1 - self.x, 0), max(area[3] + 1 - self.z, 0)
        return (self.x + x, self.z + z), self.sectors[x:end_x, z:end_z]

    def rooms_in(self, area: Rectangle) -> list[Room]:
        """Return the rooms that are visible in an area, in drawing order."""
        owners = self.window(area)[1][..., Channel.OWNER]
        return [self.rooms[number] for number in np.unique(owners[owners >= 0]).tolist()]

    def shows_most_of(self, room: Room) -> bool:
        """Return whether more of a room's area shows that room than any other."""
        owners = self.sectors[self._slices_of(room, border=1)][..., Channel.OWNER]
        return self.rooms[np.bincount(owners.ravel()).argmax()] is room if owners.size else False

    @cached_property
    def pins(self) -> list[Pin]:
        if not self.layers.things:
            return []
        items = item_pins(self.level.items, self.objects)
        fixtures = non_item_pins(self.level, self.level.rooms.get(self.current))
        return fixtures + [pin for home, pin in items if home in self.shown]

    def _colour_zones(self, kind: ZoneKind) -> ZoneColours:
        flipped, known = self.layers.flipped, self._zone_colour_cache
        colours = known.get((kind, flipped))
        if colours is None or colours.navigation is not self.navigation:
            before = colours or known.get((kind, not flipped))
            colours = known[kind, flipped] = ZoneColours(self.navigation, kind, flipped, before)
        return colours

    def _repaint_current_room(self, previous: "SectorMap") -> bool:
        """Reuse the previous map if only the current room changed. Return whether that worked."""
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
        self._median_floor = previous._median_floor
        self._paint_room(len(self.rooms) - 1)
        inside = self._slices_of(room, border=1)
        self.pixels[inside] = self._sector_colours(self.sectors[inside])
        return True

    def _paint_all(self) -> None:
        self.rooms = rooms = _drawing_order(self.shown.values(), self.level.rooms.get(self.current))
        self._median_floor = float(np.median(rooms[-1].floor)) if rooms else 0
        self.x = min((room.x for room in rooms), default=0)
        self.z = min((room.z for room in rooms), default=0)
        width = max((room.x + room.size[0] - self.x for room in rooms), default=1)
        depth = max((room.z + room.size[1] - self.z for room in rooms), default=1)
        self.sectors = np.full((width, depth, len(Channel)), (-1, 0, 0, NO_BOX), np.int32)
        has_room = np.zeros((width, depth), bool)
        for number, room in enumerate(rooms):
            has_room[self._slices_of(room)] = True
            self._paint_room(number)
        self.pixels = self._sector_colours(self.sectors)
        self.pixels[~has_room] = 0

    def _slices_of(self, room: Room, border: int = 0) -> tuple[slice, slice]:
        x, z = room.x - self.x, room.z - self.z
        return np.s_[x + border : x + room.size[0] - border, z + border : z + room.size[1] - border]

    def _paint_room(self, number: int) -> None:
        room = self.rooms[number]
        source = _channels(room, self.navigation.rooms.get(room.id))[1:-1, 1:-1]
        target = self.sectors[self._slices_of(room, border=1)]
        if room.id == self.current:
            target[:] = source
            target[..., Channel.OWNER] = number
        else:  # Its walls do not hide another room's floor.
            shows = (source[..., Channel.FLAGS] & _WALL == 0) | (target[..., Channel.OWNER] < 0)
            target[shows] = source[shows] + (number, 0, 0, 0)

    def _sector_colours(self, sectors: Ints) -> Pixels:
        owners, floors, flags, boxes = np.moveaxis(sectors, 2, 0)
        colours = np.where((flags & _WATER != 0)[..., None], legend.WATER, legend.FLOOR).astype(
            float
        )
        shade = (1 + 0.06 * (floors - self._median_floor)).clip(0.6, 1.3)
        shade[flags & OPEN_FLOOR != 0] *= 0.6
        if self.zones:
            # Colour-blind users tell zones apart by lightness, so height must not change it.
            colours, shade = self.zones.of_box[boxes], np.ones_like(shade)
        colours[flags & Flag.UNWALKABLE != 0] = legend.UNWALKABLE
        colours[flags & Flag.LAVA != 0] = legend.LAVA
        colours *= shade[..., None]
        colours[flags & Flag.WALL != 0] = legend.WALL
        colours[owners < 0] = legend.BORDER
        opacity = np.where(owners < 0, legend.BORDER_OPACITY, 255)
        return np.dstack([colours.clip(0, 255), opacity]).astype(np.uint8)


@room_cache
def _channels(room: Room, boxes: RoomBoxes | None) -> Ints:
    """Return a room's map channels. `boxes` may be out of date: missing, or of another size."""
    channels = np.zeros((*room.size, len(Channel)), np.int32)
    channels[..., Channel.FLOOR] = room.floor
    channels[..., Channel.FLAGS] = room.flags | _WATER * room.water
    for x, z in room.portal_rooms[Side.FLOOR]:
        channels[x, z, Channel.FLAGS] |= OPEN_FLOOR
    numbers = boxes.of_sector if boxes and boxes.of_sector.shape == room.size else NO_BOX
    channels[..., Channel.BOX] = np.where(room.flags & _WALL, NO_BOX, numbers)
    return channels


def _drawing_order(rooms: Iterable[Room], current: Room | None) -> list[Room]:
    if current is None:
        return sorted(rooms, key=lambda room: room.heights[0])
    return sorted(rooms, key=lambda r: (r is current, -abs(r.heights[0] - current.heights[0])))

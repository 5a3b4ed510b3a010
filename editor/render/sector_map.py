"""The sector map: a level from above, one pixel per sector. X runs to the right, and Z up."""

from collections.abc import Iterable, Mapping
from enum import IntEnum, StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from editor.render import legend
from editor.render.pins import Pin, item_pins, non_item_pins
from editor.render.sector_boxes import GridLayout, sector_boxes
from editor.render.zone_colours import PALETTE, ZoneColours
from engine.model.base import Id, Ints, Table
from engine.model.cache import room_cache
from engine.model.heights import SECTOR
from engine.model.level import Level
from engine.model.navigation import NO_BOX, Navigation, ZoneKind
from engine.model.objects import Object
from engine.model.room import MAX_CLICKS, Cell, Flag, Rectangle, Room, Side
from engine.nav.zones import Numbers
from formats.images import Pixels

Segment = tuple[float, float, float, float]

OPEN_FLOOR = 1 << 16
"""An extra bit in the FLAGS channel: the sector has a floor portal."""
_WALL, _WATER = int(Flag.WALL), 1 << 17
_UNWALKABLE, _LAVA = int(Flag.UNWALKABLE), int(Flag.LAVA)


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
    reach: bool = False
    """Whether the views colour the floors by what the reach search has found."""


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
    _box_indexes: tuple[GridLayout, Numbers]
    """Each sector's index into the `SectorBoxes.numbers` of that layout, or -1."""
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
        if previous and self._differs_only_in_current_room(previous):
            self._repaint(previous)
        else:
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
        boxes = self.navigation.rooms.get(room.id)
        is_known = boxes and boxes.of_sector.shape == room.size and not room.is_wall(cell)
        return int(boxes.of_sector[cell]) if boxes and is_known else NO_BOX

    def window(self, area: Rectangle) -> tuple[Cell, Ints]:
        """Return the position of an area's first sector, and the sectors in the area."""
        x, z = max(area[0] - self.x, 0), max(area[1] - self.z, 0)
        end_x, end_z = max(area[2] + 1 - self.x, 0), max(area[3] + 1 - self.z, 0)
        return (self.x + x, self.z + z), self.sectors[x:end_x, z:end_z]

    def rooms_in(self, area: Rectangle) -> list[Room]:
        """Return the rooms that are visible in an area, in drawing order."""
        owners = self.window(area)[1][..., Channel.OWNER]
        numbers = np.flatnonzero(np.bincount(owners[owners >= 0]))
        return [self.rooms[number] for number in numbers.tolist()]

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

    def _differs_only_in_current_room(self, previous: "SectorMap") -> bool:
        """Return whether the rooms are those of `previous`, but for the current one's sectors."""
        room = self.level.rooms.get(self.current)
        if room is None or not previous.rooms or previous.layers != self.layers:
            return False
        old = previous.rooms[-1]
        if (old.id, old.x, old.z, old.size) != (room.id, room.x, room.z, room.size):
            return False
        if previous.current != self.current or len(previous.shown) != len(self.shown):
            return False
        pairs = zip(previous.shown.values(), self.shown.values(), strict=True)
        return [(id(a), id(b)) for a, b in pairs if a is not b] in ([], [(id(old), id(room))])

    def _repaint(self, previous: "SectorMap") -> None:
        """Copy the previous map, and paint the current room and the zones that changed colour."""
        room = self.level.rooms[self.current]
        self.x, self.z, self.rooms = previous.x, previous.z, [*previous.rooms[:-1], room]
        self.sectors, self.pixels = previous.sectors.copy(), previous.pixels.copy()
        self._median_floor = previous._median_floor
        self._box_indexes = previous._box_indexes
        inside = self._slices_of(room, border=1)
        self.sectors[inside][..., [Channel.FLOOR, Channel.FLAGS]] = _floors_and_flags(room)
        if previous.navigation is self.navigation:
            self._number_boxes(inside)
        else:
            self._number_boxes(np.s_[:, :])
            if self.zones and previous.zones:
                old = previous.zones.colour_of_box.take(previous.sectors[..., Channel.BOX])
                new = self.zones.colour_of_box.take(self.sectors[..., Channel.BOX])
                changed = np.nonzero(old != new)
                self.pixels[changed] = self._sector_colours(self.sectors[changed])
        self.pixels[inside] = self._sector_colours(self.sectors[inside])

    def _paint_all(self) -> None:
        self.rooms = rooms = _drawing_order(self.shown.values(), self.level.rooms.get(self.current))
        self._median_floor = float(np.median(rooms[-1].floor)) if rooms else 0
        grids = np.array([(it.x, it.z, *it.floor.shape) for it in rooms], np.intp).reshape(-1, 4)
        corners, sizes = grids[:, :2], grids[:, 2:]
        self.x, self.z = corners.min(axis=0).tolist() if rooms else (0, 0)
        corners -= (self.x, self.z)
        size = (corners + sizes).max(axis=0, initial=1)
        self.sectors = np.full((*size, len(Channel)), (-1, 0, 0, NO_BOX), np.int32)
        has_room = np.zeros(size, bool)
        for x, z, width, depth in grids.tolist():
            has_room[x : x + width, z : z + depth] = True
        if rooms:
            self._stack_rooms(corners + 1, (sizes - 2).clip(0))
        self._index_boxes()
        self._number_boxes(np.s_[:, :])
        self.pixels = self._sector_colours(self.sectors)
        self.pixels[~has_room] = 0

    def _stack_rooms(self, corners: Numbers, sizes: Numbers) -> None:
        """Fill each sector from the room that shows there, given the areas inside their borders."""
        count, areas = len(self.rooms), sizes.prod(axis=1)
        owners = np.arange(count).repeat(areas)
        inside = np.arange(len(owners)) - (areas.cumsum() - areas)[owners]
        x, z = np.divmod(inside, sizes[:, 1][owners])
        places = (x + corners[:, 0][owners]) * self.size[1] + z + corners[:, 1][owners]
        values = np.concatenate([_floors_and_flags(room).reshape(-1, 2) for room in self.rooms])
        # The last room wins, but only the current room's walls hide an earlier room.
        ranks = np.where(values[:, 1] & _WALL, -1 - owners, owners)
        if self.rooms[-1].id == self.current:
            ranks[owners == count - 1] = count
        best = np.full(self.size, -1 - count).ravel()
        np.maximum.at(best, places, ranks)
        shown = np.flatnonzero(ranks == best[places])
        sectors, places = self.sectors.reshape(-1, len(Channel)), places[shown]
        sectors[places, Channel.OWNER] = owners[shown]
        sectors[places, Channel.FLOOR], sectors[places, Channel.FLAGS] = values.take(shown, 0).T

    def _slices_of(self, room: Room, border: int = 0) -> tuple[slice, slice]:
        x, z = room.x - self.x, room.z - self.z
        return np.s_[x + border : x + room.size[0] - border, z + border : z + room.size[1] - border]

    def _index_boxes(self) -> None:
        """Set `_box_indexes`. The navigation may be old, and lack a room or have another size."""
        layout, unknown = sector_boxes(self.navigation).layout, (-1, 0, 0)
        rows = [
            (layout.slices[it.id].start + (self.x - it.x) * size[1] + self.z - it.z, size[1], 1)
            if (size := layout.sizes.get(it.id)) and size == it.floor.shape
            else unknown
            for it in self.rooms
        ]
        first, across, along = np.array([*rows, unknown]).T.take(
            self.sectors[..., Channel.OWNER], 1
        )
        x, z = np.ogrid[: self.size[0], : self.size[1]]
        self._box_indexes = layout, first + x * across + z * along

    def _number_boxes(self, area: tuple[slice, slice]) -> None:
        layout, numbers = sector_boxes(self.navigation)
        if layout is not self._box_indexes[0]:
            self._index_boxes()
        sectors, boxes = self.sectors[area], numbers.take(self._box_indexes[1][area])
        sectors[..., Channel.BOX] = np.where(sectors[..., Channel.FLAGS] & _WALL, NO_BOX, boxes)

    def _sector_colours(self, sectors: Ints) -> Pixels:
        owners, floors, flags, boxes = np.moveaxis(sectors, -1, 0)
        if self.zones:
            # Colour-blind users tell zones apart by lightness, so height must not change it.
            colours = PALETTE.take(self.zones.colour_of_box.take(boxes), axis=0)
        else:
            colours = np.array([legend.FLOOR, legend.WATER], np.uint8).take(flags & _WATER != 0, 0)
        colours[flags & _UNWALKABLE != 0] = legend.UNWALKABLE
        colours[flags & _LAVA != 0] = legend.LAVA
        pixels = np.full((*owners.shape, 4), 255, np.uint8)
        if not self.zones:
            shade = (1 + 0.06 * (floors - self._median_floor)).clip(0.6, 1.3)
            shade[flags & OPEN_FLOOR != 0] *= 0.6
            colours = (colours * shade[..., None]).clip(0, 255)
        pixels[..., :3] = colours
        pixels[flags & _WALL != 0] = (*legend.WALL, 255)
        pixels[owners < 0] = (*legend.BORDER, legend.BORDER_OPACITY)
        return pixels


@room_cache
def _floors_and_flags(room: Room) -> Ints:
    """Return those two channels for the sectors inside a room's border."""
    channels = np.stack([room.floor, room.flags | _WATER * room.water], axis=2)
    for x, z in room.portal_rooms[Side.FLOOR]:
        channels[x, z, 1] |= OPEN_FLOOR
    return channels[1:-1, 1:-1].copy()


def _drawing_order(rooms: Iterable[Room], current: Room | None) -> list[Room]:
    if current is None:
        return sorted(rooms, key=lambda room: room.heights[0])
    return sorted(rooms, key=lambda r: (r is current, -abs(r.heights[0] - current.heights[0])))

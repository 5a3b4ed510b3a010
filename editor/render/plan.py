"""A level from above: one pixel for each sector, and the outlines that go over them.

Everything is measured in sectors, with X to the right and Z up.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from engine.model.base import Id, Ints, Table
from engine.model.level import Level
from engine.model.navigation import NO_BOX, NO_ZONE, Navigation, ZoneKind
from engine.model.objects import Object
from engine.model.room import SECTOR, Cell, Flag, Room, Side
from engine.nav.build import navigation_of
from formats.images import Pixels

Rgb = tuple[int, int, int]
Segment = tuple[float, float, float, float]

FLOOR, WALL, BORDER, LAVA = (0, 150, 150), (22, 74, 38), (58, 61, 68), (214, 92, 24)
WATER, NO_ZONE_FILL = (52, 104, 200), (84, 84, 90)
BOX, TRIGGER, SELECTION, PORTAL = (236, 240, 244), (240, 70, 240), (255, 72, 72), (255, 224, 60)
ROOM, ROUTE = (12, 13, 16), (255, 170, 40)
ITEMS = {"explorer": (255, 255, 255), "creature": (255, 132, 64), "door": (255, 224, 60)}
OTHER_ITEM = (150, 210, 255)

# Neighbours in this list differ in lightness as well as hue.
ZONES = np.array(
    [
        (52, 132, 150),
        (190, 156, 84),
        (112, 100, 176),
        (104, 168, 120),
        (168, 88, 104),
        (116, 164, 208),
        (132, 128, 56),
        (196, 136, 168),
        (60, 92, 148),
        (180, 112, 68),
        (64, 116, 92),
    ]
)


class Layers(NamedTuple):
    zones: ZoneKind | None = ZoneKind.GROUND_1
    boxes: bool = True
    triggers: bool = True
    flipped: bool = False


class Outline(NamedTuple):
    segments: list[Segment]
    colour: Rgb
    width: float
    dashed: bool = False


class Pin(NamedTuple):
    """An item or an entity."""

    id: Id
    name: str
    x: float
    z: float
    yaw: int
    colour: Rgb


class Plan:
    """Where rooms lie over each other, the one nearest in height to the `current` one shows."""

    def __init__(self, level: Level, objects: Table[Object], current: Id, layers: Layers) -> None:
        self.level, self.objects, self.layers = level, objects, layers
        self.navigation: Navigation = navigation_of(level, objects)
        self.rooms = _far_to_near(level.layout(layers.flipped).values(), level.rooms.get(current))
        self.x = min((room.x for room in self.rooms), default=0)
        self.z = min((room.z for room in self.rooms), default=0)
        self.size = (
            max((room.x + room.size[0] - self.x for room in self.rooms), default=1),
            max((room.z + room.size[1] - self.z for room in self.rooms), default=1),
        )
        self._owners = np.full(self.size, -1, np.int32)
        self._boxes = np.full(self.size, NO_BOX, np.int32)
        self.pixels: Pixels = np.zeros((*self.size, 4), np.uint8)
        """Indexed [x, z]."""
        for room in self.rooms:
            self.pixels[self._place_of(room)] = (*BORDER, 255)
        for number, room in enumerate(self.rooms):
            self._paint(number, room)

    def sector_at(self, x: float, z: float) -> tuple[Room, Cell] | None:
        column, row = int(x // 1) - self.x, int(z // 1) - self.z
        is_inside = 0 <= column < self.size[0] and 0 <= row < self.size[1]
        if not is_inside or (owner := self._owners[column, row]) < 0:
            return None
        return self.rooms[owner], self.rooms[owner].cell_at(x * SECTOR, z * SECTOR)

    def box_at(self, room: Room, cell: Cell) -> int:
        return int(self._boxes[room.x + cell[0] - self.x, room.z + cell[1] - self.z])

    def pins(self) -> list[Pin]:
        return [
            self.pin(item.id, item.name, item.object, item.position[0], item.position[2], item.yaw)
            for item in self.level.items
        ]

    def pin(self, identifier: Id, name: str, kind: Id, x: float, z: float, yaw: int) -> Pin:
        found = self.objects.get(kind)
        colour = ITEMS.get(found.behaviour if found else "", OTHER_ITEM)
        return Pin(identifier, name, x / SECTOR, z / SECTOR, yaw, colour)

    def outlines(self) -> Iterator[Outline]:
        if self.layers.boxes:
            yield Outline(self._borders(self._boxes), BOX, 1)
        yield Outline(self._borders(self._owners), ROOM, 2.5)
        yield Outline(list(self._portals()), PORTAL, 2.5, dashed=True)
        if self.layers.triggers:
            shown = {room.id: room for room in self.rooms}
            yield from self._triggers(shown)

    def _place_of(self, room: Room, border: int = 0) -> tuple[slice, slice]:
        x, z = room.x - self.x, room.z - self.z
        return np.s_[x + border : x + room.size[0] - border, z + border : z + room.size[1] - border]

    def _paint(self, number: int, room: Room) -> None:
        stored = self.navigation.rooms.get(room.id)
        fits = stored is not None and stored.of_sector.shape == room.size
        is_wall = room.flags & Flag.WALL != 0
        boxes = np.where(is_wall, NO_BOX, stored.of_sector if stored and fits else NO_BOX)
        colours = np.full((*room.size, 3), WATER if room.water else FLOOR, float)
        if self.layers.zones:
            of_box = self.navigation.zones_of(self.layers.zones, self.layers.flipped)
            zones = np.array([*of_box, NO_ZONE])[boxes]
            colours[:] = ZONES[(zones - 1) % len(ZONES)]
            colours[zones == NO_ZONE] = NO_ZONE_FILL
        colours[room.flags & Flag.LAVA != 0] = LAVA
        if not is_wall.all():
            usual = np.median(room.floor[~is_wall])
            colours *= (1 + 0.06 * (room.floor - usual)).clip(0.6, 1.3)[..., None]
        for cell in room.leads_to[Side.FLOOR]:
            colours[cell] *= 0.55
        colours[is_wall] = WALL
        inner, place = np.s_[1:-1, 1:-1], self._place_of(room, border=1)
        # A room's walls do not hide another room's floor, unless it is the current room.
        shows = ~is_wall[inner] | (self._owners[place] < 0) | (room is self.rooms[-1])
        self.pixels[place][shows, :3] = colours[inner][shows].clip(0, 255)
        self._owners[place][shows] = number
        self._boxes[place][shows] = boxes[inner][shows]

    def _borders(self, regions: Ints) -> list[Segment]:
        """The edges between cells that hold different numbers."""
        padded = np.pad(regions, 1, constant_values=-1)
        corner = (self.x, self.z)
        upright = (np.argwhere(padded[1:, 1:-1] != padded[:-1, 1:-1]) + corner).tolist()
        level = (np.argwhere(padded[1:-1, 1:] != padded[1:-1, :-1]) + corner).tolist()
        return [(x, z, x, z + 1) for x, z in upright] + [(x, z, x + 1, z) for x, z in level]

    def _portals(self) -> Iterator[Segment]:
        for room in self.rooms[-1:]:
            for x, z in room.leads_to[Side.WALL]:
                for i, k in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                    if room.is_inner((x + i, z + k)):
                        west, south = room.x + x + max(i, 0), room.z + z + max(k, 0)
                        yield west, south, west + abs(k), south + abs(i)
            for side in (Side.FLOOR, Side.CEILING):
                yield from outline_of(room, room.leads_to[side], inset=0.04)

    def _triggers(self, shown: Mapping[Id, Room]) -> Iterator[Outline]:
        frames: list[Segment] = []
        wires: list[Segment] = []
        for trigger in self.level.triggers:
            if (room := shown.get(trigger.room)) is None or not trigger.cells:
                continue
            frames += outline_of(room, trigger.cells, inset=0.12)
            x, z = np.add(trigger.cells[len(trigger.cells) // 2], (room.x + 0.5, room.z + 0.5))
            for action in trigger.actions:
                if item := self.level.items.get(action.target):
                    wires.append((x, z, item.position[0] / SECTOR, item.position[2] / SECTOR))
        yield Outline(frames, TRIGGER, 2.5)
        yield Outline(wires, TRIGGER, 1.5, dashed=True)


def outline_of(room: Room, cells: Iterable[Cell], inset: float = 0) -> list[Segment]:
    """The line round some cells, drawn a little inside them."""
    area = set(cells)
    segments = []
    for x, z in area:
        west, south = (
            room.x + x + inset * ((x - 1, z) not in area),
            room.z + z + inset * ((x, z - 1) not in area),
        )
        east, north = (
            room.x + x + 1 - inset * ((x + 1, z) not in area),
            room.z + z + 1 - inset * ((x, z + 1) not in area),
        )
        sides = {
            (x - 1, z): (west, south, west, north),
            (x + 1, z): (east, south, east, north),
            (x, z - 1): (west, south, east, south),
            (x, z + 1): (west, north, east, north),
        }
        segments += [side for beyond, side in sides.items() if beyond not in area]
    return segments


def _far_to_near(rooms: Iterable[Room], current: Room | None) -> list[Room]:
    if current is None:
        return sorted(rooms, key=lambda room: int(room.floor.max()))
    height = int(current.floor.max())
    return sorted(rooms, key=lambda r: (r.id == current.id, -abs(int(r.floor.max()) - height)))

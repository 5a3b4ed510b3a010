"""Growing a box from every sector. Sectors that grow the same box share it."""

from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from engine.model.base import Id, Table, frozen
from engine.model.navigation import NO_BOX, RoomBoxes
from engine.model.room import Cell, Rectangle, Room
from formats.tr.tomb_editor_nav.floors import Floor, Floors

WEST, SOUTH, EAST, NORTH = range(4)
"""The sides, as indexes into a `Rectangle`."""

_OUTWARDS = (-1, -1, 1, 1)


@dataclass
class GrownBox:
    area: Rectangle
    floor: Floor
    """That of the first sector that grew it."""
    room: Id
    """The room that its overlaps are looked for from, and that says whether it is in water."""
    flip_states: set[bool]


class Edge(NamedTuple):
    """One side of a rectangle of sectors."""

    side: int
    line: int
    """The X of a west or east side, or the Z of the others."""
    first: int
    last: int

    def steps(self) -> list[tuple[Cell, Cell]]:
        """Return each place along it with the one just outside, from west or south."""
        inner, outer = self.line, self.line + _OUTWARDS[self.side]
        along = range(self.first, self.last + 1)
        if self.side in (WEST, EAST):
            return [((inner, z), (outer, z)) for z in along]
        return [((x, inner), (x, outer)) for x in along]


def grow_boxes(floors: Floors) -> tuple[list[GrownBox], Table[RoomBoxes]]:
    """Return the boxes, numbered as they are first grown, and each sector's box."""
    level, grower = floors.level, _Grower(floors)
    boxes: list[GrownBox] = []
    numbers: dict[tuple[Rectangle, int, bool], int] = {}
    grids = {}
    for room in sorted(level.rooms.by_id(), key=lambda it: it.id in level.alternates):
        grid = grids[room.id] = np.full(room.size, NO_BOX)
        for z, x in product(range(1, room.size[1] - 1), range(1, room.size[0] - 1)):
            if not floors.is_walkable(room, (x, z)) or not (box := grower.box_from(room, (x, z))):
                continue
            is_deep = room.water and not box.floor.is_shallow
            number = numbers.setdefault((box.area, box.floor.height, is_deep), len(boxes))
            if number == len(boxes):
                boxes.append(box)
            boxes[number].flip_states |= box.flip_states
            if is_deep:
                boxes[number].room = box.room
            grid[x, z] = number
    for box in boxes:
        if box.room not in level.flip_partners:
            box.flip_states = {False, True}
    return boxes, Table(RoomBoxes(room.id, frozen(grids[room.id])) for room in level.rooms)


class _Grower:
    """Grows boxes, and remembers each edge that it has tried, since neighbours try the same."""

    def __init__(self, floors: Floors) -> None:
        self._floors = floors
        self._tried: dict[tuple[object, ...], tuple[Id | None, bool]] = {}

    def box_from(self, room: Room, cell: Cell) -> GrownBox | None:
        floors, place = self._floors, (room.x + cell[0], room.z + cell[1])
        floors.allows_slopes = False
        home, floor = floors.look(floors.room_of(room.id, place) or room.id, place)
        if floor is None:
            return None
        area = floor.own_box or self._grown(room.id, place, floor)
        return GrownBox(area, floor, home, {room.id in floors.level.alternates})

    def _grown(self, start: Id, place: Cell, floor: Floor) -> Rectangle:
        """Move each side out by a sector in turn, until all four have been stopped."""
        floors, area = self._floors, [*place, *place]
        growing = dict.fromkeys((SOUTH, EAST, NORTH, WEST), start)
        while growing:
            for side, room in list(growing.items()):
                edge = side, area[side], area[1 - side % 2], area[3 - side % 2]
                key = room, edge, floor.height, floor.has_monkey_swing, floors.allows_slopes
                if (known := self._tried.get(key)) is None:
                    reached = self._room_beyond(room, Edge(*edge), floor)
                    known = self._tried[key] = reached, floors.allows_slopes
                beyond, floors.allows_slopes = known
                if beyond is None:
                    del growing[side]
                else:
                    growing[side] = beyond
                    area[side] += _OUTWARDS[side]
        return area[WEST], area[SOUTH], area[EAST], area[NORTH]

    def _room_beyond(self, start: Id, edge: Edge, floor: Floor) -> Id | None:
        """Return the room that a side is in once it has moved out, or None if it cannot."""
        look, flips = self._floors.look, self._floors.level.flip_partners

        def fits(other: Floor | None) -> bool:
            return other is not None and other.height == floor.height and not other.own_box

        room, first = start, None
        # Each side is followed anticlockwise.
        for inner, outer in edge.steps()[:: -1 if edge.side in (NORTH, WEST) else 1]:
            within, found = look(room, inner)
            if not fits(found):
                return None
            beyond, found = look(within, outer)
            if not found or not fits(found) or found.has_monkey_swing != floor.has_monkey_swing:
                return None
            first = first or beyond
            if not room == within == beyond:
                if beyond != start and (beyond in flips or start in flips):
                    return None
                room, found = look(start, outer)
                if not fits(found):
                    return None
        return first

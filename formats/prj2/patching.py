"""What the writers share: the numbers that things get, and replacing chunks in a list."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import count
from typing import NamedTuple

from engine.model.base import Id, Point
from engine.model.heights import CLICK, SECTOR
from engine.model.level import Level
from engine.model.room import Cell, Rectangle, Room
from formats.chunks import Chunk, chunk
from formats.prj2.reader import Reading
from formats.prj2.records import Kind, Record
from formats.tr.games import Game


class Placement(NamedTuple):
    """A record and the room that it is written in."""

    room: Id
    record: Record
    follows: int | None = None
    """The id of the stored record whose place in the list it takes. None is the end."""


class Draft:
    """A level as it was read and as it is to be saved, with the numbers that the file gives it.

    Whatever was read keeps its number, and no number of something deleted is used again. So the
    chunks that are only kept still name what they named.
    """

    def __init__(self, reading: Reading, level: Level) -> None:
        self.reading, self.stored, self.level = reading, reading.stored, level
        (self.before,) = reading.project.levels
        self.is_tomb_engine = self.stored.game is Game.TombEngine
        self.stored_rooms = {room.id: room for room in self.stored.rooms}
        self.origins = {room.id: self._origin(room) for room in level.rooms}
        self._free_ids = count(max(self.stored.records, default=-1) + 1)
        self.record_ids: dict[Id, int] = {}
        """The id of each placed thing's record."""
        named = (it.get("room") for _, it in self.stored.records.values() if it.kind is Kind.PORTAL)
        free = count(max([-1, *named, *(room.number for room in self.stored.rooms)]) + 1)
        self.room_numbers = {
            it.id: self.stored_rooms[it.id].number if it.id in self.stored_rooms else next(free)
            for it in level.rooms.by_id()
        }

    def new_id(self) -> int:
        return next(self._free_ids)

    def is_in_place(self, room: Id) -> bool:
        """Return whether a room covers the same sectors as when it was read."""
        old, new = self.before.rooms.get(room), self.level.rooms.get(room)
        return bool(old and new and (old.x, old.z, old.size) == (new.x, new.z, new.size))

    def cell_shift(self, room: Room) -> Cell:
        """Return what to add to a resized room's cell to get the cell that it was read as."""
        old = self.before.rooms.get(room.id)
        return (room.x - old.x, room.z - old.z) if old and old.size != room.size else (0, 0)

    def _origin(self, room: Room) -> Point:
        """Return where a room's heights count from. That rises with it, so its sectors stay."""
        old = self.before.rooms.get(room.id)
        y = int(room.floor_corners.min()) // CLICK * CLICK
        if old is not None:
            rise = int(room.floor_corners.min() - old.floor_corners.min())
            is_whole = rise == room.ceiling_corners.max() - old.ceiling_corners.max()
            y = self.stored_rooms[room.id].origin[1] + (rise if is_whole else 0)
        return room.x * SECTOR, y, room.z * SECTOR


def with_payloads(
    children: Iterable[Chunk], payloads: Mapping[bytes, bytes], without: Collection[bytes] = ()
) -> list[Chunk]:
    """Return a list with these payloads in its chunks of those names, or else at its end.

    The chunks that `without` names are left out, unless they get a payload.
    """
    kept = [
        it.with_payload(payloads[it.name]) if it.name in payloads else it
        for it in children
        if it.name in payloads or it.name not in without
    ]
    present = {it.name for it in kept}
    return [*kept, *(chunk(name, new) for name, new in payloads.items() if name not in present)]


def rectangles(cells: Iterable[Cell]) -> Iterator[Rectangle]:
    """Yield rectangles that cover these cells exactly, without overlapping."""
    left = set(cells)
    for west, south in sorted(left):
        if (west, south) not in left:
            continue
        east, north = west, south
        while (west, north + 1) in left:
            north += 1
        rows = range(south, north + 1)
        while all((east + 1, z) in left for z in rows):
            east += 1
        left -= {(x, z) for x in range(west, east + 1) for z in rows}
        yield west, south, east, north

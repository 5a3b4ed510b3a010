"""A .prj2 as it is stored: its settings, and its rooms with their sectors and records."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import NamedTuple

from engine.model.base import Id, Point
from engine.model.heights import CLICK, SECTOR
from engine.model.room import Cell
from formats import limits
from formats.chunks import VECTOR, Chunk, ChunkFile, DamagedChunk, parent, read_file
from formats.errors import FormatError
from formats.prj2.records import Kind, Record, read_record
from formats.prj2.sectors import Sector, Sectors, read_sectors
from formats.progress import Progress, no_progress, with_progress
from formats.tr.games import Game
from formats.tr.ids import id_of

MAGIC = b"PRJ2"
RECORDS = limits.Limit(100_000, "objects, lights, portals and triggers")
SMALLEST_SIDE = 3


class StoredRoom(NamedTuple):
    """One `TeRoom`."""

    chunk: Chunk
    number: int
    """The number by which portals, triggers and its flip twin name it."""
    size: Cell
    parts: Mapping[bytes, Chunk]
    """The room's chunks, by name."""
    origin: Point
    """Where its cell (0, 0) and its height 0 are in the level, in units."""
    sectors: Sectors
    records: list[Record]

    @property
    def id(self) -> Id:
        return id_of("room", self.number)

    def of_kind(self, kind: Kind) -> Iterator[Record]:
        return (record for record in self.records if record.kind is kind)


@dataclass(frozen=True)
class StoredProject:
    """A whole file. Its rooms' numbers and its records' ids have been made unique."""

    path: Path
    file: ChunkFile
    settings: Chunk
    game: Game
    rooms: list[StoredRoom]

    @cached_property
    def records(self) -> dict[int, tuple[StoredRoom, Record]]:
        """Return each record of a known kind, with its room, by its id."""
        return {it.id: (room, it) for room in self.rooms for it in room.records if it.values}

    @cached_property
    def legacy(self) -> tuple[bool, bool]:
        """Return whether any floor, and whether any ceiling, is in the oldest chunks."""
        rooms = [room.sectors.legacy for room in self.rooms]
        return any(floor for floor, _ in rooms), any(ceiling for _, ceiling in rooms)

    def entries(self, table: bytes, entry: bytes) -> list[dict[bytes, Chunk]]:
        """Return the chunks of each entry in one of the settings' lists."""
        listed = self.settings.by_name().get(table)
        return [it.by_name() for it in (listed.children() if listed else ()) if it.name == entry]


def read_stored(content: bytes, path: Path, progress: Progress = no_progress) -> StoredProject:
    """Parse a file. Raise `FormatError` if it is over a limit, or `DamagedChunk`."""
    file = read_file(content, MAGIC, path)
    top = file.root.by_name()
    settings = top.get(b"TeSettings") or parent(b"TeSettings", [])
    if b"TeRooms" not in top:
        raise FormatError(path, "has no list of rooms")
    chunks = [it for it in top[b"TeRooms"].children() if it.name == b"TeRoom"]
    limits.ROOMS.require(len(chunks), path)
    sizes = [_size_of(it) for it in chunks]
    limits.SECTORS.require(sum(width * depth for width, depth in sizes), path)
    parts = [it.by_name(fields_size(it)) for it in chunks]
    placed = [it[b"TeObjects"].children() if b"TeObjects" in it else [] for it in parts]
    RECORDS.require(sum(map(len, placed)), path)
    records = _with_unique_ids([list(map(read_record, each)) for each in placed])
    limits.ITEMS.require(sum(it.kind is Kind.MOVEABLE for each in records for it in each), path)
    numbers = _unique([it[b"TeI"].as_int() if b"TeI" in it else -1 for it in parts])
    seen: dict[bytes, Sector] = {}
    rooms = []
    for n in with_progress(range(len(chunks)), "Reading rooms", progress):
        origin = _origin(parts[n])
        sectors = read_sectors(parts[n].get(b"TeSecs"), sizes[n], origin[1], seen)
        rooms.append(
            StoredRoom(chunks[n], numbers[n], sizes[n], parts[n], origin, sectors, records[n])
        )
    return StoredProject(path, file, settings, _game(settings, path), rooms)


def fields_size(room: Chunk) -> int:
    """Return how many bytes come before a room's chunks."""
    cursor = room.fields()
    cursor.lebs(2)
    return cursor.used


def _size_of(room: Chunk) -> Cell:
    width, depth = room.fields().lebs(2)
    if min(width, depth) < SMALLEST_SIDE:
        raise DamagedChunk(f"the room at byte {room.head:,} is {width:,} by {depth:,} sectors")
    return width, depth


def _origin(parts: Mapping[bytes, Chunk]) -> Point:
    place = parts.get(b"TePos2") or parts.get(b"TePos")
    x, y, z = place.unpack(VECTOR) if place else (0, 0, 0)
    if not max(abs(x), abs(y), abs(z)) < 1 << 20:
        raise DamagedChunk("a room's position is out of all range")
    return round(x) * SECTOR, round(y if b"TePos2" in parts else y * CLICK), round(z) * SECTOR


def _game(settings: Chunk, path: Path) -> Game:
    stored = settings.by_name().get(b"TeGameVersion")
    number = stored.as_int() if stored else Game.TR4.value
    if number not in {game.value for game in Game}:
        raise FormatError(
            path, f"is for game number {number}, which this Sectorsmith does not know"
        )
    return Game(number)


def _unique(numbers: list[int]) -> list[int]:
    """Return the numbers, with a new one for each that is negative or repeats an earlier one."""
    free, taken = count(max([-1, *numbers]) + 1), set()
    unique = []
    for number in numbers:
        unique.append(next(free) if number < 0 or number in taken else number)
        taken.add(number)
    return unique


def _with_unique_ids(rooms: list[list[Record]]) -> list[list[Record]]:
    ids = iter(_unique([it.id for records in rooms for it in records if it.values]))
    return [[it.patched({"id": next(ids)}) if it.values else it for it in each] for each in rooms]

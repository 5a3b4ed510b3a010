"""What a level file has no place for, kept in a folder beside it: names, and box overrides."""

from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from engine.model.base import Frozen, Id, Table
from engine.model.level import Level
from engine.model.navigation import LinkOverride
from engine.model.room import Rectangle
from formats.files import in_sidecar
from formats.ledger import Ledger
from formats.project.text import decode, encode
from formats.tr1.ids import id_of

VERSION = 1

_NAMED = {"room": "rooms", "item": "items", "viewpoint": "viewpoints"}


class Notes(Frozen, frozen=True):
    """Ids here are those that the saved level gives when it is read."""

    version: int
    names: dict[Id, str] = msgspec.field(default_factory=dict)
    currents: tuple[Id, ...] = ()
    drawn_boxes: dict[Id, tuple[Rectangle, ...]] = msgspec.field(default_factory=dict)
    links: tuple[LinkOverride, ...] = ()


def notes_path(level: Path) -> Path:
    return in_sidecar(level, "notes.json")


def read_notes(level: Path, ledger: Ledger) -> Notes:
    path = notes_path(level)
    return decode(ledger.read(path), Notes, path) if path.is_file() else Notes(VERSION)


def with_notes(level: Level, notes: Notes) -> Level:
    if notes == Notes(VERSION):
        return level

    def named(table: Table[Any]) -> Table[Any]:
        return table.put(*(replace(row, name=notes.names.get(row.id, row.name)) for row in table))

    rooms = Table(replace(r, drawn_boxes=notes.drawn_boxes.get(r.id, ())) for r in level.rooms)
    level = replace(level, rooms=rooms, links=Table(notes.links))
    return replace(level, **{field: named(getattr(level, field)) for field in _NAMED.values()})


def notes_files(path: Path, level: Level, as_read: Level) -> dict[Path, bytes]:
    """`as_read` is what the saved file alone gives. No folder is made if that says it all."""
    saved_as, names = {}, {}
    for kind, field in _NAMED.items():
        for number, row in enumerate(getattr(level, field).by_id()):
            saved_as[row.id] = name = id_of(kind, number)
            if row.name != getattr(as_read, field)[name].name:
                names[name] = row.name
    currents = (saved_as[each.id] for each in level.viewpoints if not each.room)
    notes = Notes(
        VERSION,
        names,
        tuple(name for name in currents if as_read.viewpoints[name].room),
        {saved_as[room.id]: room.drawn_boxes for room in level.rooms if room.drawn_boxes},
        tuple(
            replace(link, ends=tuple((saved_as.get(room, room), cell) for room, cell in link.ends))
            for link in level.links.by_id()
        ),
    )
    is_needed = notes != Notes(VERSION) or notes_path(path).is_file()
    return {notes_path(path): encode(notes)} if is_needed else {}

"""A project's level.json: what a .prj2 has no place for, and where its files were located."""

from collections import Counter
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from engine.model.base import Frozen, Id, Table
from engine.model.level import Item, Level, Viewpoint
from engine.model.navigation import LinkOverride
from engine.model.room import Rectangle
from engine.model.soft_lock_keys import renumbered_keys
from formats.io.file_tracker import FileTracker
from formats.io.files import in_sidecar
from formats.limits import LARGEST_TEXT
from formats.project.decoding import require_version
from formats.project.text import decode, encode

VERSION = 1
NOTES_FILE = "level.json"


class LevelNotes(Frozen, frozen=True):
    """The contents of level.json."""

    version: int
    located: dict[str, str] = msgspec.field(default_factory=dict)
    """For a path in the project, the file to read instead, from the project's folder."""
    names: dict[str, str] = msgspec.field(default_factory=dict)
    """Names by object and position, since Tomb Editor gives things new ids at each save."""
    drawn_boxes: dict[Id, tuple[Rectangle, ...]] = msgspec.field(default_factory=dict)
    links: tuple[LinkOverride, ...] = ()
    meant_soft_locks: tuple[str, ...] = ()
    """As in the level, but with an item's key in `names` for its id."""


NO_NOTES = LevelNotes(VERSION)


def read_notes(project: Path, tracker: FileTracker) -> LevelNotes:
    """Return the notes beside a project, or raise `FormatError` if they are damaged."""
    path = in_sidecar(project, NOTES_FILE)
    if not path.is_file():
        return NO_NOTES
    content = tracker.read(path, LARGEST_TEXT)
    require_version(content, VERSION, "this file", path)
    return decode(content, LevelNotes, path)


def notes_file(project: Path, notes: LevelNotes) -> dict[Path, bytes]:
    """Return the file to write, unless there is nothing to note and no such file yet."""
    path = in_sidecar(project, NOTES_FILE)
    return {path: encode(notes)} if notes != NO_NOTES or path.is_file() else {}


def with_notes(level: Level, notes: LevelNotes) -> Level:
    """Return the level with those of its notes that still fit it."""

    places = _places(level)
    ids = {place: name for name, place in places.items()} | {it.id: it.id for it in level.rooms}

    def named(table: Table[Any]) -> Table[Any]:
        names = ((it, notes.names.get(places[it.id])) for it in table)
        return table.put(*(replace(it, name=name) for it, name in names if name))

    def fits(room: Id, *cells: tuple[int, int]) -> bool:
        return room in level.rooms and all(map(level.rooms[room].is_inner, cells))

    boxed = (
        replace(level.rooms[room], drawn_boxes=tuple(b for b in boxes if fits(room, b[:2], b[2:])))
        for room, boxes in notes.drawn_boxes.items()
        if fits(room)
    )
    return replace(
        level,
        rooms=level.rooms.put(*boxed),
        items=named(level.items),
        viewpoints=named(level.viewpoints),
        links=Table(it for it in notes.links if all(fits(*end) for end in it.ends)),
        meant_soft_locks=renumbered_keys(notes.meant_soft_locks, ids),
    )


def notes_of(level: Level, saved: Level, ids: dict[Id, Id]) -> LevelNotes:
    """Return what a level has and `saved`, which its file alone gives, does not.

    `ids` has the id in `saved` of each room, item and viewpoint.
    """
    read_as = {it.id: it.name for table in (saved.items, saved.viewpoints) for it in table}
    names = {ids[it.id]: it.name for table in (level.items, level.viewpoints) for it in table}
    places = _places(saved)
    return LevelNotes(
        VERSION,
        names={places[it]: name for it, name in names.items() if name != read_as[it]},
        drawn_boxes={ids[it.id]: it.drawn_boxes for it in level.rooms if it.drawn_boxes},
        links=tuple(
            replace(link, ends=tuple((ids.get(room, room), cell) for room, cell in link.ends))
            for link in level.links.by_id()
        ),
        meant_soft_locks=renumbered_keys(
            level.meant_soft_locks, {name: places.get(new, new) for name, new in ids.items()}
        ),
    )


def _places(level: Level) -> dict[Id, str]:
    """Return each item's and viewpoint's key in `names`. Those in one place are numbered."""
    places, seen = {}, Counter[str]()
    things: list[Item | Viewpoint] = [*level.items, *level.viewpoints]
    for thing in things:
        kind = thing.object if isinstance(thing, Item) else "viewpoint"
        place = " ".join(map(str, [kind, *thing.position]))
        seen[place] += 1
        places[thing.id] = place if seen[place] == 1 else f"{place} #{seen[place]}"
    return places

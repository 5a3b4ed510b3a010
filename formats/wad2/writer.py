"""Patching a project's objects into a library. The chunks that were not edited stay as read."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from engine.model.base import Table
from engine.model.objects import Object, Scenery
from engine.model.project import Project
from formats.chunks import Chunk, chunk, leb, new_file, parent, reading
from formats.errors import Unstorable
from formats.progress import Progress, no_progress, with_progress
from formats.tr.games import Game
from formats.tr.ids import number_of
from formats.wad2.library import Library, decode
from formats.wad2.sections import (
    GAME,
    MAGIC,
    MOVEABLES,
    SECTIONS,
    SEQUENCES,
    SOUND_SYSTEM,
    SOUNDS_IN_CATALOGUES,
    STATICS,
    Section,
    parse,
)
from formats.wad2.write_art import ArtWriter
from formats.wad2.write_objects import moveable_chunk, sequence_chunk, static_chunk

Row = TypeVar("Row", Object, Scenery)


def empty_library(game: Game) -> Library:
    """Return a library for a game with nothing in it."""
    settings = [chunk(GAME, leb(game.value)), chunk(SOUND_SYSTEM, leb(SOUNDS_IN_CATALOGUES))]
    content = new_file(MAGIC, [*settings, *(parent(it.name, []) for it in SECTIONS)])
    return decode(parse(content, Path("new.wad2")), "new")


def write_library(library: Library, project: Project, progress: Progress = no_progress) -> bytes:
    """Return the library's file with a project's objects, whose ids must be those of slots."""
    before, entries, art = library.project, library.sections.entries, ArtWriter(library, project)

    def written(
        section: Section,
        kind: str,
        rows: Sequence[Row],
        as_read: Table[Row],
        write: Callable[[int, Row, Row | None, Chunk | None, ArtWriter], Chunk],
    ) -> dict[int, Chunk]:
        chunks = {}
        for row in with_progress(rows, "Writing objects", progress):
            if (number := number_of(kind, row.id)) is None or number < 0:
                raise Unstorable(f"{row.name} is in none of the game's slots")
            stored = entries[section].get(number)
            chunks[number] = write(number, row, as_read.get(row.id), stored, art)
        return chunks

    def is_moveable(obj: Object) -> bool:
        is_empty = not (obj.bones or obj.billboards)
        return bool(obj.bones) or (is_empty and number_of("object", obj.id) in entries[MOVEABLES])

    moveables = [it for it in project.objects if is_moveable(it)]
    sequences = [
        it
        for it in project.objects
        if not is_moveable(it) and (it.billboards or it.id in before.objects)
    ]
    with reading(library.sections.path):
        wanted = {
            MOVEABLES: written(MOVEABLES, "object", moveables, before.objects, moveable_chunk),
            SEQUENCES: written(SEQUENCES, "object", sequences, before.objects, sequence_chunk),
            STATICS: written(STATICS, "scenery", [*project.scenery], before.scenery, static_chunk),
        }
        # A sprite sequence that shares its slot with a moveable was not read.
        hidden = {n: it for n, it in entries[SEQUENCES].items() if n in entries[MOVEABLES]}
        wanted[SEQUENCES] = hidden | wanted[SEQUENCES]
        file = library.sections.file
        top = file.root.children()
        for section, added in art.added.items():
            if added:
                place = _place_of(section, top)
                top[place] = top[place].with_children([*top[place].children(), *added])
        for section, chunks in wanted.items():
            if not _are_same(chunks, entries[section]):
                place = _place_of(section, top)
                children = _with_entries(top[place].children(), section, entries[section], chunks)
                top[place] = top[place].with_children(children)
        return file.with_root(file.root.with_children(top))


def _are_same(chunks: dict[int, Chunk], as_read: dict[int, Chunk]) -> bool:
    return len(chunks) == len(as_read) and all(as_read.get(n) is it for n, it in chunks.items())


def _place_of(section: Section, top: list[Chunk]) -> int:
    """Return where the file's list has a section, after adding an empty one if it has none."""
    if places := [n for n, it in enumerate(top) if it.name == section.name]:
        return places[-1]
    earlier = [it.name for it in SECTIONS[: SECTIONS.index(section)]] + [GAME, SOUND_SYSTEM]
    place = max((n + 1 for n, it in enumerate(top) if it.name in earlier), default=0)
    top.insert(place, parent(section.name, []))
    return place


def _with_entries(
    children: list[Chunk], section: Section, as_read: dict[int, Chunk], wanted: dict[int, Chunk]
) -> Iterable[Chunk]:
    """Yield a section's list with the `wanted` chunk in each slot. New slots go in order."""
    new = sorted(wanted.keys() - as_read.keys(), reverse=True)
    for child in children:
        if child.name not in section.entries:
            yield child
            continue
        slot = child.as_int()
        while new and new[-1] < slot:
            yield wanted[new.pop()]
        if slot in wanted:
            yield wanted[slot] if child.head == as_read[slot].head else child
    yield from (wanted[slot] for slot in reversed(new))

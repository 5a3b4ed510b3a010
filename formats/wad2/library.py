"""Reading a .wad2 as a project without levels, and combining several."""

from collections.abc import Container, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.model.art import Mesh
from engine.model.base import Id, Table
from engine.model.project import Project
from formats.chunks import Chunk, reading
from formats.errors import FormatError
from formats.io.file_tracker import FileTracker
from formats.io.files import read_file
from formats.progress import Progress, no_progress, with_progress
from formats.tr.games import Game
from formats.tr.ids import id_of
from formats.tr.sidecar import with_names
from formats.wad2.notes import read_notes
from formats.wad2.read_art import ArtReader
from formats.wad2.read_objects import ObjectReader
from formats.wad2.sections import MOVEABLES, SEQUENCES, STATICS, Sections, parse


class Library(NamedTuple):
    """A library's chunks, and what was read from them."""

    sections: Sections
    project: Project
    texture_numbers: dict[Id, int]
    """The file's number for each asset that is one of its textures."""
    meshes: dict[tuple[Id, ...], list[tuple[Mesh, Chunk]]]
    """Each mesh with its chunk, by the mesh's tiles."""


def read_library(
    path: Path, prefix: str, game: Game | None = None, known: Container[Id] = ()
) -> Project:
    """Return a library's objects, static meshes, tiles and pictures, or raise `FormatError`.

    The ids of its tiles and pictures start with `prefix`. Its slots mean what they do in `game`,
    or else in its own. The objects and static meshes that are `known` are left out.
    """
    project = decode(parse(read_file(path), path), prefix, game, known).project
    with suppress(FormatError):  # Opening the library itself tells of damaged notes.
        return with_names(project, read_notes(path, FileTracker()))
    return project


def decode(
    sections: Sections,
    prefix: str,
    game: Game | None = None,
    known: Container[Id] = (),
    progress: Progress = no_progress,
) -> Library:
    """Decode a library's sections. A sprite sequence in a moveable's slot is left out."""
    game, entries = game or sections.game, sections.entries
    art = ArtReader(sections, prefix)
    reader = ObjectReader(sections, art, game)
    wanted = {
        n for n in {*entries[MOVEABLES], *entries[SEQUENCES]} if id_of("object", n) not in known
    }
    with reading(sections.path):
        objects = Table(
            reader.moveable(number, entries[MOVEABLES][number])
            if number in entries[MOVEABLES]
            else reader.sequence(number, entries[SEQUENCES][number])
            for number in with_progress(sorted(wanted), "Reading objects", progress)
        )
        scenery = Table(
            reader.static(number, static)
            for number, static in entries[STATICS].items()
            if id_of("scenery", number) not in known
        )
    project = Project(
        sections.path.stem,
        game.rules,
        game=game.name,
        objects=objects,
        scenery=scenery,
        tiles=Table(art.tiles.values()),
        assets=Table(art.assets.values()),
    )
    return Library(sections, project, art.texture_numbers, art.meshes)


def combined(libraries: Sequence[Project]) -> Project:
    """Return the first library with what only the later ones have. There must be at least one."""
    tables: dict[str, Table[Any]] = {}
    for field in ("objects", "scenery", "tiles", "sounds", "assets"):
        rows: dict[Id, Any] = {}
        for library in libraries:
            rows |= {row.id: row for row in getattr(library, field) if row.id not in rows}
        tables[field] = Table(rows.values())
    return replace(libraries[0], **tables)

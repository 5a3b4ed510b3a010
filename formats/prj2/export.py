"""Exporting a level of rooms as a Tomb Editor project, with its library and textures."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from engine.model.base import Table, frozen
from engine.model.level import Item, Level
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.room import Flag
from engine.terrain.doorways import blockable_cells
from formats.errors import Unstorable
from formats.exporter import Exporter, ExportJob, copy_for_export
from formats.io.file_tracker import FileTracker
from formats.prj2.format import ENDINGS
from formats.prj2.reader import read_project
from formats.prj2.settings import empty_project
from formats.prj2.source import Prj2Source, free_place, reporting_unstorable, sidecar_files
from formats.prj2.stored import read_stored
from formats.prj2.writer import Written, write_project
from formats.progress import Progress, no_progress
from formats.tr.catalogue import placed_number
from formats.tr.games import game_of
from formats.tr.ids import id_of, number_of
from formats.wad2.export import BuiltLibrary, build_library, library_losses


def _build(project: Project, path: Path, progress: Progress) -> tuple[Path, BuiltLibrary, Written]:
    """Return the library's place, the library, and the project that names it."""
    game = game_of(project)
    library = build_library(project, game, progress)
    slotted = library.project

    def placed(item: Item) -> Item:
        name = id_of("object", placed_number(number_of("object", item.object) or 0, game))
        return replace(item, object=name) if name in slotted.objects else item

    marked = (_with_blockable_marks(it, slotted.objects) for it in slotted.levels)
    levels = (replace(it, items=Table(map(placed, it.items))) for it in marked)
    slotted = replace(slotted, levels=Table(levels))
    stored = read_stored(empty_project(game), path)
    reading = read_project(stored, Project("", game.rules), {}, path.stem)
    # What an earlier export of this name made is replaced along with it.
    replaceable = {path.with_suffix(".wad2")} if path.exists() else set()
    wad2 = free_place(path.with_suffix(".wad2"), library.content, replaceable)

    def place_for(name: str, content: bytes) -> Path:
        return free_place(path.with_name(f"{path.stem}-{name}"), content, set())

    return wad2, library, write_project(reading, slotted, path, wad2.name, place_for, progress)


def _with_blockable_marks(level: Level, objects: Table[Object]) -> Level:
    """Flag the sectors that doors and blocks close, which Tomb Editor does not find by itself."""
    rooms = level.rooms
    for name, cell in blockable_cells(level, objects):
        if (room := rooms[name]).is_inner(cell):
            flags = room.flags.copy()
            flags[cell] |= Flag.BLOCKABLE
            rooms = rooms.put(replace(room, flags=frozen(flags)))
    return replace(level, rooms=rooms)


def _write(job: ExportJob, path: Path, progress: Progress) -> None:
    if isinstance(job.source, Prj2Source):
        copy_for_export(job.source).export(job.project, path, progress)
        return
    with reporting_unstorable(path):
        wad2, library, written = _build(job.project, path, progress)
    tracker = FileTracker()
    sidecar = sidecar_files(path, written, library.project, {}, tracker)
    tracker.write(path, {**written.files, wad2: library.content, **sidecar}, progress=progress)


def _losses(job: ExportJob) -> Iterator[str]:
    if isinstance(job.source, Prj2Source):
        yield from job.source.export_losses(job.project)
        return
    yield from library_losses(job.project, game_of(job.project))
    try:
        yield from _build(job.project, Path("export.prj2"), no_progress)[2].losses
    except Unstorable as error:
        yield f"It cannot be written: {error}."
    for level in job.project.levels:
        if any(room.mesh for room in level.rooms):
            yield (
                "Faces are made anew from the sectors, with the nearest textures, and are lit "
                "anew by the rooms' lights."
            )
        if level.cutscene or level.demo:
            yield "The recorded demo and the cut-scene's camera are left out."
        if level.links or level.navigation or any(room.drawn_boxes for room in level.rooms):
            yield "Tomb Editor makes its own boxes and zones, without drawn boxes and links."
        if any(min(room.x, room.z) < 0 for room in level.rooms):
            yield "Rooms west or south of the origin are off Tomb Editor's map. Move them first."


TOMB_EDITOR_PROJECT = Exporter(
    "prj2",
    "Tomb Editor project",
    "One level as a .prj2, with its objects in a .wad2 and its textures beside it.",
    ENDINGS,
    _write,
    lambda job: "" if job.project.levels else "It has no level of rooms.",
    _losses,
    holds_one_level=True,
)

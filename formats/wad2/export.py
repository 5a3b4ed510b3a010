"""Exporting the objects of a project of rooms as a new .wad2."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from engine.model.base import Table
from engine.model.project import Project
from engine.model.references import Reference
from formats.exporter import Exporter, ExportJob, copy_for_export
from formats.io.file_tracker import FileTracker
from formats.phrases import first_few, listed
from formats.progress import Progress, no_progress
from formats.tr.export_conversion import unsupported_features, without_unsupported
from formats.tr.games import Game, game_of
from formats.tr.needed import only_needed
from formats.tr.placeholders import placeholder_objects
from formats.tr.slots import Slots
from formats.tr.writer import in_slots
from formats.wad2.format import ENDINGS
from formats.wad2.library import combined
from formats.wad2.notes import notes_file
from formats.wad2.source import LibrarySource, reporting_unstorable, without_silent_sounds
from formats.wad2.writer import empty_library, write_library

_MAX_NAMED = 12


class BuiltLibrary(NamedTuple):
    """A new library's file."""

    content: bytes
    numbers: dict[Reference, int]
    """The number that each of the project's objects, static meshes and sounds has in the game."""
    project: Project
    """The project with the ids and the objects that the file has."""

    def files(self, path: Path) -> dict[Path, bytes]:
        """Return the library at a path, and its sidecar's notes if it needs any."""
        return {path: self.content, **notes_file(path, self.project)}


def build_library(project: Project, game: Game, progress: Progress = no_progress) -> BuiltLibrary:
    """Return a library of all of a project's objects and static meshes, or raise `Unstorable`."""
    library = empty_library(game)
    project = _fitting_part(project)
    project = replace(project, objects=Table(map(without_unsupported, project.objects)))
    saved = in_slots(library.project, project)
    saved = replace(saved, objects=saved.objects.put(*placeholder_objects(library.project, saved)))
    return BuiltLibrary(write_library(library, saved, progress), Slots(project).numbers, saved)


def library_losses(project: Project, game: Game) -> Iterator[str]:
    """Yield a sentence for each thing of a project's objects that a library would lack."""
    whole, project, owners = project, _fitting_part(project), defaultdict(list)
    if names := [it.name for it in whole.objects if it.id not in project.objects]:
        unused = first_few(names, _MAX_NAMED)
        yield f"Objects that no level uses, since the game has too few slots for all: {unused}."
    for obj in project.objects:
        if lost := unsupported_features(obj):
            owners[f"{listed(lost)}, for which the game has no place"].append(obj.name)
    yield from (f"{listed(names)}: {lost}." for lost, names in owners.items())
    yield from Slots(project).errors
    if names := [it.name for it in project.sounds if it.files]:
        yield f"Sounds, which Tomb Editor keeps in its catalogues: {first_few(names, _MAX_NAMED)}."


def _fitting_part(project: Project) -> Project:
    """Return the project, or only what its levels use if the game has no slots for the rest."""
    project = without_silent_sounds(project)
    if not (project.levels and Slots(project).errors):
        return project
    used = combined([only_needed(project, level) for level in project.levels])
    return replace(used, levels=project.levels)


def _write(job: ExportJob, path: Path, progress: Progress) -> None:
    if isinstance(job.source, LibrarySource):
        copy_for_export(job.source).save(job.project, path, progress)
        return
    with reporting_unstorable(path):
        built = build_library(job.project, game_of(job.project), progress)
    FileTracker().write(path, built.files(path), progress=progress)


def _disabled_reason(job: ExportJob) -> str:
    project = job.project
    has_any = project.scenery or any(it.bones or it.billboards for it in project.objects)
    return "" if has_any and not project.stages else "It has no objects for a level of rooms."


def _losses(job: ExportJob) -> Iterator[str]:
    if isinstance(job.source, LibrarySource):
        return
    if job.project.levels:
        yield "The levels, since a library holds only objects and static meshes."
    yield from library_losses(job.project, game_of(job.project))


OBJECT_LIBRARY = Exporter(
    "wad2",
    "Object library for Tomb Editor",
    "All objects and static meshes, with their animations and textures, as a .wad2.",
    ENDINGS,
    _write,
    _disabled_reason,
    _losses,
)

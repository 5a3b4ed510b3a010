"""Exporting the objects of a project of rooms as a new .wad2."""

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
from formats.tr.export_conversion import without_unsupported
from formats.tr.games import Game, game_of
from formats.tr.ids import number_of
from formats.tr.later_moves import lost_moves
from formats.tr.level_losses import MOST_NAMED
from formats.tr.needed import only_needed
from formats.tr.object_losses import losses_between_games, object_losses
from formats.tr.other_games import for_game, without_unnumbered
from formats.tr.placeholders import placeholder_objects
from formats.tr.slots import Slots
from formats.tr.writer import in_slots
from formats.wad2.format import ENDINGS
from formats.wad2.library import combined
from formats.wad2.notes import notes_file
from formats.wad2.source import LibrarySource, reporting_unstorable, without_silent_sounds
from formats.wad2.writer import empty_library, write_library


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
    """Return a library of a project's objects and static meshes, or raise `Unstorable`."""
    library, project = empty_library(game), _fitting_part(_numbered_for(project, game))
    project = replace(project, objects=Table(map(without_unsupported, project.objects)))
    saved = in_slots(library.project, project)
    saved = replace(saved, objects=saved.objects.put(*placeholder_objects(library.project, saved)))
    return BuiltLibrary(write_library(library, saved, progress), Slots(project).numbers, saved)


def library_losses(project: Project, game: Game) -> Iterator[str]:
    """Yield a sentence for each thing of a project's objects that a library would lack."""
    if game_of(project).original is not game.original:
        yield from losses_between_games(project, game)
    whole = _numbered_for(project, game)
    written = _fitting_part(whole)
    yield from object_losses(written, in_library=True)
    rows = ((whole.objects, written.objects), (whole.scenery, written.scenery))
    if names := [it.name for every, kept in rows for it in every.by_id() if it.id not in kept]:
        yield f"Objects for which the game has too few slots: {first_few(names, MOST_NAMED)}."
    for obj in written.objects:
        if moves := lost_moves(whole.objects[obj.id], obj):
            yield f"{obj.name}: {listed(moves)}, which came with later games."
    if names := [it.name for it in written.sounds]:
        yield f"Sounds, which Tomb Editor keeps in its catalogues: {first_few(names, MOST_NAMED)}."


def _numbered_for(project: Project, game: Game) -> Project:
    """Return the project with this game's numbers. In its own game, Tomb Editor's slots stay."""
    project = without_silent_sounds(project)
    if game_of(project).original is game.original:
        return replace(project, game=game.name)
    return for_game(project, game)


def _fitting_part(project: Project) -> Project:
    """Return the project, or only what its levels use if the game has no slots for the rest."""
    if project.levels and Slots(project).errors:
        used = combined([only_needed(project, level) for level in project.levels])
        project = replace(used, levels=project.levels)
    return without_unnumbered(project)


def _without_placeholders(job: ExportJob) -> Project:
    """Return the project without what stands in for missing libraries, such as the starter hero."""
    project, source = job.project, job.source
    if not (source and source.placeholders):
        return project
    own = [it.id for it in source.project.objects if number_of("object", it.id) is None]
    edited = project.objects.differing(source.project.objects)
    gone = {*source.placeholders, *own} - edited - project.scenery.differing(source.project.scenery)
    objects, scenery = project.objects.without(*gone), project.scenery.without(*gone)
    return replace(project, objects=objects, scenery=scenery, levels=Table(), sounds=Table())


def _write(job: ExportJob, path: Path, progress: Progress) -> None:
    if isinstance(job.source, LibrarySource):
        copy_for_export(job.source).save(job.project, path, progress)
        return
    with reporting_unstorable(path):
        built = build_library(_without_placeholders(job), game_of(job.project), progress)
    FileTracker().write(path, built.files(path), progress=progress)


def _disabled_reason(job: ExportJob) -> str:
    project = _without_placeholders(job)
    has_any = project.scenery or any(it.bones or it.billboards for it in project.objects)
    if not has_any and job.source and job.source.placeholders:
        return "All its objects are placeholders. Locate its libraries first."
    return "" if has_any and not project.stages else "It has no objects for a level of rooms."


def _losses(job: ExportJob) -> Iterator[str]:
    if isinstance(job.source, LibrarySource):
        return
    if job.project.levels:
        yield "The levels, since a library holds only objects and static meshes."
    if job.source and job.source.placeholders:
        yield "The placeholders for objects whose libraries are missing."
    yield from library_losses(_without_placeholders(job), game_of(job.project))


OBJECT_LIBRARY = Exporter(
    "wad2",
    "Object library for Tomb Editor",
    "All objects and static meshes, with their animations and textures, as a .wad2.",
    ENDINGS,
    _write,
    _disabled_reason,
    _losses,
)

"""Imports files into a document without a window, for `sectorsmith import` and the API."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from editor.edits.existing_art import with_new_files
from editor.edits.import_objects import (
    import_objects,
    not_the_games_own,
    placeholders_in,
    suggested_swaps,
    without_foreign_gaps,
)
from editor.edits.objects import art, library
from editor.edits.paths import Refused
from editor.locations import Opened
from editor.lookup import find_by_name, object_named, unique_names, unknown_name_message
from engine.model.art import Sound
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import Reference, ResourceKind
from formats.errors import FormatError
from formats.opening import open_path
from formats.paths import fold_path
from formats.phrases import counted, listed
from formats.progress import Progress, no_progress
from formats.registry import all_formats, format_of, room_format
from formats.source import Feature, Source
from formats.sprites.frames import read_asset
from formats.sprites.reading import read_reels
from formats.sprites.sounds import SOUND_ENDINGS, read_sound


def import_files(
    opened: Opened, paths: Sequence[Path], names: Sequence[str]
) -> tuple[Project, list[str]]:
    """Return the project with objects, or pictures and sounds, from these files, and a report.

    `names` are the objects to take, or the one object that gets the pictures.
    """
    levels = [path for path in paths if _may_have_objects(path)]
    if not levels:
        return _import_art(opened, paths, names)
    if len(levels) < len(paths):
        raise Refused("Import levels and art separately, since an object's name could mean either.")
    return _import_objects(opened, levels, names)


def donor_endings() -> list[str]:
    """Return the endings of the levels, projects and libraries that objects can come from."""
    return [ending for each in all_formats() if each.has_room_objects for ending in each.endings]


def open_donor(opened: Opened, path: Path, progress: Progress = no_progress) -> Project:
    """Return what a file can give a document, with the numbers of the document's game."""
    source, game = open_path(path, progress), room_format(opened.project)
    objects = source.project.objects.without(*source.placeholders)
    scenery = source.project.scenery.without(*source.placeholders)
    if source.missing and not (objects or scenery):
        raise FormatError(path, f"its objects are in {source.missing[0].name}, which is missing")
    conventions = opened.source.conventions if opened.source else Source.conventions
    donor = replace(source.project, objects=objects, scenery=scenery)
    return without_foreign_gaps(game.with_its_numbers(donor, conventions.has_library_slots))


def describe_import(before: Project, after: Project) -> str:
    """Return a sentence that counts what an import added or changed."""

    def new(kind: ResourceKind) -> int:
        rows = (it for it in kind.table_in(after) if not isinstance(it, Sound) or it.files)
        return sum(row is not kind.table_in(before).get(row.id) for row in rows)

    nouns = {
        ResourceKind.OBJECTS: "object",
        ResourceKind.SCENERY: "static mesh",
        ResourceKind.TILES: "texture",
        ResourceKind.SOUNDS: "sound",
    }
    parts = [counted(count, noun) for kind, noun in nouns.items() if (count := new(kind))]
    return f"Imported {listed(parts)}." if parts else "The project has all of that already."


def _may_have_objects(path: Path) -> bool:
    """Return whether objects can come from a file, or its reader can say why they cannot."""
    found = format_of(path)
    return path.suffix.lower() in donor_endings() or bool(found and found.has_room_objects)


def _import_objects(
    opened: Opened, paths: Sequence[Path], names: Sequence[str]
) -> tuple[Project, list[str]]:
    """Take each named object from the first level that has it, or else all that replace one."""
    project = opened.project
    if not project.is_for_rooms:
        raise Refused("The project has no level of rooms.")
    before, report = project, []
    levels = [open_donor(opened, path) for path in paths]
    found = [_first_with(levels, name) for name in names]
    for level in levels:
        wanted = [obj.id for owner, obj in found if owner is level]
        swaps = suggested_swaps(project, level, placeholders_in(project, opened.source))
        swaps = {ours: theirs for ours, theirs in swaps.items() if theirs in wanted or not names}
        # Another level's version would be a second object for the game's one number.
        new = [Reference(ResourceKind.OBJECTS, it) for it in wanted if it not in project.objects]
        report += [
            f"{level.objects[theirs].name} replaces "
            f"{'its placeholder' if ours == theirs else project.objects[ours].name}."
            for ours, theirs in swaps.items()
        ]
        project = import_objects(project, level, new, swaps)
    report.append(describe_import(before, project))
    if left := not_the_games_own(project, placeholders_in(project, opened.source)):
        report.append(f"Placed, and still not the game's own: {listed(it.name for it in left)}.")
    return project, report


def _first_with(levels: Sequence[Project], name: str) -> tuple[Project, Object]:
    """Return the first level that has an object of this name or id, and the object."""
    for level in levels:
        for obj in level.objects:
            if fold_path(name) in map(fold_path, (obj.name, obj.id, f"{obj.name} ({obj.id})")):
                return level, find_by_name(level.objects, name, "object")
    known = (it for level in levels for it in unique_names(level.objects).values())
    raise Refused(unknown_name_message("object", name, dict.fromkeys(known)))


def _import_art(
    opened: Opened, paths: Sequence[Path], names: Sequence[str]
) -> tuple[Project, list[str]]:
    project, source = opened
    conventions = source.conventions if source else Source.conventions
    report: list[str] = []
    sounds = [path for path in paths if path.suffix.lower() in SOUND_ENDINGS]
    if images := [path for path in paths if path not in sounds]:
        project, report = _import_pictures(opened, images, names)
    project = with_new_files(project, source, sounds)
    for path in sounds:
        sound, file = read_sound(path)
        project, added = art.add_sound(project, conventions, sound, [file], read_asset(path))
        report.append(f"Imported the sound {project.sounds[added].name}.")
    return project, report


def _import_pictures(
    opened: Opened, paths: Sequence[Path], names: Sequence[str]
) -> tuple[Project, list[str]]:
    """Import pictures with the window's default options, into an object that may be new."""
    project, source = opened
    conventions = source.conventions if source else Source.conventions
    cannot_store = source.cannot_store if source else {}
    if reason := cannot_store.get(Feature.SPRITES):
        raise Refused(reason)
    sequences, report = read_reels(paths), []
    if len(names) != 1:
        raise Refused("Name the one object that the pictures are for.")
    files = [Path(it.file.id) for sequence in sequences for it in sequence.frames if it.file]
    project = with_new_files(project, source, files)
    try:
        obj = object_named(opened, names[0])
    except Refused:
        blank = library.blank_object(project)
        project, added, *_ = library.add_object(project, conventions, blank, names[0])
        obj = project.objects[added]
        report.append(f"{obj.name} is a new object.")
    is_indexed = bool(cannot_store.get(Feature.TRUE_COLOUR) or obj.palette)
    options = art.ImportOptions(is_indexed=is_indexed)
    for sequence in sequences:
        project = art.import_sprite_sequence(
            project, conventions, obj.id, sequence, options
        ).project
        report.append(f"{obj.name}, {sequence.name}: {counted(len(sequence.frames), 'frame')}.")
    return art.without_unused_images(project, obj, source.project.assets if source else ()), report

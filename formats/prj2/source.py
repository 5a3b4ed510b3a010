"""An opened Tomb Editor project."""

import os
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import ClassVar

from msgspec.structs import replace

from engine.model.base import Id, OutOfBounds, Table
from engine.model.project import Project
from formats.chunks import reading
from formats.errors import FormatError, saving_as
from formats.io.file_tracker import FileTracker
from formats.io.files import read_file, recover_interrupted_save
from formats.io.sidecar import sidecar_of
from formats.phrases import counted, listed
from formats.prj2 import notes, settings, survey
from formats.prj2.libraries import NOT_FOUND, load_libraries
from formats.prj2.losses import texture_losses
from formats.prj2.own_library import ObjectEdits, library_of, object_edits
from formats.prj2.paths import PathResolver
from formats.prj2.portals import area_of
from formats.prj2.reader import Reading, has_flip_groups, read_project, room_settings
from formats.prj2.records import Kind
from formats.prj2.stored import StoredProject, read_stored
from formats.prj2.writer import Written, write_project
from formats.progress import Progress, no_progress
from formats.recordings.folder import (
    added_sidecar_recordings,
    read_sidecar_recordings,
    sidecar_recording_changes,
)
from formats.recordings.renumbering import renumbered
from formats.source import Feature, LoadWarning, MissingFile, RoomSettings, Source
from formats.tr.catalogue import HEROINE
from formats.tr.ids import id_of
from formats.tr.sidecar import NO_NOTES, with_names
from formats.wad2 import notes as object_notes
from formats.wad2.conventions import LibraryConventions
from formats.wad2.source import silent_sounds
from formats.wad2.writer import empty_library, write_library

_CANNOT_STORE = {
    Feature.SPRITES: "Tomb Editor animates only skeletons.",
    Feature.TRAITS: "The game decides this by the object's slot, not from the project.",
    Feature.LEVELS: "A Tomb Editor project holds one level, and is named by its file.",
    Feature.BOXES: "Tomb Editor has no body or attack boxes.",
    Feature.MARKERS: "Tomb Editor has no jumpframe, dropframe or landframe.",
    Feature.DELAYS: "In Tomb Editor every frame lasts one tick.",
}
_NO_FLIP_GROUPS = {Feature.FLIP_GROUPS: "Before Tomb Raider 4, every flip slot swaps all rooms."}


class Prj2Source(Source):
    """Opens a .prj2 with its libraries and textures, and saves it by patching what was read."""

    format = "prj2"
    renumbers = True
    has_warnings = True
    has_art_files = False
    conventions = LibraryConventions()
    cannot_store: ClassVar[Mapping[Feature, str]] = _CANNOT_STORE
    _reading: Reading

    def __init__(self, path: Path, progress: Progress = no_progress) -> None:
        recover_interrupted_save(path)
        tracker, self._load_warnings = FileTracker(), []
        content = tracker.read(path)
        self._notes, names = notes.NO_NOTES, NO_NOTES
        with self._warning_of_damage(path):
            self._notes = notes.read_notes(path, tracker)
        with self._warning_of_damage(path):
            names = object_notes.read_notes(path, tracker)
        with reading(path):
            project = self._read(content, path, progress)
            self._not_simulated = survey.unsimulated_settings(self._reading.stored)
        (level,) = project.levels
        recordings, self.unread = read_sidecar_recordings(path, tracker)
        project = replace(
            with_names(project, names),
            levels=Table([notes.with_notes(level, self._notes)]),
            sounds=silent_sounds(project).put(*project.sounds),
            recordings=recordings,
        )
        super().__init__(path, project, tracker)
        self._reading = self._reading._replace(project=project)
        self._written: set[Path] = set()
        """The libraries and textures that saves have made, which later saves may replace."""
        self._save_warnings: list[str] = []

    def _read(self, content: bytes, path: Path, progress: Progress) -> Project:
        stored = read_stored(content, path, progress)
        paths = PathResolver(
            path, stored.game, settings.game_directory(stored), self._notes.located
        )
        self._libraries = libraries = load_libraries(stored, paths, progress)
        textures = settings.texture_paths(stored)
        sheets = {index: paths.find(written) for index, written in textures.items()}
        try:
            self._reading = read_project(stored, libraries.project, sheets, path.stem)
        except OutOfBounds as error:
            raise FormatError(path, str(error)) from None
        read = self._reading.textures.sheets
        found = {textures[n]: file for n, file in sheets.items() if file and read[n].asset}
        self._files = libraries.files | found
        lacking = {
            written: "it is not a picture that can be read" if sheets[index] else NOT_FOUND
            for index, written in textures.items()
            if written and written not in found
        }
        self.missing = [
            *libraries.missing,
            *(MissingFile("texture", it, paths.name_of(it), why) for it, why in lacking.items()),
        ]
        self._load_warnings = [
            *self._load_warnings,
            *(_warning_of(it, path) for it in self.missing),
            *(
                LoadWarning(path.name, None, it, is_harmless=True)
                for it in _idle_triggers(stored, self._reading)
            ),
        ]
        self.placeholders = libraries.placeholders
        hero = id_of("object", HEROINE)
        self.missing_hero = hero if hero in libraries.placeholders else ""
        if not has_flip_groups(stored.game):
            self.cannot_store = _CANNOT_STORE | _NO_FLIP_GROUPS  # type: ignore[misc]
        return self._reading.project

    @contextmanager
    def _warning_of_damage(self, path: Path) -> Iterator[None]:
        try:
            yield
        except FormatError as error:
            cause = f"these notes cannot be read, and are not used ({error.cause.rstrip('.')})"
            name = f"{sidecar_of(path).name}/{Path(error.path).name}"
            self._load_warnings = [*self._load_warnings, LoadWarning(name, error.line, cause)]

    def counts(self) -> Mapping[str, int | str]:
        sounds = sum(bool(it.files) for it in self._libraries.project.sounds)
        return {
            **survey.stored_counts(self._reading),
            "sounds": sounds,
            "missing": len(self.missing),
        }

    def not_simulated(self) -> list[str]:
        return self._not_simulated

    def not_compiled(self) -> list[str]:
        with reading(self.path):
            return survey.uncompiled_settings(self._reading.stored)

    def room_settings(self) -> Mapping[Id, RoomSettings]:
        with reading(self.path):
            return {it.id: room_settings(it) for it in self._reading.stored.rooms}

    def left_out_of_projects(self) -> list[str]:
        sentences = ["Tomb Editor's own settings are left out, such as those for compiling."]
        if lost := [*survey.unsimulated_in_rooms(self._reading), *self._not_simulated]:
            sentences.append(f"What is not simulated is left out: {listed(lost)}.")
        if self.missing:
            names = listed(it.name for it in self.missing)
            sentences.append(f"Placeholders stand in for what is missing: {names}.")
        return sentences

    def save_warnings(self, project: Project) -> list[str]:
        return self._save_warnings

    def changed_on_disk(self) -> list[Path]:
        return [*super().changed_on_disk(), *added_sidecar_recordings(self.path, self.tracker)]

    def locate(self, files: Mapping[str, Path]) -> None:
        found = {written: _from_folder(file, self.path) for written, file in files.items()}
        on_disk = notes.NO_NOTES
        with suppress(FormatError):  # The backup keeps damaged notes.
            on_disk = notes.read_notes(self.path, self.tracker)
        self._notes = replace(on_disk, located=on_disk.located | found)
        self.tracker.write(self.path, notes.notes_file(self.path, self._notes))

    def save(self, project: Project, path: Path, progress: Progress = no_progress) -> None:
        self._save(project, path, progress, {})

    def export(self, project: Project, path: Path, progress: Progress = no_progress) -> None:
        """Save, with a copy of each library and texture that it names as beside or below it."""
        places = ((self._resolver(path, {}).inside(it), file) for it, file in self._files.items())
        copies = {to: read_file(file) for to, file in places if to and not to.exists()}
        self._save(project, path, progress, copies)

    def export_losses(self, project: Project) -> list[str]:
        """Return what `export` would leave out."""
        with reporting_unstorable(self.path):
            edits = object_edits(self.project, project, self.placeholders)
            written = self._write(edits, self.path, "", no_progress)
        paths = self._resolver(self.path, {})
        losses = [*edits.losses, *written.losses, *texture_losses(self.project, project)]
        if names := [file.name for it, file in self._files.items() if not paths.inside(it)]:
            losses.append(f"Files outside the project's folder are not copied: {listed(names)}.")
        if self.missing:
            losses.append(f"Files that are missing: {listed(it.name for it in self.missing)}.")
        return losses

    def _save(
        self, project: Project, path: Path, progress: Progress, copies: dict[Path, bytes]
    ) -> None:
        with reporting_unstorable(path):
            edits = object_edits(self.project, project, self.placeholders)
            library = self._own_library(edits, path, progress)
            written = self._write(edits, path, next((it.name for it in library), ""), progress)
        located = self._located(path, copies)
        real = library_of(edits.project, set(edits.project.objects.mapping) - edits.stand_ins)
        sidecar = sidecar_files(path, written, real, located, self.tracker)
        files = {**copies, **library, **written.files, **sidecar}
        self.tracker.write(path, files, progress=progress)
        self._written = {*self._written, *library, *written.files}
        self._notes = replace(self._notes, located=located)
        self.left_out = [*edits.losses, *written.losses, *texture_losses(self.project, project)]
        self._save_warnings = [
            f"Edited objects are in {it.name}, the project's first library" for it in library
        ]
        if path.parent != self.path.parent and located:
            self._save_warnings.append(
                "Tomb Editor will ask where its libraries and textures are, as their paths start "
                "from the old folder"
            )
        self.path = path

    def _write(self, edits: ObjectEdits, path: Path, library: str, progress: Progress) -> Written:
        def place_for(name: str, content: bytes) -> Path:
            return free_place(path.with_name(f"{path.stem}-{name}"), content, self._written)

        return write_project(self._reading, edits.project, path, library, place_for, progress)

    def _own_library(self, edits: ObjectEdits, path: Path, progress: Progress) -> dict[Path, bytes]:
        """Return the project's own library, if it has to be written."""
        own = path.with_name(f"{path.stem}-edits.wad2")
        first = next(iter(self._libraries.files.items()), None)
        is_listed = first == (settings.beside_project(own.name), own)
        if not edits.edited and not (is_listed and own in self._written):
            return {}
        names = edits.edited | (self._libraries.in_first if is_listed else frozenset())
        empty = empty_library(self._reading.stored.game)
        content = write_library(empty, library_of(edits.project, names), progress)
        return {own if is_listed else free_place(own, content, self._written): content}

    def _resolver(self, path: Path, located: Mapping[str, str]) -> PathResolver:
        stored = self._reading.stored
        return PathResolver(path, stored.game, settings.game_directory(stored), located)

    def _located(self, path: Path, copies: Mapping[Path, bytes]) -> dict[str, str]:
        """Return where the files are that the project's own paths do not lead to from `path`."""
        paths = self._resolver(path, {})
        chosen = {it: self.path.parent / file for it, file in self._notes.located.items()}
        return {
            written: _from_folder(file, path)
            for written, file in (self._files | chosen).items()
            if paths.inside(written) not in copies and paths.find(written) != file
        }


def sidecar_files(
    path: Path, written: Written, objects: Project, located: dict[str, str], tracker: FileTracker
) -> dict[Path, bytes | None]:
    """Return the notes and recordings that go beside a project."""
    level_notes = replace(
        notes.notes_of(written.level, written.saved, written.ids), located=located
    )
    recordings = renumbered(objects.recordings, written.level, written.saved, written.ids)
    return {
        **notes.notes_file(path, level_notes),
        **object_notes.notes_file(path, objects),
        **sidecar_recording_changes(path, list(recordings), tracker),
    }


def free_place(wanted: Path, content: bytes, replaceable: set[Path]) -> Path:
    """Return a path for a new file, with a number in its name if another file is in the way."""
    numbered = (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(2))
    path = wanted
    while path.exists() and path not in replaceable and read_file(path) != content:
        path = next(numbered)
    return path


def reporting_unstorable(path: Path) -> AbstractContextManager[None]:
    """Turn `Unstorable` into a `FormatError` that names the file."""
    return saving_as("a Tomb Editor project", path)


def _warning_of(missing: MissingFile, project: Path) -> LoadWarning:
    cause = f"the {missing.kind} {missing.name} is not used: {missing.cause}"
    return LoadWarning(project.name, None, cause, subject=missing.name, is_harmless=True)


def _from_folder(file: Path, project: Path) -> str:
    """Return a file's path from a project's folder, or all of it if it is on another drive."""
    is_near = file.absolute().anchor == project.absolute().anchor
    return Path(os.path.relpath(file, project.parent) if is_near else file).as_posix()


def _idle_triggers(stored: StoredProject, reading: Reading) -> Iterator[str]:
    """Yield a sentence for each room with triggers that have no sector to fire on."""
    rooms = next(iter(reading.project.levels)).rooms
    for room in stored.rooms:
        idle = [it for it in room.of_kind(Kind.TRIGGER) if not reading.triggers.under[it.id]]
        if idle:
            west, south, _, _ = area_of(idle[0], room.size)
            yield (
                f"{rooms[room.id].name} has {counted(len(idle), 'trigger')} on only open floors or "
                f"walls, from sector {west}, {south}. The game never reads those, so they are "
                "kept but not shown"
            )

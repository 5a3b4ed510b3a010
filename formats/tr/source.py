"""An opened level of Tomb Raider 1, 2 or 3."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import ClassVar

from construct import ConstructError
from msgspec.structs import replace

from engine.model.base import Table
from engine.model.project import Project
from engine.model.recording import Recording
from formats.errors import FormatError, saving_as
from formats.io.file_tracker import FileTracker
from formats.io.files import in_sidecar, recover_interrupted_save
from formats.io.sidecar import file_digest, sidecar_of
from formats.limits import LARGEST_LEVEL
from formats.phrases import counted
from formats.progress import Progress, no_progress
from formats.project.text import encode
from formats.recordings.folder import (
    PATTERN,
    added_sidecar_recordings,
    file_name,
    read_sidecar_recordings,
    sidecar_recording_changes,
)
from formats.recordings.renumbering import renumbered
from formats.source import Feature, LoadWarning, Source
from formats.tr import container, size_check
from formats.tr.container import Sections
from formats.tr.conventions import LevelConventions
from formats.tr.cues import cue_warnings
from formats.tr.games import Game
from formats.tr.level_losses import features_lacking, room_losses
from formats.tr.main_sfx import read_main_sfx
from formats.tr.reader import load_warnings_of, read_level, read_project
from formats.tr.sidecar import NO_NOTES, NOTES_FILE, notes_of
from formats.tr.stale_sidecar import (
    NOTES_OF_ANOTHER_LEVEL,
    OLD_NOTES,
    FoundNotes,
    digests_of,
    is_for_another_level,
    old_notes_copy,
    outdated_by_save,
    read_notes,
    sections_on_disk,
    without_targets,
)
from formats.tr.writer import as_saved, write_sections

_CANNOT_STORE = {
    Feature.SPRITES: "A Tomb Raider level animates only skeletons.",
    Feature.TRAITS: "Tomb Raider decides this by the object's number, not from the level.",
    Feature.LEVELS: "A Tomb Raider file holds one level.",
    Feature.BOXES: "A Tomb Raider level has no body or attack boxes.",
    Feature.MARKERS: "A Tomb Raider level has no jumpframe, dropframe or landframe.",
    Feature.PORTAL_OPACITY: "A compiled level has no setting for this: Tomb Editor's project has.",
    Feature.OCB: "Compiled levels hold OCBs only from Tomb Raider 4 on.",
    Feature.DELAYS: "In a Tomb Raider level every frame lasts one tick.",
}
_PALETTED = "Saving will change its colours to the nearest of the level's 256."
_SOURCES: dict[Game, type["LevelSource"]] = {}


def exporter_id(game: Game) -> str:
    """Return the id of the exporter that writes a game's levels."""
    return game.name.lower()


def open_level(path: Path, progress: Progress = no_progress) -> "LevelSource":
    """Open a compiled level of Tomb Raider 1, 2 or 3, TR1X or TR2X."""
    recover_interrupted_save(path)
    tracker = FileTracker()
    content = tracker.read(path, LARGEST_LEVEL)
    size_check.require_few_rooms(content, path)
    progress("Reading the file", 0, 0)
    sections = container.parse(content, path)
    size_check.require_within_limits(sections, path)
    return _SOURCES[sections.game](path, sections, tracker, progress)


class LevelSource(Source):
    """A compiled level as a project, which is saved by patching what was read."""

    game: ClassVar[Game]
    renumbers = True
    has_art_files = False

    def __init_subclass__(cls, game: Game) -> None:
        cls.game, cls.format, cls.conventions = game, game.rules, LevelConventions(game)
        cls.cannot_store = _CANNOT_STORE | features_lacking(game)
        if game is Game.TR1:
            cls.cannot_store = {**cls.cannot_store, Feature.TRUE_COLOUR: _PALETTED}
        _SOURCES[game] = cls

    def __init__(
        self, path: Path, sections: Sections, tracker: FileTracker, progress: Progress
    ) -> None:
        self.sections = sections
        self._found = read_notes(path, sections, tracker)
        highest = max(map(int, sections.get("sample_numbers", ())), default=-1)
        samples, silence = read_main_sfx(path, highest + 1)
        try:
            project = read_project(sections, path.stem, self._found.notes, samples, progress)
            if is_for_another_level(self._found.notes, project):
                self._found = NOTES_OF_ANOTHER_LEVEL
                project = read_project(sections, path.stem, NO_NOTES, samples, progress)
        except (ConstructError, IndexError, ValueError, struct.error) as error:
            raise FormatError(path, f"the level is damaged: {error}") from error
        recordings, self.unread = read_sidecar_recordings(path, tracker)
        self._outdated = Table(filter(self._found.is_outdated, recordings))
        (level,) = project.levels
        recordings = recordings.put(*(without_targets(it, level) for it in self._outdated))
        super().__init__(path, replace(project, recordings=recordings), tracker)
        self._file_warnings = list(load_warnings_of(self.sections, path.name))
        self._silence = [LoadWarning(path.name, None, silence, is_harmless=True)] if silence else []
        self._list_warnings(self._outdated)

    @property
    def exporter_id(self) -> str:
        return exporter_id(self.game)

    def left_out_of_projects(self) -> list[str]:
        sentences = [
            "The level's palette and light map are left out: its pictures hold their colours."
        ]
        if self.game is Game.TR3 or self.game.is_trx:
            sentences.append("The range and pitch of its sounds are left out.")
        if self._silence:
            sentences.append(f"Samples are left out: {self._silence[0].cause}.")
        if size := len(self.sections.trailing):
            sentences.append(
                f"What comes after the level's last table is left out: {counted(size, 'byte')}."
            )
        if self._found.fault:
            sentences.append(f"Its {NOTES_FILE} is left out: {self._found.fault}.")
        return [
            *sentences,
            *(f"Only what is read is kept: {it.cause}." for it in self._file_warnings),
        ]

    def save_warnings(self, project: Project) -> list[str]:
        return list(cue_warnings(project))

    def changed_on_disk(self) -> list[Path]:
        return [*super().changed_on_disk(), *added_sidecar_recordings(self.path, self.tracker)]

    def save(self, project: Project, path: Path, progress: Progress = no_progress) -> None:
        as_read = self.project.recordings
        outdated = [it for it in self._outdated if project.recordings.get(it.id) == as_read[it.id]]
        found = self._found if self._found.fault and path == self.path else None
        with reporting_unstorable(path, self.game):
            saved = as_saved(self.project, project)
            sections = write_sections(self.sections, self.project, saved, progress)
            files = level_files(path, sections, saved, self.tracker, outdated, found)
        self.tracker.write(path, files, progress=progress)
        self.path, self._found = path, FoundNotes()
        self._list_warnings(outdated)
        self.left_out = self.room_losses(project)

    def room_losses(self, project: Project) -> list[str]:
        """Return a sentence for each thing in the edited rooms that the game lacks."""
        (old,) = self.project.levels
        rooms = (it for level in project.levels for it in level.rooms)
        return list(room_losses((it for it in rooms if it is not old.rooms.get(it.id)), self.game))

    def _list_warnings(self, outdated: Iterable[Recording]) -> None:
        of_sidecar = self._sidecar_warnings(outdated)
        self._load_warnings = [*of_sidecar, *self._file_warnings, *self._silence]

    def _sidecar_warnings(self, outdated: Iterable[Recording]) -> Iterator[LoadWarning]:
        folder = sidecar_of(self.path).name
        if self._found.fault:
            cause = f"{self._found.fault}. Saving keeps them in {folder}/{OLD_NOTES}."
            yield LoadWarning(f"{folder}/{NOTES_FILE}", self._found.line, cause)
        for recording in outdated:
            cause = (
                "this was recorded on another version of the level, so the items, triggers and "
                "start room that it names count as deleted. Choose them again, or record it again."
            )
            yield LoadWarning(f"{folder}/{file_name(recording)}", None, cause)


# `Source` declares what it cannot store on the class, so each game has its own.
class _Tr1Source(LevelSource, game=Game.TR1):
    pass


class _Tr1xSource(LevelSource, game=Game.TR1X):
    pass


class _Tr2Source(LevelSource, game=Game.TR2):
    pass


class _Tr2xSource(LevelSource, game=Game.TR2X):
    pass


class _Tr3Source(LevelSource, game=Game.TR3):
    pass


def level_files(
    path: Path,
    sections: Sections,
    saved: Project,
    tracker: FileTracker,
    outdated: Sequence[Recording] = (),
    found: FoundNotes | None = None,
) -> dict[Path, bytes | None]:
    """Return the level file, and the sidecar's files for what it has no place for.

    The `outdated` recordings are written as they are. `found` is what is known of the notes there.
    """
    (level,), as_read = saved.levels, read_level(sections, path.stem)
    recordings = Table(renumbered(saved.recordings, level, as_read)).put(*outdated)
    content = container.build(sections)
    files = {path: content, **sidecar_recording_changes(path, recordings, tracker)}
    notes, notes_path = notes_of(level, as_read, saved), in_sidecar(path, NOTES_FILE)
    has_sidecar = notes_path.is_file() or any(notes_path.parent.glob(PATTERN))
    if notes == NO_NOTES and not recordings and not has_sidecar:
        return files
    if found is None:
        found = read_notes(path, sections_on_disk(path), FileTracker())
    removed = (file.stem for file, new in files.items() if new is None)
    others = outdated_by_save(path, as_read, [*(it.id for it in recordings), *removed], found)
    notes = replace(
        notes,
        digests=digests_of(sections) | {"file": file_digest(content)},
        outdated_recordings=(*(it.id for it in outdated), *others),
    )
    kept = old_notes_copy(path) if found.fault or found.are_older else {}
    return {**files, **kept, notes_path: encode(notes)}


def reporting_unstorable(path: Path, game: Game) -> AbstractContextManager[None]:
    """Turn an error in writing into a `FormatError` that says why the level cannot be saved."""
    return saving_as(f"a {game.title} level", path, OverflowError, ConstructError)

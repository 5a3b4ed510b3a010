"""An opened .wad2."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar

from msgspec.structs import replace

from engine.model.art import Sound
from engine.model.base import Table
from engine.model.project import Project
from engine.model.references import ResourceKind, references_in
from formats.chunks import reading
from formats.errors import FormatError, Unstorable
from formats.io.file_tracker import FileTracker
from formats.io.files import recover_interrupted_save
from formats.naming import slug
from formats.progress import Progress, no_progress
from formats.source import Feature, LoadWarning, Source
from formats.tr.cues import cue_warnings
from formats.tr.games import Game, game_of
from formats.tr.ids import id_of, number_of
from formats.tr.sidecar import NO_NOTES, NOTES_FILE, with_names
from formats.tr.skins import with_skin
from formats.tr.writer import in_slots
from formats.wad2.conventions import LibraryConventions
from formats.wad2.library import decode
from formats.wad2.notes import notes_file, read_notes
from formats.wad2.sections import parse
from formats.wad2.survey import count_contents, load_warnings_of
from formats.wad2.writer import write_library

_SOUND_NUMBERS = {Game.TR1: 256, Game.TR2: 370, Game.TR3: 370, Game.TR4: 370, Game.TR5: 450}
_SOUNDS_OF_TOMBENGINE = 1500


class LibrarySource(Source):
    """Opens a .wad2 as a project without levels, and saves it by patching what was read."""

    format = "wad2"
    renumbers = True
    has_warnings = True
    has_art_files = False
    conventions = LibraryConventions()
    cannot_store: ClassVar[Mapping[Feature, str]] = {
        Feature.SPRITES: "A library animates only skeletons.",
        Feature.TRAITS: "The game decides this by the object's slot, not from the library.",
        Feature.LEVELS: "A library holds no levels.",
        Feature.BOXES: "A library has no body or attack boxes.",
        Feature.MARKERS: "A library has no jumpframe, dropframe or landframe.",
        Feature.DELAYS: "In a library every frame lasts one tick.",
    }

    def __init__(self, path: Path, progress: Progress = no_progress) -> None:
        recover_interrupted_save(path)
        tracker = FileTracker()
        sections = parse(tracker.read(path), path)
        self._library = decode(sections, slug(path.stem), progress=progress)
        with reading(path):
            warnings = list(load_warnings_of(sections))
        try:
            notes = read_notes(path, tracker)
        except FormatError as error:
            cause = f"these notes cannot be read, and are not used ({error.cause.rstrip('.')})"
            notes, warnings = NO_NOTES, [LoadWarning(NOTES_FILE, error.line, cause), *warnings]
        project = with_names(self._library.project, notes)
        skinned = with_skin(project.objects, sections.game)
        self._unskinned = {it: project.objects[it] for it in skinned.differing(project.objects)}
        """The heroine as she is stored, if she is shown in her skin's meshes."""
        project = replace(project, objects=skinned)
        super().__init__(path, replace(project, sounds=silent_sounds(project)), tracker)
        self._load_warnings = warnings

    def counts(self) -> Mapping[str, int | str]:
        sections = self._library.sections
        with reading(self.path):
            return {"sounds": 0, "game": sections.game.name, **count_contents(sections)}

    def left_out_of_projects(self) -> list[str]:
        return [
            "What only Tomb Editor's later engines use is left out: blending between animations, "
            "speeds to the side, skins, shine, glow and animated textures."
        ]

    def save_warnings(self, project: Project) -> list[str]:
        edited = (it for it in project.objects if it != self.project.objects.get(it.id))
        return list(cue_warnings(replace(project, objects=Table(edited), sounds=Table())))

    def save(self, project: Project, path: Path, progress: Progress = no_progress) -> None:
        with reporting_unstorable(path):
            if project.levels or project.stages:
                raise Unstorable("it cannot hold a level")
            saved = in_slots(self.project, without_silent_sounds(project))
            content = write_library(self._library, self._without_skin(saved), progress)
        self.tracker.write(path, {path: content, **notes_file(path, saved)}, progress=progress)
        self.path = path

    def _without_skin(self, project: Project) -> Project:
        """Give the heroine her stored meshes back, unless her bones have been edited."""
        objects = project.objects
        for name, stored in self._unskinned.items():
            if name in objects and objects[name].bones == self.project.objects[name].bones:
                objects = objects.put(replace(objects[name], bones=stored.bones))
        return replace(project, objects=objects)


@contextmanager
def reporting_unstorable(path: Path) -> Iterator[None]:
    """Turn `Unstorable` into a `FormatError` that names the file."""
    try:
        yield
    except Unstorable as error:
        raise FormatError(path, f"cannot be saved as an object library: {error}") from error


def without_silent_sounds(project: Project) -> Project:
    """Return the project without the sounds that are only numbers, which need no slots."""
    return replace(project, sounds=Table(it for it in project.sounds if it.files))


def silent_sounds(project: Project) -> Table[Sound]:
    """Return a sound without files for each number that a command may name."""
    count = _SOUND_NUMBERS.get(game_of(project).original, _SOUNDS_OF_TOMBENGINE)
    named = (it for obj in project.objects for it in references_in(obj))
    used = (number_of("sound", it.id) or 0 for it in named if it.kind is ResourceKind.SOUNDS)
    return Table(Sound(id_of("sound", n), f"Sound {n}", ()) for n in sorted({*range(count), *used}))

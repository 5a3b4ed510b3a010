"""An opened .wad2."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import ClassVar

from msgspec.structs import replace

from engine.model.art import Sound
from engine.model.base import Table
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import ResourceKind, references_in
from formats.chunks import reading
from formats.errors import FormatError, Unstorable, saving_as
from formats.io.file_tracker import FileTracker
from formats.io.files import recover_interrupted_save
from formats.progress import Progress, no_progress
from formats.source import Feature, LoadWarning, Source
from formats.tr.catalogue import HEROINE, library_entry_for
from formats.tr.cues import cue_warnings
from formats.tr.games import Game, game_of
from formats.tr.ids import id_of, number_of
from formats.tr.sidecar import NO_NOTES, NOTES_FILE, with_names
from formats.tr.skins import skin_for, with_skin
from formats.tr.slots import Slots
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
        self._library = decode(sections, "library", progress=progress)
        with reading(path):
            warnings = list(load_warnings_of(sections))
        try:
            notes = read_notes(path, tracker)
        except FormatError as error:
            cause = f"these notes cannot be read, and are not used ({error.cause.rstrip('.')})"
            notes, warnings = NO_NOTES, [LoadWarning(NOTES_FILE, error.line, cause), *warnings]
        project = with_names(self._library.project, notes)
        project = replace(project, objects=with_skin(project.objects, sections.game))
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
        slots, game = Slots(without_silent_sounds(project)), game_of(project)
        unnumbered = (it for it in project.objects if number_of("object", it.id) is None)
        return [
            *(
                f"{obj.name} is in slot {slot}, the game's {library_entry_for(slot, game).name}."
                for obj in unnumbered
                if (slot := slots.of_object(obj)) is not None
            ),
            *cue_warnings(replace(project, objects=Table(edited), sounds=Table())),
        ]

    def save(self, project: Project, path: Path, progress: Progress = no_progress) -> None:
        with reporting_unstorable(path):
            if project.levels or project.stages:
                raise Unstorable("it cannot hold a level")
            saved = in_slots(self.project, without_silent_sounds(project))
            stored = replace(saved, objects=self._without_skin(saved.objects))
            content = write_library(self._library, stored, progress)
        self.tracker.write(path, {path: content, **notes_file(path, saved)}, progress=progress)
        self.path = path

    def _without_skin(self, objects: Table[Object]) -> Table[Object]:
        """Give the heroine her own meshes back, or if hers were edited, give them to her skin."""
        tables = objects, self.project.objects, self._library.project.objects
        hero, shown, own = (table.get(id_of("object", HEROINE)) for table in tables)
        if not (hero and shown and own):
            return objects
        if [it.mesh for it in hero.bones] != [it.mesh for it in shown.bones]:
            skins = skin_for(hero, objects, self._library.sections.game)
            return objects.put(*(it for it in skins if it.id in objects))
        pairs = zip(hero.bones, own.bones, strict=True)
        return objects.put(replace(hero, bones=tuple(replace(a, mesh=b.mesh) for a, b in pairs)))


def reporting_unstorable(path: Path) -> AbstractContextManager[None]:
    """Turn `Unstorable` into a `FormatError` that names the file."""
    return saving_as("an object library", path)


def without_silent_sounds(project: Project) -> Project:
    """Return the project without the sounds that are only numbers, which need no slots."""
    return replace(project, sounds=Table(it for it in project.sounds if it.files))


def silent_sounds(project: Project) -> Table[Sound]:
    """Return a sound without files for each number that a command may name."""
    count = _SOUND_NUMBERS.get(game_of(project).original, _SOUNDS_OF_TOMBENGINE)
    named = (it for obj in project.objects for it in references_in(obj))
    used = (number_of("sound", it.id) or 0 for it in named if it.kind is ResourceKind.SOUNDS)
    return Table(Sound(id_of("sound", n), f"Sound {n}", ()) for n in sorted({*range(count), *used}))

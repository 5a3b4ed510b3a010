"""A library's notes.json: the names and cues of objects, which a .wad2 has no place for."""

from pathlib import Path

from msgspec.structs import replace

from engine.model.project import Project
from formats.io.file_tracker import FileTracker
from formats.io.files import in_sidecar
from formats.limits import LARGEST_TEXT
from formats.project.text import decode, encode
from formats.tr.catalogue import entry_for, library_entry_for
from formats.tr.games import game_of
from formats.tr.ids import number_of
from formats.tr.sidecar import NO_NOTES, NOTES_FILE, Notes, ObjectNames, custom_names


def read_notes(library: Path, tracker: FileTracker) -> Notes:
    """Return the notes beside a library, or raise `FormatError` if they are damaged."""
    path = in_sidecar(library, NOTES_FILE)
    return decode(tracker.read(path, LARGEST_TEXT), Notes, path) if path.is_file() else NO_NOTES


def notes_file(library: Path, saved: Project) -> dict[Path, bytes]:
    """Return the notes of a project whose ids are those of slots, if there is a need for any."""
    game, objects = game_of(saved), {}
    for obj in saved.objects:
        number = number_of("object", obj.id) or 0
        entry = library_entry_for(number, game)
        if obj.name == entry_for(number, game).name:  # A level has another name for a pick-up.
            entry = entry._replace(name=obj.name)
        # The library itself holds the names of animations.
        if (names := replace(custom_names(obj, entry), animations={})) != ObjectNames():
            objects[obj.id] = names
    path = in_sidecar(library, NOTES_FILE)
    return {path: encode(replace(NO_NOTES, objects=objects))} if objects or path.is_file() else {}

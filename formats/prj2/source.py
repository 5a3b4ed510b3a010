"""An opened Tomb Editor project."""

from pathlib import Path

from engine.model.base import OutOfBounds
from engine.model.project import Project
from formats.chunks import reading
from formats.errors import FormatError
from formats.io.file_tracker import FileTracker
from formats.prj2.libraries import load_libraries
from formats.prj2.paths import PathResolver
from formats.prj2.reader import read_project
from formats.prj2.stored import read_stored
from formats.progress import Progress, no_progress
from formats.source import Source


class Prj2Source(Source):
    """Opens a .prj2 with its libraries and textures."""

    format = "prj2"
    renumbers = True
    has_art_files = False

    def __init__(self, path: Path, progress: Progress = no_progress) -> None:
        tracker = FileTracker()
        with reading(path):
            stored = read_stored(tracker.read(path), path, progress)
            folder = stored.settings.by_name().get(b"TeGameDirectory")
            paths = PathResolver(path, stored.game, folder.as_text() if folder else ".", {})
            libraries = load_libraries(stored, paths, progress)
            try:
                self._reading = read_project(stored, libraries.project, {}, path.stem)
            except OutOfBounds as error:
                raise FormatError(path, str(error)) from None
        super().__init__(path, self._reading.project, tracker)
        self.missing = libraries.missing
        self.missing_hero = "object-0" if "object-0" in libraries.placeholders else ""

    def save(self, project: Project, path: Path, progress: Progress = no_progress) -> None:
        raise FormatError(path, "a Tomb Editor project cannot be saved yet")

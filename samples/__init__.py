"""Complete projects that ship with Sectorsmith. `python -m samples.workshop` makes them again."""

from functools import cache
from pathlib import Path

from engine.model.objects import Object
from engine.model.project import Project
from formats.errors import FormatError
from formats.io.file_tracker import FileTracker
from formats.progress import no_progress
from formats.project.folder import ProjectFolder
from formats.project.parts import INDEX, object_in
from formats.project.source import ProjectSource

FOLDER = Path(__file__).parent


def sample_names() -> list[str]:
    return sorted(index.parent.name for index in FOLDER.glob(f"*/{INDEX}"))


def load_sample(name: str) -> Project:
    if name not in sample_names():
        known = ", ".join(sample_names())
        raise FormatError(f"sample:{name}", f"there is no such sample. There is: {known}")
    return ProjectSource.open(FOLDER / name).project


@cache
def starter_hero() -> Object:
    """Return the tomb's hero alone, which is quicker to read than the whole sample."""
    return object_in(ProjectFolder(FOLDER / "tomb", FileTracker(), no_progress), "hero")

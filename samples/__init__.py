"""Complete projects that ship with Sectorsmith. `python -m samples.workshop` makes them again."""

from pathlib import Path

from engine.model.project import Project
from formats.errors import FormatError
from formats.project.parts import INDEX
from formats.project.source import ProjectSource

FOLDER = Path(__file__).parent


def sample_names() -> list[str]:
    return sorted(index.parent.name for index in FOLDER.glob(f"*/{INDEX}"))


def load_sample(name: str) -> Project:
    if name not in sample_names():
        known = ", ".join(sample_names())
        raise FormatError(f"sample:{name}", f"there is no such sample. There is: {known}")
    return ProjectSource.open(FOLDER / name).project

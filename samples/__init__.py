"""The projects that ship with Sectorsmith. `python -m samples.workshop` makes them again."""

from functools import cache
from pathlib import Path

from msgspec.structs import replace

from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import Reference, ResourceKind, references_in, with_dependencies
from formats.errors import FormatError
from formats.io.file_tracker import FileTracker
from formats.progress import no_progress
from formats.project.folder import ProjectFolder
from formats.project.parts import INDEX, object_in
from formats.project.source import ProjectSource

FOLDER = Path(__file__).parent
BORROWS_FROM = {"temple": "tomb"}
"""A sample's folder leaves out the objects, tiles and sounds that it shares with another."""


def sample_names() -> list[str]:
    return sorted(index.parent.name for index in FOLDER.glob(f"*/{INDEX}"))


def load_sample(name: str) -> Project:
    if name not in sample_names():
        known = ", ".join(sample_names())
        raise FormatError(f"sample:{name}", f"there is no such sample. There is: {known}")
    project = ProjectSource.open(FOLDER / name).project
    lender = BORROWS_FROM.get(name)
    return with_borrowed(project, load_sample(lender)) if lender else project


def with_borrowed(project: Project, lender: Project) -> Project:
    """Return the project with whatever it uses and lacks added from `lender`."""
    parts = (*project.levels, *project.objects, *project.scenery)
    lacking = [
        it for part in parts for it in references_in(part) if it.id not in it.kind.table_in(project)
    ]
    found = with_dependencies(lender, lacking)
    tables = {
        kind.value: kind.table_in(project).put(
            *(row for row in kind.table_in(lender) if Reference(kind, row.id) in found)
        )
        for kind in ResourceKind
    }
    return replace(project, **tables)


@cache
def starter_hero() -> Object:
    """Return the tomb's hero alone, which is quicker to read than the whole sample."""
    return object_in(ProjectFolder(FOLDER / "tomb", FileTracker(), no_progress), "hero")

"""An opened Tomb Raider 1 level."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar

from construct import ConstructError
from msgspec.structs import replace

from engine.model.project import Project
from formats.errors import FormatError, Unstorable
from formats.files import recover
from formats.ledger import Ledger
from formats.limits import LARGEST_LEVEL
from formats.progress import Progress, unwatched
from formats.recordings.folder import added_beside, changes_beside, read_beside
from formats.recordings.renumbering import renumbered
from formats.source import Feature, Source
from formats.tr1 import census, container
from formats.tr1.container import Sections
from formats.tr1.conventions import LevelConventions
from formats.tr1.notes import notes_files, read_notes
from formats.tr1.oddities import oddities_of
from formats.tr1.reader import read_level, read_project
from formats.tr1.writer import as_saved, patched


class Tr1Source(Source):
    format = "tr1"
    renumbers = True
    conventions = LevelConventions()
    cannot_store: ClassVar[Mapping[Feature, str]] = {
        Feature.SPRITES: "A Tomb Raider 1 level animates only skeletons.",
        Feature.TRAITS: "Tomb Raider 1 decides this by the object's number, not from the level.",
        Feature.TRUE_COLOUR: "Saving will change its colours to the nearest of the level's 256.",
        Feature.LEVELS: "A Tomb Raider 1 file holds one level.",
        Feature.BOXES: "A Tomb Raider 1 level has no body or attack boxes.",
        Feature.MARKERS: "A Tomb Raider 1 level has no jumpframe, dropframe or landframe.",
        Feature.DELAYS: "In a Tomb Raider 1 level every frame lasts one tick.",
    }

    def __init__(self, path: Path, progress: Progress = unwatched) -> None:
        recover(path)
        ledger = Ledger()
        content = ledger.read(path, LARGEST_LEVEL)
        census.require_few_rooms(content, path)
        progress("Reading the file", 0, 0)
        self.sections = container.parse(content, path)
        census.require_within_limits(self.sections, path)
        try:
            project = read_project(self.sections, path.stem, read_notes(path, ledger), progress)
        except (ConstructError, IndexError, ValueError) as error:
            raise FormatError(path, f"the level is damaged: {error}") from error
        self.oddities = list(oddities_of(self.sections, path.name))
        recordings, self.unread = read_beside(path, ledger)
        super().__init__(path, replace(project, recordings=recordings), ledger)

    def changed_on_disk(self) -> list[Path]:
        return [*super().changed_on_disk(), *added_beside(self.path, self.ledger)]

    def save(self, project: Project, path: Path, progress: Progress = unwatched) -> None:
        with refusing(path):
            saved = as_saved(self.project, project)
            sections = patched(self.sections, self.project, saved, progress)
            files = level_files(path, sections, saved, self.ledger)
        self.ledger.write(path, files, progress=progress)
        self.path = path


def level_files(
    path: Path, sections: Sections, saved: Project, ledger: Ledger
) -> dict[Path, bytes | None]:
    """The level, and beside it what it has no place for."""
    (level,), as_read = saved.levels, read_level(sections, path.stem)
    notes = notes_files(path, level, as_read, saved)
    runs = changes_beside(path, renumbered(saved.recordings, level, as_read), ledger)
    return {path: container.build(sections), **notes, **runs}


@contextmanager
def refusing(path: Path) -> Iterator[None]:
    try:
        yield
    except (Unstorable, OverflowError, ConstructError) as error:
        raise FormatError(path, f"cannot be saved as a Tomb Raider 1 level: {error}") from error

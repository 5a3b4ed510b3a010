"""The interface of an export format."""

from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeVar

from engine.model.base import Id
from engine.model.project import Project
from formats.io.file_tracker import FileTracker
from formats.progress import Progress
from formats.source import Source, require_whole

AnySource = TypeVar("AnySource", bound=Source)


class ExportJob(NamedTuple):
    """What is to be exported."""

    project: Project
    """The project. If one level was chosen, it holds no other."""
    source: Source | None = None
    """The opened document. An export in its format keeps all that it has kept."""
    object: Id = ""
    """The object that is wanted instead of a level."""
    one_level: bool = False
    """Whether one level was chosen, so that what only the others need can be left out."""
    allow_hang: bool = False
    """Whether the user wants it written although the real game would hang on it."""


def copy_for_export(source: AnySource) -> AnySource:
    """Return a copy of a source for exporting, so that the document's own is unchanged."""
    twin = copy(source)
    twin.tracker = FileTracker()
    return twin


@dataclass(frozen=True)
class Exporter:
    """One format that File > Export and `sectorsmith convert` can write."""

    id: str
    title: str
    hint: str
    endings: tuple[str, ...]
    """The file endings, the default first. With none, it writes a folder."""
    write: Callable[[ExportJob, Path, Progress], None]
    """Writes everything, or raises `FormatError` or `Cancelled` and writes nothing."""
    disabled_reason: Callable[[ExportJob], str] = lambda _: ""
    """Why this cannot be exported at all, as a sentence. It has to be quick."""
    losses: Callable[[ExportJob], Iterable[str]] = lambda _: ()
    """A sentence for each thing that the output will lack."""
    hang: Callable[[ExportJob], str] = lambda _: ""
    """Why the real game would hang on it. `write` then refuses, unless the job allows that."""
    needs_objects: Callable[[ExportJob], bool] = lambda _: False
    """Whether the output would play better with objects taken from one of the game's levels."""
    holds_one_level: bool = False
    holds_one_object: bool = False
    carries_unread: bool = False
    """Whether a project's files that could not be read go along as they are."""

    def review(self, job: ExportJob) -> list[str]:
        """Return the warnings to show before writing. Raises `FormatError` if a file is unread."""
        source, outcome = job.source, "is left out"
        if source and source.is_native:
            outcome = "goes along as it is"
            if not self.carries_unread:
                require_whole(source)
        unread = source.unread if source else ()
        return [
            *(f"A file that cannot be read {outcome}: {it}" for it in unread),
            *self.losses(job),
        ]

"""Exporting any document as a project."""

from collections.abc import Iterator
from pathlib import Path

from formats.exporter import Exporter, ExportJob, detached
from formats.progress import Progress
from formats.project.source import ProjectSource


def _write_project(cargo: ExportJob, path: Path, progress: Progress) -> None:
    if isinstance(cargo.source, ProjectSource):
        detached(cargo.source).move_to(cargo.project, path, progress)
    else:
        ProjectSource.create(cargo.project, path, progress)


def _left_out_of_project(cargo: ExportJob) -> Iterator[str]:
    if cargo.source:
        yield from cargo.source.left_out_of_projects()


PROJECT = Exporter(
    "project",
    "Sectorsmith project",
    "A folder of text files that a team can merge, with its images and sounds beside them.",
    (),
    _write_project,
    losses=_left_out_of_project,
    carries_unread=True,
)

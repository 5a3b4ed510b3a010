"""Exporting any document as a project."""

from collections.abc import Iterator
from pathlib import Path

from formats.exporter import Exporter, ExportJob, copy_for_export
from formats.progress import Progress
from formats.project.source import ProjectSource


def _write_project(job: ExportJob, path: Path, progress: Progress) -> None:
    if isinstance(job.source, ProjectSource):
        copy_for_export(job.source).move_to(job.project, path, progress)
    else:
        ProjectSource.create(job.project, path, progress)


def _left_out_of_project(job: ExportJob) -> Iterator[str]:
    if job.source:
        yield from job.source.left_out_of_projects()


PROJECT = Exporter(
    "project",
    "Sectorsmith project",
    "A folder of text files that a team can merge, with its images and sounds beside them.",
    (),
    _write_project,
    losses=_left_out_of_project,
    carries_unread=True,
)

"""The formats that `sectorsmith convert` and File > Export write."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from engine.model.base import Id, Table
from engine.model.project import Project
from formats.exporter import Exporter, ExportJob, detached
from formats.gltf.export import GLTF
from formats.openbor.export import MODULE_FOLDER, MODULE_PAK
from formats.progress import Progress
from formats.project.source import ProjectSource
from formats.tr1.export import TR1_LEVEL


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

EXPORTERS = Table([PROJECT, TR1_LEVEL, MODULE_FOLDER, MODULE_PAK, GLTF])


def exporter_for(path: Path) -> Exporter | None:
    """By the path's ending. No ending means a project."""
    ending = path.suffix.lower()
    return next((it for it in EXPORTERS if ending in it.endings), None) if ending else PROJECT


def only_level(project: Project, level: Id) -> Project:
    return replace(
        project,
        levels=Table(each for each in project.levels if each.id == level),
        stages=Table(each for each in project.stages if each.id == level),
        recordings=Table(each for each in project.recordings if each.setup.level == level),
    )

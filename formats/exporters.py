"""The formats that `sectorsmith convert` and File > Export write."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from engine.model.base import Id, Table
from engine.model.project import Project
from formats.exporter import Cargo, Exporter, detached
from formats.gltf.export import GLTF
from formats.openbor.export import MODULE_FOLDER, MODULE_PAK
from formats.opening import TR1_ENDINGS
from formats.progress import Progress
from formats.project.source import ProjectSource
from formats.tr1.source import Tr1Source


def _write_project(cargo: Cargo, path: Path, progress: Progress) -> None:
    ProjectSource.create(cargo.project, path, progress)


def _left_out_of_project(cargo: Cargo) -> Iterator[str]:
    if cargo.source and cargo.source.left_out_of_projects:
        yield cargo.source.left_out_of_projects


def _write_level(cargo: Cargo, path: Path, progress: Progress) -> None:
    assert cargo.source
    detached(cargo.source).save(cargo.project, path, progress)


PROJECT = Exporter(
    "project",
    "Sectorsmith project",
    "A folder of text files that a team can merge, with its images and sounds beside them.",
    (),
    _write_project,
    losses=_left_out_of_project,
)
TR1_LEVEL = Exporter(
    "tr1",
    "Tomb Raider 1 level",
    "One level, as the game loads it.",
    TR1_ENDINGS,
    _write_level,
    lambda cargo: "" if isinstance(cargo.source, Tr1Source) else "It was not read from a level.",
    holds_one_level=True,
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
    )

"""sectorsmith convert"""

import argparse
from pathlib import Path

from msgspec.structs import replace

from editor.cli.arguments import add_level, add_path
from editor.cli.errors import FINE, Unusable
from editor.cli.levels import find_level
from editor.locations import open_location
from engine.model.base import Table
from engine.model.level import Level
from engine.model.project import Project
from formats.openbor.source import OpenBorSource
from formats.opening import TR1_ENDINGS
from formats.project.source import ProjectSource

_BY_ENDING = {"": "project", ".pak": "pak", ".gltf": "gltf", ".glb": "gltf"}
_BY_ENDING |= dict.fromkeys(TR1_ENDINGS, "tr1")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_path(parser, "SRC")
    parser.add_argument("destination", metavar="DST", type=Path)
    add_level(parser)
    parser.add_argument(
        "--to",
        choices=("project", "tr1", "openbor", "pak", "gltf"),
        help="the format (default: by DST's ending; with none, a project)",
    )
    parser.add_argument(
        "--rebuild-nav", action="store_true", help="make boxes and zones anew from the sectors"
    )


def main(options: argparse.Namespace) -> int:
    destination: Path = options.destination.absolute()
    wanted = options.to or _BY_ENDING.get(destination.suffix.lower())
    if wanted is None:
        raise Unusable(f"the ending of {destination.name} names no format; choose one with --to")
    project, source = open_location(options.path)
    if options.level:
        project = _only(project, options.level)
    if options.rebuild_nav:
        levels = Table(replace(level, navigation=None) for level in project.levels)
        project = replace(project, levels=levels)

    own = source.format if source else "project"
    if wanted in ("openbor", "pak") and isinstance(source, OpenBorSource):
        source.write(project, destination, as_pak=wanted == "pak")
    elif wanted in ("openbor", "pak"):
        OpenBorSource.export(project, destination, as_pak=wanted == "pak")
    elif source and wanted == own:
        source.save(project, destination)
    elif wanted == "project":
        if source and source.left_out_of_projects:
            print(source.left_out_of_projects)
        ProjectSource.create(project, destination)
    else:
        brawlers = () if project.levels else ("openbor", "pak")
        possible = " or ".join(dict.fromkeys((own, "project", *brawlers)))
        raise Unusable(f"{options.path} can be written as {possible}, but not as {wanted}")
    return FINE


def _only(project: Project, name: str) -> Project:
    level = find_level(project, name)
    if isinstance(level, Level):
        return replace(project, levels=Table([level]), stages=Table())
    return replace(project, levels=Table(), stages=Table([level]))

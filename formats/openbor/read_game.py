"""Reading all that a module's lists say about the game round its stages."""

from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from engine.model.base import Id
from engine.model.project import ModuleLayout, Project
from formats.errors import FormatError
from formats.openbor.project_files import ProjectFiles
from formats.openbor.read_hud import read_hud
from formats.openbor.read_options import LinesOf, read_options
from formats.openbor.read_sets import read_scenes, read_sets
from formats.openbor.text import Line


def with_game_read(project: Project, lines_of: LinesOf) -> Project:
    """Return the project with the options, sets, scenes and HUD that a module's files describe."""
    lines_of = cache(lines_of)
    options = read_options(lines_of, (project.module or ModuleLayout()).models)
    sets = read_sets(lines_of)
    scenes, hud = read_scenes(sets, lines_of), read_hud(lines_of, project.assets)
    return replace(project, options=options, sets=sets, scenes=scenes, hud=hud)


def with_listed_game(project: Project) -> Project:
    """Return the project with the options, sets and scenes of the lists among its assets."""
    files = ProjectFiles(project)

    def lines_of(key: Id) -> Sequence[Line]:
        try:
            return files.with_resolver(files.lines(key)) if project.module else ()
        except FormatError:  # An asset whose file has gone is a listed problem.
            return ()

    return with_game_read(project, lines_of)

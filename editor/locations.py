"""Opening a PATH from the command line or a script: a file, a folder or `sample:NAME`."""

from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from editor.edits.starter_objects import with_starter_hero
from engine.model.explorer import GAME_MOVES
from engine.model.project import Project
from formats.opening import open_path
from formats.progress import Progress, no_progress
from formats.source import Source
from samples import load_sample, starter_hero

SAMPLE_PREFIX = "sample:"
DEFAULT_SAMPLE = f"{SAMPLE_PREFIX}tomb"


class Opened(NamedTuple):
    """A project and the file or folder that it was read from."""

    project: Project
    source: Source | None
    """None for a sample, which is never saved over."""


def open_location(location: str | Path, progress: Progress = no_progress) -> Opened:
    if isinstance(location, str) and location.startswith(SAMPLE_PREFIX):
        return Opened(load_sample(location.removeprefix(SAMPLE_PREFIX)), None)
    source = open_path(Path(location), progress)
    if source.missing_hero:
        starter = load_sample(DEFAULT_SAMPLE.removeprefix(SAMPLE_PREFIX))
        source.project = with_starter_hero(source.project, source.missing_hero, starter)
    source.project = with_spare_hero(source.project)
    return Opened(source.project, source)


def with_spare_hero(project: Project) -> Project:
    """Give a project the starter hero to borrow animations from, if its engine adds moves."""
    return replace(project, spare_hero=starter_hero()) if project.game in GAME_MOVES else project

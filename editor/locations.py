"""What a PATH on the command line, or in a script, stands for."""

from pathlib import Path
from typing import NamedTuple

from engine.model.project import Project
from formats.opening import open_path
from formats.progress import Progress, unwatched
from formats.source import Source
from samples import load_sample

SAMPLE = "sample:"
FIRST_SAMPLE = f"{SAMPLE}tomb"


class Opened(NamedTuple):
    project: Project
    source: Source | None
    """None for a sample, which is never saved over."""


def open_location(location: str | Path, progress: Progress = unwatched) -> Opened:
    if isinstance(location, str) and location.startswith(SAMPLE):
        return Opened(load_sample(location.removeprefix(SAMPLE)), None)
    source = open_path(Path(location), progress)
    return Opened(source.project, source)

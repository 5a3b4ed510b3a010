"""Opening a PATH from the command line or a script: a file, a folder or `sample:NAME`."""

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
    """A project and the file or folder that it was read from."""

    project: Project
    source: Source | None
    """None for a sample, which is never saved over."""


def open_location(location: str | Path, progress: Progress = unwatched) -> Opened:
    if isinstance(location, str) and location.startswith(SAMPLE):
        return Opened(load_sample(location.removeprefix(SAMPLE)), None)
    source = open_path(Path(location), progress)
    return Opened(source.project, source)

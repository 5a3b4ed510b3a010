"""The interface for starting a level in the program that really plays it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from engine.model.base import Id
from engine.model.project import Project
from engine.model.recording import Setup
from formats.exporter import ExportJob
from formats.progress import Progress

Command: TypeAlias = list[str]
"""A program and its arguments, to be run in the scratch folder."""


@dataclass(frozen=True)
class RealGame:
    """A game that Play > Run in the Real Game and `sectorsmith launch` can start."""

    id: str
    """The name of the user's setting for its program."""
    title: str
    log: str
    """Where it writes its log, within the scratch folder."""
    prepare: Callable[[ExportJob, Setup, Path, Path, Progress], Command]
    """Takes the user's program and an empty folder, fills the folder, and writes nowhere else."""
    disabled_reason: Callable[[Project, Id], str] = lambda _project, _level: ""
    """Why it cannot play one of a project's levels, as a sentence. It has to be quick."""

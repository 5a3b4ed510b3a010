"""The one module for scripts to import. Everything else may change between releases."""

from pathlib import Path

from editor.locations import open_location
from engine.model.project import Project
from formats.source import FormatError

__all__ = ["FormatError", "Project", "load"]


def load(path: str | Path) -> Project:
    """Read a project, a Tomb Raider 1 level, an OpenBOR module or `sample:NAME`."""
    return open_location(path).project

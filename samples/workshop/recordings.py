"""Helpers that add recorded tests to a sample project."""

from msgspec.structs import replace

from engine.model.base import Table
from engine.model.project import Project
from engine.model.recording import Hold, Mark, Recording, Setup
from formats.recordings.build import build_of


def hold(ticks: int, *buttons: str) -> Hold:
    return Hold(frozenset(buttons), ticks)


def with_recording(
    project: Project, name: str, setup: Setup, inputs: list[Hold], *marks: Mark
) -> Project:
    identifier = name.lower().replace(" ", "-")
    run = Recording(identifier, name, setup, tuple(inputs), marks, build_of(project, setup))
    return replace(project, recordings=Table([*project.recordings, run]))

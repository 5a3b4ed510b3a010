"""Checks a level against the limits of its game."""

from collections.abc import Iterator

from editor.checks.problem import Problem, ProblemLocation
from engine.model.level import Level
from engine.model.project import Project
from formats.registry import room_format
from formats.source import Source


def check(project: Project, level: Level, source: Source | None) -> Iterator[Problem | None]:
    """Report each limit that a level exceeds. Each None is a place to pause."""
    if not room_format(project).is_compiled:
        return
    for counter in (yield from room_format(project).count(project, level, source)):
        if counter.error:
            yield Problem(counter.error, ProblemLocation(level.id, counter.room))

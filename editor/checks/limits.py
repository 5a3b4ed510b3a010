"""Checks a level against the limits of the real Tomb Raider 1 engine."""

from collections.abc import Iterator

from editor.checks.problem import Problem, ProblemLocation
from engine.model.level import Level
from engine.model.project import Project
from formats.registry import room_format
from formats.source import Source


def check(project: Project, level: Level, source: Source | None) -> Iterator[Problem | None]:
    """Report each limit that a level exceeds. Each None is a place to pause."""
    if project.rules != room_format().rules:
        return
    for counter in (yield from room_format().count(project, level, source)):
        if counter.error:
            yield Problem(counter.error, ProblemLocation(level.id, counter.room))

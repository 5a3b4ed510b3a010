"""Checks a level against the limits of the real Tomb Raider 1 engine."""

from collections.abc import Iterator

from editor.checks.problem import LevelContext, Problem, ProblemLocation
from formats.registry import room_format


def check(subject: LevelContext) -> Iterator[Problem]:
    """Report each limit that a level exceeds."""
    if subject.project.rules != room_format().rules:
        return
    for counter in room_format().counters(subject.project, subject.level, subject.source):
        if counter.error:
            yield Problem(counter.error, ProblemLocation(subject.level.id, counter.room))

"""Checks a level against the limits of the real Tomb Raider 1 engine."""

from collections.abc import Iterator

from editor.checks.problem import Problem, Subject, Where
from formats.registry import room_format


def check(subject: Subject) -> Iterator[Problem]:
    """Report each limit that a level exceeds."""
    if subject.project.rules != room_format().rules:
        return
    for counter in room_format().counters(subject.project, subject.level, subject.source):
        if counter.complaint:
            yield Problem(counter.complaint, Where(subject.level.id, counter.room))

"""What the real Tomb Raider 1 can hold."""

from collections.abc import Iterator

from editor.checks.problem import Problem, Subject, Where
from formats.registry import room_format


def check(subject: Subject) -> Iterator[Problem]:
    if subject.project.rules != room_format().rules:
        return
    for counter in room_format().counters(subject.project, subject.level, subject.source):
        if counter.complaint:
            yield Problem(counter.complaint, Where(subject.level.id, counter.room))

"""What the real Tomb Raider 1 can hold."""

from collections.abc import Iterator

from editor.checks.problem import Problem, Subject, Where
from engine.model.cache import identity_cache
from engine.model.level import Level
from engine.model.project import Project
from formats.source import Source
from formats.tr1.compiler import NOTHING, only_needed
from formats.tr1.counters import Counter, counters
from formats.tr1.source import Tr1Source


def counters_of(project: Project, level: Level, source: Source | None) -> list[Counter]:
    """For what saving an opened level would write, or else for what an export would."""
    return _counters(project, level, source.project if isinstance(source, Tr1Source) else None)


@identity_cache(keep=2)
def _counters(project: Project, level: Level, as_read: Project | None) -> list[Counter]:
    if as_read:
        return counters(as_read, project, level)
    return counters(NOTHING, only_needed(project, level), level)


def check(subject: Subject) -> Iterator[Problem]:
    if subject.project.rules != "tr1":
        return
    for counter in counters_of(subject.project, subject.level, subject.source):
        if counter.complaint:
            yield Problem(counter.complaint, Where(subject.level.id, counter.room))

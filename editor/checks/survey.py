"""All the problems of a document, in the order in which they are listed."""

from collections import defaultdict
from collections.abc import Iterator

from editor.checks import CHECKS
from editor.checks.objects import problems_of
from editor.checks.objects.oddities import with_oddities
from editor.checks.problem import Problem, Subject, Where
from editor.edits.level.stages import part_of
from engine.model.project import Project
from engine.model.stage import Spawn
from formats.source import Oddity, Source


def problems_in(project: Project, source: Source | None) -> Iterator[Problem | None]:
    """None comes after each check, as a place where an editor can pause."""
    by_object = defaultdict(list)
    for oddity in (*source.unread, *source.oddities) if source else ():
        by_object[oddity.object].append(oddity)
    for oddity in by_object[""]:
        if not (oddity.entry and _is_mended(project, oddity)):
            things = frozenset(filter(None, [oddity.entry]))
            yield Problem(str(oddity), Where(oddity.level, things=things))
    for level in project.levels:
        subject = Subject(project, level, source)
        prefix = f"{level.name}: " if len(project.levels) > 1 else ""
        for check in CHECKS:
            for problem in check(subject):
                yield problem._replace(message=prefix + problem.message)
            yield None
    for kind in project.objects:
        if source and (oddities := by_object.get(kind.id)):
            yield from with_oddities(project, kind, source, oddities)
        else:
            yield from problems_of(project, kind)
        yield None


def _is_mended(project: Project, oddity: Oddity) -> bool:
    """Whether its entry has gone since the file was read, or wears colours that exist by now."""
    stage = project.stages.get(oddity.level)
    entry = part_of(stage, oddity.entry) if stage else None
    if isinstance(entry, Spawn) and (kind := project.objects.get(entry.object)):
        worn = {"map": entry.remap, "dying": entry.dying_remap}.get(oddity.subject)
        return worn is not None and worn <= len(kind.remaps)
    return entry is None

"""All the problems of a document, in the order in which they are listed."""

from collections.abc import Iterator

from editor.checks import CHECKS
from editor.checks.problem import Problem, Subject, Where
from engine.model.project import Project
from formats.source import Source


def problems_in(project: Project, source: Source | None) -> Iterator[Problem | None]:
    """None comes after each check, as a place where an editor can pause."""
    for oddity in (*source.unread, *source.oddities) if source else ():
        where = Where(oddity.level, object=oddity.object, animation=oddity.animation)
        yield Problem(str(oddity), where)
    for level in project.levels:
        subject = Subject(project, level, source)
        for check in CHECKS:
            for problem in check(subject):
                is_one_of_many = len(project.levels) > 1
                yield problem._replace(message=f"{level.name}: " * is_one_of_many + problem.message)
            yield None

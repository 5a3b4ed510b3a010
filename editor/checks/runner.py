"""Runs every check on a document, and lists the problems that share a cause as one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain

from editor.checks import (
    CHECKS,
    limits,
    moves,
    names,
    recordings,
    references,
    scenes,
    scripts,
    unreadable_art,
)
from editor.checks.objects import problems_of, shared_inputs
from editor.checks.objects.load_warnings import problem_of, problems_with_load_warnings
from editor.checks.problem import (
    LevelContext,
    Problem,
    ProblemLocation,
    is_later_game,
    object_outlines,
)
from editor.edits.level.stages import part_of
from engine.model.base import Id
from engine.model.incremental import latest, per_row
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.stage import Spawn
from engine.nav.build import navigation_build
from formats.phrases import counted
from formats.source import LoadWarning, Source


@dataclass
class _CachedProblems:
    problems: list[Problem] | None = None


def problems_in(project: Project, source: Source | None) -> Iterator[Problem | None]:
    """Yield a document's problems, and None wherever the caller may pause."""
    found = chain(_all_problems(project, source), unreadable_art.check(project, source))
    if source and source.has_warnings:
        return group_by_cause(found)
    return group_by_cause(
        it._replace(is_warning=False) if it and it.is_warning else it for it in found
    )


def _all_problems(project: Project, source: Source | None) -> Iterator[Problem | None]:
    if source:
        yield from source.find_load_warnings()
    by_object = defaultdict(list)
    for warning in (*source.unread, *source.load_warnings) if source else ():
        by_object[warning.object].append(warning)
    for warning in by_object[""]:
        if not (warning.entry and _is_resolved(project, warning)):
            things = frozenset(filter(None, [warning.entry]))
            problem = problem_of(warning, ProblemLocation(warning.level, things=things))
            yield problem._replace(cause="") if source and warning in source.unread else problem
    yield from _level_problems(project, source)
    yield from _object_problems(project, source, by_object)
    yield from references.check_project(project, source)
    yield from names.check_project(project)
    yield from recordings.check_project(project)
    yield from scenes.check_project(project)
    yield from scripts.check_project(project, source)


def _level_problems(project: Project, source: Source | None) -> Iterator[Problem | None]:
    """Yield the problems of every level. Only the levels that an edit affects are checked again."""
    if not project.levels:
        return
    objects = object_outlines(project.objects)
    tables = {name: getattr(project, name) for name in ("scenery", "tiles", "sounds")}
    shared = Project("", project.rules, objects=objects, game=project.game, **tables)
    for level in project.levels:
        prefix = f"{level.name}: " if len(project.levels) > 1 else ""
        inputs = level, prefix, project.rules, project.game, objects, *tables.values()
        cached = latest(level, _CachedProblems, inputs, _CachedProblems)
        if cached.problems is None:
            yield from navigation_build(level, objects).steps()
            subject, found = LevelContext(shared, level), list[Problem]()
            for check in CHECKS:
                for problem in check(subject):
                    if problem:
                        found.append(problem._replace(message=prefix + problem.message))
                    yield None
                yield None
            cached.problems = found
        yield from cached.problems
        for problem in chain(
            limits.check(project, level, source), moves.check(project, level, source)
        ):
            yield problem and problem._replace(message=prefix + problem.message)


def _object_problems(
    project: Project, source: Source | None, warnings: Mapping[Id, list[LoadWarning]]
) -> Iterator[Problem | None]:
    """Yield the problems of every object. Most edits have only the edited one checked again."""

    def check(obj: Object) -> list[Problem]:
        if source and _is_unplayed_as_read(project, obj, source):
            return []
        if not (source and (source.has_warnings or obj.id in warnings)):
            return list(problems_of(project, obj))
        found = problems_with_load_warnings(project, obj, source, warnings.get(obj.id, ()))
        return [
            it._replace(is_warning=it.is_warning or source.is_never_loaded(obj.id)) for it in found
        ]

    objects, shared = (
        project.objects,
        (*shared_inputs(project), source, source and source.project, warnings),
    )
    of_object = yield from per_row(objects, problems_of, check, objects.mapping, shared=shared)
    yield from chain.from_iterable(of_object.values())


def _is_unplayed_as_read(project: Project, obj: Object, source: Source) -> bool:
    """Return whether it is a later game's unedited object whose state changes nothing follows.

    The game steps through its guns' and vehicles' animations by code, and theirs are stale.
    """
    is_as_read = source.project.objects.get(obj.id) is obj
    is_still = obj.behaviour in ("", "pick-up")
    return is_later_game(project) and is_still and is_as_read and not source.is_native


def _is_resolved(project: Project, warning: LoadWarning) -> bool:
    """Return whether a load warning's entry was deleted, or its remap now exists."""
    stage = project.stages.get(warning.level)
    entry = part_of(stage, warning.entry) if stage else None
    if isinstance(entry, Spawn) and (obj := project.objects.get(entry.object)):
        remap = {"map": entry.remap, "dying": entry.dying_remap}.get(warning.subject)
        return remap is not None and remap <= len(obj.remaps)
    return entry is None


_MAX_PLACES = 4


def group_by_cause(problems: Iterable[Problem | None]) -> Iterator[Problem | None]:
    """Yield the first problem of each cause, with the others as its repeats.

    Each None, where an editor can pause, is passed on at once.
    """
    groups: dict[object, list[Problem]] = {}
    for number, problem in enumerate(problems):
        if problem is None:
            yield None
        else:
            groups.setdefault(problem.cause or number, []).append(problem)
    for first, *repeats in groups.values():
        yield _with_repeats(first, repeats) if repeats else first


def _with_repeats(first: Problem, repeats: list[Problem]) -> Problem:
    places = [*dict.fromkeys(each.place for each in repeats)]
    shown = "; ".join(places[:_MAX_PLACES] + ["..."] * (len(places) > _MAX_PLACES))
    more = f"Also in {counted(len(repeats), 'other place')}: {shown}"
    is_warning = all(it.is_warning for it in (first, *repeats))
    message = f"{first.message.rstrip('.')}. {more}"
    return first._replace(message=message, repeats=tuple(repeats), is_warning=is_warning)

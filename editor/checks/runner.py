"""All the problems of a document, in the order in which they are listed."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from editor.checks import CHECKS, names, recordings, references, unreadable_art
from editor.checks.objects import problems_of
from editor.checks.objects.load_warnings import problem_of, with_oddities
from editor.checks.problem import Problem, Subject, Where
from editor.checks.repeats import grouped
from editor.edits.level.stages import part_of
from editor.edits.level.textures import mesh_of
from engine.model.cache import identity_cache
from engine.model.level import Level
from engine.model.project import Project
from engine.model.stage import Spawn
from engine.nav.build import building_of
from formats.source import LoadWarning, Source


@dataclass
class _Findings:
    problems: list[Problem] | None = None


def problems_in(
    project: Project, source: Source | None, shaped: Level | None = None
) -> Iterator[Problem | None]:
    """Each None is a place where an editor can pause. `shaped` has been through `shaping`."""
    return grouped(
        chain(_ungrouped(project, source, shaped), unreadable_art.check(project, source))
    )


def _ungrouped(
    project: Project, source: Source | None, shaped: Level | None
) -> Iterator[Problem | None]:
    by_object = defaultdict(list)
    for oddity in (*source.unread, *source.load_warnings) if source else ():
        by_object[oddity.object].append(oddity)
    for oddity in by_object[""]:
        if not (oddity.entry and _is_mended(project, oddity)):
            things = frozenset(filter(None, [oddity.entry]))
            problem = problem_of(oddity, Where(oddity.level, things=things))
            yield problem._replace(cause="") if source and oddity in source.unread else problem
    for level in project.levels:
        shared = project.objects, project.scenery, project.tiles, project.sounds, project.assets
        findings = _findings(level, source, project.rules, *shared)
        if findings.problems is None:
            if level is not shaped:
                yield from build_geometry(project, level)
            subject, found = Subject(project, level, source), list[Problem]()
            for check in CHECKS:
                found += check(subject)
                yield None
            findings.problems = found
        prefix = f"{level.name}: " if len(project.levels) > 1 else ""
        yield from (it._replace(message=prefix + it.message) for it in findings.problems)
    for obj in project.objects:
        if source and (oddities := by_object.get(obj.id)):
            yield from with_oddities(project, obj, source, oddities)
        else:
            yield from problems_of(project, obj)
        yield None
    yield from references.check_project(project, source)
    yield from names.check_project(project)
    yield from recordings.check_project(project)


def build_geometry(project: Project, level: Level) -> Iterator[None]:
    """Works out its meshes and navigation in small steps."""
    for room in level.rooms:
        mesh_of(level, room.id)
        yield None
    yield from building_of(level, project.objects).steps()


@identity_cache(keep=256)
def _findings(*all_that_checks_read: object) -> _Findings:
    """So that an edit to one level does not have every other one checked again."""
    return _Findings()


def _is_mended(project: Project, oddity: LoadWarning) -> bool:
    """Whether its entry has gone since the file was read, or wears colours that exist by now."""
    stage = project.stages.get(oddity.level)
    entry = part_of(stage, oddity.entry) if stage else None
    if isinstance(entry, Spawn) and (obj := project.objects.get(entry.object)):
        worn = {"map": entry.remap, "dying": entry.dying_remap}.get(oddity.subject)
        return worn is not None and worn <= len(obj.remaps)
    return entry is None

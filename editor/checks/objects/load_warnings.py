"""Turns the reader's warnings about an object into problems, unless edits have fixed them."""

from collections.abc import Iterator, Sequence
from functools import partial

from editor.checks.objects import problems_of
from editor.checks.objects.inheritance import is_excused_by_inheritance
from editor.checks.problem import Fix, Problem, ProblemLocation
from editor.edits.objects.frames import MarkerKind
from editor.edits.objects.library import unstorable_as_refused, with_renamed_animations
from engine.model.cache import identity_cache
from engine.model.objects import Object
from engine.model.project import ModuleLayout, Project
from engine.model.references import references_in
from formats.registry import text_format
from formats.source import LoadWarning, Source


def problems_with_load_warnings(
    project: Project, obj: Object, source: Source, warnings: Sequence[LoadWarning]
) -> Iterator[Problem]:
    """Yield an object's problems and load warnings. One that is both is listed once."""
    as_read = source.project.objects.get(obj.id) or obj
    at_first = problems_of(source.project, as_read) if warnings else ()
    checked = {_key(it.subject, it.where.animation) for it in at_first}
    fixed = set() if obj is as_read or not warnings else _subjects(as_read) - _subjects(obj)
    lines: dict[tuple[str, str], LoadWarning] = {}
    for warning in warnings:
        if warning.subject and (key := _key(warning.subject, warning.animation)) in checked:
            lines.setdefault(key, warning)
        elif fixed.isdisjoint(
            (warning.subject, warning.animation)
        ) and not is_excused_by_inheritance(project.objects, obj, warning.subject):
            where = ProblemLocation(object=obj.id, animation=warning.animation)
            yield problem_of(warning, where, _spelling_fix(obj, source, warning))
    # What is behind a link that is not followed may well be there, and must not be "fixed".
    links = tuple(it.subject for it in warnings if it.subject.endswith("/"))
    for problem in problems_of(project, obj):
        if problem.subject.startswith(links):
            continue
        found = lines.get(_key(problem.subject, problem.where.animation))
        if found := found or _line_of(problem, as_read, source):
            problem = problem._replace(
                message=str(found._replace(cause=problem.message)), place=_place(found)
            )
        yield problem


def problem_of(warning: LoadWarning, where: ProblemLocation, fix: Fix | None = None) -> Problem:
    """Return a load warning as a problem, which is grouped with others of the same cause."""
    is_missing = warning.subject and warning.cause.endswith(" is missing")
    cause = f"missing {warning.subject}" if is_missing else warning.cause
    return Problem(
        str(warning), where, fix, cause=cause, place=_place(warning), is_warning=warning.is_harmless
    )


def _line_of(problem: Problem, as_read: Object, source: Source) -> LoadWarning | None:
    """Return the file and line of a problem in a module's model, as it was read."""
    if not (source.has_warnings and as_read.file and source.project.module):
        return None
    file = _spellings(source.project.module).get(as_read.file, "")
    line = text_format().line_of(as_read, problem.where.animation, problem.subject)
    return LoadWarning(file or as_read.file, line, "")


@identity_cache(keep=2)
def _spellings(module: ModuleLayout) -> dict[str, str]:
    """Return each file's path as the module spells it, by that path in lower case."""
    return {name.lower(): name for name in reversed(module.files)}


def _place(warning: LoadWarning) -> str:
    return f"{warning.file}, line {warning.line}" if warning.line else warning.file


def _key(subject: str, animation: str) -> tuple[str, str]:
    return subject, animation if subject in tuple(MarkerKind) else ""


@identity_cache(keep=64)
def _subjects(obj: Object) -> set[str]:
    """Return all of the object's names that a warning's subject can be."""
    empty = {f"empty {each.id}" for each in obj.animations if not each.frames}
    return {it.id for it in (*references_in(obj), *obj.animations)} | {*obj.unsimulated, *empty}


def _spelling_fix(obj: Object, source: Source, warning: LoadWarning) -> Fix | None:
    @unstorable_as_refused()
    def rename(old: Object) -> Object:
        animation = old.animations[warning.subject]
        new = source.conventions.renamed_animation(old, animation, warning.spelling)
        return with_renamed_animations(old, {animation.id: new})

    label = f"Spell it {warning.spelling}"
    if warning.spelling and warning.subject in obj.unsimulated:
        return Fix(
            label, unstorable_as_refused()(partial(source.with_typo_corrected, warning=warning))
        )
    return Fix(label, rename) if warning.spelling and warning.subject in obj.animations else None

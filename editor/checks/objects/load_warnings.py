"""What a reader found wrong with an object's text, as far as it still holds after the edits."""

from collections.abc import Iterator, Sequence
from functools import partial

from editor.checks.objects import problems_of
from editor.checks.objects.inheritance import is_excused
from editor.checks.problem import Fix, Problem, Where
from editor.edits.objects.frames import MarkerKind
from editor.edits.objects.library import refusing, with_renamed
from engine.model.cache import identity_cache
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import named_by
from formats.source import LoadWarning, Source


def with_oddities(
    project: Project, obj: Object, source: Source, oddities: Sequence[LoadWarning]
) -> Iterator[Problem]:
    """A fault that a check finds too is listed once, with the reader's line and the check's fix."""
    as_read = source.project.objects.get(obj.id) or obj
    checked = {_key(it.subject, it.where.animation) for it in problems_of(source.project, as_read)}
    mended = set() if obj is as_read else _words(as_read) - _words(obj)
    lines: dict[tuple[str, str], LoadWarning] = {}
    for oddity in oddities:
        if oddity.subject and (key := _key(oddity.subject, oddity.animation)) in checked:
            lines.setdefault(key, oddity)
        elif mended.isdisjoint((oddity.subject, oddity.animation)) and not is_excused(
            project.objects, obj, oddity.subject
        ):
            where = Where(object=obj.id, animation=oddity.animation)
            yield problem_of(oddity, where, _respelling(obj, source, oddity))
    # What is behind a link that is not followed may well be there, and must not be "fixed".
    links = tuple(it.subject for it in oddities if it.subject.endswith("/"))
    for problem in problems_of(project, obj):
        if problem.subject.startswith(links):
            continue
        if found := lines.get(_key(problem.subject, problem.where.animation)):
            problem = problem._replace(
                message=str(found._replace(cause=problem.message)), place=_place(found)
            )
        yield problem


def problem_of(oddity: LoadWarning, where: Where, fix: Fix | None = None) -> Problem:
    """Return a reader's remark as a problem, which is grouped with others of the same cause."""
    is_missing = oddity.subject and oddity.cause.endswith(" is missing")
    cause = f"missing {oddity.subject}" if is_missing else oddity.cause
    return Problem(str(oddity), where, fix, cause=cause, place=_place(oddity))


def _place(oddity: LoadWarning) -> str:
    return f"{oddity.file}, line {oddity.line}" if oddity.line else oddity.file


def _key(subject: str, animation: str) -> tuple[str, str]:
    return subject, animation if subject in tuple(MarkerKind) else ""


@identity_cache(keep=64)
def _words(obj: Object) -> set[str]:
    """All that an oddity's subject may be, as far as the object has it."""
    empty = {f"empty {each.id}" for each in obj.animations if not each.frames}
    return {it.id for it in (*named_by(obj), *obj.animations)} | {*obj.unsimulated, *empty}


def _respelling(obj: Object, source: Source, oddity: LoadWarning) -> Fix | None:
    @refusing()
    def rename(old: Object) -> Object:
        animation = old.animations[oddity.subject]
        new = source.conventions.renamed_animation(old, animation, oddity.spelling)
        return with_renamed(old, {animation.id: new})

    label = f"Spell it {oddity.spelling}"
    if oddity.spelling and oddity.subject in obj.unsimulated:
        return Fix(label, refusing()(partial(source.respelt, oddity=oddity)))
    return Fix(label, rename) if oddity.spelling and oddity.subject in obj.animations else None

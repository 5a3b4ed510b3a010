"""Listing a problem once, however many places have it."""

from collections.abc import Iterable, Iterator

from editor.checks.problem import Problem
from formats.phrases import counted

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

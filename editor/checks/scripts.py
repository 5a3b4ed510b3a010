"""Checks scripts for syntax errors, unknown names and missing files, without running them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from editor.checks.problem import Problem, ProblemLocation
from engine.game.rulesets import builtins_of
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.stage import Stage
from formats.source import Source

if TYPE_CHECKING:
    from engine.script.check import Finding


def check_project(project: Project, source: Source | None) -> Iterator[Problem | None]:
    """Yield the problems of every script that is in use, and None where an editor can pause.

    It also lists the built-ins and constants that the scripts use and Sectorsmith lacks.
    """
    if not (project.stages or any(obj.fighter for obj in project.objects)):
        return
    from engine.script.check import findings_in  # Slow to import.

    for found in findings_in(project, builtins_of(project.rules)):
        yield found and _problem(*found, source)


def _problem(finding: Finding, owner: Object | Stage | None, source: Source | None) -> Problem:
    place, is_warning = str(finding.place), finding.is_unsupported
    where = ProblemLocation(owner.id) if isinstance(owner, Stage) else ProblemLocation()
    if isinstance(owner, Object):
        where = ProblemLocation(object=owner.id)
        is_warning = is_warning or bool(source and source.is_never_loaded(owner.id))
    text = finding.message
    if finding.is_unsupported:
        text = f"Sectorsmith lacks {text}, which gives NULL here"
    cause = "" if text.startswith("syntax error") else text
    ending = f"; did you mean {finding.meant}?" if finding.meant else "."
    return Problem(
        f"{place}: {text}{ending}", where, cause=cause, place=place, is_warning=is_warning
    )

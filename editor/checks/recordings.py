"""Checks for recordings that refer to a missing level, room, player, item, trigger or spawn."""

from collections.abc import Iterator

from editor.checks.problem import Fix, Problem, ProblemLocation
from editor.edits.recordings import delete_recording, put_recording, without_mark
from editor.edits.spawn_tracking import expected_spawn, spawns_named
from editor.runs.descriptions import describe_goal
from engine.model.project import Project
from engine.model.recording import Defeats, Expectation, Fires, Opens, Recording, stage_of


def check_project(project: Project) -> Iterator[Problem]:
    for run in project.recordings:
        where = ProblemLocation(run.setup.level if _has_level(project, run) else "")
        if lack := _missing_start(project, run):
            fix = Fix("Delete the recording", delete_recording(run.id), is_project_wide=True)
            yield Problem(f"The recording {run.name} {lack} does not exist.", where, fix, run.id)
            continue
        for mark in run.expectations:
            if _target_is_missing(project, run, mark):
                aim = describe_goal(project, run.setup, mark)
                yield Problem(
                    f"The recording {run.name} expects something that does not exist: {aim}.",
                    where,
                    Fix("Delete the expectation", put_recording(without_mark(run, mark)), True),
                    f"{run.id} {mark.tick}",
                )


def _has_level(project: Project, run: Recording) -> bool:
    return run.setup.level in project.levels or run.setup.level in project.stages


def _missing_start(project: Project, run: Recording) -> str:
    """Return the words for what is missing from a recording's setup, or ""."""
    setup, level = run.setup, project.levels.get(run.setup.level)
    if not _has_level(project, run):
        return "is of a level that"
    if level and setup.start and setup.start.room not in level.rooms:
        return "starts in a room that"
    return (
        "has a player who" if any(it and it not in project.objects for it in setup.players) else ""
    )


def _target_is_missing(project: Project, run: Recording, mark: Expectation) -> bool:
    place = stage_of(mark, run.setup)
    level, stage = project.levels.get(place), project.stages.get(place)
    if level is None and stage is None:
        return True
    if level and isinstance(mark, Opens | Defeats):
        return mark.item not in level.items
    if level and isinstance(mark, Fires):
        return mark.trigger not in level.triggers
    if not (stage and isinstance(mark, Defeats)):
        return False
    if mark.number or mark.is_deleted:
        return expected_spawn(project, stage, mark) is None
    # An enemy may also be thrown or dropped by another, without a spawn of its own.
    is_object = any(obj.name == mark.item for obj in project.objects)
    return not is_object and not spawns_named(project, stage, mark.item)

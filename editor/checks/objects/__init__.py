"""Checks an object and its animations. Each fix here is a change to the object."""

from collections.abc import Iterator

from editor.checks import names
from editor.checks.objects import attacks, calls, connections, features, frames, missing
from editor.checks.objects.inheritance import is_excused_by_inheritance
from editor.checks.problem import Problem
from engine.model.cache import identity_cache
from engine.model.objects import Object
from engine.model.project import Project
from formats.registry import room_format


def problems_of(project: Project, obj: Object) -> Iterator[Problem]:
    """Yield all of an object's problems."""
    yield from (
        it
        for it in _own_problems(obj)
        if not is_excused_by_inheritance(project.objects, obj, it.subject)
    )
    if room_format(project).knows_frames:
        yield from _moved_cues(obj)
    yield from missing.check(project, obj)
    yield from calls.check(project, obj)
    yield from features.check(obj, project.rules)


def shared_inputs(project: Project) -> tuple[object, ...]:
    """Return all that `problems_of` reads, other than the object itself."""
    art = project.assets, project.sounds, project.tiles, project.scenery
    holders = [
        (obj.id, obj.fighter.weapons, obj.roles.keys())
        for obj in project.objects
        if obj.fighter and obj.fighter.weapons
    ]
    return project.rules, project.game, project.module, *art, list(project.objects.mapping), holders


@identity_cache(keep=missing.MOST_OBJECTS)
def _own_problems(obj: Object) -> list[Problem]:
    """Return the problems that depend on the object alone, and so can be cached by it."""
    checks = (
        frames.check_frame_ranges,
        frames.check_jump_markers,
        connections.check,
        attacks.check,
        frames.check_script_frames,
        names.check_object,
    )
    return [problem._replace(is_warning=True) for check in checks for problem in check(obj)]


@identity_cache(keep=missing.MOST_OBJECTS)
def _moved_cues(obj: Object) -> list[Problem]:
    return [it._replace(is_warning=True) for it in frames.check_built_in_frames(obj)]

"""Builds the problems and fixes that the object checks yield."""

from msgspec.structs import replace

from editor.checks.problem import Fix, Problem, ProblemLocation
from editor.edits.paths import Change
from engine.model.animation import Animation
from engine.model.objects import Object


def animation_problem(
    obj: Object,
    animation: Animation,
    message: str,
    fix: Fix | None,
    frame: int = 0,
    subject: str = "",
) -> Problem:
    """Return a problem at a frame of an animation."""
    where = ProblemLocation(object=obj.id, animation=animation.id, frame=frame)
    return Problem(f"{obj.name}, {animation.name}: {message}.", where, fix, subject)


def animation_fix(animation: Animation, label: str, change: Change[Animation]) -> Fix:
    """Return a fix that applies `change` to one animation."""

    def fix_object(obj: Object) -> Object:
        return replace(obj, animations=obj.animations.put(change(obj.animations[animation.id])))

    return Fix(label, fix_object)

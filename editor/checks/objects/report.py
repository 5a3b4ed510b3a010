"""A problem in one of an object's animations."""

from msgspec.structs import replace

from editor.checks.problem import Fix, Problem, Where
from editor.edits.paths import Change
from engine.model.animation import Animation
from engine.model.objects import Object


def report(
    obj: Object,
    animation: Animation,
    fault: str,
    fix: Fix | None,
    frame: int = 0,
    subject: str = "",
) -> Problem:
    where = Where(object=obj.id, animation=animation.id, frame=frame)
    return Problem(f"{obj.name}, {animation.name}: {fault}.", where, fix, subject)


def mending(animation: Animation, label: str, change: Change[Animation]) -> Fix:
    def mend(obj: Object) -> Object:
        return replace(obj, animations=obj.animations.put(change(obj.animations[animation.id])))

    return Fix(label, mend)

"""A problem in one of an object's animations."""

from msgspec.structs import replace

from editor.checks.problem import Fix, Problem, Where
from editor.edits.paths import Change
from engine.model.animation import Animation
from engine.model.objects import Object


def report(
    kind: Object,
    animation: Animation,
    fault: str,
    fix: Fix | None,
    frame: int = 0,
    subject: str = "",
) -> Problem:
    where = Where(object=kind.id, animation=animation.id, frame=frame)
    return Problem(f"{kind.name}, {animation.name}: {fault}.", where, fix, subject)


def mending(animation: Animation, label: str, change: Change[Animation]) -> Fix:
    def mend(kind: Object) -> Object:
        return replace(kind, animations=kind.animations.put(change(kind.animations[animation.id])))

    return Fix(label, mend)

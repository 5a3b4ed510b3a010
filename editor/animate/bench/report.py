"""What a run on the bench came to, in words."""

from collections.abc import Iterator

from editor.animate.bench.arc import Arc, trial_type
from editor.animate.bench.trial import Fixture, Rig
from editor.edits.frames import MarkerKind
from engine.model.project import Project


def summary(arc: Arc) -> str:
    path, aloft = arc.path, sum(moment.is_airborne for moment in arc.moments)
    rise, travel = max(up for _, up in path) - path[0][1], path[-1][0] - path[0][0]
    parts = (
        f"{abs(travel):.0f} {'back' if travel < 0 else 'forward'}" if round(travel) else "",
        f"{rise:.0f} up" if round(rise) else "",
        f"{aloft} ticks in the air" if aloft else "",
    )
    return ", ".join(filter(None, parts)) or "It stays where it is"


def surprises(project: Project, rig: Rig, arc: Arc) -> Iterator[str]:
    """What did not happen, though the animation or the rig would lead one to expect it."""
    kind, place = project.objects[rig.object], trial_type(project)
    animation, fired = kind.animations[rig.animation], {mark.what for mark in arc.marks}
    if not any(moment.subject.animation.id == animation.id for moment in arc.moments):
        yield f"It never gets as far as {animation.name}"
        return
    for marker in MarkerKind:
        if marker.of(animation) and marker.value not in fired:
            yield f"Its {marker} never fires"
    if rig.fixture is not Fixture.PIT and arc.moments[-1].subject.up < -place.stature:
        yield "It has no behaviour that lands it under these rules"
    fighter = arc.moments[0].subject.kind.fighter
    has_head = animation.height or (fighter and fighter.height)
    if rig.fixture is Fixture.CEILING and not (place.is_scaled or has_head):
        yield "It has no height, so a ceiling does not stop its head"

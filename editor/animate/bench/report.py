"""The text summary and warnings for a bench run."""

from collections.abc import Iterator

from editor.animate.bench.simulation import BenchSetup, Fixture
from editor.animate.bench.trajectory import BLOCKED, HIT, Trajectory, simulation_type
from editor.edits.objects.frames import MarkerKind
from engine.model.angles import rotate_xz
from engine.model.project import Project


def describe_travel(arc: Trajectory, least: float) -> str:
    """Describe how far the move travels, omitting distances up to `least`."""
    first, last = arc.samples[0].subject, arc.samples[-1].subject
    air_ticks = sum(moment.is_airborne for moment in arc.samples)
    rise = round(max(up for _, up in arc.path) - first.up)
    across, along = round(last.sideways - first.sideways), round(last.forward - first.forward)
    right, ahead = rotate_xz(-first.yaw, across, along)
    parts = (
        f"{abs(ahead)} {'back' if ahead < 0 else 'forward'}" if abs(ahead) > least else "",
        f"{abs(right)} to the {'left' if right < 0 else 'right'}" if abs(right) > least else "",
        f"{rise} up" if rise > least else "",
        f"{air_ticks} ticks in the air" if air_ticks else "",
    )
    return ", ".join(filter(None, parts)) or "It stays where it is"


def run_warnings(project: Project, setup: BenchSetup, arc: Trajectory) -> Iterator[str]:
    """Yield a warning for each thing that the animation or setup should have done, and did not."""
    obj, simulation = project.objects[setup.object], simulation_type(project)
    animation, fired = obj.animations[setup.animation], {mark.label for mark in arc.marks}
    if not any(moment.subject.animation.id == animation.id for moment in arc.samples):
        yield f"It never gets as far as {animation.name}"
        return
    for marker in MarkerKind:
        if marker.of(animation) and marker.value not in fired:
            yield f"Its {marker} never fires"
    strikes = any(frame.attacks for frame in animation.frames)
    if strikes and setup.dummy is not None and not fired & {HIT, BLOCKED}:
        yield "It misses the dummy"
    if not setup.fixture.goes_down and arc.samples[-1].subject.up < -simulation.character_height:
        yield "It has no behaviour that lands it under these rules"
    fighter = arc.samples[0].subject.obj.fighter
    has_head = animation.height or (fighter and fighter.height)
    if setup.fixture is Fixture.CEILING and not (simulation.is_scaled or has_head):
        yield "It has no height, so a ceiling does not stop its head"

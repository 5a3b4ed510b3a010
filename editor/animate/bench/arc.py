"""Trajectory tracing: simulates a whole move and records its path and events."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from editor.animate.bench.in_room import RoomTrial
from editor.animate.bench.on_stage import StageTrial
from editor.animate.bench.trial import DUMMY, Fixture, Moment, Rig, Trial
from engine.game.rulesets import STAGE_RULE_SETS
from engine.model.events import EventKind
from engine.model.project import Project

HIT, BLOCKED, HURT, LANDS = "hit", "blocked", "hurt", "lands"

_MIN_TIME, _LOOP_TIME, _MAX_TIME, _TAIL_TIME = 1, 2, 8, 0.4
"""Seconds."""
_ENDLESS_FALL = -6
"""In character heights."""


class Mark(NamedTuple):
    """An event on the trajectory, such as a hit, a landing or a marker that fired."""

    what: str
    """A marker's name, or one of the constants here."""
    moment: Moment


class Arc(NamedTuple):
    """The trajectory of a move: one sample per tick, and the events along it."""

    moments: Sequence[Moment]
    marks: Sequence[Mark]
    tick_rate: int

    @property
    def path(self) -> list[tuple[float, float]]:
        return [(it.subject.forward, it.subject.up) for it in self.moments]

    def is_like(self, other: "Arc") -> bool:
        """Return whether both have the same path, and the same events at the same ticks."""
        marks = ([(it.what, it.moment.tick) for it in arc.marks] for arc in (self, other))
        return next(marks) == next(marks) and self.path == other.path


def is_on_stages(project: Project) -> bool:
    return project.rules in STAGE_RULE_SETS


def trial_type(project: Project) -> type[StageTrial | RoomTrial]:
    return StageTrial if is_on_stages(project) else RoomTrial


def trace(project: Project, setup: Rig, seconds: float | None = None) -> Arc:
    """Simulate a move for `seconds`, or else until it is over and everyone has landed."""
    trial = trial_type(project)(project, setup)
    rate = trial.game.tick_rate
    moments = [trial.moment([])]
    last, animation = round((seconds or _MAX_TIME) * rate), setup.animation
    began: int | None = None
    while (now := moments[-1]).tick < last:
        moments.append(trial.step())
        if seconds is None and last == _MAX_TIME * rate:
            if began is None and now.subject.animation.id == animation:
                began = now.tick
            if _is_over(trial, now, began):
                last = min(max(now.tick + round(_TAIL_TIME * rate), _MIN_TIME * rate), last - 1)
    return Arc(moments, list(marks_of(trial, moments)), rate)


def marks_of(trial: Trial, moments: Sequence[Moment]) -> Iterator[Mark]:
    subject, entities = trial.subject.id, trial.game.entities
    for before, now in pairwise(moments):
        if before.is_airborne and not now.is_airborne:
            yield Mark(LANDS, now)
        for event in now.events:
            if event.kind is EventKind.MARKER and event.entity == subject:
                yield Mark(event.subject, now if event.tick == now.tick else before)
            elif event.kind is EventKind.BLOCK:
                yield Mark(BLOCKED, now)
            elif event.kind is EventKind.HIT and event.subject == subject:
                yield Mark(HURT, now)
            elif event.kind is EventKind.HIT and (target := entities.get(event.subject)):
                yield from [Mark(HIT, now)] * (target.object.id == DUMMY)


def fitted(project: Project, setup: Rig) -> Rig:
    """Return the setup with the dummy in reach of the attack and the fixture in the move's path."""
    simulation = trial_type(project)
    free = trace(project, Rig(setup.object, setup.animation))
    furthest, highest = (max(values) for values in zip(*free.path, strict=True))
    stature = simulation.stature
    edge, size = max(0.6 * furthest, 0.6 * stature), 0.45 * stature
    if setup.fixture is Fixture.CEILING:
        edge, size = -stature, max(stature + 0.6 * highest, 1.3 * stature)
    elif setup.fixture.goes_down:
        edge = max(0.3 * furthest, 0.6 * stature)
        size = (1.2 if setup.fixture is Fixture.PIT else 2.4) * stature
    dummy = (
        None if setup.dummy is None else next(_attack_reaches(free, simulation), furthest + stature)
    )
    return simulation.prepared(project, setup._replace(dummy=dummy, edge=edge, size=size))


def _attack_reaches(arc: Arc, simulation: type[Trial]) -> Iterator[float]:
    """Yield the reach of each attack box that is low enough to hit a standing character."""
    for pose in (moment.subject for moment in arc.moments):
        scale = pose.kind.scale if simulation.is_scaled else 1
        for box in (attack.box for attack in pose.shown.attacks):
            if pose.up + box.bottom * scale < 0.7 * simulation.stature:
                end = box.front if abs(box.front) >= abs(box.back) else box.back
                yield pose.forward + end * scale * (-1 if pose.yaw else 1)


def _is_over(trial: Trial, now: Moment, began: int | None) -> bool:
    """Return whether the move has ended. A loop ends after one cycle and a minimum time."""
    subject, rate = trial.subject, trial.game.tick_rate
    if subject.is_gone or (now.is_airborne and now.subject.up < _ENDLESS_FALL * trial.stature):
        return True
    entities = trial.game.entities.values()
    if now.is_airborne or any(it.vy for it in entities if it.object.id == DUMMY):
        return False
    animation = subject.animation
    if began is None:
        coming = (each.id for each in subject.object.sequel_of(animation))
        return now.tick > _LOOP_TIME * rate and trial.rig.animation not in coming
    if not subject.animating:
        return True
    if animation.id != trial.rig.animation:
        is_moving = now.speed or animation.jumpframe or animation.end_commands
        return not is_moving or now.tick > _LOOP_TIME * rate
    length = sum(frame.delay for frame in animation.frames) / subject.object.tick_rate
    return now.tick - began > max(length, _LOOP_TIME) * rate

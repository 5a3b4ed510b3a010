"""Trajectory tracing: simulates a whole move and records its path and events."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from editor.animate.bench.in_room import RoomSimulation
from editor.animate.bench.on_stage import StageSimulation
from editor.animate.bench.simulation import DUMMY, BenchSetup, BenchSimulation, Fixture, TickSample
from engine.game.rulesets import STAGE_RULE_SETS
from engine.model.events import EventKind
from engine.model.project import Project

HIT, BLOCKED, HURT, LANDS = "hit", "blocked", "hurt", "lands"

_MIN_TIME, _LOOP_TIME, _MAX_TIME, _TAIL_TIME = 1, 2, 8, 0.4
"""Seconds."""
_ENDLESS_FALL = -6
"""In character heights."""


class TrajectoryEvent(NamedTuple):
    """An event on the trajectory, such as a hit, a landing or a marker that fired."""

    label: str
    """A marker's name, or one of the constants here."""
    moment: TickSample


class Trajectory(NamedTuple):
    """The trajectory of a move: one sample per tick, and the events along it."""

    samples: Sequence[TickSample]
    marks: Sequence[TrajectoryEvent]
    tick_rate: int

    @property
    def path(self) -> list[tuple[float, float]]:
        return [(it.subject.forward, it.subject.up) for it in self.samples]

    def matches(self, other: "Trajectory") -> bool:
        """Return whether both have the same path, and the same events at the same ticks."""
        marks = ([(it.label, it.moment.tick) for it in arc.marks] for arc in (self, other))
        return next(marks) == next(marks) and self.path == other.path


def is_on_stages(project: Project) -> bool:
    return project.rules in STAGE_RULE_SETS


def simulation_type(project: Project) -> type[StageSimulation | RoomSimulation]:
    return StageSimulation if is_on_stages(project) else RoomSimulation


def trace_move(project: Project, setup: BenchSetup, seconds: float | None = None) -> Trajectory:
    """Simulate a move for `seconds`, or else until it is over and everyone has landed."""
    trial = simulation_type(project)(project, setup)
    rate = trial.game.tick_rate
    moments = [trial.sample([])]
    last, animation = round((seconds or _MAX_TIME) * rate), setup.animation
    began: int | None = None
    while (now := moments[-1]).tick < last:
        moments.append(trial.step())
        if seconds is None and last == _MAX_TIME * rate:
            if began is None and now.subject.animation.id == animation:
                began = now.tick
            if _is_over(trial, now, began):
                last = min(max(now.tick + round(_TAIL_TIME * rate), _MIN_TIME * rate), last - 1)
    return Trajectory(moments, list(trajectory_events(trial, moments)), rate)


def trajectory_events(
    trial: BenchSimulation, moments: Sequence[TickSample]
) -> Iterator[TrajectoryEvent]:
    subject, entities = trial.subject.id, trial.game.entities
    for before, now in pairwise(moments):
        if before.is_airborne and not now.is_airborne:
            yield TrajectoryEvent(LANDS, now)
        for event in now.events:
            if event.kind is EventKind.MARKER and event.entity == subject:
                yield TrajectoryEvent(event.subject, now if event.tick == now.tick else before)
            elif event.kind is EventKind.BLOCK:
                yield TrajectoryEvent(BLOCKED, now)
            elif event.kind is EventKind.HIT and event.subject == subject:
                yield TrajectoryEvent(HURT, now)
            elif event.kind is EventKind.HIT and (target := entities.get(event.subject)):
                yield from [TrajectoryEvent(HIT, now)] * (target.object.id == DUMMY)


def fit_setup_to_move(project: Project, setup: BenchSetup) -> BenchSetup:
    """Return the setup with the dummy in reach of the attack and the fixture in the move's path."""
    simulation = simulation_type(project)
    free = trace_move(project, BenchSetup(setup.object, setup.animation))
    furthest, highest = (max(values) for values in zip(*free.path, strict=True))
    stature = simulation.character_height
    edge, size = max(0.6 * furthest, 0.6 * stature), 0.45 * stature
    if setup.fixture is Fixture.CEILING:
        edge, size = -stature, max(stature + 0.6 * highest, 1.3 * stature)
    elif setup.fixture.goes_down:
        edge = max(0.3 * furthest, 0.6 * stature)
        size = (1.2 if setup.fixture is Fixture.PIT else 2.4) * stature
    dummy = (
        None if setup.dummy is None else next(_attack_reaches(free, simulation), furthest + stature)
    )
    return simulation.with_requirements(project, setup._replace(dummy=dummy, edge=edge, size=size))


def _attack_reaches(arc: Trajectory, simulation: type[BenchSimulation]) -> Iterator[float]:
    """Yield the reach of each attack box that is low enough to hit a standing character."""
    for pose in (moment.subject for moment in arc.samples):
        scale = pose.obj.scale if simulation.is_scaled else 1
        for box in (attack.box for attack in pose.posed_frame.attacks):
            if pose.up + box.bottom * scale < 0.7 * simulation.character_height:
                end = box.front if abs(box.front) >= abs(box.back) else box.back
                yield pose.forward + end * scale * (-1 if pose.yaw else 1)


def _is_over(trial: BenchSimulation, now: TickSample, began: int | None) -> bool:
    """Return whether the move has ended. A loop ends after one cycle and a minimum time."""
    subject, rate = trial.subject, trial.game.tick_rate
    if subject.is_gone or (
        now.is_airborne and now.subject.up < _ENDLESS_FALL * trial.character_height
    ):
        return True
    entities = trial.game.entities.values()
    if now.is_airborne or any(it.vy for it in entities if it.object.id == DUMMY):
        return False
    animation = subject.animation
    if began is None:
        coming = (each.id for each in subject.object.sequel_of(animation))
        return now.tick > _LOOP_TIME * rate and trial.setup.animation not in coming
    if not subject.animating:
        return True
    if animation.id != trial.setup.animation:
        is_moving = now.speed or animation.jumpframe or animation.end_commands
        return not is_moving or now.tick > _LOOP_TIME * rate
    length = sum(frame.delay for frame in animation.frames) / subject.object.tick_rate
    return now.tick - began > max(length, _LOOP_TIME) * rate

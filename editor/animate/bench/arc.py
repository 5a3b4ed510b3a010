"""A whole move, worked out at once by running it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from editor.animate.bench.in_room import RoomTrial
from editor.animate.bench.on_stage import StageTrial
from editor.animate.bench.trial import DUMMY, Fixture, Moment, Rig, Trial
from engine.game.rulesets import (
    STAGE_RULE_SETS,
)
from engine.model.events import EventKind
from engine.model.project import Project

HIT, BLOCKED, HURT, LANDS = "hit", "blocked", "hurt", "lands"

_SHORTEST, _REPEATING, _LONGEST, _AFTERMATH = 1, 2, 8, 0.4
"""Seconds."""
_ENDLESS_FALL = -6
"""In statures."""


class Mark(NamedTuple):
    what: str
    """A marker's name, or one of the constants here."""
    moment: Moment


class Arc(NamedTuple):
    moments: Sequence[Moment]
    marks: Sequence[Mark]
    tick_rate: int

    @property
    def path(self) -> list[tuple[float, float]]:
        return [(it.subject.forward, it.subject.up) for it in self.moments]

    def is_like(self, other: "Arc") -> bool:
        marks = ([(it.what, it.moment.tick) for it in arc.marks] for arc in (self, other))
        return next(marks) == next(marks) and self.path == other.path


def is_on_stages(project: Project) -> bool:
    return project.rules in STAGE_RULE_SETS


def trial_type(project: Project) -> type[StageTrial | RoomTrial]:
    return StageTrial if is_on_stages(project) else RoomTrial


def trace(project: Project, rig: Rig, seconds: float | None = None) -> Arc:
    """For so long, or else until the move is over and all have come down."""
    trial = trial_type(project)(project, rig)
    rate = trial.game.tick_rate
    moments = [trial.moment([])]
    last, animation = round((seconds or _LONGEST) * rate), rig.animation
    began: int | None = None
    while (now := moments[-1]).tick < last:
        moments.append(trial.step())
        if seconds is None and last == _LONGEST * rate:
            if began is None and now.subject.animation.id == animation:
                began = now.tick
            if _is_over(trial, now, began):
                last = min(max(now.tick + round(_AFTERMATH * rate), _SHORTEST * rate), last - 1)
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


def fitted(project: Project, rig: Rig) -> Rig:
    """With its dummy where the move strikes, and its fixture where the move meets it."""
    place = trial_type(project)
    free = trace(project, Rig(rig.object, rig.animation))
    furthest, highest = (max(values) for values in zip(*free.path, strict=True))
    stature = place.stature
    edge, size = max(0.6 * furthest, 0.6 * stature), 0.45 * stature
    if rig.fixture is Fixture.CEILING:
        edge, size = -stature, max(stature + 0.6 * highest, 1.3 * stature)
    elif rig.fixture.goes_down:
        edge = max(0.3 * furthest, 0.6 * stature)
        size = (1.2 if rig.fixture is Fixture.PIT else 2.4) * stature
    dummy = None if rig.dummy is None else next(_strikes(free, place), furthest + stature)
    return place.prepared(project, rig._replace(dummy=dummy, edge=edge, size=size))


def _strikes(arc: Arc, place: type[Trial]) -> Iterator[float]:
    """How far ahead each attack box is, that is low enough to hit someone who stands."""
    for figure in (moment.subject for moment in arc.moments):
        scale = figure.kind.scale if place.is_scaled else 1
        for box in (attack.box for attack in figure.shown.attacks):
            if figure.up + box.bottom * scale < 0.7 * place.stature:
                end = box.front if abs(box.front) >= abs(box.back) else box.back
                yield figure.forward + end * scale * (-1 if figure.yaw else 1)


def _is_over(trial: Trial, now: Moment, began: int | None) -> bool:
    """An animation that repeats is over once it has been seen whole, and for long enough."""
    subject, rate = trial.subject, trial.game.tick_rate
    if subject.is_gone or (now.is_airborne and now.subject.up < _ENDLESS_FALL * trial.stature):
        return True
    entities = trial.game.entities.values()
    if now.is_airborne or any(it.vy for it in entities if it.object.id == DUMMY):
        return False
    animation = subject.animation
    if began is None:
        coming = (each.id for each in subject.object.sequel_of(animation))
        return now.tick > _REPEATING * rate and trial.rig.animation not in coming
    if not subject.animating:
        return True
    if animation.id != trial.rig.animation:
        is_moving = now.speed or animation.jumpframe or animation.end_commands
        return not is_moving or now.tick > _REPEATING * rate
    length = sum(frame.delay for frame in animation.frames) / subject.object.tick_rate
    return now.tick - began > max(length, _REPEATING) * rate

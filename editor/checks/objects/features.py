"""Finds the frame features of an object that the project's rule set does not run."""

from collections.abc import Iterator
from functools import partial
from typing import TypeVar

from msgspec.structs import fields, replace

from editor.checks.objects.missing import MOST_OBJECTS
from editor.checks.objects.report import animation_fix, animation_problem
from editor.checks.problem import Problem
from engine.game.rulesets import why_not_run
from engine.model.animation import Animation
from engine.model.base import Frozen
from engine.model.cache import identity_cache
from engine.model.commands import Command
from engine.model.features import FIELD_FEATURES, FrameFeature, feature_of
from engine.model.objects import Object

_Part = TypeVar("_Part", bound=Frozen)

_OPTIONAL_FIELDS = {
    kind: [
        (it.name, it.default, of[it.name])
        for it in fields(kind)
        if of[it.name] is not FrameFeature.CORE
    ]
    for kind, of in FIELD_FEATURES.items()
}
"""The name, default and feature of each field that some rule set may not run."""


@identity_cache(keep=MOST_OBJECTS)
def check(obj: Object, rules: str) -> list[Problem]:
    """Return a problem for each such feature of each animation, at its first frame."""
    problems = []
    ignored = {feature for feature in FrameFeature if why_not_run(rules, feature)}
    for animation in obj.animations:
        for feature, frame in _first_frames(animation).items():
            if feature not in ignored:
                continue
            fix = animation_fix(animation, "Remove it", partial(_without, feature=feature))
            problem = animation_problem(
                obj, animation, f"the {rules} rules do not run {feature}", fix, frame
            )
            problems.append(problem._replace(cause=feature, place=f"{obj.name}, {animation.name}"))
    return problems


@identity_cache(keep=1 << 17)
def _first_frames(animation: Animation) -> dict[FrameFeature, int]:
    """Return the features that an animation uses, each with the frame of its first use."""
    found: dict[FrameFeature, int] = {}
    for frame, feature in _features_in(animation):
        found.setdefault(feature, frame)
    return found


def _features_in(animation: Animation) -> Iterator[tuple[int, FrameFeature]]:
    """Yield each use of a feature, with its frame."""
    jump, last = animation.jumpframe, max(len(animation.frames) - 1, 0)
    parts: list[tuple[int, Frozen]] = [
        (0, animation),
        *([(jump.frame, jump.launch)] if jump else ()),
    ]
    commands = [(last, command) for command in animation.end_commands]
    for number, frame in enumerate(animation.frames):
        parts.append((number, frame.picture))
        if frame.attacks or frame.commands:
            parts += ((number, attack) for attack in frame.attacks)
            commands += ((number, command) for command in frame.commands)
    yield from ((number, feature_of(command)) for number, command in commands)
    for number, part in (*parts, *commands):
        for name, default, feature in _OPTIONAL_FIELDS.get(type(part), ()):
            if getattr(part, name) != default:
                yield number, feature


def _without(animation: Animation, feature: FrameFeature) -> Animation:
    """Return the animation without a feature's commands, and with its fields at their defaults."""

    def reset(part: _Part, **changes: object) -> _Part:
        own = _OPTIONAL_FIELDS.get(type(part), ())
        return replace(part, **changes, **{name: usual for name, usual, it in own if it is feature})

    def kept(commands: tuple[Command, ...]) -> tuple[Command, ...]:
        return tuple(reset(each) for each in commands if feature_of(each) is not feature)

    frames = tuple(
        replace(
            it,
            picture=reset(it.picture),
            attacks=tuple(map(reset, it.attacks)),
            commands=kept(it.commands),
        )
        for it in animation.frames
    )
    jump = animation.jumpframe and replace(
        animation.jumpframe, launch=reset(animation.jumpframe.launch)
    )
    return reset(
        animation, frames=frames, jumpframe=jump, end_commands=kept(animation.end_commands)
    )

"""The `@cmd` lines that a paste brings, without the scripts whose functions they call."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from editor.edits.paths import in_animation
from engine.model.animation import Animation
from engine.model.base import Id
from engine.model.commands import Command, Script
from engine.model.objects import Object
from engine.model.project import Project


def unknown_calls(kind: Object | None, animation: Animation) -> list[str]:
    """The functions that the animation calls, and none of that object's own does."""
    if not (calls := _functions(animation)) or kind is None:
        return sorted(calls)
    return sorted(calls.difference(*map(_functions, kind.animations)))


def new_calls(before: Project, after: Project) -> list[str]:
    """Those of all the animations that are new."""
    arrivals = _arrivals(before, after)
    return sorted(
        {it for kind, new in arrivals for it in unknown_calls(before.objects.get(kind), new)}
    )


def without_new_calls(before: Project, after: Project) -> Project:
    for kind, animation in list(_arrivals(before, after)):
        unknown = unknown_calls(before.objects.get(kind), animation)
        after = in_animation(kind, animation.id, partial(_without, functions=unknown))(after)
    return after


def _function(command: Command) -> str:
    return command.text.partition(" ")[0] if isinstance(command, Script) else ""


def _functions(animation: Animation) -> set[str]:
    return {_function(it) for frame in animation.frames for it in frame.commands} - {""}


def _without(animation: Animation, functions: list[str]) -> Animation:
    frames = (
        replace(
            frame, commands=tuple(it for it in frame.commands if _function(it) not in functions)
        )
        for frame in animation.frames
    )
    return replace(animation, frames=tuple(frames))


def _arrivals(before: Project, after: Project) -> Iterator[tuple[Id, Animation]]:
    for kind in after.objects:
        if (old := before.objects.get(kind.id)) is not kind:
            new = (it for it in kind.animations if old is None or it.id not in old.animations)
            yield from ((kind.id, animation) for animation in new)

"""Finds and removes pasted `@cmd` lines whose script functions may not exist."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from editor.edits.paths import in_animation
from engine.model.animation import Animation
from engine.model.base import Id
from engine.model.commands import Command, Script
from engine.model.objects import Object
from engine.model.project import Project
from formats.registry import text_format


def unknown_calls(obj: Object | None, animation: Animation) -> list[str]:
    """Return the functions that the animation calls and no animation of `obj` does."""
    if not (calls := _called_functions(animation)) or obj is None:
        return sorted(calls)
    return sorted(calls.difference(*map(_called_functions, obj.animations)))


def new_calls(before: Project, after: Project) -> list[str]:
    """Return the functions that new animations call, and that may not exist here."""
    return sorted({name for _, _, calls in _unresolved_calls(before, after) for name in calls})


def without_new_calls(before: Project, after: Project) -> Project:
    """Return `after` without the `@cmd` lines that `new_calls` reports."""
    for obj, animation, calls in list(_unresolved_calls(before, after)):
        after = in_animation(obj, animation, partial(_without_calls, functions=calls))(after)
    return after


def _function_name(command: Command) -> str:
    return command.text.partition(" ")[0] if isinstance(command, Script) else ""


def _called_functions(animation: Animation) -> set[str]:
    return {_function_name(it) for frame in animation.frames for it in frame.commands} - {""}


def _without_calls(animation: Animation, functions: list[str]) -> Animation:
    frames = (
        replace(
            frame,
            commands=tuple(it for it in frame.commands if _function_name(it) not in functions),
        )
        for frame in animation.frames
    )
    return replace(animation, frames=tuple(frames))


def _unresolved_calls(before: Project, after: Project) -> Iterator[tuple[Id, Id, list[str]]]:
    """Yield each new animation's object, its id, and the calls that may lead nowhere."""
    for obj in after.objects:
        old = before.objects.get(obj.id)
        # A model that came with its text has its scripts too.
        if old is obj or (old is None and obj.source):
            continue
        for animation in (
            it for it in obj.animations if old is None or it.id not in old.animations
        ):
            if calls := unknown_calls(old, animation):
                yield (
                    obj.id,
                    animation.id,
                    sorted(set(calls) - text_format().script_functions(after, obj)),
                )

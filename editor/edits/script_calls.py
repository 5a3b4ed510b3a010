"""The `@cmd` lines that a paste brings, without the scripts whose functions they call."""

from collections.abc import Iterator

from msgspec.structs import replace

from editor.edits.paths import in_animation
from engine.model.animation import Animation
from engine.model.base import Id
from engine.model.commands import Script
from engine.model.project import Project


def functions_called(animation: Animation) -> list[str]:
    commands = (it for frame in animation.frames for it in frame.commands)
    return [it.text.partition(" ")[0] for it in commands if isinstance(it, Script)]


def new_calls(before: Project, after: Project) -> list[str]:
    """The functions that new animations call, and that their objects did not call before."""
    calls = []
    for kind, animation in _arrivals(before, after):
        had = before.objects[kind].animations if kind in before.objects else ()
        known = {name for each in had for name in functions_called(each)}
        calls += [name for name in functions_called(animation) if name not in known]
    return sorted(set(calls))


def without_new_calls(before: Project, after: Project) -> Project:
    unknown = new_calls(before, after)

    def is_kept(command: object) -> bool:
        return not isinstance(command, Script) or command.text.partition(" ")[0] not in unknown

    def strip(animation: Animation) -> Animation:
        frames = (replace(it, commands=(*filter(is_kept, it.commands),)) for it in animation.frames)
        return replace(animation, frames=tuple(frames))

    for kind, animation in list(_arrivals(before, after)):
        after = in_animation(kind, animation.id, strip)(after)
    return after


def _arrivals(before: Project, after: Project) -> Iterator[tuple[Id, Animation]]:
    for kind in after.objects:
        if (old := before.objects.get(kind.id)) is not kind:
            new = (it for it in kind.animations if old is None or it.id not in old.animations)
            yield from ((kind.id, animation) for animation in new)

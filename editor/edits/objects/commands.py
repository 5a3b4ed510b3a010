"""Adds, changes and removes frame commands. A frame of None means the end commands."""

from msgspec.structs import replace

from editor.edits.objects.frames import change_frames, frame_run
from editor.edits.paths import Refused, setting, without
from engine.model.animation import Animation
from engine.model.base import Id
from engine.model.commands import Command, Create, Quake
from formats.conventions import Conventions

_ANY_FORMAT = Conventions()


def commands_at(animation: Animation, frame: int | None) -> tuple[Command, ...]:
    return animation.end_commands if frame is None else animation.frames[frame].commands


def add_command(
    animation: Animation,
    frame: int | None,
    command: Command,
    conventions: Conventions = _ANY_FORMAT,
) -> Animation:
    if reason := conventions.command_disabled_reason(animation, frame, command):
        raise Refused(reason)
    return _with_commands(animation, frame, (*commands_at(animation, frame), command))


def set_command(
    animation: Animation,
    frame: int | None,
    position: int,
    command: Command,
    conventions: Conventions = _ANY_FORMAT,
) -> Animation:
    """Replace a command. A quake that spans several frames changes on all of them."""
    commands = commands_at(animation, frame)
    old = commands[position]
    if frame is not None and isinstance(old, Quake) and isinstance(command, Quake):
        for number in _quake_frames(animation, frame, old):
            changed = (command if it == old else it for it in animation.frames[number].commands)
            animation = _with_commands(animation, number, tuple(changed))
        return animation
    if isinstance(old, Create) and isinstance(command, Create) and type(old) is type(command):
        animation = _with_shared_child(animation, old, command.object)
        commands = commands_at(animation, frame)
    others = remove_command(animation, frame, position)
    if reason := conventions.command_disabled_reason(others, frame, command):
        raise Refused(reason)
    return _with_commands(others, frame, (*commands[:position], command, *commands[position + 1 :]))


def remove_command(animation: Animation, frame: int | None, position: int) -> Animation:
    """Remove a command. A quake also loses its later frames, so that it is never split."""
    commands = commands_at(animation, frame)
    if frame is not None and isinstance(quake := commands[position], Quake):
        run = _quake_frames(animation, frame, quake)
        for number in range(frame + 1, run.stop if frame > run.start else 0):
            rest = (it for it in animation.frames[number].commands if it != quake)
            animation = _with_commands(animation, number, tuple(rest))
    return _with_commands(animation, frame, without(commands, position))


def _with_shared_child(animation: Animation, changed: Create, child: Id) -> Animation:
    """Give a spawn's new object to the summon that shares its `subentity`, or the other way."""

    def follow(it: Command) -> Command:
        if isinstance(it, Create) and type(it) is not type(changed) and it.object == changed.object:
            return replace(it, object=child)
        return it

    frames = (replace(it, commands=tuple(map(follow, it.commands))) for it in animation.frames)
    return replace(animation, frames=tuple(frames))


def _quake_frames(animation: Animation, frame: int, quake: Quake) -> range:
    return frame_run(animation, frame, lambda *pair: all(quake in it.commands for it in pair))


def _with_commands(
    animation: Animation, frame: int | None, commands: tuple[Command, ...]
) -> Animation:
    if frame is None:
        return replace(animation, end_commands=commands)
    return change_frames(animation, [frame], setting(commands=commands))

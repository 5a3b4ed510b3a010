"""The commands of a frame, or with None for the frame those at an animation's end."""

from msgspec.structs import replace

from editor.edits.objects.frames import change_frames, run_round
from editor.edits.paths import Refused, setting, without
from engine.model.animation import Animation
from engine.model.commands import Command, Quake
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
    if obstacle := conventions.why_not(animation, frame, command):
        raise Refused(obstacle)
    return _with(animation, frame, (*commands_at(animation, frame), command))


def set_command(
    animation: Animation,
    frame: int | None,
    position: int,
    command: Command,
    conventions: Conventions = _ANY_FORMAT,
) -> Animation:
    """A quake that lasts over several frames changes on all of them."""
    commands = commands_at(animation, frame)
    if (
        frame is not None
        and isinstance(old := commands[position], Quake)
        and isinstance(command, Quake)
    ):
        for number in _quake_round(animation, frame, old):
            changed = (command if it == old else it for it in animation.frames[number].commands)
            animation = _with(animation, number, tuple(changed))
        return animation
    others = remove_command(animation, frame, position)
    if obstacle := conventions.why_not(others, frame, command):
        raise Refused(obstacle)
    return _with(others, frame, (*commands[:position], command, *commands[position + 1 :]))


def remove_command(animation: Animation, frame: int | None, position: int) -> Animation:
    """A quake ends there, and is not broken in two."""
    commands = commands_at(animation, frame)
    if frame is not None and isinstance(quake := commands[position], Quake):
        run = _quake_round(animation, frame, quake)
        for number in range(frame + 1, run.stop if frame > run.start else 0):
            rest = (it for it in animation.frames[number].commands if it != quake)
            animation = _with(animation, number, tuple(rest))
    return _with(animation, frame, without(commands, position))


def _quake_round(animation: Animation, frame: int, quake: Quake) -> range:
    return run_round(animation, frame, lambda *pair: all(quake in it.commands for it in pair))


def _with(animation: Animation, frame: int | None, commands: tuple[Command, ...]) -> Animation:
    if frame is None:
        return replace(animation, end_commands=commands)
    return change_frames(animation, [frame], setting(commands=commands))

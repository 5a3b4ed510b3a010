"""The fields of the current frame."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from editor.animate.desk import Desk
from editor.edits import commands, frames
from editor.edits.offsets import shift_offset
from editor.edits.paths import Change, setting
from editor.shell.fields import Choice, Fact, Field, Heading, Number
from editor.wording import describe_command
from engine.model.animation import Frame, Motion, Sprite
from engine.model.commands import PlaySound
from engine.model.objects import Object
from formats.source import Feature


def frame_fields(desk: Desk, kind: Object, frame: Frame) -> Iterator[Field]:
    project, number = desk.document.project, desk.document.selection.frame

    def choose(position: int, sound: str) -> None:
        desk.apply(
            "Change sound", lambda a: commands.set_command(a, number, position, PlaySound(sound))
        )
        desk.hear(sound)

    yield Heading(f"Frame {number}")
    yield Number(
        "Delay",
        value=frame.delay,
        set=lambda delay: desk.apply(
            "Change delay", lambda old: frames.change_frames(old, [number], setting(delay=delay))
        ),
        obstacle=desk.document.cannot_store(Feature.DELAYS),
        low=0,
        unit=f"/ {kind.tick_rate} s",
    )
    if isinstance(frame.picture, Sprite):
        yield from _placement_fields(desk, frame, frame.picture)
    for position, command in enumerate(frame.commands):
        if isinstance(command, PlaySound):
            remove = partial(commands.remove_command, frame=number, position=position)
            yield Choice(
                "Sound",
                value=command.sound,
                options={sound.id: sound.name for sound in project.sounds},
                set=partial(choose, position),
                remove=partial(desk.apply, "Remove sound", remove),
            )
        else:
            yield Fact("Command", describe_command(project, command))


def _placement_fields(desk: Desk, frame: Frame, sprite: Sprite) -> Iterator[Field]:
    def change(label: str, edit: Change[Frame]) -> None:
        number = desk.document.selection.frame
        desk.apply(label, lambda old: frames.change_frames(old, [number], edit))

    def offset(axis: str, pixels: int) -> None:
        def place(old: Frame) -> Frame:
            return shift_offset(old, **{axis: pixels - getattr(old.picture, axis)})

        change("Change offset", place)

    def move(direction: str, pixels: int) -> None:
        moved = replace(motion, **{direction: pixels})
        change("Change motion", setting(motion=None if moved == Motion() else moved))

    motion = frame.motion or Motion()
    for axis in ("x", "y"):
        yield Number(f"Offset {axis}", value=getattr(sprite, axis), set=partial(offset, axis))
    for direction, label in (("forward", "forward"), ("right", "nearer"), ("up", "up")):
        yield Number(
            f"Move {label}", value=getattr(motion, direction), set=partial(move, direction)
        )

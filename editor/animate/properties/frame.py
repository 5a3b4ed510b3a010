"""The fields of the current frame. A change is for all the frames that are picked."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from editor.animate.desk import Desk
from editor.animate.properties.commands import command_fields
from editor.animate.properties.form import Form
from editor.edits import frames
from editor.edits.offsets import shift_offset
from editor.edits.paths import Change
from editor.shell.fields import Field, Heading, Number
from engine.model.animation import Frame, Motion, Sprite
from engine.model.objects import Object
from formats.source import Feature


def frame_fields(desk: Desk, kind: Object, frame: Frame) -> Iterator[Field]:
    document, selection = desk.document, desk.document.selection

    def change(label: str, edit: Change[Frame]) -> None:
        desk.apply(label, lambda old: frames.change_frames(old, selection.frames, edit))

    others, form = len(selection.frames) - 1, Form(frame, change)
    yield Heading(f"Frame {selection.frame}" + f" and {others} more" * bool(others))
    timed = form.barred(document.cannot_store(Feature.DELAYS))
    yield timed.number("delay", "Delay", "0 holds the frame.", unit=f"/ {kind.tick_rate} s")
    if isinstance(frame.picture, Sprite):
        yield from _placement_fields(form, frame.picture)
    if document.animation:
        yield from command_fields(desk, document.animation, selection.frame)


def _placement_fields(form: Form[Frame], sprite: Sprite) -> Iterator[Field]:
    def offset(axis: str, pixels: int) -> None:
        def place(old: Frame) -> Frame:
            return shift_offset(old, **{axis: pixels - getattr(old.picture, axis, pixels)})

        form.apply("Change offset", place)

    def move(label: str, change: Change[Motion]) -> None:
        def moved(old: Frame) -> Frame:
            motion = change(old.motion or Motion())
            return replace(old, motion=None if motion == Motion() else motion)

        form.apply(label, moved)

    motion = Form(form.value.motion or Motion(), move)
    for axis in ("x", "y"):
        yield Number(f"Offset {axis}", value=getattr(sprite, axis), set=partial(offset, axis))
    for field, label in (("forward", "forward"), ("right", "nearer"), ("up", "up")):
        yield motion.number(field, f"Move {label}", "On entering the frame.", low=-32768)
    yield motion.number("hover", "Hover", "Holds it at this height.", low=-1, at_lowest="No")

"""The fields of an animation as a whole."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from editor.animate.desk import Desk
from editor.animate.graph.fields import state_fields
from editor.edits import frames
from editor.edits.frames import MarkerKind
from editor.edits.paths import setting
from editor.shell.fields import Fact, Field, Heading, Note, Number, Text
from editor.wording import describe_command
from engine.model.animation import Animation
from engine.model.objects import Object
from formats.source import Feature


def own_fields(desk: Desk, kind: Object, animation: Animation) -> Iterator[Field]:
    def change(label: str, **fields: Any) -> None:
        desk.apply(label, setting(**fields))

    cannot_store = desk.document.cannot_store
    yield Heading("Animation")
    yield Text(
        "Name",
        value=animation.name,
        # Behaviours go on finding it by the name that it had.
        set=lambda name: change(
            "Rename animation",
            name=name.strip() or animation.name,
            role=animation.role or animation.name,
        ),
    )
    if obstacle := cannot_store(Feature.STATES):
        yield Fact("Repeats", f"from frame {animation.loop.start}" if animation.loop else "no")
    else:
        yield from state_fields(desk.document, kind, animation)
    yield from _marker_fields(desk, animation)
    for command in animation.end_commands:
        yield Fact("At the end", describe_command(desk.document.project, command))
    if obstacle := obstacle or cannot_store(Feature.MARKERS):
        yield Note(obstacle)


def _marker_fields(desk: Desk, animation: Animation) -> Iterator[Field]:
    def place(kind: MarkerKind, frame: int) -> None:
        if frame < 0:
            desk.apply(f"Remove {kind}", partial(frames.remove_marker, kind=kind))
        else:
            rise = desk.new_launch_speed()
            desk.apply(f"Place {kind}", lambda old: frames.place_marker(old, kind, frame, rise))

    def launch(direction: str, speed: float) -> None:
        if jump := animation.jumpframe:
            changed = replace(jump, launch=replace(jump.launch, **{direction: speed}))
            desk.apply("Change jump speed", setting(jumpframe=changed))

    for kind in MarkerKind:
        marker = kind.of(animation)
        yield Number(
            kind.capitalize(),
            value=marker.frame if marker else -1,
            set=partial(place, kind),
            obstacle=desk.document.cannot_store(Feature.MARKERS),
            low=-1,
            high=len(animation.frames) - 1,
            at_lowest="None",
        )
    for direction in ("up", "forward") if animation.jumpframe else ():
        speed = getattr(animation.jumpframe and animation.jumpframe.launch, direction)
        yield Number(f"Jump {direction}", value=speed, set=partial(launch, direction), decimals=2)

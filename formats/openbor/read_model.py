"""One model's text as an Object."""

from collections.abc import Iterator, Sequence
from typing import Any

from engine.model.animation import Animation, Frame, Jump, Loop, Marker, Sprite
from engine.model.base import Id, Table
from engine.model.commands import Launch
from engine.model.objects import Object
from formats.openbor.folder import ModuleFolder
from formats.openbor.settings import Settings
from formats.openbor.text import Line

DELAYS_A_SECOND = 100
MARKERS = ("jumpframe", "dropframe", "landframe")

_PIXEL = 8
"""In the units of a sector room, which makes a fighter about as tall as an explorer."""


def animation_spans(lines: Sequence[Line]) -> Iterator[tuple[Id, range]]:
    """Each `anim` line's name, and its lines up to the next one."""
    starts = [number for number, line in enumerate(lines) if line.command == "anim"]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        yield lines[start].word(1).lower(), range(start, end)


def read_model(identifier: Id, lines: Sequence[Line], folder: ModuleFolder) -> Object:
    header = {line.command: line for line in reversed(lines)}
    animations, settings = [], Settings()
    for name, span in animation_spans(lines):
        settings = Settings(settings.delay)
        animations.append(_animation(name, lines[span.start : span.stop], settings, folder))
    # A repeated name replaces the earlier animation.
    table = Table(animations)
    blank = Line("")
    palette = header.get("palette", header.get("remap", blank)).word(1)
    return Object(
        identifier,
        header.get("name", blank).word(1) or identifier,
        health=header.get("health", blank).whole(1),
        scale=_PIXEL,
        tick_rate=DELAYS_A_SECOND,
        palette=folder.image(palette) if palette else _first_image(table),
        animations=table,
    )


def _first_image(animations: Table[Animation]) -> Id:
    pictures = (frame.picture for animation in animations for frame in animation.frames)
    return next((p.image for p in pictures if isinstance(p, Sprite) and p.image), "")


def _animation(
    name: Id, lines: Sequence[Line], settings: Settings, folder: ModuleFolder
) -> Animation:
    frames: list[Frame] = []
    fields: dict[str, Any] = {}
    for line in lines:
        command = line.command
        if command == "frame":
            frames.append(settings.frame(folder.image(line.word(1))))
            settings.end_frame()
        elif command in MARKERS:
            fields[command] = _marker(line, upcoming=len(frames))
        elif command == "loop":
            fields["loop"] = Loop(line.whole(2), line.whole(3) or None) if line.whole(1) else None
        elif command:
            settings.apply(line)
    return Animation(name, name, frames=tuple(frames), **fields)


def _marker(line: Line, upcoming: int) -> Marker:
    frame = upcoming if line.word(1).lower() == "this" else line.whole(1)
    if line.command != "jumpframe":
        return Marker(frame, line.word(2).lower())
    launch = Launch(line.decimal(2), line.decimal(3), line.decimal(4))
    return Jump(frame, line.word(5).lower(), launch)

"""The OpenBOR text that an object, an animation or a stage was read from.

It holds what the fields do not: scripts, comments, unsimulated commands and the layout. Where the
two disagree, the fields count, and the writer brings the text up to date.
"""

import re
from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from engine.model.animation import Animation
from engine.model.base import Id, Table
from engine.model.objects import Object
from engine.model.stage import Stage

Value = TypeVar("Value", Object, Animation, Stage)

_SCRIPT = re.compile(r"(?<![^\r\n])[ \t]*@script\b(.*?)(?:@end_script|\Z)", re.I | re.S)
_LOAD = re.compile(r"[ \t]*load[ \t]+([^\s#]+)", re.I)
_FRAME_OR_BBOX = re.compile(r"[ \t]*(?:(frame)\s|bbox)", re.I)


def script_spans(text: str) -> Iterator[tuple[int, int]]:
    """Yield the start and end of the code between each `@script` and its `@end_script`."""
    return (found.span(1) for found in _SCRIPT.finditer(text))


def first_targetable_frame(animation: Animation) -> int:
    """Return the frame from which OpenBOR 4 counts an animation as one that can be hit or grabbed.

    That is from its first `bbox` line on, even one that switches the box off.
    """
    boxed = (number for number, frame in enumerate(animation.frames) if frame.bodies)
    first, passed = next(boxed, len(animation.frames)), 0
    for line in animation.source:
        if passed >= first:
            break
        if found := _FRAME_OR_BBOX.match(line):
            if not found[1]:
                return passed
            passed += 1
    return first


def models_loaded_by(obj: Object) -> Iterator[Id]:
    """Yield the models that an object's `load` lines name."""
    for part in (obj.source, *[animation.source for animation in obj.animations]):
        yield from (found[1].lower() for line in part if (found := _LOAD.match(line)))


def source_lines(text: str) -> tuple[str, ...]:
    """Split a text into lines that keep their line ends, as a `source` field holds them."""
    return tuple(re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text))


def without_source(value: Value) -> Value:
    """Return the value with only what its fields say, and nothing of its text or its file."""
    if isinstance(value, Object):
        animations = Table(without_source(each) for each in value.animations)
        return replace(value, file="", source=(), animations=animations)
    return replace(value, source=()) if value.source else value

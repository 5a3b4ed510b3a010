"""An animation's frames, markers, commands and transitions."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec.structs import replace

from editor.edits.paths import Change, with_changed, without
from engine.model.animation import Animation, Frame, Jump, Marker, Transition
from engine.model.commands import Command, Launch


class MarkerKind(StrEnum):
    JUMP = "jumpframe"
    DROP = "dropframe"
    LAND = "landframe"

    def of(self, animation: Animation) -> Marker | None:
        marker: Marker | None = getattr(animation, self.value)
        return marker


def change_frames(animation: Animation, frames: Iterable[int], change: Change[Frame]) -> Animation:
    chosen = set(frames)
    changed = (change(each) if n in chosen else each for n, each in enumerate(animation.frames))
    return replace(animation, frames=tuple(changed))


def place_marker(animation: Animation, kind: MarkerKind, frame: int, rise: float = 0) -> Animation:
    """Move a marker, or make it. `rise` is the upward speed that a new jumpframe gets."""
    new = Jump(frame, launch=Launch(rise)) if kind is MarkerKind.JUMP else Marker(frame)
    return replace(animation, **{kind.value: replace(kind.of(animation) or new, frame=frame)})


def remove_marker(animation: Animation, kind: MarkerKind) -> Animation:
    return replace(animation, **{kind.value: None})


def add_command(animation: Animation, frame: int, command: Command) -> Animation:
    return change_frames(animation, [frame], lambda f: replace(f, commands=(*f.commands, command)))


def set_command(animation: Animation, frame: int, position: int, command: Command) -> Animation:
    def apply(old: Frame) -> Frame:
        return replace(old, commands=with_changed(old.commands, position, lambda _: command))

    return change_frames(animation, [frame], apply)


def remove_command(animation: Animation, frame: int, position: int) -> Animation:
    return change_frames(
        animation, [frame], lambda old: replace(old, commands=without(old.commands, position))
    )


def add_transition(animation: Animation, transition: Transition) -> Animation:
    return replace(animation, transitions=(*animation.transitions, transition))


def change_transition(animation: Animation, position: int, change: Change[Transition]) -> Animation:
    return replace(animation, transitions=with_changed(animation.transitions, position, change))


def remove_transition(animation: Animation, position: int) -> Animation:
    return replace(animation, transitions=without(animation.transitions, position))

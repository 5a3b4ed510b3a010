"""An animation's frames, markers, commands and transitions."""

from collections.abc import Callable, Iterable
from enum import StrEnum

from msgspec.structs import replace

from editor.edits.paths import Change, with_changed, without
from engine.model.animation import Animation, Frame, Jump, Link, Loop, Marker, Transition
from engine.model.base import Id
from engine.model.commands import Command, Launch, Quake
from engine.model.objects import Object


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


def insert_frame(kind: Object, animation: Id, place: int, frame: Frame) -> Object:
    """Whatever refers to a frame, from other animations too, goes on meaning the same one."""
    frames = kind.animations[animation].frames
    if 0 < place < len(frames):
        # A quake that lasts over several frames is not broken in two.
        before, after = frames[place - 1].commands, frames[place].commands
        quakes = [it for it in before if isinstance(it, Quake) and it in after]
        frame = replace(frame, commands=tuple(dict.fromkeys((*frame.commands, *quakes))))
    return _reframed(
        kind, animation, (*frames[:place], frame, *frames[place:]), lambda n: n + (n >= place)
    )


def delete_frame(kind: Object, animation: Id, place: int) -> Object:
    """What referred to it goes to the frame that takes its place, or else to the new last one."""
    frames = without(kind.animations[animation].frames, place)
    is_last = place == len(frames)
    return _reframed(
        kind, animation, frames, lambda n: max(n - (n > place or (is_last and n == place)), 0)
    )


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


def _reframed(
    kind: Object, name: Id, frames: tuple[Frame, ...], moved: Callable[[int], int]
) -> Object:
    def link(to: Link) -> Link:
        # The start of an animation stays its start.
        return replace(to, frame=moved(to.frame)) if to.animation == name and to.frame else to

    def relinked(each: Animation) -> Animation:
        ways = tuple(replace(way, to=link(way.to)) for way in each.transitions)
        return replace(each, next=each.next and link(each.next), transitions=ways)

    old = kind.animations[name]
    markers = {
        each.value: replace(marker, frame=moved(marker.frame))
        for each in MarkerKind
        if (marker := each.of(old))
    }
    loop = old.loop and Loop(
        old.loop.start and moved(old.loop.start), old.loop.end and moved(old.loop.end)
    )
    ranges = {
        field: tuple(
            replace(it, first=moved(it.first), last=moved(it.last)) for it in getattr(old, field)
        )
        for field in ("transitions", "cancels")
    }
    edited = kind.animations.put(replace(old, frames=frames, loop=loop, **markers, **ranges))
    return replace(kind, animations=edited.put(*map(relinked, edited)))

"""Edits an animation's frames, markers and loop, and keeps frame references valid."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from editor.edits.objects.frame_mapping import FrameMapping
from editor.edits.objects.script_frames import with_script_frames_moved
from editor.edits.paths import Change, Refused, without
from engine.model.animation import Animation, Cue, Frame, Jump, Link, Loop, Marker
from engine.model.base import Id
from engine.model.commands import Launch, Quake
from engine.model.cues import built_in_cues
from engine.model.keyframes import in_playing_order
from engine.model.objects import Object, first_animation
from formats.conventions import Conventions


class MarkerKind(StrEnum):
    """The jump markers. Each value is OpenBOR's keyword and the name of an Animation field."""

    JUMP = "jumpframe"
    DROP = "dropframe"
    LAND = "landframe"

    def of(self, animation: Animation) -> Marker | None:
        marker: Marker | None = getattr(animation, self.value)
        return marker


class NewFrame(NamedTuple):
    """A frame for `replace_frames`, with the number of the old frame that it came from."""

    frame: Frame
    origin: int | None = None
    """The old frame's number, or None for a new frame. Several frames may share one."""


def change_frames(animation: Animation, frames: Iterable[int], change: Change[Frame]) -> Animation:
    chosen = set(frames)
    changed = (change(each) if n in chosen else each for n, each in enumerate(animation.frames))
    return replace(animation, frames=tuple(changed))


def replace_frames(obj: Object, animation: Id, new_frames: Sequence[NewFrame]) -> Object:
    """Replace an animation's frames, and update every reference to its frame numbers.

    These are its markers, loop, transitions, cancels, counter, cues and scripts, the links of each
    animation that leads to it, and the frame that a creature starts on. A skeleton's keyframes are
    put in the new order.
    """
    if not new_frames:
        raise Refused("An animation needs at least one frame.")
    old = obj.animations[animation]
    moves = FrameMapping(len(old.frames), [each.origin for each in new_frames])

    def link(to: Link) -> Link:
        # The start of an animation stays its start.
        is_moved = to.animation == animation and to.frame
        return replace(to, frame=moves.frame(to.frame)) if is_moved else to

    def relinked(each: Animation) -> Animation:
        changes = tuple(replace(it, to=link(it.to)) for it in each.transitions)
        return replace(each, next=each.next and link(each.next), transitions=changes)

    markers = {
        each.value: replace(marker, frame=moves.frame(marker.frame))
        for each in MarkerKind
        if (marker := each.of(old))
    }
    ranges = {
        field: tuple(
            replace(window, first=first, last=last)
            for window in getattr(old, field)
            for first, last in moves.spans(window.first, window.last)
        )
        for field in ("transitions", "cancels")
    }
    frames = _with_unbroken_quakes(old.frames, [each.frame for each in new_frames], moves)
    loop = old.loop and _moved_loop(old.loop, moves)
    counter = old.counter
    if counter and counter.first <= counter.last:
        spans = list(moves.spans(counter.first, counter.last))
        counter = replace(counter, first=spans[0][0], last=spans[-1][1]) if spans else None
    new = replace(old, frames=frames, loop=loop, counter=counter, **markers, **ranges)
    new = in_playing_order(new)
    new = replace(new, cues=tuple(_moved_cues(obj, old, new_frames, moves)))
    if (species := obj.species) and species.first_frame and old is first_animation(obj):
        first_frame = moves.frame(species.first_frame)
        obj = replace(obj, species=replace(species, first_frame=first_frame))
    edited = obj.animations.put(with_script_frames_moved(new, moves))
    return replace(obj, animations=edited.put(*map(relinked, edited)))


def numbered_frames(animation: Animation) -> list[NewFrame]:
    """Return the animation's frames with their numbers, to rearrange for `replace_frames`."""
    return [NewFrame(frame, number) for number, frame in enumerate(animation.frames)]


def frame_run(animation: Animation, number: int, is_same: Callable[[Frame, Frame], bool]) -> range:
    """Return the run of frames around `number` in which neighbours satisfy `is_same`."""
    frames, first, last = animation.frames, number, number
    while first > 0 and is_same(frames[first - 1], frames[first]):
        first -= 1
    while last + 1 < len(frames) and is_same(frames[last], frames[last + 1]):
        last += 1
    return range(first, last + 1)


def extend_frame_field(animation: Animation, field: str, run: range, onto: range) -> Animation:
    """Move a frame field, such as the platform, from the frames of `run` to those of `onto`."""
    frames = list(animation.frames)
    for number in {*run} ^ {*onto}:
        nearest = animation.frames[min(max(number, run[0]), run[-1])]
        value = getattr(nearest, field) if number in onto else None
        frames[number] = replace(frames[number], **{field: value})
    return replace(animation, frames=tuple(frames))


def move_commands(
    animation: Animation, source: int, target: int, conventions: Conventions
) -> Animation:
    """Move all of a frame's commands to another. A multi-frame quake moves as a whole."""
    for command in animation.frames[source].commands if source != target else ():
        run = _quake_run(animation, source) if isinstance(command, Quake) else [source]
        by = min(max(target - source, -run[0]), len(animation.frames) - 1 - run[-1])
        frames = list(animation.frames)
        for number in run:
            commands = frames[number].commands
            frames[number] = replace(
                frames[number], commands=without(commands, commands.index(command))
            )
        if reason := conventions.command_disabled_reason(
            replace(animation, frames=tuple(frames)), target, command
        ):
            raise Refused(reason)
        for place in (number + by for number in run):
            frames[place] = replace(frames[place], commands=(*frames[place].commands, command))
        animation = replace(animation, frames=tuple(frames))
    return animation


def loop_of(animation: Animation) -> tuple[int, int] | None:
    """Return the first and last frame that repeat, by a loop or a link to itself, or None."""
    last, loop, following = len(animation.frames) - 1, animation.loop, animation.next
    if loop:
        return loop.start, last if loop.end is None else loop.end - 1
    return (following.frame, last) if following and following.animation == animation.id else None


def place_loop(animation: Animation, first: int, last: int) -> Animation:
    """Set the frames that repeat. An animation that uses `next` always loops from its end."""
    if animation.next and not animation.loop:
        return replace(animation, next=Link(animation.id, first))
    return replace(
        animation, loop=Loop(first, last + 1 if last + 1 < len(animation.frames) else None)
    )


def place_marker(animation: Animation, kind: MarkerKind, frame: int, rise: float = 0) -> Animation:
    """Move a marker, or make it. `rise` is the upward speed that a new jumpframe gets."""
    new = Jump(frame, launch=Launch(rise)) if kind is MarkerKind.JUMP else Marker(frame)
    return replace(animation, **{kind.value: replace(kind.of(animation) or new, frame=frame)})


def remove_marker(animation: Animation, kind: MarkerKind) -> Animation:
    # A dive takes its speeds from the jumpframe.
    dives = animation.dives and kind is not MarkerKind.JUMP
    return replace(animation, **{kind.value: None}, dives=dives)


def _moved_cues(
    obj: Object, old: Animation, new_frames: Sequence[NewFrame], moves: FrameMapping
) -> Iterator[Cue]:
    """Yield the cues that are no longer on their built-in frames."""
    # A new frame has the same foot down as the one before it.
    first = next((each.origin for each in new_frames if each.origin is not None), None)
    origins: list[int | None] = []
    for each in new_frames:
        origins.append(
            each.origin if each.origin is not None else origins[-1] if origins else first
        )
    for cue in built_in_cues(obj, old) if first is not None else ():
        if isinstance(cue.default, range):
            held = cue.frames(old)
            frames = tuple(place for place, was in enumerate(origins) if was in held)
        else:
            frames = (moves.frame(cue.frame(old)),)
        if frames != cue.default_frames(len(new_frames)):
            yield Cue(cue.name, frames)


def _moved_loop(loop: Loop, moves: FrameMapping) -> Loop:
    """Return the loop on the rearranged frames. An end at the start or finish stays there."""
    last = moves.count - 1 if loop.end is None else loop.end - 1
    spans = moves.spans(loop.start, last)
    return Loop(loop.start and spans[0][0], loop.end and spans[-1][1] + 1)


def _with_unbroken_quakes(
    old: Sequence[Frame], new: list[Frame], moves: FrameMapping
) -> tuple[Frame, ...]:
    """Return the new frames with any gap in a multi-frame quake filled."""
    for quakes, run in groupby(range(len(old)), lambda number: _quakes_on(old[number])):
        places = [place for number in run for place in moves.places(number)] if quakes else []
        for place in range(min(places, default=0), max(places, default=0)):
            missing = (quake for quake in quakes if quake not in new[place].commands)
            new[place] = replace(new[place], commands=(*new[place].commands, *missing))
    return tuple(new)


def _quakes_on(frame: Frame) -> list[Quake]:
    return [each for each in frame.commands if isinstance(each, Quake)]


def _quake_run(animation: Animation, number: int) -> Sequence[int]:
    return frame_run(animation, number, lambda one, other: _quakes_on(one) == _quakes_on(other))

"""Inserting, deleting, reordering, retiming and pasting frames.

Each is given the numbers of the frames that it is for, in rising order.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from editor.edits.frames import Take, reframe, takes_of
from editor.edits.paths import Refused
from engine.model.animation import Animation, Frame, Keyframes, Pose, Sprite
from engine.model.base import Id
from engine.model.keyframes import joined, sampled, ticks_of
from engine.model.objects import Object


class Clip(NamedTuple):
    """Frames apart from their animation."""

    frames: tuple[Frame, ...]
    keyframes: Keyframes | None
    """One for each frame of a skeleton."""
    tick_rate: int


def insert_copies(kind: Object, animation: Id, numbers: Sequence[int]) -> Object:
    """After the last of them. The copies show the same, but do not repeat commands."""
    takes, place = takes_of(kind.animations[animation]), numbers[-1] + 1
    takes[place:place] = [Take(replace(takes[number].frame, commands=())) for number in numbers]
    return reframe(kind, animation, takes)


def delete_frames(kind: Object, animation: Id, numbers: Sequence[int]) -> Object:
    takes, gone = takes_of(kind.animations[animation]), set(numbers)
    return reframe(kind, animation, [take for take in takes if take.was not in gone])


def move_frames(kind: Object, animation: Id, numbers: Sequence[int], to: int) -> Object:
    """They close up, and the first becomes frame `to`."""
    takes, moved = takes_of(kind.animations[animation]), set(numbers)
    others = [take for take in takes if take.was not in moved]
    return reframe(kind, animation, [*others[:to], *(takes[n] for n in numbers), *others[to:]])


def reverse_frames(kind: Object, animation: Id, numbers: Sequence[int]) -> Object:
    takes = takes_of(kind.animations[animation])
    opposite = dict(zip(numbers, reversed(numbers), strict=True))
    return reframe(kind, animation, [takes[opposite.get(n, n)] for n in range(len(takes))])


def length_of(animation: Animation, numbers: Sequence[int]) -> int:
    """In ticks, without frames that last for ever."""
    return sum(max(animation.frames[number].delay, 0) for number in numbers)


def is_resampled(animation: Animation) -> bool:
    """Whether retiming changes the number of its frames, and not their delays."""
    return animation.keyframes is not None and all(
        frame.delay == 1 and isinstance(frame.picture, Pose) for frame in animation.frames
    )


def retime(kind: Object, animation: Id, numbers: Sequence[int], ticks: int) -> Object:
    """Make them last this long together."""
    old = kind.animations[animation]
    if ticks == length_of(old, numbers):
        return kind
    if not is_resampled(old):
        return replace(kind, animations=kind.animations.put(_with_length(old, numbers, ticks)))
    if numbers[-1] - numbers[0] >= len(numbers):
        raise Refused("A skeleton's frames must be next to each other to be retimed.")
    return _resampled(kind, old, numbers[0], numbers[-1], max(ticks, 1))


def copy_frames(kind: Object, animation: Id, numbers: Sequence[int]) -> Clip:
    source = kind.animations[animation]
    frames = tuple(source.frames[number] for number in numbers)
    ticks = ticks_of(replace(source, frames=frames))
    keyframes = sampled(source.keyframes, ticks) if source.keyframes and ticks else None
    return Clip(frames, keyframes, kind.tick_rate)


def why_not_pasted(kind: Object, clip: Clip) -> str:
    if any(isinstance(frame.picture, Sprite) for frame in clip.frames):
        return (
            f"The copied frames are sprites, and {kind.name} is a skeleton." if kind.bones else ""
        )
    bones = clip.keyframes.angles.shape[1] if clip.keyframes else len(kind.bones)
    if not kind.bones or bones != len(kind.bones):
        return f"The copied poses are for {bones} bones, and {kind.name} has {len(kind.bones)}."
    return ""


def paste_frames(kind: Object, animation: Id, place: int, clip: Clip) -> Object:
    if obstacle := why_not_pasted(kind, clip):
        raise Refused(obstacle)
    old, frames = kind.animations[animation], clip.frames
    if clip.keyframes:
        kind, poses = _with_spare_poses(kind, old, clip.keyframes)
        frames = tuple(replace(it, picture=pose) for it, pose in zip(frames, poses, strict=True))
    elif (pace := kind.tick_rate / clip.tick_rate) != 1:
        frames = tuple(
            replace(it, delay=max(round(it.delay * pace), 1)) if it.delay > 0 else it
            for it in frames
        )
    takes = takes_of(old)
    return reframe(kind, animation, [*takes[:place], *map(Take, frames), *takes[place:]])


def _with_length(animation: Animation, numbers: Sequence[int], ticks: int) -> Animation:
    """Each frame keeps its share of the time, and at least one tick."""
    frames = list(animation.frames)
    timed = [number for number in numbers if frames[number].delay > 0]
    timed = timed or [number for number in numbers if frames[number].delay == 0]
    ends = list(accumulate(frames[number].delay or 1 for number in timed))
    spent = 0
    for done, (number, end) in enumerate(zip(timed, ends, strict=True), 1):
        due = min(round(end * ticks / ends[-1]), ticks - (len(timed) - done))
        frames[number] = replace(frames[number], delay=max(due - spent, 1))
        spent += frames[number].delay
    return replace(animation, frames=tuple(frames))


def _resampled(kind: Object, old: Animation, first: int, last: int, count: int) -> Object:
    """The commands of a frame that is left out go to the next, as its markers do."""
    assert old.keyframes is not None
    moments = np.linspace(first, last, count) if count > 1 else np.array([last])
    ticks = np.interp(moments, range(len(old.frames)), ticks_of(old))
    kind, poses = _with_spare_poses(kind, old, sampled(old.keyframes, ticks))
    origins = [first - 1, *(int(moment + 0.5) for moment in moments)]
    takes = takes_of(old)
    new = []
    for (before, was), pose in zip(pairwise(origins), poses, strict=True):
        commands = (it for frame in old.frames[before + 1 : was + 1] for it in frame.commands)
        frame = replace(old.frames[was], picture=pose, commands=tuple(dict.fromkeys(commands)))
        new.append(Take(frame if was > before else replace(frame, motion=None), was))
    return reframe(kind, old.id, [*takes[:first], *new, *takes[last + 1 :]])


def _with_spare_poses(
    kind: Object, animation: Animation, spare: Keyframes
) -> tuple[Object, list[Pose]]:
    """The animation with more keyframes behind its own, for new frames to show."""
    own, start = animation.keyframes or spare, max(ticks_of(animation), default=0) + 1
    longer = replace(animation, keyframes=joined([sampled(own, range(start)), spare]))
    poses = [Pose(start + number) for number in range(len(spare.roots))]
    return replace(kind, animations=kind.animations.put(longer)), poses

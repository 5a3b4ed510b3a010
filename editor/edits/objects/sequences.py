"""Inserts, deletes, reorders, retimes and pastes frames.

`numbers` is always the frames to edit, in ascending order.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np
from msgspec.structs import replace

from editor.edits.objects.frames import NewFrame, numbered_frames, replace_frames
from editor.edits.paths import Refused
from engine.model.animation import Animation, Keyframes, Pose
from engine.model.base import Id
from engine.model.keyframes import in_playing_order, join_keyframes, sample_keyframes, ticks_of
from engine.model.objects import Object


def insert_copies(obj: Object, animation: Id, numbers: Sequence[int]) -> Object:
    """Insert copies of the frames after the last of them, without their commands."""
    numbered, place = numbered_frames(obj.animations[animation]), numbers[-1] + 1
    numbered[place:place] = [
        NewFrame(replace(numbered[number].frame, commands=())) for number in numbers
    ]
    return replace_frames(obj, animation, numbered)


def delete_frames(obj: Object, animation: Id, numbers: Sequence[int]) -> Object:
    numbered, gone = numbered_frames(obj.animations[animation]), set(numbers)
    return replace_frames(obj, animation, [each for each in numbered if each.origin not in gone])


def move_frames(obj: Object, animation: Id, numbers: Sequence[int], to: int) -> Object:
    """Move the frames together, so that the first becomes frame `to`."""
    numbered, moved = numbered_frames(obj.animations[animation]), set(numbers)
    others = [each for each in numbered if each.origin not in moved]
    return replace_frames(
        obj, animation, [*others[:to], *(numbered[n] for n in numbers), *others[to:]]
    )


def reverse_frames(obj: Object, animation: Id, numbers: Sequence[int]) -> Object:
    numbered = numbered_frames(obj.animations[animation])
    opposite = dict(zip(numbers, reversed(numbers), strict=True))
    return replace_frames(
        obj, animation, [numbered[opposite.get(n, n)] for n in range(len(numbered))]
    )


def length_of(animation: Animation, numbers: Sequence[int]) -> int:
    """Return the frames' total delay in ticks, ignoring endless frames."""
    return sum(max(animation.frames[number].delay, 0) for number in numbers)


def is_resampled(animation: Animation) -> bool:
    """Return whether retiming changes the number of frames, and not their delays."""
    return animation.keyframes is not None and all(
        frame.delay == 1 and isinstance(frame.picture, Pose) for frame in animation.frames
    )


def retime(obj: Object, animation: Id, numbers: Sequence[int], ticks: int) -> Object:
    """Make the frames last `ticks` in total."""
    old = obj.animations[animation]
    if ticks == length_of(old, numbers):
        return obj
    if not is_resampled(old):
        return replace(obj, animations=obj.animations.put(_with_length(old, numbers, ticks)))
    if numbers[-1] - numbers[0] >= len(numbers):
        raise Refused("A skeleton's frames must be next to each other to be retimed.")
    return _resampled(obj, old, numbers[0], numbers[-1], max(ticks, 1))


def copy_frames(animation: Animation, numbers: Sequence[int]) -> Animation:
    """Return an animation of only these frames, with one keyframe each if skeletal."""
    frames = tuple(animation.frames[number] for number in numbers)
    excerpt = Animation(animation.id, animation.name, frames=frames, keyframes=animation.keyframes)
    return in_playing_order(excerpt, spacing=1)


def paste_frames(obj: Object, animation: Id, place: int, copied: Animation) -> Object:
    """Insert frames from `copy_frames` at `place`. They must already suit the object."""
    old, frames = obj.animations[animation], copied.frames
    if copied.keyframes:
        obj, poses = _with_extra_poses(obj, old, copied.keyframes)
        frames = tuple(replace(it, picture=pose) for it, pose in zip(frames, poses, strict=True))
    numbered = numbered_frames(old)
    return replace_frames(
        obj, animation, [*numbered[:place], *map(NewFrame, frames), *numbered[place:]]
    )


def _with_length(animation: Animation, numbers: Sequence[int], ticks: int) -> Animation:
    """Scale the frames' delays to total `ticks`, giving each at least one."""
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


def _resampled(obj: Object, old: Animation, first: int, last: int, count: int) -> Object:
    """Resample skeletal frames to `count`. A skipped frame's commands move to the next."""
    assert old.keyframes is not None
    moments = np.linspace(first, last, count) if count > 1 else np.array([last])
    ticks = np.interp(moments, range(len(old.frames)), ticks_of(old))
    obj, poses = _with_extra_poses(obj, old, sample_keyframes(old.keyframes, ticks))
    origins = [first - 1, *(int(moment + 0.5) for moment in moments)]
    numbered = numbered_frames(old)
    new = []
    for (before, was), pose in zip(pairwise(origins), poses, strict=True):
        commands = (it for frame in old.frames[before + 1 : was + 1] for it in frame.commands)
        frame = replace(old.frames[was], picture=pose, commands=tuple(dict.fromkeys(commands)))
        new.append(NewFrame(frame if was > before else replace(frame, motion=None), was))
    return replace_frames(obj, old.id, [*numbered[:first], *new, *numbered[last + 1 :]])


def _with_extra_poses(
    obj: Object, animation: Animation, extra: Keyframes
) -> tuple[Object, list[Pose]]:
    """Append keyframes to an animation, and return the object and the new poses."""
    own, start = animation.keyframes or extra, max(ticks_of(animation), default=0) + 1
    longer = replace(
        animation, keyframes=join_keyframes([sample_keyframes(own, range(start)), extra])
    )
    poses = [Pose(start + number) for number in range(len(extra.roots))]
    return replace(obj, animations=obj.animations.put(longer)), poses

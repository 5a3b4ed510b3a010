"""Sequence alignment: matching a list's elements to the old ones, and remapping frame numbers."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import product
from operator import attrgetter
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import astuple, replace

from editor.edits.objects.frames import NewFrame, replace_frames
from engine.model.animation import Animation, Frame, Pose
from engine.model.base import Id
from engine.model.keyframes import sample_keyframes
from engine.model.objects import Object

Traits: TypeAlias = tuple[Hashable, ...]
"""An element's comparable values. The more that two share, the likelier they match."""
Origins: TypeAlias = list[int | None]
"""For each new element, the index of the old one that it matches, or None if it was added."""

_MAX_PAIRS = 40_000
"""How many pairs are weighed against each other. Longer lists are first cut at equal runs."""


def traits_of(elements: Sequence[Any]) -> list[Traits]:
    return [
        (type(each), *map(_hash_or_none, astuple(each))) if isinstance(each, Struct) else (each,)
        for each in elements
    ]


_COMMON_FIELDS = ("delay", "bodies", "attacks", "platform", "motion")
_OWN_TRAITS = attrgetter(*_COMMON_FIELDS)
_LAST_TRAIT = attrgetter(*(it for it in Frame.__struct_fields__[1:] if it not in _COMMON_FIELDS))
"""The rarely used fields count as one trait, or they would make any two frames look alike."""


def frame_traits(animation: Animation) -> list[Traits]:
    """Return each frame's traits, starting with its sprite or its pose (not the pose's tick)."""
    pictures: list[Hashable] = [frame.picture for frame in animation.frames]
    ticks = {n: each.tick for n, each in enumerate(pictures) if isinstance(each, Pose)}
    poses = animation.keyframes and sample_keyframes(animation.keyframes, list(ticks.values()))
    for row, number in enumerate(ticks):
        pictures[number] = poses and (poses.roots[row].tobytes(), poses.angles[row].tobytes())
    return [
        (picture, *_OWN_TRAITS(frame), _LAST_TRAIT(frame))
        for picture, frame in zip(pictures, animation.frames, strict=True)
    ]


def align(old: Sequence[Traits], new: Sequence[Traits], from_end: bool = False) -> Origins:
    """Return the origin of each new element.

    An insertion among equal elements counts as the last of them, or with `from_end` as the first.
    """
    if from_end:
        backwards = align(old[::-1], new[::-1])[::-1]
        return [None if old_index is None else len(old) - 1 - old_index for old_index in backwards]
    origins: Origins = [None] * len(new)
    for old_index, new_index in _matched_pairs(old, new):
        origins[new_index] = old_index
    # An element that was removed, and added unchanged elsewhere, was moved.
    gone = defaultdict(list)
    for old_index in sorted(set(range(len(old))).difference(origins)):
        gone[old[old_index]].append(old_index)
    return [
        gone[traits].pop(0) if old_index is None and gone[traits] else old_index
        for old_index, traits in zip(origins, new, strict=True)
    ]


def _hash_or_none(field: Any) -> Hashable:
    """Return a field's hash, or None if it has none."""
    try:
        return hash(field)
    except TypeError:
        return None


def _matched_pairs(old: Sequence[Traits], new: Sequence[Traits]) -> Iterator[tuple[int, int]]:
    """Yield the old and new index of each matched element."""
    start, old_end, new_end = 0, len(old), len(new)
    while start < min(old_end, new_end) and old[start] == new[start]:
        yield start, start
        start += 1
    while start < min(old_end, new_end) and old[old_end - 1] == new[new_end - 1]:
        old_end, new_end = old_end - 1, new_end - 1
        yield old_end, new_end
    old, new = old[start:old_end], new[start:new_end]
    blocks = [(0, len(old), 0, len(new))]
    if len(old) * len(new) > _MAX_PAIRS and len(old) != len(new):
        blocks = [code[1:] for code in SequenceMatcher(None, old, new, False).get_opcodes()]
    for a, a_end, b, b_end in blocks:
        for old_index, new_index in _best_pairs(old[a:a_end], new[b:b_end]):
            yield start + a + old_index, start + b + new_index


def _best_pairs(old: Sequence[Traits], new: Sequence[Traits]) -> Iterator[tuple[int, int]]:
    """Yield the ordered index pairs that share the most traits, by dynamic programming."""
    if len(old) * len(new) > _MAX_PAIRS:
        yield from ((n, n) for n in range(min(len(old), len(new))))
        return
    in_old, in_new = set(old), set(new)
    best = [[0] * (len(new) + 1) for _ in range(len(old) + 1)]
    for i, k in product(reversed(range(len(old))), reversed(range(len(new)))):
        a, b = old[i], new[k]
        # Two that are both still there as they were have been moved, not turned into each other.
        is_moved = a != b and a in in_new and b in in_old and old.count(a) == new.count(b) == 1
        shared = sum(x == y for x, y in zip(a, b, strict=False))
        score = -1 if is_moved else 1 + shared * shared
        best[i][k] = max(best[i + 1][k], best[i][k + 1], best[i + 1][k + 1] + score)
    i = k = 0
    while i < len(old) and k < len(new):
        if best[i][k] == best[i + 1][k]:
            i += 1
        elif best[i][k] == best[i][k + 1]:
            k += 1
        else:
            yield i, k
            i, k = i + 1, k + 1


def with_frames(obj: Object, name: Id, frames: Sequence[Frame], origins: Origins) -> Object:
    """Replace an animation's frames, and remap its markers, ranges and links by `origins`."""
    keyframes = obj.animations[name].keyframes

    def changed(owner: Object, **fields: object) -> Object:
        animation = replace(owner.animations[name], **fields)
        return replace(owner, animations=owner.animations.put(animation))

    if frames and origins != list(range(len(obj.animations[name].frames))):
        takes = [NewFrame(frame, was) for frame, was in zip(frames, origins, strict=True)]
        obj = replace_frames(changed(obj, keyframes=None), name, takes)
    return changed(obj, frames=tuple(frames), keyframes=keyframes)

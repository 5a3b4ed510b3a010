"""Which element of a changed list is which of the old one, where elements have no ids."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import product
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import astuple

from engine.model.animation import Animation, Pose
from engine.model.keyframes import sampled

Traits: TypeAlias = tuple[Hashable, ...]
"""The more of these two elements share, the likelier they are the same one."""
Origins: TypeAlias = list[int | None]
"""For each new element, the place of the old one that it is, or None if it was added."""

_MOST_PAIRS = 40_000
"""How many pairs are weighed against each other. Longer lists are first cut at equal runs."""


def traits_of(elements: Sequence[Any]) -> list[Traits]:
    return [
        (type(each), *map(_hashable, astuple(each))) if isinstance(each, Struct) else (each,)
        for each in elements
    ]


def frame_traits(animation: Animation) -> list[Traits]:
    """The first is what the frame shows. A pose counts by its looks: its tick is only its place."""
    pictures: list[Hashable] = [frame.picture for frame in animation.frames]
    ticks = {n: each.tick for n, each in enumerate(pictures) if isinstance(each, Pose)}
    poses = animation.keyframes and sampled(animation.keyframes, list(ticks.values()))
    for row, number in enumerate(ticks):
        pictures[number] = poses and (poses.roots[row].tobytes(), poses.angles[row].tobytes())
    return [
        (picture, *(getattr(frame, f) for f in frame.__struct_fields__ if f != "picture"))
        for picture, frame in zip(pictures, animation.frames, strict=True)
    ]


def align(old: Sequence[Traits], new: Sequence[Traits], from_end: bool = False) -> Origins:
    """Among equal elements an insertion is taken to be last, or `from_end` first."""
    if from_end:
        backwards = align(old[::-1], new[::-1])[::-1]
        return [None if was is None else len(old) - 1 - was for was in backwards]
    origins: Origins = [None] * len(new)
    for was, place in _pairs(old, new):
        origins[place] = was
    # What went from one place and came unchanged at another was moved.
    gone = defaultdict(list)
    for was in sorted(set(range(len(old))).difference(origins)):
        gone[old[was]].append(was)
    return [
        gone[traits].pop(0) if was is None and gone[traits] else was
        for was, traits in zip(origins, new, strict=True)
    ]


def _hashable(field: Any) -> Hashable:
    try:
        return hash(field)
    except TypeError:
        return None


def _pairs(old: Sequence[Traits], new: Sequence[Traits]) -> Iterator[tuple[int, int]]:
    start, old_end, new_end = 0, len(old), len(new)
    while start < min(old_end, new_end) and old[start] == new[start]:
        yield start, start
        start += 1
    while start < min(old_end, new_end) and old[old_end - 1] == new[new_end - 1]:
        old_end, new_end = old_end - 1, new_end - 1
        yield old_end, new_end
    old, new = old[start:old_end], new[start:new_end]
    blocks = [(0, len(old), 0, len(new))]
    if len(old) * len(new) > _MOST_PAIRS and len(old) != len(new):
        blocks = [code[1:] for code in SequenceMatcher(None, old, new, False).get_opcodes()]
    for a, a_end, b, b_end in blocks:
        for was, place in _likeliest(old[a:a_end], new[b:b_end]):
            yield start + a + was, start + b + place


def _likeliest(old: Sequence[Traits], new: Sequence[Traits]) -> Iterator[tuple[int, int]]:
    """The pairs, in order, that keep the most."""
    if len(old) * len(new) > _MOST_PAIRS:
        yield from ((n, n) for n in range(min(len(old), len(new))))
        return
    in_old, in_new = set(old), set(new)
    best = [[0] * (len(new) + 1) for _ in range(len(old) + 1)]
    for i, k in product(reversed(range(len(old))), reversed(range(len(new)))):
        a, b = old[i], new[k]
        # Two that are both still there as they were have been moved, not turned into each other.
        is_moved = a != b and a in in_new and b in in_old and old.count(a) == new.count(b) == 1
        shared = sum(x == y for x, y in zip(a, b, strict=False))
        kept = -1 if is_moved else 1 + shared * shared
        best[i][k] = max(best[i + 1][k], best[i][k + 1], best[i + 1][k + 1] + kept)
    i = k = 0
    while i < len(old) and k < len(new):
        if best[i][k] == best[i + 1][k]:
            i += 1
        elif best[i][k] == best[i][k + 1]:
            k += 1
        else:
            yield i, k
            i, k = i + 1, k + 1

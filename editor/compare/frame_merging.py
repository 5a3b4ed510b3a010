"""Merging an object's animations frame by frame.

The frames are merged first. Then each version's markers, ranges and links are made to count in the
merged frames, after which they merge like any other field.
"""

import dataclasses

import numpy as np
from msgspec.structs import replace

from editor.compare.aligning import frame_traits, with_frames
from editor.compare.places import Place
from editor.compare.three_way import ThreeWayMerger, Versions, keys_for
from editor.edits.level.sectors import Area
from engine.model.animation import Animation, Keyframes
from engine.model.base import Id, frozen
from engine.model.keyframes import sample_keyframes, ticks_of
from engine.model.objects import Object

_MAX_NAMED = 8


def merge_objects(merger: ThreeWayMerger, objects: Versions[Object], place: Place) -> Object:
    """Merge three versions of an object, frame by frame."""
    merged = _merge_aligned(merger, objects, place, from_end=False)
    # An object's file has no keyframes, and so cannot show where among like poses one was added.
    ambiguous = [
        name for name in _shared_animation_ids(objects) if _is_ambiguous(_animations(objects, name))
    ]
    if ambiguous:
        other = _merge_aligned(
            dataclasses.replace(merger, conflicts=[]), objects, place, from_end=True
        )
        for name in ambiguous:
            if other.animations[name] != merged.animations[name]:
                why = "had poses added or removed on one side, next to what the other changed"
                chosen = merger.conflict(
                    _animations(objects, name), place.row(merged.animations[name]), why
                )
                merged = replace(merged, animations=merged.animations.put(chosen))
    return merged


def merge_keyframes(
    merger: ThreeWayMerger, keyframes: Versions[Keyframes], place: Place
) -> Keyframes:
    """Merge pose by pose if both sides have as many poses, which may be more than the base."""
    base, ours, theirs = keyframes
    ticks = np.arange(len(ours.roots)) * ours.spacing
    is_as_long = abs(ticks[-1] - (len(base.roots) - 1) * base.spacing) < base.spacing
    shapes = keyframes.map(lambda it: (it.spacing, *it.angles.shape))
    if shapes.ours != shapes.theirs or shapes.base[2] != shapes.ours[2] or not is_as_long:
        return merger.whole(keyframes, place)

    def differ(a: Keyframes, b: Keyframes) -> Area:
        return np.asarray((a.roots != b.roots).any(1) | (a.angles != b.angles).any((1, 2)))

    base = sample_keyframes(base, ticks, ours.spacing)
    by_us = differ(base, ours)
    conflicting = by_us & differ(base, theirs) & differ(ours, theirs)
    if conflicting.any():
        named = ", ".join(map(str, ticks[conflicting][:_MAX_NAMED]))
        merger.conflict(keyframes, place.at(named), "were posed on both sides")
    is_ours = by_us & ~(conflicting & merger.prefers_theirs)
    rows = {name: getattr(theirs, name).copy() for name in ("roots", "angles", "bounds")}
    for name, array in rows.items():
        array[is_ours] = getattr(ours, name)[is_ours]
    return replace(theirs, **{name: frozen(array) for name, array in rows.items()})


def _merge_aligned(
    merger: ThreeWayMerger, objects: Versions[Object], place: Place, from_end: bool
) -> Object:
    """Merge each shared animation's frames, and then the object's fields."""
    for name in _shared_animation_ids(objects):
        animations = _animations(objects, name)
        frames, here = animations.at("frames"), place.row(animations.ours)
        is_alike = frames.ours == frames.theirs and animations.at("keyframes").agreed()
        if frames.base == frames.ours == frames.theirs or (is_alike and ticks_of(animations.base)):
            continue
        base, *sides = animations.map(lambda it: (ticks_of(it), it.keyframes))
        can_merge = base in sides or all(base[0] == ticks for ticks, _ in sides)
        keys = keys_for(animations.map(frame_traits), from_end)
        merged = merger.listed(frames, keys, here, "frames") if can_merge else None
        if not merged and (merged is None or not frames.agreed()):
            chosen = merger.conflict(animations, here, "had its frames rearranged on both sides")
            objects = Versions(
                *(replace(it, animations=it.animations.put(chosen)) for it in objects)
            )
        elif merged:
            numbers = keys.map(lambda side: {key: number for number, key in enumerate(side)})
            objects = Versions(
                *(
                    with_frames(obj, name, list(merged.values()), list(map(own.get, merged)))
                    for obj, own in zip(objects, numbers, strict=True)
                )
            )
    return merger.fields(objects, place)


def _shared_animation_ids(objects: Versions[Object]) -> list[Id]:
    return [it.id for it in objects.base.animations if all(it.id in k.animations for k in objects)]


def _animations(objects: Versions[Object], name: Id) -> Versions[Animation]:
    return objects.map(lambda obj: obj.animations[name])


def _is_ambiguous(animations: Versions[Animation]) -> bool:
    """Return whether the number of poses differs and there are no keyframes to align them by."""
    return animations.base.keyframes is None and len({len(ticks_of(it)) for it in animations}) > 1

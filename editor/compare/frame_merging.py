"""Merging an object's animations frame by frame.

The frames are merged first. Then each version's markers, ranges and links are made to count in the
merged frames, after which they merge like any other field.
"""

import dataclasses

import numpy as np
from msgspec.structs import replace

from editor.compare.aligning import frame_traits
from editor.compare.frame_remap import with_frames
from editor.compare.places import Place
from editor.compare.three_way import ThreeWayMerger, Versions, keys_for
from editor.edits.level.sectors import Area
from engine.model.animation import Animation, Keyframes
from engine.model.base import Id, frozen
from engine.model.keyframes import sampled, ticks_of
from engine.model.objects import Object

_MOST_NAMED = 8


def merge_objects(weaver: ThreeWayMerger, kinds: Versions[Object], place: Place) -> Object:
    merged = _merged(weaver, kinds, place, from_end=False)
    # An object's file has no keyframes, and so cannot show where among like poses one was added.
    blind = [name for name in _shared(kinds) if _is_blind(_animations(kinds, name))]
    if blind:
        other = _merged(dataclasses.replace(weaver, conflicts=[]), kinds, place, from_end=True)
        for name in blind:
            if other.animations[name] != merged.animations[name]:
                why = "had poses added or removed on one side, next to what the other changed"
                chosen = weaver.conflict(
                    _animations(kinds, name), place.row(merged.animations[name]), why
                )
                merged = replace(merged, animations=merged.animations.put(chosen))
    return merged


def merge_keyframes(
    weaver: ThreeWayMerger, keyframes: Versions[Keyframes], place: Place
) -> Keyframes:
    """Pose by pose, if both sides have as many. Posing a frame may have made them denser."""
    base, ours, theirs = keyframes
    ticks = np.arange(len(ours.roots)) * ours.spacing
    is_as_long = abs(ticks[-1] - (len(base.roots) - 1) * base.spacing) < base.spacing
    shapes = keyframes.map(lambda it: (it.spacing, *it.angles.shape))
    if shapes.ours != shapes.theirs or shapes.base[2] != shapes.ours[2] or not is_as_long:
        return weaver.whole(keyframes, place)

    def differ(a: Keyframes, b: Keyframes) -> Area:
        return np.asarray((a.roots != b.roots).any(1) | (a.angles != b.angles).any((1, 2)))

    base = sampled(base, ticks, ours.spacing)
    by_us = differ(base, ours)
    clashes = by_us & differ(base, theirs) & differ(ours, theirs)
    if clashes.any():
        named = ", ".join(map(str, ticks[clashes][:_MOST_NAMED]))
        weaver.conflict(keyframes, place.at(named), "were posed on both sides")
    is_ours = by_us & ~(clashes & weaver.prefers_theirs)
    rows = {name: getattr(theirs, name).copy() for name in ("roots", "angles", "bounds")}
    for name, array in rows.items():
        array[is_ours] = getattr(ours, name)[is_ours]
    return replace(theirs, **{name: frozen(array) for name, array in rows.items()})


def _merged(
    weaver: ThreeWayMerger, kinds: Versions[Object], place: Place, from_end: bool
) -> Object:
    for name in _shared(kinds):
        animations = _animations(kinds, name)
        frames, here = animations.at("frames"), place.row(animations.ours)
        is_alike = frames.ours == frames.theirs and animations.at("keyframes").agreed()
        if frames.base == frames.ours == frames.theirs or (is_alike and ticks_of(animations.base)):
            continue
        base, *sides = animations.map(lambda it: (ticks_of(it), it.keyframes))
        can_merge = base in sides or all(base[0] == ticks for ticks, _ in sides)
        keys = keys_for(animations.map(frame_traits), from_end)
        merged = weaver.listed(frames, keys, here, "frames") if can_merge else None
        if not merged and (merged is None or not frames.agreed()):
            chosen = weaver.conflict(animations, here, "had its frames rearranged on both sides")
            kinds = Versions(*(replace(it, animations=it.animations.put(chosen)) for it in kinds))
        elif merged:
            numbers = keys.map(lambda side: {key: number for number, key in enumerate(side)})
            kinds = Versions(
                *(
                    with_frames(obj, name, list(merged.values()), list(map(own.get, merged)))
                    for obj, own in zip(kinds, numbers, strict=True)
                )
            )
    return weaver.fields(kinds, place)


def _shared(kinds: Versions[Object]) -> list[Id]:
    return [it.id for it in kinds.base.animations if all(it.id in k.animations for k in kinds)]


def _animations(kinds: Versions[Object], name: Id) -> Versions[Animation]:
    return kinds.map(lambda obj: obj.animations[name])


def _is_blind(animations: Versions[Animation]) -> bool:
    return animations.base.keyframes is None and len({len(ticks_of(it)) for it in animations}) > 1

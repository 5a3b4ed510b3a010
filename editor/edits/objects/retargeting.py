"""Retargets animations to new poses or new bones, keeping their boxes, commands and links."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from msgspec.structs import replace

from editor.edits.objects.frames import NewFrame, replace_frames
from engine.model.animation import Animation, Frame, Keyframes, Pose
from engine.model.base import Id, Ints, frozen
from engine.model.bone_boxes import as_posed
from engine.model.creature_rules import Act, Check, Rule
from engine.model.keyframes import sample_keyframes
from engine.model.objects import Bone, Object
from engine.model.posing import Floats, angles_of, rotations
from engine.model.species import Species
from formats.gltf.names import bone_names, unique_names
from formats.gltf.read_nodes import KEYS_A_SECOND
from formats.gltf.reader import ImportedAnimation, ImportedBone

_ROTATION_TOLERANCE, _POSITION_TOLERANCE = 0.02, 2
"""A pose that round-trips through another program stays within a degree and two units."""


def keyframes_of(
    clip: ImportedAnimation, parts: Sequence[ImportedBone], obj: Object, scale: float
) -> Keyframes:
    """Convert a glTF clip to keyframes. A bone that the clip lacks follows its parent."""
    numbers = {part.name: number for number, part in enumerate(parts)}
    names, still = bone_names(obj), np.tile(np.eye(3), (len(clip.turns), 1, 1))
    in_scene, own = list[Floats](), []
    for bone, name in zip(obj.bones, names, strict=True):
        above = in_scene[bone.parent] if bone.parent >= 0 else still
        in_scene.append(clip.turns[:, numbers[name]] if name in numbers else above)
        own.append(above.swapaxes(1, 2) @ in_scene[-1])
    first = next(numbers[name] for name in names if name in numbers)
    roots, angles = frozen(np.round(clip.shifts[:, first] * scale)), angles_of(np.stack(own, 1))
    return Keyframes(1, roots, frozen(angles), _mesh_bounds(obj.bones, roots, frozen(angles)))


def retarget_animation(animation: Animation, obj: Object, bones: Sequence[Bone]) -> Animation:
    """Return an animation retargeted to other bones, which are matched by name."""
    gone = {bone.name for bone in obj.bones} - {bone.name for bone in bones}
    frames = tuple(_detach_boxes(obj, animation, frame, gone) for frame in animation.frames)
    if (old := animation.keyframes) is None:
        return animation
    numbers = {name: number for number, name in enumerate(bone_names(obj))}
    with_rest = np.pad(old.angles, ((0, 0), (0, 1), (0, 0)))
    chosen = [numbers.get(name, -1) for name in unique_names(bone.name for bone in bones)]
    angles = frozen(with_rest[:, chosen])
    bounds = frozen(_mesh_bounds(bones, old.roots, angles) + _bounds_margins(obj.bones, old))
    keyframes = Keyframes(old.spacing, old.roots, angles, bounds)
    return replace(animation, frames=frames, keyframes=keyframes)


def renumber_bones(obj: Object, moved: Mapping[int, int]) -> Object:
    """Return the object with the bone numbers of its attacks and arms mapped by `moved`."""
    if species := obj.species:
        obj = replace(obj, species=_renumbered_species(species, moved))
    if mechanism := obj.mechanism:
        arms = tuple(moved.get(arm, -1) for arm in mechanism.arms)
        obj = replace(obj, mechanism=replace(mechanism, arms=arms))
    return obj


def with_poses(obj: Object, animation: Id, keyframes: Keyframes) -> Object:
    """Replace an animation's keyframes, stretching its frames' contents to the new length."""
    old, length = obj.animations[animation], len(keyframes.roots) - 1
    starts, delay = old.frame_starts(), max(round(obj.tick_rate / KEYS_A_SECOND), 1)
    keys = [round(start * KEYS_A_SECOND / obj.tick_rate) for start in starts]
    origins = [bisect_right(starts, key * starts[-1] / length) - 1 for key in range(length)]
    if old.keyframes and old.frames:
        ticks = [it.picture.tick if isinstance(it.picture, Pose) else 0 for it in old.frames]
        if keys[-1] == length and _is_same_pose(
            sample_keyframes(old.keyframes, ticks), sample_keyframes(keyframes, keys[:-1])
        ):
            return obj
        before = sample_keyframes(old.keyframes, [ticks[was] for was in (*origins, -1)])
        keyframes = replace(
            keyframes, bounds=frozen(keyframes.bounds + _bounds_margins(obj.bones, before))
        )
    if keys[-1] == length:
        frames = [replace(it, picture=Pose(key)) for it, key in zip(old.frames, keys, strict=False)]
    else:
        blank = [NewFrame(Frame(Pose(0)))] * length
        obj = replace_frames(
            obj, animation, [*_resample_frames(old.frames, origins)] if old.frames else blank
        )
        spread = enumerate(obj.animations[animation].frames)
        frames = [replace(frame, picture=Pose(key), delay=delay) for key, frame in spread]
    posed = replace(obj.animations[animation], frames=tuple(frames), keyframes=keyframes)
    return replace(obj, animations=obj.animations.put(posed))


def _detach_boxes(obj: Object, animation: Animation, frame: Frame, gone: set[str]) -> Frame:
    """Detach the frame's boxes from the bones in `gone`, leaving them where they are posed."""
    if gone.isdisjoint(box.bone for box in (*frame.bodies, *(it.box for it in frame.attacks))):
        return frame
    posed = as_posed(obj, animation, frame)
    bodies = zip(frame.bodies, posed.bodies, strict=True)
    attacks = zip(frame.attacks, posed.attacks, strict=True)
    return replace(
        frame,
        bodies=tuple(still if box.bone in gone else box for box, still in bodies),
        attacks=tuple(still if it.box.bone in gone else it for it, still in attacks),
    )


def _resample_frames(frames: Sequence[Frame], origins: Sequence[int]) -> Iterator[NewFrame]:
    """Yield a frame for each origin. Skipped frames' events move on, and none repeats."""
    done = 0
    for place, was in enumerate(origins):
        end = len(frames) if place == len(origins) - 1 else was + 1
        entered, done = frames[done:end], end
        holders = (frames[was], *entered)
        frame = replace(
            frames[was],
            commands=tuple(command for each in entered for command in each.commands),
            motion=next((each.motion for each in entered if each.motion), None),
            attacks=next((each.attacks for each in holders if each.attacks), ()),
            bodies=next((each.bodies for each in holders if each.bodies), ()),
        )
        yield NewFrame(frame, was)


def _is_same_pose(a: Keyframes, b: Keyframes) -> bool:
    turned = np.abs(rotations(a.angles) - rotations(b.angles)).max()
    return bool(
        turned < _ROTATION_TOLERANCE and np.abs(a.roots - b.roots).max() <= _POSITION_TOLERANCE
    )


def _bounds_margins(bones: Sequence[Bone], keyframes: Keyframes) -> Ints:
    """Return how far the stored bounds, which the game collides by, exceed the mesh's."""
    return keyframes.bounds - _mesh_bounds(bones, keyframes.roots, keyframes.angles)


def _mesh_bounds(bones: Sequence[Bone], roots: Ints, angles: Ints) -> Ints:
    """Return the least and greatest X, Y and Z of the vertices, for each pose."""
    turns, places = rotations(angles), np.zeros(angles.shape)
    low, high = np.full(roots.shape, np.inf), np.full(roots.shape, -np.inf)
    for number, bone in enumerate(bones):
        places[:, number] = bone.offset + roots * (number == 0)
        if bone.parent >= 0:
            above = turns[:, bone.parent]
            places[:, number] = places[:, bone.parent] + above @ np.array(bone.offset)
            turns[:, number] = above @ turns[:, number]
        step = max(1_000_000 // len(roots), 1)
        for start in range(0, len(bone.mesh.vertices), step):
            reach = turns[:, number] @ bone.mesh.vertices[start : start + step].T.astype(float)
            low = np.minimum(low, reach.min(axis=2) + places[:, number])
            high = np.maximum(high, reach.max(axis=2) + places[:, number])
    edges = np.nan_to_num(np.stack([low, high], axis=2), posinf=0, neginf=0)
    return frozen(np.round(edges).reshape(-1, 6))


def _renumbered_species(species: Species, moved: Mapping[int, int]) -> Species:
    def mask(bones: int) -> int:
        return sum(1 << now for was, now in moved.items() if bones >> was & 1)

    def renumbered(rule: Rule) -> Rule:
        conditions = tuple(
            replace(it, value=mask(int(it.value))) if it.check is Check.TOUCHING else it
            for it in rule.conditions
        )
        actions = tuple(
            replace(it, value=moved.get(it.value, 0)) if it.act is Act.LOOK_WITH else it
            for it in rule.actions
        )
        return replace(rule, conditions=conditions, actions=actions)

    return replace(
        species,
        strikes=tuple(replace(it, bones=mask(it.bones)) for it in species.strikes),
        rules=tuple(map(renumbered, species.rules)),
        weapons=tuple(replace(it, bone=moved.get(it.bone, 0)) for it in species.weapons),
        neck=tuple(moved[it] for it in species.neck if it in moved),
    )

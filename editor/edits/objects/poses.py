"""Edits a skeleton's keyframe poses. Each edit recomputes the changed keyframes' bounds."""

from collections.abc import Iterable, Sequence

import numpy as np
import numpy.typing as npt
from msgspec.structs import replace

from editor.edits.objects.frames import change_frames
from engine.model.animation import Animation, Box, Frame, Keyframes, Pose
from engine.model.base import Ints, frozen
from engine.model.keyframes import in_playing_order, sample_keyframes
from engine.model.objects import Bone, Object
from engine.model.posing import (
    ANGLE_STEP,
    Floats,
    angles_of,
    bone_matrices,
    bone_spheres,
    posed_vertices,
    rotations,
)

_MIRRORED_PLACE, _MIRRORED_ANGLES = np.array((-1, 1, 1)), np.array((1, -1, -1))


def nearest_keyframes(animation: Animation, numbers: Iterable[int]) -> list[int]:
    """Return the keyframes nearest to these frames."""
    if (keyframes := animation.keyframes) is None:
        return []
    pictures = (animation.frames[number].picture for number in numbers)
    nearest = (it.tick / keyframes.spacing + 0.5 for it in pictures if isinstance(it, Pose))
    return sorted({min(max(int(key), 0), len(keyframes.roots) - 1) for key in nearest})


def bounds_of(bones: Sequence[Bone], keyframes: Keyframes | None, tick: float) -> Box:
    points = posed_vertices(bones, bone_matrices(bones, keyframes, tick))
    points = (points if points.size else np.zeros((1, 3))).round().astype(int)
    (left, bottom, back), (right, top, front) = points.min(0).tolist(), points.max(0).tolist()
    return Box(back, front, bottom, top, left, right)


def rotate_bone(
    animation: Animation, obj: Object, keys: Sequence[int], bone: int, turn: Floats
) -> Animation:
    """Rotate a bone about its joint by `turn`, a 3x3 matrix in the object's axes."""
    old = _keyframes(animation)
    angles, parent = old.angles.copy(), obj.bones[bone].parent
    for key in keys:
        matrices = bone_matrices(obj.bones, old, key * old.spacing)
        base = matrices[parent, :3, :3] if parent >= 0 else np.eye(3)
        angles[key, bone] = angles_of(base.T @ turn @ base @ rotations(angles[key, bone]))
    return _with_poses(animation, obj, keys, angles=angles)


def add_to_angles(
    animation: Animation, obj: Object, keys: Sequence[int], bone: int, by: npt.ArrayLike
) -> Animation:
    angles = _keyframes(animation).angles.copy()
    turned = angles[list(keys), bone] + np.asarray(by)
    angles[list(keys), bone] = np.round(turned / ANGLE_STEP) * ANGLE_STEP
    return _with_poses(animation, obj, keys, angles=angles)


def move_root(
    animation: Animation, obj: Object, keys: Sequence[int], by: npt.ArrayLike
) -> Animation:
    roots = _keyframes(animation).roots.copy()
    roots[list(keys)] += np.round(np.asarray(by)).astype(int)
    return _with_poses(animation, obj, keys, roots=roots)


def interpolate(animation: Animation, obj: Object, first: int, last: int) -> Animation:
    """Replace the keyframes between `first` and `last` with a linear interpolation."""
    old, between = _keyframes(animation), range(first + 1, last)
    if not between:
        return animation
    ends = sample_keyframes(old, (first * old.spacing, last * old.spacing), last - first)
    even = sample_keyframes(ends, range(1, last - first))
    roots, angles = old.roots.copy(), old.angles.copy()
    roots[between], angles[between] = even.roots, even.angles
    return _with_poses(animation, obj, between, roots, angles)


def mirror(animation: Animation, obj: Object, numbers: Sequence[int]) -> Animation:
    """Swap left and right on these frames, in the poses and the boxes."""
    old, twins = _keyframes(animation), _mirror_bones(obj.bones)
    is_whole = len(numbers) == len(animation.frames)
    keys = list(range(len(old.roots))) if is_whole else nearest_keyframes(animation, numbers)
    roots, angles = old.roots.copy(), old.angles.copy()
    roots[keys] = old.roots[keys] * _MIRRORED_PLACE
    angles[keys] = old.angles[keys][:, twins] * _MIRRORED_ANGLES
    other = {bone.name: obj.bones[twin].name for bone, twin in zip(obj.bones, twins, strict=True)}

    def mirror_box(box: Box) -> Box:
        return replace(box, left=-box.right, right=-box.left, bone=other.get(box.bone, box.bone))

    def mirror_boxes(frame: Frame) -> Frame:
        attacks = tuple(replace(each, box=mirror_box(each.box)) for each in frame.attacks)
        return replace(frame, bodies=tuple(map(mirror_box, frame.bodies)), attacks=attacks)

    return change_frames(_with_poses(animation, obj, keys, roots, angles), numbers, mirror_boxes)


def space_keyframes(animation: Animation, obj: Object, spacing: int) -> Animation:
    """Resample an animation to one keyframe every `spacing` frames."""
    spaced = in_playing_order(animation, spacing)
    return _with_poses(spaced, obj, range(len(_keyframes(spaced).roots)))


def _keyframes(animation: Animation) -> Keyframes:
    assert animation.keyframes is not None
    return animation.keyframes


def _with_poses(
    animation: Animation,
    obj: Object,
    keys: Iterable[int],
    roots: Ints | None = None,
    angles: Ints | None = None,
) -> Animation:
    old = _keyframes(animation)
    new = replace(
        old,
        roots=old.roots if roots is None else frozen(roots),
        angles=old.angles if angles is None else frozen(angles.astype(np.int16)),
    )
    bounds = old.bounds.copy()
    for key in keys:
        box = bounds_of(obj.bones, new, key * new.spacing)
        bounds[key] = (box.left, box.right, box.bottom, box.top, box.back, box.front)
    return replace(animation, keyframes=replace(new, bounds=frozen(bounds)))


def _mirror_bones(bones: Sequence[Bone]) -> list[int]:
    """Return each bone's counterpart on the other side, which may be the bone itself."""
    # Two shoulders may share a joint position, and differ only in where their meshes are.
    middles = (middle for middle, _ in bone_spheres(tuple(bones)))
    shapes = np.array([(bone.offset, it) for bone, it in zip(bones, middles, strict=True)])
    twins: list[int] = []
    for number, bone in enumerate(bones):
        parent = twins[bone.parent] if bone.parent >= 0 else -1
        misses = np.linalg.norm(shapes - shapes[number] * _MIRRORED_PLACE, axis=2).sum(axis=1)
        siblings = (other for other, each in enumerate(bones) if each.parent == parent)
        twins.append(min(siblings, key=lambda it: (misses[it], it != number), default=number))
    return [twin if twins[twin] == number else number for number, twin in enumerate(twins)]

"""Posing a skeleton: bone matrices, rotations and collision spheres."""

from collections.abc import Sequence

import numpy as np
import numpy.typing as npt

from engine.model.animation import Keyframes
from engine.model.art import Mesh
from engine.model.base import FULL_TURN, Ints
from engine.model.objects import Bone

Floats = npt.NDArray[np.float64]

ANGLE_STEP = 64
"""Tomb Raider 1 keeps ten bits of an angle, a third of a degree. Edits go no finer."""

_LIMB_RADIUS = 0.78
"""The part of a limb's full radius that its collision sphere has, about as in Tomb Raider."""


def rotations(angles: npt.ArrayLike) -> Floats:
    """Return a 3 x 3 rotation matrix for each row of angles about X, Y and Z."""
    radians = np.asarray(angles).T * (2 * np.pi / FULL_TURN)
    (sx, sy, sz), (cx, cy, cz) = np.sin(radians), np.cos(radians)
    rows = [
        [cy * cz + sy * sx * sz, sy * sx * cz - cy * sz, sy * cx],
        [cx * sz, cx * cz, -sx],
        [cy * sx * sz - sy * cz, sy * sz + cy * sx * cz, cy * cx],
    ]
    return np.array(rows).T.swapaxes(-2, -1)


def angles_of(matrices: Floats) -> npt.NDArray[np.int16]:
    """Return the angles that `rotations` would make these matrices from, in whole steps."""
    level = np.hypot(matrices[..., 1, 0], matrices[..., 1, 1])
    # Straight up or down, a turn about Z is one about Y too, and Y takes all of it.
    is_upright = level < 1e-6
    x = np.arctan2(-matrices[..., 1, 2], level)
    y = np.where(
        is_upright,
        np.arctan2(-matrices[..., 2, 0], matrices[..., 0, 0]),
        np.arctan2(matrices[..., 0, 2], matrices[..., 2, 2]),
    )
    z = np.where(is_upright, 0, np.arctan2(matrices[..., 1, 0], matrices[..., 1, 1]))
    steps = np.round(np.stack((x, y, z), axis=-1) * (FULL_TURN / ANGLE_STEP / (2 * np.pi)))
    return np.asarray(steps.astype(np.int32) * ANGLE_STEP).astype(np.int16)


def blended_angles(before: Ints, after: Ints, fractions: Floats) -> Ints:
    """Interpolate each pair of poses, by that pair's fraction of the way from the first."""
    angles, between = before.copy(), fractions > 0
    first, second = rotations(before[between]), rotations(after[between])
    # Blended matrices turn fastest half way. These weights make up for that.
    apart = np.arccos((((first * second).sum(axis=(-2, -1)) - 1) / 2).clip(-0.9999, 0.9999))
    fraction = fractions[between, None]
    early, late = (np.sin(apart * each)[..., None, None] for each in (1 - fraction, fraction))
    angles[between] = angles_of(nearest_rotations(first * early + second * late))
    return angles


def bone_matrices(bones: Sequence[Bone], keyframes: Keyframes | None, tick: float) -> Floats:
    """Return each bone's 4 x 4 matrix from its mesh to the object's space, at this tick."""
    matrices = _unturned(bones)
    if bones and keyframes is not None:
        last = len(keyframes.roots) - 1
        moment = min(max(tick / keyframes.spacing, 0), last)
        pair, fraction = [int(moment), min(int(moment) + 1, last)], moment % 1
        # Matrices are blended, not angles: two sets of angles far apart can be nearly one pose.
        before, after = rotations(keyframes.angles[pair])
        matrices[:, :3, :3] = before + (after - before) * fraction
        matrices[0, :3, 3] += (1 - fraction, fraction) @ keyframes.roots[pair]
    return _chained(bones, matrices)


def _unturned(bones: Sequence[Bone]) -> Floats:
    """Return each bone's matrix to its parent's space, with no rotation."""
    matrices = np.tile(np.eye(4), (len(bones), 1, 1))
    matrices[:, :3, 3] = np.reshape([bone.offset for bone in bones], (-1, 3))
    return matrices


def _chained(bones: Sequence[Bone], matrices: Floats) -> Floats:
    """Turn each bone's matrices to its parent's space into those to the object's, in place."""
    for number, bone in enumerate(bones):
        if bone.parent >= 0:
            matrices[number] = matrices[bone.parent] @ matrices[number]
    return matrices


def posed_vertices(bones: Sequence[Bone], matrices: Floats) -> Floats:
    """Return the vertices of all the bones' meshes, moved by their matrices."""
    return np.concatenate(
        [b.mesh.vertices @ m[:3, :3].T + m[:3, 3] for b, m in zip(bones, matrices, strict=True)]
    )


def bone_spheres(bones: Sequence[Bone]) -> list[tuple[Floats, float]]:
    """Return each bone's collision sphere: its centre in the bone's space, and its radius."""
    fraction = _LIMB_RADIUS if len(bones) > 1 else 1

    def around(mesh: Mesh) -> tuple[Floats, float]:
        if mesh.ball or not mesh.vertices.size:
            *stored, radius = mesh.ball or (0, 0, 0, 0)
            return np.array(stored, float), radius
        vertices = mesh.vertices
        centre = (vertices.min(axis=0) + vertices.max(axis=0)) / 2
        return centre, fraction * float(np.linalg.norm(vertices - centre, axis=1).max())

    return [around(bone.mesh) for bone in bones]


def aim_limb(
    bones: Sequence[Bone], matrices: Floats, first: int, angles: tuple[int, int, int]
) -> tuple[Floats, int]:
    """Return a pose with one limb held straight at these angles, and the limb's last bone."""
    matrices, limb = matrices.copy(), [first]
    matrices[first, :3, :3] = rotations(angles)
    for number, bone in enumerate(bones):
        if bone.parent in limb:
            limb.append(number)
            matrices[number] = matrices[bone.parent]
            matrices[number, :3, 3] += matrices[number, :3, :3] @ bone.offset
    return matrices, limb[-1]


def turn_limb(
    bones: Sequence[Bone], matrices: Floats, first: int, angles: tuple[int, int, int]
) -> Floats:
    """Return a pose with one bone, and all that hangs from it, turned about the object's axes."""
    limb = [first]
    for number, bone in enumerate(bones):
        if bone.parent in limb:
            limb.append(number)
    turn, joint = np.eye(4), matrices[first, :3, 3]
    turn[:3, :3] = rotations(angles)
    turn[:3, 3] = joint - turn[:3, :3] @ joint
    matrices = matrices.copy()
    matrices[limb] = turn @ matrices[limb]
    return matrices


def nearest_rotations(matrices: Floats) -> Floats:
    """Return the rotation nearest to each 3 x 3 matrix, without scale or shear."""
    left, _, right = np.linalg.svd(matrices)
    # Half way through half a turn, the nearest matrix may be a mirror's.
    left[..., 2] *= np.sign(np.linalg.det(left @ right))[..., None]
    return np.asarray(left @ right)

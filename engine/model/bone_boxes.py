"""Boxes that follow a bone. The middle of one moves with the bone, and it stays upright."""

import numpy as np
from msgspec.structs import replace

from engine.model.animation import Animation, Box, Frame, Pose
from engine.model.cache import identity_cache
from engine.model.objects import Object
from engine.model.posing import Floats, bone_matrices


def as_posed(obj: Object, animation: Animation, frame: Frame) -> Frame:
    """Return the frame with all its boxes measured from the entity's position."""
    if isinstance(frame.picture, Pose) and (
        any(box.bone for box in frame.bodies) or any(each.box.bone for each in frame.attacks)
    ):
        return _as_posed(obj, animation, frame)
    return frame


def attach_to_bone(obj: Object, animation: Animation, frame: Frame, box: Box, bone: str) -> Box:
    """Return a box that follows `bone`, and on this frame is where the posed `box` is."""
    matrix = _matrix_of(obj, animation, frame, bone)
    return replace(_move_box(box, np.linalg.pinv(matrix).astype(float)), bone=bone)


@identity_cache(keep=1024)
def _as_posed(obj: Object, animation: Animation, frame: Frame) -> Frame:
    def posed(box: Box) -> Box:
        return _move_box(box, _matrix_of(obj, animation, frame, box.bone)) if box.bone else box

    attacks = tuple(replace(each, box=posed(each.box)) for each in frame.attacks)
    return replace(frame, bodies=tuple(map(posed, frame.bodies)), attacks=attacks)


def _matrix_of(obj: Object, animation: Animation, frame: Frame, bone: str) -> Floats:
    """Return a bone's matrix on a frame, or the identity if there is no such bone."""
    names = [each.name for each in obj.bones]
    if bone not in names or not isinstance(frame.picture, Pose):
        return np.eye(4)
    matrices = bone_matrices(obj.bones, animation.keyframes, frame.picture.tick)
    return np.asarray(matrices[names.index(bone)])


def _move_box(box: Box, matrix: Floats) -> Box:
    middle = np.array((box.left + box.right, box.bottom + box.top, box.back + box.front)) / 2
    x, y, z = (round(each) for each in matrix[:3, :3] @ middle + matrix[:3, 3] - middle)
    return Box(
        box.back + z, box.front + z, box.bottom + y, box.top + y, box.left + x, box.right + x
    )

"""Collision between entities: first by bounding box, then by a sphere round each bone."""

from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from engine.model.angles import cosine, rotate_xz, sine
from engine.model.animation import EDGES, EMPTY_BOX, Box, Keyframes, Pose
from engine.model.cache import identity_cache
from engine.model.objects import Object
from engine.model.posing import Floats, bone_matrices, bone_spheres
from engine.sim.hit_detection import keyframe_boxes
from engine.sim.rooms.entity import RoomEntity

Sphere: TypeAlias = tuple[int, int, int, int]
"""X, Y, Z and the radius."""


class _Shapes(NamedTuple):
    """An animation's keyframes in plain numbers, at its object's scale."""

    obj: Object
    keyframes: Keyframes
    boxes: list[Box]
    spheres: dict[int, list[Sphere]]


def bounding_box(entity: RoomEntity) -> Box:
    """Return the bounding box of an entity's nearest keyframe, or a sprite's first body box."""
    shapes, key = _nearest_keyframe(entity)
    if shapes:
        return shapes.boxes[key]
    bodies = entity.current_frame.bodies
    return _scaled(bodies[0], entity.object.scale) if bodies else EMPTY_BOX


def bounding_top(entity: RoomEntity) -> int:
    """Return the height of an entity's bounding box, interpolated between keyframes."""
    keyframes, picture = entity.animation.keyframes, entity.current_frame.picture
    if keyframes is None or not isinstance(picture, Pose):
        return bounding_box(entity).top
    boxes = _shapes(entity.object, keyframes).boxes
    key, past = divmod(max(picture.tick, 0), keyframes.spacing)
    before, after = (boxes[min(each, len(boxes) - 1)].top for each in (key, key + 1))
    return before + int((after - before) * past / keyframes.spacing)


def to_local(entity: RoomEntity, x: int, z: int) -> tuple[int, int]:
    """Convert a position in the level to distances to the right of an entity and ahead of it."""
    return rotate_xz(-entity.yaw, x - entity.x, z - entity.z)


def touching_bones(entity: RoomEntity, other: RoomEntity, radius: int) -> int:
    """Return a bit mask of the entity's bones that touch `other`.

    It is 0 unless `other` is within `radius` of the entity's bounding box.
    """
    box = bounding_box(entity)
    right, ahead = to_local(entity, other.x, other.z)
    if not (
        box.left - radius <= right <= box.right + radius
        and box.back - radius <= ahead <= box.front + radius
    ):
        return 0
    body, above = bounding_box(other), other.y - entity.y
    if box.bottom >= above + body.top or box.top <= above + body.bottom:
        return 0
    bones, theirs = 0, [sphere for sphere in collision_spheres(other) if sphere[3] > 0]
    for bone, (x, y, z, size) in enumerate(collision_spheres(entity)):
        for i, j, k, reach in theirs if size > 0 else ():
            i, j, k, reach = i - x, j - y, k - z, reach + size
            if i * i + j * j + k * k < reach * reach:
                bones |= 1 << bone
                break
    return bones


def collision_spheres(entity: RoomEntity) -> list[Sphere]:
    """Return the collision sphere of each bone, in level coordinates. A sprite has one sphere."""
    shapes, key = _nearest_keyframe(entity)
    if shapes is None:
        box = bounding_box(entity)
        middle, size = (box.bottom + box.top) // 2, (box.top - box.bottom) // 2
        spheres = [(0, middle, (box.back + box.front) // 2, size)]
    elif key in shapes.spheres:
        spheres = shapes.spheres[key]
    else:
        spheres = shapes.spheres[key] = _posed_spheres(entity.object, shapes.keyframes, key)
    if entity.roll:
        s, c = sine(entity.roll), cosine(entity.roll)
        spheres = [(c * x - s * y >> 14, s * x + c * y >> 14, z, size) for x, y, z, size in spheres]
    if entity.pitch:
        s, c = sine(entity.pitch), cosine(entity.pitch)
        spheres = [(x, c * y - s * z >> 14, s * y + c * z >> 14, size) for x, y, z, size in spheres]
    s, c = sine(entity.yaw), cosine(entity.yaw)
    at_x, at_y, at_z = entity.point()
    return [
        (at_x + (c * x + s * z >> 14), at_y + y, at_z + (c * z - s * x >> 14), size)
        for x, y, z, size in spheres
    ]


def _nearest_keyframe(entity: RoomEntity) -> tuple[_Shapes | None, int]:
    keyframes, picture = entity.animation.keyframes, entity.current_frame.picture
    if keyframes is None or not isinstance(picture, Pose):
        return None, 0
    shapes = _shapes(entity.object, keyframes)
    key = (picture.tick + (keyframes.spacing - 1) // 2) // keyframes.spacing
    return shapes, min(max(key, 0), len(shapes.boxes) - 1)


@identity_cache(keep=2048)
def _shapes(obj: Object, keyframes: Keyframes) -> _Shapes:
    boxes = [_scaled(box, obj.scale) for box in keyframe_boxes(keyframes)]
    return _Shapes(obj, keyframes, boxes, {})


def _scaled(box: Box, scale: float) -> Box:
    if scale == 1:
        return box
    return replace(box, **{edge: round(getattr(box, edge) * scale) for edge in EDGES})


def _posed_spheres(obj: Object, keyframes: Keyframes, key: int) -> list[Sphere]:
    matrices = bone_matrices(obj.bones, keyframes, key * keyframes.spacing)
    spheres = []
    for (centre, radius), matrix in zip(_bone_spheres(obj), matrices, strict=True):
        x, y, z = ((matrix[:3, :3] @ centre + matrix[:3, 3]) * obj.scale).tolist()
        spheres.append((round(x), round(y), round(z), round(radius * obj.scale)))
    return spheres


@identity_cache(keep=256)
def _bone_spheres(obj: Object) -> list[tuple[Floats, float]]:
    return bone_spheres(obj.bones)

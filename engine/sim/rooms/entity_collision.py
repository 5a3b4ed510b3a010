"""Collision between entities: first by bounding box, then by a sphere round each bone."""

from typing import Final

from engine.model.angles import rotate_xz, square
from engine.model.base import Point
from engine.sim.rooms.entity import RoomEntity
from engine.sim.shapes import Hitbox, Sphere
from engine.sim.transform import IDENTITY, Transform, view_along

_UNDER_FEET: Final = 100


def bounding_box(entity: RoomEntity) -> Hitbox:
    """Return the bounding box of an entity's nearest keyframe, or a sprite's first body box."""
    return entity.clip_frame.bounds()


def bounding_top(entity: RoomEntity) -> int:
    """Return the height of an entity's bounding box, interpolated between keyframes."""
    return _bounding_edge(entity, True)


def bounding_bottom(entity: RoomEntity) -> int:
    return _bounding_edge(entity, False)


def _bounding_edge(entity: RoomEntity, is_top: bool) -> int:
    frame = entity.clip_frame
    if not frame.is_pose:
        return frame.bounds().top if is_top else frame.bounds().bottom
    shapes, tick = entity.clip.shapes(), max(frame.pose_tick, 0)
    first = shapes.bounds[shapes.passed(tick)]
    second = shapes.bounds[shapes.passed(tick + shapes.spacing)]
    before, after = (first.top, second.top) if is_top else (first.bottom, second.bottom)
    return before + int((after - before) * (tick % shapes.spacing) / shapes.spacing)


def is_near_point(entity: RoomEntity, point: Point, reach: int) -> bool:
    """Return whether a point is within `reach` of an entity's axis, and level with its body."""
    x, y, z = point[0] - entity.x, point[1] - entity.y, point[2] - entity.z
    if square(x) + square(z) > reach * reach:
        return False
    return _bounding_edge(entity, False) - _UNDER_FEET <= y <= bounding_top(entity)


def to_local(entity: RoomEntity, x: int, z: int) -> tuple[int, int]:
    """Convert a position in the level to distances to the right of an entity and ahead of it."""
    return rotate_xz(-entity.yaw, x - entity.x, z - entity.z)


def bounds_overlap(entity: RoomEntity, other: RoomEntity, radius: int) -> bool:
    """Return whether `other` is within `radius` of the entity's bounding box, and level with it."""
    box = bounding_box(entity)
    right, ahead = to_local(entity, other.x, other.z)
    if not (
        box.left - radius <= right <= box.right + radius
        and box.back - radius <= ahead <= box.front + radius
    ):
        return False
    body, above = bounding_box(other), other.y - entity.y
    return box.bottom < above + body.top and box.top > above + body.bottom


def touching_bones(entity: RoomEntity, other: RoomEntity, radius: int) -> int:
    """Return a bit mask of the entity's bones that touch `other`, or 0 unless `bounds_overlap`."""
    if not bounds_overlap(entity, other, radius):
        return 0
    bones, theirs = 0, collision_spheres(other)
    for bone, own in enumerate(collision_spheres(entity)):
        for sphere in theirs:
            if _overlap(own, sphere):
                bones |= 1 << bone
                break
    return bones


def collision_spheres(entity: RoomEntity) -> list[Sphere]:
    """Return the collision sphere of each bone, in level coordinates. A sprite has one sphere."""
    return _spheres(entity, IDENTITY, entity.point())


def is_in_line_of_fire(entity: RoomEntity, muzzle: Point, pitch: int, yaw: int) -> bool:
    """Return whether a ray passes through the sphere of one of an entity's bones."""
    x, y, z = entity.x - muzzle[0], entity.y - muzzle[1], entity.z - muzzle[2]
    view = view_along(pitch, yaw).moved(x, y, z)
    for sphere in _spheres(entity, view, (0, 0, 0)):
        if sphere.z > sphere.radius > 0:
            aside = square(sphere.x) + square(sphere.y)
            is_on_rim = max(abs(sphere.x), abs(sphere.y)) == sphere.radius
            if aside <= square(sphere.radius) and not is_on_rim:
                return True
    return False


def _spheres(entity: RoomEntity, space: Transform, origin: Point) -> list[Sphere]:
    """Return the spheres of an entity that stands at the origin of `space`, moved by `origin`."""
    frame, facing = entity.clip_frame, space.turned(entity.pitch, entity.yaw, entity.roll)
    if not frame.is_pose:
        box = frame.bounds()
        middle, size = (box.bottom + box.top) // 2, (box.top - box.bottom) // 2
        return [_placed(origin, facing, Sphere(0, middle, (box.back + box.front) // 2, size))]
    bones, joints = entity.clip.shapes().bones, _posed(entity, facing)
    return [_placed(origin, joint, bones[n].sphere) for n, joint in enumerate(joints)]


def point_on_bone(entity: RoomEntity, bone: int, offset: Point) -> Point:
    """Return where a point of a bone is in the level. Without that bone, it is on the entity."""
    joints = _posed(entity, _facing(entity)) if entity.clip_frame.is_pose else []
    joint = joints[bone] if 0 <= bone < len(joints) else _facing(entity)
    x, y, z = joint.place(offset[0], offset[1], offset[2])
    return entity.x + x, entity.y + y, entity.z + z


def _facing(entity: RoomEntity) -> Transform:
    return IDENTITY.turned(entity.pitch, entity.yaw, entity.roll)


def _posed(entity: RoomEntity, facing: Transform) -> list[Transform]:
    shapes = entity.clip.shapes()
    keyframe = shapes.nearest(entity.clip_frame.pose_tick)
    return shapes.pose(keyframe, facing, entity.bent_bones, entity.bend)


def _placed(origin: Point, joint: Transform, sphere: Sphere) -> Sphere:
    x, y, z = joint.place(sphere.x, sphere.y, sphere.z)
    return Sphere(origin[0] + x, origin[1] + y, origin[2] + z, sphere.radius)


def _overlap(one: Sphere, other: Sphere) -> bool:
    reach, x = one.radius + other.radius, abs(one.x - other.x)
    if x >= reach or one.radius <= 0 or other.radius <= 0:
        return False
    y, z = abs(one.y - other.y), abs(one.z - other.z)
    return x * x + y * y + z * z < reach * reach

"""Collision between entities: first by bounding box, then by a sphere round each bone."""

from engine.model.angles import cosine, rotate_xz, sine, times
from engine.sim.rooms.entity import RoomEntity
from engine.sim.shapes import Hitbox, Sphere


def bounding_box(entity: RoomEntity) -> Hitbox:
    """Return the bounding box of an entity's nearest keyframe, or a sprite's first body box."""
    return entity.clip_frame.bounds()


def bounding_top(entity: RoomEntity) -> int:
    """Return the height of an entity's bounding box, interpolated between keyframes."""
    frame = entity.clip_frame
    if not frame.is_pose:
        return frame.bounds().top
    shapes, tick = entity.clip.shapes(), max(frame.pose_tick, 0)
    before = shapes.bounds[shapes.passed(tick)].top
    after = shapes.bounds[shapes.passed(tick + shapes.spacing)].top
    return before + int((after - before) * (tick % shapes.spacing) / shapes.spacing)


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
    bones, theirs = 0, collision_spheres(other)
    for bone, own in enumerate(collision_spheres(entity)):
        for sphere in theirs:
            if _overlap(own, sphere):
                bones |= 1 << bone
                break
    return bones


def collision_spheres(entity: RoomEntity) -> list[Sphere]:
    """Return the collision sphere of each bone, in level coordinates. A sprite has one sphere."""
    frame = entity.clip_frame
    if frame.is_pose:
        shapes = entity.clip.shapes()
        spheres = shapes.spheres(shapes.nearest(frame.pose_tick))
    else:
        box = frame.bounds()
        middle, size = (box.bottom + box.top) // 2, (box.top - box.bottom) // 2
        spheres = [Sphere(0, middle, (box.back + box.front) // 2, size)]
    placed, s, c = [], sine(entity.yaw), cosine(entity.yaw)
    for sphere in spheres:
        x, y, z = sphere.x, sphere.y, sphere.z
        if entity.roll:
            y, x = rotate_xz(entity.roll, y, x)
        if entity.pitch:
            z, y = rotate_xz(entity.pitch, z, y)
        x, z = times(c, x) + times(s, z) >> 14, times(c, z) - times(s, x) >> 14
        placed.append(Sphere(entity.x + x, entity.y + y, entity.z + z, sphere.radius))
    return placed


def _overlap(one: Sphere, other: Sphere) -> bool:
    reach, x = one.radius + other.radius, abs(one.x - other.x)
    if x >= reach or one.radius <= 0 or other.radius <= 0:
        return False
    y, z = abs(one.y - other.y), abs(one.z - other.z)
    return x * x + y * y + z * z < reach * reach

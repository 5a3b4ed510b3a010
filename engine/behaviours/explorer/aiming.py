"""Aiming the explorer's guns: choosing a target, locking on, and turning the arms and the head."""

import math
from typing import Final

from engine.behaviours.explorer.gun_table import GunType
from engine.model.angles import DEGREE, bearing, clamp, divide, rotate_xz, square, wrap
from engine.model.heights import SECTOR
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.entity_collision import bounding_box
from engine.sim.rooms.line_of_sight import can_see
from engine.sim.rooms.memory import ExplorerMemory
from engine.sim.rooms.world import RoomWorld

_RANGE: Final = 8 * SECTOR
_EYE_HEIGHT: Final = 650
_LOCK_YAW: Final = 60 * DEGREE
_AIM_SPEED: Final = 10 * DEGREE


def aim(world: RoomWorld, hero: RoomEntity, gun: GunType) -> RoomEntity | None:
    """Choose a target and return it, and turn each arm towards it or back to straight ahead."""
    memory = hero.explorer
    # While the button is held, the aim stays even on a target that has died or is out of sight.
    target = world.state.entities.get(memory.target) if "action" in world.state.buttons else None
    target = target or _best_target(world, hero, gun)
    memory.target = target.id if target else ""
    angles = _angles_to(world, hero, target) if target else None
    yaw, pitch = angles or (0, 0)
    is_in_front = abs(yaw) <= _LOCK_YAW and abs(pitch) <= gun.lock_pitch
    for arm in memory.arms:
        outwards = -yaw if arm is memory.arms[0] else yaw
        is_in_reach = -gun.reach_in <= outwards <= gun.reach_out and abs(pitch) <= gun.reach_pitch
        arm.is_locked = angles is not None and (is_in_front or (arm.is_locked and is_in_reach))
        arm.yaw += clamp((yaw if arm.is_locked else 0) - arm.yaw, _AIM_SPEED)
        arm.pitch += clamp((pitch if arm.is_locked else 0) - arm.pitch, _AIM_SPEED)
    if not memory.is_looking:
        _turn_head(memory, gun)
    return target


def _turn_head(memory: ExplorerMemory, gun: GunType) -> None:
    """Turn the head half way to the arms that are locked on. It stays straight over a shotgun."""
    yaw = pitch = shares = 0
    for arm in memory.arms:
        if arm.is_locked:
            yaw, pitch, shares = yaw + arm.yaw, pitch + arm.pitch, shares + 2
    if shares:
        memory.head_yaw = divide(yaw, shares) if gun.is_pair else 0
        memory.head_pitch = divide(pitch, shares) if gun.is_pair else 0


def _best_target(world: RoomWorld, hero: RoomEntity, gun: GunType) -> RoomEntity | None:
    """Return the living entity in range and in sight that is nearest to where the hero looks."""
    memory = hero.explorer
    best, least = None, _LOCK_YAW + 1
    for other in reversed(world.state.active.values()):
        if other.health <= 0:
            continue
        x, y, z = other.x - hero.x, other.y - hero.y - _EYE_HEIGHT, other.z - hero.z
        if square(x) + square(y) + square(z) >= _RANGE * _RANGE:
            continue
        if angles := _angles_to(world, hero, other):
            aside = abs(wrap(angles[0] - memory.head_yaw))
            if aside < least and abs(angles[1] - memory.head_pitch) <= gun.lock_pitch:
                best, least = other, aside
    return best


def _angles_to(world: RoomWorld, hero: RoomEntity, target: RoomEntity) -> tuple[int, int] | None:
    """Return the yaw and pitch from the hero to a target's chest, or None if it is out of sight."""
    box, eye = bounding_box(target), hero.point(_EYE_HEIGHT)
    x, z = rotate_xz(target.yaw, divide(box.left + box.right, 2), divide(box.back + box.front, 2))
    chest = target.x + x, target.y + box.top - divide(box.top - box.bottom, 3), target.z + z
    if not can_see(world.terrain, hero.room, eye, chest):
        return None
    x, y, z = chest[0] - eye[0], chest[1] - eye[1], chest[2] - eye[2]
    pitch = bearing(-y, math.isqrt(square(x) + square(z)))
    return wrap(bearing(x, z) - hero.yaw), wrap(pitch - hero.pitch)
